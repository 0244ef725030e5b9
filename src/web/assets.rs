//! The files of `static/`, embedded and compressed when Harp is built.

use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::get;
use axum::{Json, Router};
use memory_serve::{CacheControl, Manifest};
use serde_json::json;

use super::App;

/// Their routes, and the hashed name of each.
pub fn embedded() -> (Router<App>, Manifest) {
    let files = memory_serve::load!()
        .index_file(None)
        // A debug build would compress them at each start, which takes seconds.
        .enable_brotli(!cfg!(debug_assertions))
        .enable_gzip(true)
        .enable_hashed_routes(true)
        // For the font, which a style sheet must name: its file name holds its hash.
        .cache_control(CacheControl::Long);
    let manifest = files.manifest();
    let routes = Router::new().route("/manifest.webmanifest", get(web_manifest));
    (routes.nest("/static", files.into_router()), manifest)
}

/// What a phone needs to put Harp on its home screen.
async fn web_manifest(State(app): State<App>) -> impl IntoResponse {
    let urls = &app.urls;
    let icon = |size: u32, purpose: &str| json!({ "src": urls.asset(format!("/app/icon-{size}.png")), "sizes": format!("{size}x{size}"), "type": "image/png", "purpose": purpose });
    let manifest = json!({
        "name": "Harp",
        "start_url": urls.home(),
        "scope": urls.home(),
        "display": "standalone",
        "background_color": "#f3ecdd",
        "theme_color": "#f3ecdd",
        "icons": [icon(192, "any"), icon(512, "any"), icon(512, "maskable")],
    });
    (
        [
            (header::CONTENT_TYPE, "application/manifest+json"),
            (header::CACHE_CONTROL, "max-age=86400"),
        ],
        Json(manifest),
    )
}
