//! Serves the static files, and the manifest for a phone's home screen.

use std::borrow::Cow;

use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::get;
use axum::{Json, Router};
use axum_extra::routing::{RouterExt, TypedPath};
use serde_json::json;
use tower_http::compression::CompressionLayer;
use tower_http::compression::predicate::{DefaultPredicate, NotForContentType, Predicate};

use super::state::App;
use super::urls::paths;
use super::urls::static_files::{FILES, VERSION};

const MAX_JOINED_STYLES: usize = 10;

pub fn routes() -> Router<App> {
    // Files are gzipped on each request: a browser fetches each once, and the largest takes 3 ms.
    let unless_compressed = DefaultPredicate::new().and(NotForContentType::const_new("font/"));
    let gzip = CompressionLayer::new().compress_when(unless_compressed);
    Router::new()
        .typed_get(web_manifest)
        .route(paths::StaticFile::PATH, get(static_file).layer(gzip))
}

/// Serves `VERSION/FILE`, as pages name it, and also plain `FILE`, which an upgrade may change.
async fn static_file(
    paths::StaticFile(path): paths::StaticFile,
) -> Result<impl IntoResponse, StatusCode> {
    let (name, caching) = match path.split_once('/') {
        Some((version, name)) if version == *VERSION => (name, "max-age=31536000, immutable"),
        _ => (path.as_str(), "no-cache"),
    };
    let file = FILES.get_file(name).map(|file| Cow::Borrowed(file.contents()));
    let file = file.or_else(|| joined_styles(name).map(Cow::Owned)).ok_or(StatusCode::NOT_FOUND)?;
    let headers = [(header::CONTENT_TYPE, content_type(name)), (header::CACHE_CONTROL, caching)];
    Ok((headers, file))
}

/// Serves `css/a+b.css` as those style sheets in one, which takes fewer requests and gzips smaller.
fn joined_styles(name: &str) -> Option<Vec<u8>> {
    let names = name.strip_prefix("css/")?.strip_suffix(".css")?.splitn(MAX_JOINED_STYLES, '+');
    let files = names.map(|name| Some(FILES.get_file(format!("css/{name}.css"))?.contents()));
    files.collect::<Option<Vec<_>>>().map(|all| all.concat())
}

fn content_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        Some("png") => "image/png",
        Some("svg") => "image/svg+xml",
        Some("woff2") => "font/woff2",
        _ => "text/plain",
    }
}

/// What a phone needs to put Harp on its home screen.
async fn web_manifest(_: paths::WebManifest, State(app): State<App>) -> impl IntoResponse {
    let urls = &app.urls;
    let icon = |size: u32, purpose: &str| {
        let (src, sizes) = (urls.asset(&format!("/app/icon-{size}.png")), format!("{size}x{size}"));
        json!({ "src": src, "sizes": sizes, "type": "image/png", "purpose": purpose })
    };
    let manifest = json!({
        "name": "Harp",
        "start_url": urls.to(paths::Home),
        "scope": urls.to(paths::Home),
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
