//! The routes of Arithmancy.

mod formatter;
mod game;
mod learners;
mod progress;
mod scene;
mod trunk;

use axum::Router;
use axum::routing::{get, post};

use crate::rules::arithmancy::Learner;
use crate::web::App;
use crate::web::view::collection;

pub fn routes() -> Router<App> {
    Router::new()
        .route("/arithmancy", get(collection::show::<Learner>).post(learners::create))
        .route("/arithmancy/{id}/rename", post(learners::rename))
        .route("/arithmancy/{id}/delete", post(collection::delete::<Learner>))
        .route("/arithmancy/{id}/restore", post(collection::restore::<Learner>))
        .route("/arithmancy/{id}", get(game::show))
        .route("/arithmancy/{id}/actions", post(game::act))
        .route("/arithmancy/{id}/trunk", get(trunk::show).post(trunk::act))
        .route("/arithmancy/{id}/progress", get(progress::show))
        .route("/arithmancy/{id}/settings", post(progress::configure))
}
