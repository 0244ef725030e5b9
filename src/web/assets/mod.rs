//! Serves the static files, the service worker, and the manifest for a phone's home screen.

mod bundle;

use axum::body::Body;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::get;
use axum::{Json, Router};
use axum_extra::routing::{RouterExt, TypedPath};
use indexmap::IndexSet;
use serde_json::json;
use tower_http::compression::CompressionLayer;
use tower_http::compression::predicate::{DefaultPredicate, NotForContentType, Predicate};

use super::state::App;
use super::urls::paths;
use super::urls::static_files::{FILES, VERSION};

pub fn routes() -> Router<App> {
    // Files are gzipped on each request: a browser fetches each once, and the largest takes a few milliseconds.
    let unless_compressed = DefaultPredicate::new().and(NotForContentType::const_new("font/"));
    let gzip = CompressionLayer::new().compress_when(unless_compressed);
    Router::new()
        .typed_get(web_manifest)
        .route(paths::ServiceWorker::PATH, get(service_worker).layer(gzip.clone()))
        .route(paths::StaticFile::PATH, get(static_file).layer(gzip))
}

/// It has a path of its own, since a worker controls only the pages in its script's folder.
async fn service_worker() -> Result<impl IntoResponse, StatusCode> {
    let headers = [(header::CONTENT_TYPE, "text/javascript"), (header::CACHE_CONTROL, "no-cache")];
    Ok((headers, source("js/worker.js").ok_or(StatusCode::NOT_FOUND)?))
}

/// Serves `VERSION/FILE`, as pages name it, and also plain `FILE`, which keeps its comments
/// and which an upgrade may change.
async fn static_file(
    paths::StaticFile(path): paths::StaticFile,
) -> Result<impl IntoResponse, StatusCode> {
    let (name, caching) = match path.split_once('/') {
        Some((version, name)) if version == *VERSION => (name, "max-age=31536000, immutable"),
        _ => (path.as_str(), "no-cache"),
    };
    let headers = [(header::CONTENT_TYPE, content_type(name)), (header::CACHE_CONTROL, caching)];
    let body = if let Some(entry) = name.strip_suffix(".bundle.js") {
        let script = bundle::of(&format!("{entry}.js"), &source);
        Body::from(script.ok_or(StatusCode::NOT_FOUND)?)
    } else if name != path && (name.starts_with("js/") || name.starts_with("css/")) {
        Body::from(joined(name).ok_or(StatusCode::NOT_FOUND)?)
    } else {
        Body::from(FILES.get_file(name).ok_or(StatusCode::NOT_FOUND)?.contents())
    };
    Ok((headers, body))
}

/// The source that a page names: `js/a.js`, or several files of one folder, as in `css/a,b.css`.
/// The sheet's style sheets share much, so together they compress to half the size.
fn joined(name: &str) -> Option<String> {
    let (folder, file) = name.rsplit_once('/')?;
    let (stems, extension) = file.rsplit_once('.')?;
    let stems = stems.split(',').collect::<IndexSet<_>>().into_iter();
    let sources = stems.map(|stem| source(&format!("{folder}/{stem}.{extension}")));
    Some(sources.collect::<Option<Vec<_>>>()?.join("\n"))
}

fn source(path: &str) -> Option<String> {
    Some(compact(FILES.get_file(path)?.contents_utf8()?))
}

/// Drops the indentation of a script or style sheet, and blanks the lines that hold only a comment,
/// which keeps line numbers. Both are for readers of the source, and would add over 15 KB to a first
/// load of the sheet.
fn compact(source: &str) -> String {
    let mut is_in_block = false;
    let code = source.lines().map(|line| {
        let text = line.trim_start();
        let is_block = is_in_block || text.starts_with("/*");
        is_in_block = is_block && !text.contains("*/");
        let has_code_after = text.split_once("*/").is_some_and(|(_, rest)| !rest.is_empty());
        if text.starts_with("//") || (is_block && !has_code_after) { "" } else { text }
    });
    code.collect::<Vec<_>>().join("\n")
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_indentation_and_lines_that_are_all_comment_go() {
        let code = "/** @type {A} */ (a).b(\"//c\"); // d\n* { e: f }";
        let source = format!("// One\n  /** Two */\n/**\n * Three\n */\n  {code}");
        assert_eq!(compact(&source), "\n".repeat(5) + code);
    }
}
