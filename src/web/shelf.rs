//! The shelf of a player's heroes, and the front door that leads to the latest.

use std::sync::Arc;

use askama::Template;
use axum::extract::State;
use axum::response::{Redirect, Response};
use axum::routing::{get, post};
use axum::{Extension, Form, Router};
use serde::Deserialize;

use super::App;
use super::error::Result;
use super::id::Id;
use super::ui::{Page, Ui};
use super::words::{Message, Words};
use crate::rules::character::Character;
use crate::rules::limits;
use crate::rules::rulebook::{DEFAULT_BOOK, Rulebook};
use crate::store::{self, Author, LastPlayed, Listed, Owner};

pub fn routes() -> Router<App> {
    Router::new()
        .route("/", get(home))
        .route("/characters", get(show))
        .route("/characters/{id}/rename", post(rename))
        .route("/characters/{id}/duplicate", post(duplicate))
        .route("/characters/{id}/delete", post(delete))
        .route("/characters/{id}/restore", post(restore))
}

#[derive(Template)]
#[template(path = "shelf/page.html")]
struct ShelfPage {
    ui: Ui,
    heroes: Vec<(Listed<Character>, Arc<Rulebook>)>,
    deleted: Vec<Listed<Character>>,
}

impl Page for ShelfPage {
    fn ui(&self) -> &Ui {
        &self.ui
    }

    fn address(&self) -> String {
        self.ui.urls.shelf()
    }
}

async fn home(State(app): State<App>, Extension(owner): Extension<Owner>) -> Result<Redirect> {
    Ok(Redirect::to(&match app.store.last_played(&owner).await? {
        Some(LastPlayed::Character(id)) => app.urls.sheet(&id),
        Some(LastPlayed::Draft { book }) => app.urls.creation(&book),
        None => app.urls.creation(DEFAULT_BOOK),
    }))
}

async fn show(
    State(app): State<App>,
    ui: Ui,
    Extension(owner): Extension<Owner>,
) -> Result<Response> {
    let shelf = app.store.shelf::<Character>(&owner).await?;
    let with_book =
        |hero: Listed<Character>| app.library.get(&hero.state.book).map(|book| (hero, book));
    let heroes = shelf.live.into_iter().map(with_book).collect::<std::result::Result<_, _>>()?;
    ShelfPage { ui, heroes, deleted: shelf.deleted }.respond()
}

#[derive(Deserialize)]
struct NewName {
    name: String,
}

async fn rename(
    State(app): State<App>,
    mut ui: Ui,
    author: Author,
    Id(id): Id,
    Form(NewName { name }): Form<NewName>,
) -> Result<Response> {
    ui.keep(format!("edit-name-{id}"), &name);
    let result = app.store.amend(&author, id, move |hero: &Character| hero.rename(&name)).await;
    let done = ui.t("shelf-renamed");
    answer(app, ui, author, result, done).await
}

async fn duplicate(State(app): State<App>, ui: Ui, author: Author, Id(id): Id) -> Result<Response> {
    let words = ui.words;
    let rename = move |hero: &Character| hero.rename(&name_of_copy(&hero.name, words));
    let result = app.store.duplicate(&author, id, rename).await;
    answer(app, ui, author, result, words.t("shelf-duplicated")).await
}

async fn delete(State(app): State<App>, ui: Ui, author: Author, Id(id): Id) -> Result<Response> {
    let result = app.store.set_deleted::<Character>(&author, id, true).await;
    let done = ui.t("shelf-deleted").with("days", limits::TRASH_DAYS);
    answer(app, ui, author, result, done).await
}

async fn restore(State(app): State<App>, ui: Ui, author: Author, Id(id): Id) -> Result<Response> {
    let result = app.store.set_deleted::<Character>(&author, id, false).await;
    let done = ui.t("shelf-restored");
    answer(app, ui, author, result, done).await
}

async fn answer(
    app: App,
    mut ui: Ui,
    author: Author,
    result: store::Result<()>,
    done: Message,
) -> Result<Response> {
    ui.settle(result)?;
    if ui.is_plain_success() {
        return Ok(ui.go_to(&ui.urls.shelf()));
    }
    ui.status = done.to_string();
    show(State(app), ui, Extension(author.owner)).await
}

/// A long name is cut, so that the mark of a copy still fits.
fn name_of_copy(name: &str, words: Words) -> String {
    let marked = |name: &str| words.t("name-of-copy").with("name", name).to_string();
    let room = limits::NAME_LENGTH.saturating_sub(marked("").chars().count());
    marked(&name.chars().take(room).collect::<String>())
}
