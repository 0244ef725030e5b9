//! The character sheet's routes. [`play`] is the way of every action.

mod leave;
mod notes;
mod page;
mod wording;

use axum::extract::{Query, State};
use axum::response::Response;
use axum::routing::{get, post};
use axum::{Extension, Form, Router};
use uuid::Uuid;

use super::App;
use super::error::Result;
use super::history::{History, JournalPage, PAGE_STEPS, Paging};
use super::id::Id;
use super::tracker;
use super::ui::{Page, Ui};
use crate::rules::character::{Action, Character};
use crate::rules::encounter;
use crate::store::{Author, Command, Owner};
use page::SheetPage;
use wording::Wording;

pub fn routes() -> Router<App> {
    Router::new()
        .route("/characters/{id}", get(show))
        .route("/characters/{id}/actions", post(act))
        .route("/characters/{id}/fight", post(fight))
        .route("/characters/{id}/undo", post(undo))
        .route("/characters/{id}/redo", post(redo))
        .route("/characters/{id}/journal", get(journal))
        .route("/characters/{id}/notes", post(notes::save))
        .route("/characters/{id}/leave", get(leave::ask).post(leave::go))
}

async fn show(
    State(app): State<App>,
    ui: Ui,
    Extension(owner): Extension<Owner>,
    Id(id): Id,
) -> Result<Response> {
    SheetPage::load(&app, ui, &owner, id, None).await?.respond()
}

async fn act(
    State(app): State<App>,
    mut ui: Ui,
    author: Author,
    Id(id): Id,
    Form(action): Form<Action>,
) -> Result<Response> {
    if let Some((field, text)) = typed_in(&action) {
        ui.keep(field, text);
    }
    let library = app.library.clone();
    let decide =
        move |hero: &Character| hero.decide(&action, &*library.get(&hero.book)?, &mut rand::rng());
    play(app, ui, author, id, Command::act(decide)).await
}

async fn fight(
    State(app): State<App>,
    mut ui: Ui,
    author: Author,
    Id(id): Id,
    Form(action): Form<encounter::Action>,
) -> Result<Response> {
    tracker::keep_typed(&mut ui, &action);
    let library = app.library.clone();
    let decide = move |hero: &Character| {
        hero.decide_fight(&action, &*library.get(&hero.book)?, &mut rand::rng())
    };
    play(app, ui, author, id, Command::act(decide)).await
}

async fn undo(State(app): State<App>, ui: Ui, author: Author, Id(id): Id) -> Result<Response> {
    let command = Command::Undo { seen: ui.seen_step };
    play(app, ui, author, id, command).await
}

async fn redo(State(app): State<App>, ui: Ui, author: Author, Id(id): Id) -> Result<Response> {
    let command = Command::Redo { seen: ui.seen_step };
    play(app, ui, author, id, command).await
}

async fn play(
    app: App,
    mut ui: Ui,
    author: Author,
    id: Uuid,
    command: Command<Character>,
) -> Result<Response> {
    let outcome = ui.settle(app.store.play(&author, id, command).await)?;
    if ui.is_plain_success() {
        return Ok(ui.go_to(&ui.urls.sheet(&id)));
    }
    SheetPage::load(&app, ui, &author.owner, id, outcome).await?.respond()
}

/// The id of the field that an action was typed in, and its text.
fn typed_in(action: &Action) -> Option<(String, &str)> {
    match action {
        Action::Rename { name } => Some(("edit-name".to_owned(), name)),
        Action::Set { stat, value } => Some((format!("edit-stat-{stat}"), value)),
        Action::SetMax { stat, value } => Some((format!("edit-max-{stat}"), value)),
        Action::AddItem { name } => Some(("input-item".to_owned(), name)),
        Action::RenameItem { item, name } => Some((format!("edit-item-{item}"), name)),
        _ => None,
    }
}

async fn journal(
    State(app): State<App>,
    ui: Ui,
    Extension(owner): Extension<Owner>,
    Id(id): Id,
    Query(paging): Query<Paging>,
) -> Result<Response> {
    let hero = app
        .store
        .open_document::<Character>(&owner, id, paging.skipped_steps(), PAGE_STEPS)
        .await?;
    let book = app.library.get(&hero.state.book)?;
    let history = History::of(&hero, ui.urls.sheet(&id), &Wording { words: ui.words, book: &book });
    JournalPage { ui, name: hero.state.name, history, page: paging.number() }.respond()
}
