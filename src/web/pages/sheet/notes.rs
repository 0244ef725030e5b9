//! Saves a hero's notes. `notes.js` is the browser's half.

use askama::Template;
use axum::Form;
use axum::extract::State;
use axum::response::{Html, IntoResponse, Response};
use serde::Deserialize;
use uuid::Uuid;

use super::fields::digest;
use super::page::SheetPage;
use crate::rules::notes::Save;
use crate::store::{Author, SavedNotes};
use crate::web::error::Result;
use crate::web::extract::{FormState, RequestContext};
use crate::web::state::App;
use crate::web::urls::paths;
use crate::web::view::{ErrorPage, Explain, Flash, Page};

#[derive(Deserialize)]
pub struct NotesForm {
    notes: String,
    /// The [`digest`] of the text that the page was drawn with. If `notes` is still that text, nothing is saved.
    digest: Option<String>,
    /// The revision that the text was typed over, for optimistic concurrency.
    #[serde(default)]
    revision: i64,
    /// Which tab sent it, and which of that tab's saves this is.
    tab: Option<Uuid>,
    serial: Option<i64>,
    /// Present when the player pressed Save, and absent in an autosave.
    save: Option<String>,
}

#[derive(Template)]
#[template(path = "sheet/notes_reply.html")]
struct NotesReply {
    ctx: RequestContext,
    /// `None` if the request was a repeat, or changed nothing.
    saved: Option<SavedNotes>,
    pressed_save: bool,
}

pub async fn save(
    paths::Notes(id): paths::Notes,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
    form: FormState,
    Form(NotesForm { notes, digest: drawn, revision, tab, serial, save }): Form<NotesForm>,
) -> Result<Response> {
    let pressed_save = save.is_some();
    let is_untouched = drawn.is_some_and(|drawn| drawn == digest(&notes));
    let save = Save { text: notes, base: revision, tab: tab.map(|tab| tab.to_string()), serial };
    let conflict_heading = ctx.t("notes-other-tab").to_string();
    let saved = if is_untouched {
        app.store.notes(&author.owner, id).await.map(|_| None)
    } else {
        app.store.save_notes(&author, id, save, conflict_heading).await
    };
    match saved {
        Ok(_) if !ctx.htmx => Ok(ctx.redirect(paths::Sheet(id))),
        Ok(saved) => Ok(Html(NotesReply { ctx, saved, pressed_save }.render()?).into_response()),
        // htmx needs only the alert. If the hero is gone, the error page hands the text back.
        Err(error) if ctx.htmx || error.is_missing() => {
            let problem = error.explain(ctx.locale);
            ErrorPage { form, ..ErrorPage::new(ctx, problem) }.respond()
        }
        Err(error) => {
            let flash = Flash::failure(error, ctx.locale)?;
            SheetPage::load(&app, ctx, &author.owner, id).await?.with(flash, form).respond()
        }
    }
}
