//! The Axum application: one module for each family of pages, and the plumbing
//! that they share.

mod arithmancy;
mod assets;
mod books;
mod collection;
mod creation;
mod download;
mod encounters;
mod error;
mod history;
mod id;
mod maps;
mod odds;
mod preferences;
mod refusals;
mod rulebooks;
mod security;
mod sheet;
mod shelf;
mod tracker;
mod transfer;
mod ui;
mod urls;
mod visitor;
mod words;
mod workers;

use axum::extract::{DefaultBodyLimit, State};
use axum::http::StatusCode;
use axum::routing::get;
use axum::{Router, middleware};
use tower_http::compression::CompressionLayer;
use tower_http::csrf::CsrfLayer;
use tower_http::trace::TraceLayer;

use crate::rules::rulebook::Library;
use crate::store::Store;
use books::Books;
use urls::Urls;
use workers::Workers;

/// Room for the longest notes, of four-byte characters, percent-encoded.
const BODY_LIMIT_MIB: usize = 2;

#[derive(Clone)]
struct App {
    store: Store,
    books: Books,
    /// For the odds pages, which anyone can ask for at any size.
    heavy: Workers,
    /// For a sheet's odds, for maps, and for parsing rulebooks.
    quick: Workers,
    /// For imports and exports, each of which may hold a whole file in memory.
    transfers: Workers,
    urls: Urls,
    has_arithmancy: bool,
}

pub fn router(store: Store, library: Library, has_arithmancy: bool) -> Router {
    let (assets, manifest) = assets::embedded();
    let app = App {
        store,
        books: Books::new(library),
        heavy: Workers::new(1),
        quick: Workers::new(4),
        transfers: Workers::new(1),
        urls: Urls::new("", manifest),
        has_arithmancy,
    };

    // A request meets these layers from the last to the first.
    let pages = Router::new()
        .merge(shelf::routes())
        .merge(creation::routes())
        .merge(sheet::routes())
        .merge(maps::routes())
        .merge(transfer::routes())
        .merge(encounters::routes())
        .merge(if has_arithmancy { arithmancy::routes() } else { Router::new() })
        .merge(rulebooks::routes())
        .merge(odds::routes())
        .merge(preferences::routes())
        .fallback(StatusCode::NOT_FOUND)
        .layer(DefaultBodyLimit::max(BODY_LIMIT_MIB * 1024 * 1024))
        .layer(middleware::from_fn_with_state(app.clone(), visitor::identify))
        // Before `identify`: a cross-site post carries no cookie, and a new one
        // in the reply would replace the player's own.
        .layer(CsrfLayer::new())
        .layer(middleware::from_fn_with_state(app.clone(), error::explain))
        .layer(middleware::map_response(security::mark_page))
        .layer(CompressionLayer::new());

    Router::new()
        .route("/healthz", get(health))
        .merge(assets)
        .merge(pages)
        .layer(middleware::map_response(security::protect))
        .layer(TraceLayer::new_for_http())
        .with_state(app)
}

async fn health(State(app): State<App>) -> (StatusCode, &'static str) {
    match app.store.check_health().await {
        Ok(()) => (StatusCode::OK, "ok\n"),
        Err(error) => {
            tracing::error!(%error, "health check failed");
            (StatusCode::SERVICE_UNAVAILABLE, "the database does not answer\n")
        }
    }
}
