//! The routes of saved encounters.

mod list;
mod page;

use axum::extract::{Query, State};
use axum::response::Response;
use axum::routing::{get, post};
use axum::{Form, Router};
use serde::Deserialize;
use uuid::Uuid;

use crate::rules::Fields;
use crate::rules::character::Character;
use crate::rules::encounter::{Action, Encounter, Field};
use crate::store::{Author, Command, Owner};
use crate::web::App;
use crate::web::error::Result;
use crate::web::extract::context::{Page, Ui};
use crate::web::extract::id::Id;
use crate::web::view::collection::{self, NewName};
use crate::web::view::history::{History, JournalPage, Paging};
use crate::web::view::tracker;
use page::EncounterPage;

pub fn routes() -> Router<App> {
    Router::new()
        .route("/encounters", get(collection::show::<Encounter>).post(list::create))
        .route("/encounters/{id}/rename", post(collection::rename::<Encounter>))
        .route("/encounters/{id}/duplicate", post(collection::duplicate::<Encounter>))
        .route("/encounters/{id}/delete", post(collection::delete::<Encounter>))
        .route("/encounters/{id}/restore", post(collection::restore::<Encounter>))
        .route("/encounters/{id}", get(show))
        .route("/encounters/{id}/actions", post(act))
        .route("/encounters/{id}/heroes", post(add_hero))
        .route("/encounters/{id}/name", post(name))
        .route("/encounters/{id}/undo", post(undo))
        .route("/encounters/{id}/redo", post(redo))
        .route("/encounters/{id}/journal", get(journal))
}

#[derive(Deserialize)]
struct Wanted {
    /// The combatant whose editor to open.
    edit: Option<u64>,
}

async fn show(
    State(app): State<App>,
    ui: Ui,
    owner: Owner,
    Id(id): Id,
    Query(Wanted { edit }): Query<Wanted>,
) -> Result<Response> {
    EncounterPage::load(&app, ui, &owner, id).await?.opening(edit).respond()
}

async fn act(
    State(app): State<App>,
    mut ui: Ui,
    author: Author,
    Id(id): Id,
    Form(action): Form<Action>,
) -> Result<Response> {
    tracker::keep_typed(&mut ui, &action);
    play(app, ui, author, id, command_for(action)).await
}

#[derive(Deserialize)]
struct Hero {
    character: Uuid,
}

/// The combatant is a copy: what befalls it does not reach the sheet.
async fn add_hero(
    State(app): State<App>,
    ui: Ui,
    author: Author,
    Id(id): Id,
    Form(Hero { character }): Form<Hero>,
) -> Result<Response> {
    let hero: Character = app.store.document(&author.owner, character).await?;
    let copy = hero.as_combatant(&*app.rules_of(&author.owner, &hero).await?);
    play(app, ui, author, id, command_for(Action::Add(Fields::of(&copy, &Field::OF_ENCOUNTER))))
        .await
}

async fn name(
    State(app): State<App>,
    mut ui: Ui,
    author: Author,
    Id(id): Id,
    Form(NewName { name }): Form<NewName>,
) -> Result<Response> {
    ui.keep("edit-name", &name);
    play(app, ui, author, id, Command::act(move |encounter: &Encounter| encounter.rename(&name)))
        .await
}

async fn undo(State(app): State<App>, ui: Ui, author: Author, Id(id): Id) -> Result<Response> {
    let command = Command::Undo { seen: ui.seen_step };
    play(app, ui, author, id, command).await
}

async fn redo(State(app): State<App>, ui: Ui, author: Author, Id(id): Id) -> Result<Response> {
    let command = Command::Redo { seen: ui.seen_step };
    play(app, ui, author, id, command).await
}

fn command_for(action: Action) -> Command<Encounter> {
    Command::act(move |encounter: &Encounter| encounter.decide(&action, &mut rand::rng()))
}

async fn play(
    app: App,
    mut ui: Ui,
    author: Author,
    id: Uuid,
    command: Command<Encounter>,
) -> Result<Response> {
    match ui.settle(app.store.play(&author, id, command).await)? {
        Some(_) if !ui.htmx => Ok(ui.go_to(&ui.urls.encounter(&id))),
        Some(opened) => EncounterPage::of(ui, id, opened).respond(),
        None => EncounterPage::load(&app, ui, &author.owner, id).await?.respond(),
    }
}

async fn journal(
    State(app): State<App>,
    ui: Ui,
    owner: Owner,
    Id(id): Id,
    Query(paging): Query<Paging>,
) -> Result<Response> {
    let opened = app.store.open_document::<Encounter>(&owner, id, paging.step_range()).await?;
    let history = History::of(
        &opened,
        ui.urls.encounter(&id),
        &tracker::TrackerFormatter::of_encounter(ui.locale),
    );
    JournalPage { ui, name: opened.state.name, history, page: paging.number() }.respond()
}
