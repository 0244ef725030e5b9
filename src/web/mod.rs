//! The Axum application: one module for each family of pages, and the plumbing
//! that they share.

mod assets;
mod error;
mod extract;
mod locale;
mod middleware;
mod pages;
mod server;
mod state;
mod static_files;
mod urls;
mod view;

use std::sync::Arc;

use axum::Router;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::StatusCode;
use axum::middleware::{from_fn_with_state, map_response};
use axum::routing::get;
use ipnet::IpNet;
use tower_http::compression::CompressionLayer;
use tower_http::compression::predicate::SizeAbove;
use tower_http::csrf::{ConfigError, CsrfLayer};
use tower_http::trace::TraceLayer;

use crate::rules::rulebook::Library;
use crate::store::Store;
use extract::visitor;
use middleware::headers;
use middleware::load::{self, Load};
use pages::{
    access, arithmancy, creation, devices, encounters, maps, odds, preferences, rulebooks, sheet,
    shelf, transfer,
};
pub use server::serve;
use state::books::Books;
use state::rates::{self, Rates};
use state::workers::Workers;
use urls::Urls;
use urls::public_url;
pub use urls::public_url::PublicUrl;

/// Most taps' replies are smaller. They arrive in one round trip either way, so gzip would only cost time.
const PLAIN_BYTES: u64 = 8_000;

/// What the host has chosen.
pub struct Settings {
    pub public_url: Option<PublicUrl>,
    pub trusted_proxies: Vec<IpNet>,
    pub access_code: Option<String>,
    /// From one address. With 0, no rate is limited.
    pub writes_a_second: u32,
    pub has_arithmancy: bool,
}

/// Axum clones its state for every layer and extractor, so that must be cheap.
type App = Arc<Services>;

struct Services {
    store: Store,
    books: Books,
    /// For the odds pages, which anyone can ask for at any size.
    heavy: Workers,
    /// For a sheet's odds, and for parsing rulebooks.
    quick: Workers,
    maps: Workers,
    /// For imports and exports, each of which may hold a whole file in memory.
    transfers: Workers,
    urls: Urls,
    settings: Settings,
    rates: Rates,
    load: Load,
}

pub fn router(store: Store, library: Library, settings: Settings) -> Result<Router, ConfigError> {
    let same_site = settings
        .public_url
        .iter()
        .try_fold(CsrfLayer::new(), |layer, url| layer.add_trusted_origin(&url.origin))?;
    let app = Arc::new(Services {
        store,
        books: Books::new(library),
        heavy: Workers::new(1, 64),
        quick: Workers::new(4, 512),
        maps: Workers::new(1, 64),
        transfers: Workers::new(1, 8),
        urls: Urls::new(settings.public_url.as_ref()),
        rates: Rates::new(settings.writes_a_second),
        settings,
        load: Load::default(),
    });

    // In the order that a request meets them.
    let page_layers = (
        CompressionLayer::new().compress_when(SizeAbove::new(PLAIN_BYTES)),
        map_response(headers::mark_page),
        from_fn_with_state(app.clone(), error::explain),
        // Before `identify`: a cross-site post carries no cookie, and a new one
        // in the reply would replace the player's own.
        same_site,
        from_fn_with_state(app.clone(), rates::limit),
        DefaultBodyLimit::max(load::BODY_LIMIT_MIB << 20),
        from_fn_with_state(app.clone(), load::shed),
        from_fn_with_state(app.clone(), visitor::identify),
        from_fn_with_state(app.clone(), access::guard),
    );
    let pages = Router::new()
        .merge(shelf::routes())
        .merge(creation::routes())
        .merge(sheet::routes())
        .merge(maps::routes())
        .merge(transfer::routes())
        .merge(encounters::routes())
        .merge(if app.settings.has_arithmancy { arithmancy::routes() } else { Router::new() })
        .merge(rulebooks::routes())
        .merge(odds::routes())
        .merge(devices::routes())
        .merge(access::routes())
        .merge(preferences::routes())
        .fallback(StatusCode::NOT_FOUND)
        .layer(page_layers);
    let routes = Router::new().route("/healthz", get(health)).merge(assets::routes()).merge(pages);

    // These come before any routing.
    Ok(Router::new().fallback_service(routes.with_state(app.clone())).layer((
        TraceLayer::new_for_http().make_span_with(span).on_failure(()),
        map_response(headers::protect),
        from_fn_with_state(app.urls.clone(), public_url::strip_root),
    )))
}

/// With neither a link's secret nor a query in it.
fn span(request: &Request) -> tracing::Span {
    let path = request.uri().path().split_inclusive("/link/").next();
    tracing::debug_span!("request", method = %request.method(), path)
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
