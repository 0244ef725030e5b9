//! The character sheet's routes. [`decide`] is the way of every action.

mod leave;
mod markdown;
mod notes;
mod page;
mod print;
mod rounds;
mod share;
mod title;
mod trail;
mod view;
mod wording;

use std::sync::Arc;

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
use crate::rules::character::{Action, Change, Character};
use crate::rules::rulebook::Rulebook;
use crate::rules::{Refusal, encounter};
use crate::store::{self, Author, Command, Decision, Outcome, Owner};
use page::SheetPage;
pub use view::text;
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
        .route("/characters/{id}/section", post(trail::edit_section))
        .route("/characters/{id}/rewind", post(trail::rewind))
        .route("/characters/{id}/bookmarks", post(trail::bookmarks))
        .route("/characters/{id}/title", get(title::show).post(title::correct))
        .route("/characters/{id}/move-on", post(title::move_on))
        .route("/characters/{id}/share", get(share::show))
        .route("/characters/{id}/print", get(print::filled))
        .route("/print", get(print::blank))
}

#[derive(serde::Deserialize)]
struct Wanted {
    /// The item whose whole editor to open.
    edit: Option<u64>,
}

async fn show(
    State(app): State<App>,
    mut ui: Ui,
    Extension(owner): Extension<Owner>,
    Id(id): Id,
    Query(Wanted { edit }): Query<Wanted>,
) -> Result<Response> {
    ui.editing = edit.map(|item| item.to_string());
    SheetPage::load(&app, ui, &owner, id, None).await?.respond()
}

async fn act(
    State(app): State<App>,
    mut ui: Ui,
    author: Author,
    Id(id): Id,
    Form(action): Form<Action>,
) -> Result<Response> {
    keep_typed(&mut ui, &action);
    let language = ui.words.code();
    decide(app, ui, author, id, move |hero, book| {
        hero.decide(&action, book, language, &mut rand::rng())
    })
    .await
}

async fn fight(
    State(app): State<App>,
    mut ui: Ui,
    author: Author,
    Id(id): Id,
    Form(action): Form<encounter::Action>,
) -> Result<Response> {
    tracker::keep_typed(&mut ui, &action);
    decide(app, ui, author, id, move |hero, book| {
        hero.decide_fight(&action, book, &mut rand::rng())
    })
    .await
}

/// The writer never parses a rulebook. If the hero's is not at hand, it is read here, and the action tried again.
async fn decide(
    app: App,
    ui: Ui,
    author: Author,
    id: Uuid,
    rules: impl Fn(&Character, &Rulebook) -> Decision<Character> + Clone + Send + 'static,
) -> Result<Response> {
    let command = |known: Option<Arc<Rulebook>>| {
        let (books, rules) = (app.books.clone(), rules.clone());
        Command::act(move |hero: &Character| {
            rules(hero, &hero.own_rules(known.map_or_else(|| books.at_hand(&hero.book), Ok)?))
        })
    };
    let mut played = app.store.play(&author, id, command(None)).await;
    if let Err(store::Error::Refused(Refusal::UnknownBook(book))) = &played {
        let book = app.stored_book(&author.owner, book).await?;
        played = app.store.play(&author, id, command(Some(book))).await;
    }
    answer(app, ui, author, id, played).await
}

async fn undo(State(app): State<App>, ui: Ui, author: Author, Id(id): Id) -> Result<Response> {
    let played =
        app.store.play::<Character>(&author, id, Command::Undo { seen: ui.seen_step }).await;
    answer(app, ui, author, id, played).await
}

async fn redo(State(app): State<App>, ui: Ui, author: Author, Id(id): Id) -> Result<Response> {
    let played =
        app.store.play::<Character>(&author, id, Command::Redo { seen: ui.seen_step }).await;
    answer(app, ui, author, id, played).await
}

async fn answer(
    app: App,
    mut ui: Ui,
    author: Author,
    id: Uuid,
    played: store::Result<Outcome<Change>>,
) -> Result<Response> {
    let outcome = ui.settle(played)?;
    if ui.is_plain_success() {
        return Ok(ui.go_to(&ui.urls.sheet(&id)));
    }
    SheetPage::load(&app, ui, &author.owner, id, outcome).await?.respond()
}

/// Notes what was typed for `action`, under the ids that `templates/sheet/` gives its fields.
fn keep_typed(ui: &mut Ui, action: &Action) {
    let (form, fields) = match action {
        Action::Rename { name } => return ui.keep("edit-name", name),
        Action::Set { stat, value } => return ui.keep(format!("edit-stat-{stat}"), value),
        Action::SetMax { stat, value } => return ui.keep(format!("edit-max-{stat}"), value),
        Action::AddItem { name, list: None } => return ui.keep("input-item", name),
        Action::AddItem { name, list: Some(list) } => {
            return ui.keep(format!("input-item-{list}"), name);
        }
        Action::Turn { section } => return ui.keep("input-section", section),
        Action::AddList { name } => return ui.keep("list-name", name),
        Action::Roll { dice } => return ui.keep("input-dice", dice),
        Action::Round { rolls, .. } => return ui.keep("rolls", rolls),
        Action::EditItem(fields) => (format!("edit-item-{}", fields.text("item")), fields),
        Action::AddCounter(fields) => ("counter".to_owned(), fields),
        Action::AddEffect(fields) => ("effect".to_owned(), fields),
        Action::Check(fields) => ("check".to_owned(), fields),
        Action::SetTerms(fields) => ("terms".to_owned(), fields),
        _ => return,
    };
    fields.0.iter().for_each(|(name, text)| ui.keep(format!("{form}-{name}"), text));
    ui.keep(form, fields.text("name"));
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
    let book = app.rules_of(&owner, &hero.state).await?;
    let history = History::of(&hero, ui.urls.sheet(&id), &Wording { words: ui.words, book: &book });
    JournalPage { ui, name: hero.state.name, history, page: paging.number() }.respond()
}
