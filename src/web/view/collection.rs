//! Creating, renaming, duplicating, deleting and restoring from a list, for heroes,
//! encounters, learners and rulebooks alike.

use axum::Form;
use axum::extract::State;
use axum::response::Response;
use serde::Deserialize;
use uuid::Uuid;

use crate::rules::{Refusal, limits};
use crate::store::{self, Author, Decision, Document, Owner, WithJournal};
use crate::web::App;
use crate::web::error::Result;
use crate::web::extract::context::Ui;
use crate::web::extract::id::Id;
use crate::web::locale::{Locale, Message};
use crate::web::urls::Urls;

/// A kind of document that has a page listing all of a player's.
pub trait Collection: Document {
    fn list_url(urls: &Urls) -> String;

    fn list(app: &App, ui: Ui, owner: &Owner) -> impl Future<Output = Result<Response>> + Send;
}

/// One whose name changes by a step of its journal.
pub trait Renamed: Collection + WithJournal {
    fn name(&self) -> &str;

    fn renamed(&self, name: &str) -> Decision<Self>;
}

pub async fn show<D: Collection>(State(app): State<App>, ui: Ui, owner: Owner) -> Result<Response> {
    D::list(&app, ui, &owner).await
}

/// Stores a new one, unless it was refused, and leads to its `page`.
pub async fn create<D: Collection>(
    app: App,
    mut ui: Ui,
    author: Author,
    state: Result<D, Refusal>,
    page: fn(&Urls, &Uuid) -> String,
) -> Result<Response> {
    match ui.settle(async { app.store.create(&author, state?).await }.await)? {
        Some(Some(id)) => Ok(ui.go_to(&page(&ui.urls, &id))),
        // A repeated request: what it made is at the top of the list.
        Some(None) => Ok(ui.go_to(&D::list_url(&ui.urls))),
        None => D::list(&app, ui, &author.owner).await,
    }
}

#[derive(Deserialize)]
pub struct NewName {
    #[serde(default)]
    pub name: String,
}

pub async fn rename<D: Renamed>(
    State(app): State<App>,
    mut ui: Ui,
    author: Author,
    Id(id): Id,
    Form(NewName { name }): Form<NewName>,
) -> Result<Response> {
    ui.keep(format!("edit-name-{id}"), &name);
    let result = app.store.amend(&author, id, move |state: &D| state.renamed(&name)).await;
    let done = ui.t("shelf-renamed");
    answer::<D>(app, ui, author, result, done).await
}

pub async fn duplicate<D: Renamed>(
    State(app): State<App>,
    ui: Ui,
    author: Author,
    Id(id): Id,
) -> Result<Response> {
    let locale = ui.locale;
    let rename = move |state: &D| state.renamed(&name_of_copy(state.name(), locale));
    let result = app.store.duplicate(&author, id, rename).await;
    answer::<D>(app, ui, author, result, locale.t("shelf-duplicated")).await
}

pub async fn delete<D: Collection>(
    State(app): State<App>,
    ui: Ui,
    author: Author,
    Id(id): Id,
) -> Result<Response> {
    let result = app.store.set_deleted::<D>(&author, id, true).await;
    let done = ui.t("shelf-deleted").with("days", limits::TRASH_DAYS);
    answer::<D>(app, ui, author, result, done).await
}

pub async fn restore<D: Collection>(
    State(app): State<App>,
    ui: Ui,
    author: Author,
    Id(id): Id,
) -> Result<Response> {
    let result = app.store.set_deleted::<D>(&author, id, false).await;
    let done = ui.t("shelf-restored");
    answer::<D>(app, ui, author, result, done).await
}

/// Answers a write that was made from the list.
pub async fn answer<D: Collection>(
    app: App,
    mut ui: Ui,
    author: Author,
    result: store::Result<()>,
    done: Message,
) -> Result<Response> {
    ui.settle(result)?;
    if ui.is_plain_success() {
        return Ok(ui.go_to(&D::list_url(&ui.urls)));
    }
    ui.status = done.to_string();
    D::list(&app, ui, &author.owner).await
}

/// A long name is cut, so that the mark of a copy still fits.
fn name_of_copy(name: &str, locale: Locale) -> String {
    let marked = |name: &str| locale.t("name-of-copy").with("name", name).to_string();
    let room = limits::NAME_LENGTH.saturating_sub(marked("").chars().count());
    marked(&name.chars().take(room).collect::<String>())
}
