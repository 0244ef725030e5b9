//! The character sheet. `actions.rs` is the place to start.

mod actions;
mod fields;
mod fight;
mod formatter;
mod journal;
mod leave;
mod lists;
mod move_on;
mod notes;
mod page;
mod regions;
mod share;
mod stats;
mod title;
mod trail;

use crate::web::route::{Route, Work, get, post};

pub fn routes() -> Vec<Route> {
    vec![
        get(page::show),
        get(journal::show),
        post(journal::drop_steps).doing(Work::LongWrite),
        post(actions::act),
        post(actions::edit_foes),
        post(actions::undo),
        post(actions::redo),
        post(notes::save),
        get(leave::confirm),
        post(leave::start_new),
        post(trail::edit_section),
        post(trail::fight_again),
        post(trail::rewind),
        post(trail::bookmarks),
        get(title::show),
        post(title::correct).doing(Work::LongWrite),
        get(move_on::show),
        post(move_on::go),
        get(share::show),
        get(share::print::filled),
        get(share::print::blank),
    ]
}
