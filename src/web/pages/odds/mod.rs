//! Exact odds, as a page or as JSON.

mod dice;
mod fight;

use crate::web::route::{Route, get};

pub fn routes() -> Vec<Route> {
    vec![get(dice::show), get(fight::show)]
}
