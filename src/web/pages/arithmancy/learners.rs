//! The game's front page: a player's learners, and the form for a new one.

use askama::Template;
use axum::Form;
use axum::extract::State;
use axum::response::Response;
use serde::Deserialize;

use super::formatter::{self, Shown};
use crate::rules::arithmancy::{Item, Kind, Learner};
use crate::store::{Author, Owner, Shelf};
use crate::web::App;
use crate::web::error::Result;
use crate::web::extract::context::{Page, Ui};
use crate::web::extract::id::Id;
use crate::web::urls::Urls;
use crate::web::view::collection::{self, Collection, NewName};

#[derive(Template)]
#[template(path = "arithmancy/learners.html")]
struct LearnersPage {
    ui: Ui,
    shelf: Shelf<Learner>,
}

impl Page for LearnersPage {
    fn ui(&self) -> &Ui {
        &self.ui
    }

    fn address(&self) -> String {
        self.ui.urls.arithmancy()
    }
}

impl Collection for Learner {
    fn list_url(urls: &Urls) -> String {
        urls.arithmancy()
    }

    async fn list(app: &App, mut ui: Ui, owner: &Owner) -> Result<Response> {
        ui.greet(app, owner).await?;
        LearnersPage { ui, shelf: app.store.shelf(owner).await? }.respond()
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct NewLearner {
    name: String,
    house: Item,
    time_zone: String,
}

pub async fn create(
    State(app): State<App>,
    mut ui: Ui,
    author: Author,
    Form(form): Form<NewLearner>,
) -> Result<Response> {
    ui.keep("input-learner", &form.name);
    ui.keep("house", form.house.to_string());
    let learner = Learner::new(&form.name, form.house, &form.time_zone);
    collection::create(app, ui, author, learner, Urls::game).await
}

pub async fn rename(
    State(app): State<App>,
    mut ui: Ui,
    author: Author,
    Id(id): Id,
    Form(NewName { name }): Form<NewName>,
) -> Result<Response> {
    ui.keep(format!("edit-name-{id}"), &name);
    let result = app.store.edit_learner(&author, id, move |learner| learner.rename(&name)).await;
    let done = ui.t("shelf-renamed");
    collection::answer::<Learner>(app, ui, author, result, done).await
}
