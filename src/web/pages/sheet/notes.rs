//! Saving the notes. `static/js/notes.js` is the other half.

use askama::Template;
use axum::Form;
use axum::extract::State;
use axum::response::{Html, IntoResponse, Response};
use serde::Deserialize;
use uuid::Uuid;

use super::page::SheetPage;
use crate::rules::notes::Save;
use crate::store::{Author, SavedNotes};
use crate::web::App;
use crate::web::error::{Error, ErrorPage, Result};
use crate::web::extract::context::{Page, Ui};
use crate::web::extract::id::Id;

#[derive(Deserialize)]
pub struct NotesForm {
    notes: String,
    #[serde(default)]
    revision: i64,
    tab: Option<Uuid>,
    serial: Option<i64>,
    /// Present when the player pressed Save, rather than just typed.
    save: Option<String>,
}

#[derive(Template)]
#[template(path = "sheet/notes_reply.html")]
struct Reply {
    ui: Ui,
    /// `None` for a repeated request.
    saved: Option<SavedNotes>,
    was_asked: bool,
}

pub async fn save(
    State(app): State<App>,
    mut ui: Ui,
    author: Author,
    Id(id): Id,
    Form(form): Form<NotesForm>,
) -> Result<Response> {
    ui.keep("notes-area", &form.notes);
    // A refused text is still based on what its tab saw, not on what is stored now.
    ui.keep("notes-revision", form.revision.to_string());
    let tab = form.tab.map(|tab| tab.to_string());
    let save = Save { text: form.notes, base: form.revision, tab, serial: form.serial };
    let heading = ui.t("notes-other-tab").to_string();

    match app.store.save_notes(&author, id, save, heading).await {
        Ok(saved) if ui.htmx => {
            Ok(Html(Reply { ui, saved, was_asked: form.save.is_some() }.render()?).into_response())
        }
        Ok(_) => Ok(ui.go_to(&ui.urls.sheet(&id))),
        Err(error) => {
            let has_sheet = !error.is_missing();
            ui.problem = Some(Error::from(error).worded(ui.locale));
            if has_sheet && !ui.htmx {
                return SheetPage::load(&app, ui, &author.owner, id).await?.respond();
            }
            ErrorPage { ui }.respond()
        }
    }
}
