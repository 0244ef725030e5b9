//! Export and import.

mod export;
mod import;

use crate::web::route::{Body, Route, Work, get, post};

pub fn routes() -> Vec<Route> {
    vec![
        get(export::character).doing(Work::Transfer),
        get(export::everything).doing(Work::Transfer),
        get(import::show),
        post(import::receive).taking(Body::Import).doing(Work::Transfer),
    ]
}
