//! Saved encounters: a tracker of HP and turns for a table of players.

mod actions;
mod journal;
mod list;
mod page;
mod patch;
mod players_view;
mod search;
mod suggestions;

use crate::rules::encounter::Encounter;
use crate::web::route::{Access, Route, Work, get, post};
use crate::web::urls::paths;
use crate::web::view::collection;

pub fn routes() -> Vec<Route> {
    vec![
        get(collection::show::<Encounter>),
        post(list::create),
        post(collection::rename::<Encounter, paths::RenameEncounter>),
        post(collection::duplicate::<Encounter, paths::DuplicateEncounter>).doing(Work::LongWrite),
        post(collection::delete::<Encounter, paths::DeleteEncounter>),
        post(collection::restore::<Encounter, paths::RestoreEncounter>),
        get(page::show),
        get(journal::show),
        post(journal::drop_steps).doing(Work::LongWrite),
        get(search::show),
        post(actions::act),
        post(actions::add_hero),
        post(actions::add_party),
        post(actions::save_combatant),
        post(actions::rename),
        post(actions::undo),
        post(actions::redo),
        post(players_view::share),
        post(players_view::stop_sharing),
        get(players_view::show).open_to(Access::Anyone),
    ]
}
