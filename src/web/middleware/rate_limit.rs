//! Limits how often one address may write.

use std::net::SocketAddr;

use axum::extract::{ConnectInfo, Request, State};
use axum::middleware::Next;
use axum::response::Response;

use crate::web::error::{RequestError, Result};
use crate::web::state::App;
use crate::web::state::rate_limits::ClientAddress;

/// Also adds the [`ClientAddress`] to the request's extensions, for the handlers that have limits of their own.
pub async fn limit_writes(
    State(app): State<App>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Result<Response> {
    let address = ClientAddress::of(peer.ip(), request.headers(), &app.settings.trusted_proxies);
    if !request.method().is_safe() && !app.rate_limits.writes.take(address) {
        return Err(RequestError::TooManyWrites { per_second: app.settings.writes_a_second }.into());
    }
    request.extensions_mut().insert(address);
    Ok(next.run(request).await)
}
