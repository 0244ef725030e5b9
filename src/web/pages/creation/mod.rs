//! Making a hero: roll, choose, start. The draft is kept on the server between the steps.

mod page;
mod steps;

use crate::web::route::{Route, get, post};

pub fn routes() -> Vec<Route> {
    vec![
        get(steps::show),
        post(steps::roll),
        post(steps::type_stats),
        post(steps::choose),
        post(steps::start),
        post(steps::try_again),
        post(steps::cancel),
    ]
}
