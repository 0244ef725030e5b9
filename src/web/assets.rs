//! The files of `static/`, embedded and compressed when Harp is built.

use axum::Router;
use memory_serve::{CacheControl, Manifest};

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
    (Router::new().nest("/static", files.into_router()), manifest)
}
