//! Saved encounters: a tracker of HP and turns for a table of players.

mod actions;
mod list;
mod page;

use crate::rules::encounter::Encounter;
use crate::web::route::{Route, get, post};
use crate::web::urls::paths;
use crate::web::view::collection;

pub fn routes() -> Vec<Route> {
    vec![
        get(collection::show::<Encounter>),
        post(list::create),
        post(collection::rename::<Encounter, paths::RenameEncounter>),
        post(collection::duplicate::<Encounter, paths::DuplicateEncounter>),
        post(collection::delete::<Encounter, paths::DeleteEncounter>),
        post(collection::restore::<Encounter, paths::RestoreEncounter>),
        get(page::show),
        get(page::journal),
        post(actions::act),
        post(actions::add_hero),
        post(actions::rename),
        post(actions::undo),
        post(actions::redo),
    ]
}
