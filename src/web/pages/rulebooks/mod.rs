//! Rulebooks: view a built-in one, and write, upload and download one's own.

mod editor;
mod guide;
mod list;
mod trial;

use crate::rules::player_data::OwnRulebook;
use crate::web::route::{Route, get, post};
use crate::web::urls::paths;
use crate::web::view::collection;

pub fn routes() -> Vec<Route> {
    vec![
        get(collection::show::<OwnRulebook>),
        get(editor::show_new),
        get(guide::show),
        get(editor::show),
        get(editor::download),
        post(editor::create),
        post(editor::upload),
        post(editor::save),
        post(collection::delete::<OwnRulebook, paths::DeleteRulebook>),
        post(collection::restore::<OwnRulebook, paths::RestoreRulebook>),
    ]
}
