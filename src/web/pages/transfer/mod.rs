//! Export and import.

mod export;
mod import;

use crate::web::route::{Body, Route, get, post};

pub fn routes() -> Vec<Route> {
    vec![
        get(export::character).with_own_queue(),
        get(export::everything).with_own_queue(),
        get(import::show),
        post(import::receive).taking(Body::Import).with_own_queue(),
    ]
}
