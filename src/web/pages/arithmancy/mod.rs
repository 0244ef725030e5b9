//! Arithmancy, the times-table game.

mod chart;
mod formatter;
mod game;
mod learners;
mod progress;
mod scene;
mod settings;
mod trunk;
mod worksheet;

use crate::rules::arithmancy::Learner;
use crate::web::route::{Access, Route, get, post};
use crate::web::urls::paths;
use crate::web::view::collection;

/// A child's device may do everything here but delete or lock a learner.
pub fn routes() -> Vec<Route> {
    vec![
        get(collection::show::<Learner>).open_to(Access::Children),
        post(learners::create).open_to(Access::Children),
        post(learners::rename).open_to(Access::Children),
        post(collection::delete::<Learner, paths::DeleteLearner>),
        post(collection::restore::<Learner, paths::RestoreLearner>).open_to(Access::Children),
        get(game::show).open_to(Access::Children),
        post(game::act).open_to(Access::Children),
        get(trunk::show).open_to(Access::Children),
        post(trunk::act).open_to(Access::Children),
        get(progress::show).open_to(Access::Children),
        get(progress::show_siblings).open_to(Access::Children),
        get(worksheet::show).open_to(Access::Children),
        post(settings::save).open_to(Access::Children),
        post(settings::lock),
    ]
}
