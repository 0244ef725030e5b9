//! The character sheet's routes.

mod actions;
mod formatter;
mod leave;
mod markdown;
mod notes;
mod page;
mod print;
mod regions;
mod rounds;
mod share;
mod title;
mod trail;
mod view;

use axum::Router;
use axum::extract::{Query, State};
use axum::response::Response;
use axum::routing::{get, post};

use crate::rules::character::Character;
use crate::store::Owner;
use crate::web::App;
use crate::web::error::Result;
use crate::web::extract::context::{Page, Ui};
use crate::web::extract::id::Id;
use crate::web::view::history::{History, JournalPage, Paging};
use formatter::SheetFormatter;
use page::SheetPage;

pub fn routes() -> Router<App> {
    Router::new()
        .route("/characters/{id}", get(show))
        .route("/characters/{id}/actions", post(actions::act))
        .route("/characters/{id}/fight", post(actions::fight))
        .route("/characters/{id}/undo", post(actions::undo))
        .route("/characters/{id}/redo", post(actions::redo))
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
    owner: Owner,
    Id(id): Id,
    Query(Wanted { edit }): Query<Wanted>,
) -> Result<Response> {
    ui.editing = edit.map(|item| item.to_string());
    SheetPage::load(&app, ui, &owner, id).await?.respond()
}

async fn journal(
    State(app): State<App>,
    ui: Ui,
    owner: Owner,
    Id(id): Id,
    Query(paging): Query<Paging>,
) -> Result<Response> {
    let hero = app.store.open_document::<Character>(&owner, id, paging.step_range()).await?;
    let book = app.rules_of(&owner, &hero.state).await?;
    let history =
        History::of(&hero, ui.urls.sheet(&id), &SheetFormatter { locale: ui.locale, book: &book });
    JournalPage { ui, name: hero.state.name, history, page: paging.number() }.respond()
}
