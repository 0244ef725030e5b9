//! Exact odds, as a page or as JSON. No player is needed.

mod dice;
mod fight;

use axum::Router;
use axum::http::{HeaderMap, header};
use axum::routing::get;

use super::App;

pub fn routes() -> Router<App> {
    Router::new().route("/odds", get(dice::show)).route("/odds/fight", get(fight::show))
}

pub fn wants_json(headers: &HeaderMap) -> bool {
    let accept = headers.get(header::ACCEPT).and_then(|value| value.to_str().ok());
    accept.is_some_and(|types| types.trim_start().starts_with("application/json"))
}
