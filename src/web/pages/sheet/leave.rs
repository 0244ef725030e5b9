//! New Character. It changes nothing stored: the old hero stays on the shelf.

use askama::Template;
use axum::extract::State;
use axum::response::Response;
use uuid::Uuid;

use crate::rules::character::Character;
use crate::store::Owner;
use crate::web::App;
use crate::web::error::Result;
use crate::web::extract::context::{Page, Ui};
use crate::web::extract::id::Id;

#[derive(Template)]
#[template(path = "sheet/leave.html")]
struct LeavePage {
    ui: Ui,
    id: Uuid,
    hero: Character,
}

impl Page for LeavePage {
    fn ui(&self) -> &Ui {
        &self.ui
    }

    fn address(&self) -> String {
        self.ui.urls.character(&self.id, "leave")
    }
}

/// With htmx the browser has already asked. Without, a page does.
pub async fn go(State(app): State<App>, ui: Ui, owner: Owner, Id(id): Id) -> Result<Response> {
    let hero: Character = app.store.document(&owner, id).await?;
    Ok(ui.go_to(&if ui.htmx {
        ui.urls.creation(&hero.book)
    } else {
        ui.urls.character(&id, "leave")
    }))
}

pub async fn ask(State(app): State<App>, ui: Ui, owner: Owner, Id(id): Id) -> Result<Response> {
    let hero = app.store.document(&owner, id).await?;
    LeavePage { ui, id, hero }.respond()
}
