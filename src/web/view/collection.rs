//! The handlers that the lists of heroes, encounters, creatures, learners and rulebooks share:
//! create, rename, duplicate, delete, restore and download.

use axum::Form;
use axum::extract::State;
use axum::response::Response;
use axum_extra::routing::TypedPath;
use serde::Deserialize;
use uuid::Uuid;

use super::download::attachment;
use super::flash::Flash;
use crate::rules::typed::truncated;
use crate::rules::{Seen, limits};
use crate::store::{self, Author, Decision, Document, Label, Owner, WithJournal};
use crate::web::error::Result;
use crate::web::extract::{FormState, RequestContext};
use crate::web::locale::{Locale, Message};
use crate::web::state::App;
use crate::web::urls::paths;

/// A kind of document that has a page listing all of a player's.
pub trait Collection: Document {
    type ListPath: TypedPath;
    const LIST_PATH: Self::ListPath;

    /// Renders that page.
    fn list(
        app: &App,
        ctx: RequestContext,
        owner: &Owner,
        flash: Flash,
        form: FormState,
    ) -> impl Future<Output = Result<Response>> + Send;
}

/// A kind whose name changes by a step of its journal.
pub trait Renamable: Collection + WithJournal {
    fn name(&self) -> &str;

    fn decide_rename(&self, name: &str) -> Decision<Self>;
}

pub async fn show<D: Collection>(
    _: D::ListPath,
    State(app): State<App>,
    ctx: RequestContext,
    owner: Owner,
) -> Result<Response> {
    D::list(&app, ctx, &owner, Flash::None, FormState::default()).await
}

/// Stores a new document and redirects to its `page`, or shows the list with the cause of a refusal.
pub async fn create<D: Collection, P: TypedPath>(
    app: &App,
    ctx: RequestContext,
    author: &Author,
    form: FormState,
    state: store::Result<D>,
    page: fn(Uuid) -> P,
) -> Result<Response> {
    match async { app.store.create(author, state?).await }.await {
        Ok(Some(id)) => Ok(ctx.redirect(page(id))),
        // The request was a repeat. What it made the first time is at the top of the list.
        Ok(None) => Ok(ctx.redirect(D::LIST_PATH)),
        Err(error) => {
            let flash = Flash::failure(error, ctx.locale)?;
            D::list(app, ctx, &author.owner, flash, form).await
        }
    }
}

#[derive(Deserialize)]
pub struct NameForm {
    #[serde(default)]
    pub name: String,
}

pub async fn rename<D: Renamable, P: Into<Uuid>>(
    path: P,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
    form: FormState,
    Form(NameForm { name }): Form<NameForm>,
) -> Result<Response> {
    let decide = move |state: &D, seen: &Seen| match seen.change("name", &name, state.name())? {
        Some(name) => state.decide_rename(&name),
        None => Ok(Vec::new()),
    };
    let result = app.store.amend(&author, path.into(), decide).await;
    let done = ctx.t("shelf-renamed");
    reply::<D>(&app, ctx, &author.owner, form, result, done).await
}

pub async fn duplicate<D: Renamable, P: Into<Uuid>>(
    path: P,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
) -> Result<Response> {
    let locale = ctx.locale;
    let rename = move |state: &D| state.decide_rename(&name_of_copy(state.name(), locale));
    let result = app.store.duplicate(&author, path.into(), rename).await;
    reply::<D>(&app, ctx, &author.owner, FormState::default(), result, locale.t("shelf-duplicated"))
        .await
}

pub async fn delete<D: Collection, P: Into<Uuid>>(
    path: P,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
) -> Result<Response> {
    let result = app.store.set_deleted::<D>(&author, path.into(), true).await;
    let done = ctx.t("shelf-deleted").with("days", limits::TRASH_DAYS);
    reply::<D>(&app, ctx, &author.owner, FormState::default(), result, done).await
}

pub async fn restore<D: Collection, P: Into<Uuid>>(
    path: P,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
) -> Result<Response> {
    let result = app.store.set_deleted::<D>(&author, path.into(), false).await;
    let done = ctx.t("shelf-restored");
    reply::<D>(&app, ctx, &author.owner, FormState::default(), result, done).await
}

/// A document's text as it is stored, which is all that can be had of a damaged one.
pub async fn download(
    paths::DownloadDocument(id): paths::DownloadDocument,
    State(app): State<App>,
    owner: Owner,
) -> Result<Response> {
    let text = app.store.stored_text(&owner, id).await?;
    Ok(attachment([&text.name(), "harp"], "txt", "text/plain; charset=utf-8", text.0))
}

/// A document's name, or words for one whose name is lost.
pub fn name_in(label: &Label, locale: Locale) -> String {
    if label.name.is_empty() { locale.t("damaged-no-name").to_string() } else { label.name.clone() }
}

/// The same, marked if it is damaged, for where a list has only room for names.
pub fn marked_name(label: &Label, locale: Locale) -> String {
    let name = name_in(label, locale);
    if label.is_damaged { locale.t("damaged-name").with("name", name).to_string() } else { name }
}

/// Replies to a write that was made from the list. `done` is what a screen reader hears on success.
pub async fn reply<D: Collection>(
    app: &App,
    ctx: RequestContext,
    owner: &Owner,
    form: FormState,
    result: store::Result<()>,
    done: Message,
) -> Result<Response> {
    if result.is_ok() && !ctx.htmx {
        return Ok(ctx.redirect(D::LIST_PATH));
    }
    let flash = Flash::after(result, &done, ctx.locale)?;
    D::list(app, ctx, owner, flash, form).await
}

/// Adds "(copy)" to a name, which is cut if that would not fit.
fn name_of_copy(name: &str, locale: Locale) -> String {
    let marked = |name: &str| locale.t("name-of-copy").with("name", name).to_string();
    let room = limits::NAME_LENGTH.saturating_sub(marked("").chars().count());
    marked(&truncated(name, room))
}
