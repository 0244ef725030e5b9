//! Export and import.

mod export;
mod import;

use crate::web::route::{Body, Route, get, post};

pub fn routes() -> Vec<Route> {
    vec![
        get(export::character),
        get(export::everything),
        get(import::show),
        post(import::receive).taking(Body::Import),
    ]
}
