//! A module for each family of pages. Each declares its own routes.

mod access;
mod arithmancy;
mod books;
mod creation;
mod devices;
mod encounters;
mod events;
mod maps;
mod odds;
mod preferences;
mod roster;
mod rulebooks;
mod sheet;
mod shelf;
mod transfer;

use super::route::Route;
use super::state::Settings;

pub fn routes(settings: &Settings) -> impl Iterator<Item = Route> {
    let families = [
        shelf::routes(),
        books::routes(),
        creation::routes(),
        sheet::routes(),
        maps::routes(),
        transfer::routes(),
        encounters::routes(),
        roster::routes(),
        if settings.has_arithmancy { arithmancy::routes() } else { Vec::new() },
        rulebooks::routes(),
        odds::routes(),
        devices::routes(),
        access::routes(),
        preferences::routes(),
        events::routes(),
    ];
    families.into_iter().flatten()
}
