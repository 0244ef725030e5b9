//! Exact odds, as a page or as JSON. No player is needed.

mod dice;
mod fight;

use axum::Router;
use axum::routing::get;

use crate::web::App;

pub fn routes() -> Router<App> {
    Router::new().route("/odds", get(dice::show)).route("/odds/fight", get(fight::show))
}
