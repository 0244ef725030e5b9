//! Puts the routes and the middleware together.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::middleware::{from_fn_with_state, map_response};
use axum::routing::{MethodRouter, any};
use axum::{Extension, Router};
use axum_extra::routing::RouterExt;
use tower_http::compression::CompressionLayer;
use tower_http::compression::predicate::{NotForContentType, Predicate, SizeAbove};
use tower_http::csrf::{ConfigError, CsrfLayer};
use tower_http::trace::TraceLayer;

use super::middleware::{
    access, error_page, headers, identity, load, memory, notices, rate_limit, sub_path,
};
use super::route::Policy;
use super::state::{App, AppState, Settings};
use super::urls::paths;
use super::{assets, pages};
use crate::store::{self, Store};

/// Smaller replies, as most taps' are, arrive in one round trip either way, so gzip would only cost time.
const COMPRESS_ABOVE_BYTES: u64 = 8_000;

pub fn router(store: Store, settings: Settings) -> Result<Router, ConfigError> {
    let mut same_site_only = CsrfLayer::new();
    if let Some(url) = &settings.public_url {
        same_site_only = same_site_only.add_trusted_origin(&url.origin)?;
    }
    let app = Arc::new(AppState::new(store, settings));
    let (load, budget) = (Arc::new(load::Load::default()), Arc::new(memory::Budget::default()));

    // Compression would hold a stream's events back.
    let is_worth_compressing = SizeAbove::new(COMPRESS_ABOVE_BYTES).and(NotForContentType::SSE);

    // The middleware of a page, in the order that a request meets it.
    let with_middleware = |handler: MethodRouter<App>, policy: Policy| {
        handler.layer((
            Extension(policy),
            CompressionLayer::new().compress_when(is_worth_compressing.clone()),
            map_response(headers::for_pages),
            from_fn_with_state(app.clone(), notices::forget_once_shown),
            from_fn_with_state(app.clone(), error_page::render),
            // Before `identify`: a cross-site post carries no cookie, and a new one
            // in the reply would replace the player's own.
            same_site_only.clone(),
            from_fn_with_state(app.clone(), rate_limit::limit_writes),
            policy.body.limit(),
            from_fn_with_state(load.clone(), load::shed),
            from_fn_with_state(app.clone(), identity::identify),
            from_fn_with_state(app.clone(), access::enforce),
            from_fn_with_state((app.clone(), budget.clone()), memory::admit),
        ))
    };

    let mut routes = assets::routes().typed_get(health);
    for route in pages::routes(&app.settings) {
        routes = routes.route(route.path, with_middleware(route.handler, route.policy));
    }
    let routes = routes
        .fallback(with_middleware(any(StatusCode::NOT_FOUND), Policy::default()))
        .with_state(app.clone());

    // A layer that rewrites the path must run before routing, so it goes on an outer router.
    Ok(Router::new().fallback_service(routes).layer((
        TraceLayer::new_for_http().make_span_with(span).on_failure(()),
        map_response(headers::for_security),
        from_fn_with_state(app.urls.clone(), sub_path::strip),
    )))
}

/// Names a request in the log by its path, without a query or a link's secret.
fn span(request: &Request) -> tracing::Span {
    tracing::debug_span!(
        "request",
        method = %request.method(),
        path = paths::without_secret(request.uri().path()),
    )
}

async fn health(_: paths::Health, State(app): State<App>) -> (StatusCode, &'static str) {
    match app.store.check_health().await {
        Ok(()) => (StatusCode::OK, "ok\n"),
        Err(store::Error::DiskFull) => (StatusCode::SERVICE_UNAVAILABLE, "the disk is full\n"),
        Err(error) => {
            tracing::error!(%error, "health check failed");
            (StatusCode::SERVICE_UNAVAILABLE, "the database does not answer\n")
        }
    }
}
