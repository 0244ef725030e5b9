//! Export and import.

mod export;
mod import;
mod report;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::routing::get;
use tower_http::timeout::RequestBodyTimeoutLayer;

use crate::rules::limits;
use crate::web::App;
use crate::web::middleware::load::PATIENCE;
pub use report::Report;

/// For the form around the file.
const ENVELOPE_BYTES: usize = 64 * 1024;

pub fn routes() -> Router<App> {
    let whole_file = DefaultBodyLimit::max(limits::IMPORT_BYTES + ENVELOPE_BYTES);
    Router::new()
        .route("/characters/{id}/export", get(export::character))
        .route("/export", get(export::everything))
        .route(
            "/import",
            get(import::show)
                .post(import::receive)
                .layer((whole_file, RequestBodyTimeoutLayer::new(PATIENCE))),
        )
}
