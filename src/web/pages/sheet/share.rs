//! The ways for a hero to leave Harp: a file, paper, or Markdown.

use askama::Template;
use axum::extract::State;
use axum::response::Response;
use uuid::Uuid;

use super::formatter::SheetFormatter;
use super::markdown::Playthrough;
use crate::rules::character::Character;
use crate::store::{Owner, StepRange};
use crate::web::App;
use crate::web::error::Result;
use crate::web::extract::context::{Page, Ui};
use crate::web::extract::id::Id;
use crate::web::view::history::History;

/// More would not fit a forum's post.
const STEPS_TOLD: StepRange = StepRange { skip: 0, count: 1000 };

#[derive(Template)]
#[template(path = "sheet/share.html")]
struct SharePage {
    ui: Ui,
    id: Uuid,
    hero: Character,
    markdown: String,
}

impl Page for SharePage {
    fn ui(&self) -> &Ui {
        &self.ui
    }

    fn address(&self) -> String {
        self.ui.urls.character(&self.id, "share")
    }
}

pub async fn show(State(app): State<App>, ui: Ui, owner: Owner, Id(id): Id) -> Result<Response> {
    let opened = app.store.open_document::<Character>(&owner, id, STEPS_TOLD).await?;
    let book = app.rules_of(&owner, &opened.state).await?;
    let formatter = SheetFormatter { locale: ui.locale, book: &book };
    let playthrough = Playthrough {
        ui: &ui,
        title: ui.title(&book.title, Some(&app.store.title_name(&owner, id).await?)),
        notes: app.store.notes(&owner, id).await?.text,
        path: app.store.path(&owner, id).await?,
        history: History::of(&opened, String::new(), &formatter),
        hero: &opened.state,
        formatter,
    };
    let markdown = playthrough.to_string();
    SharePage { ui, id, hero: opened.state, markdown }.respond()
}
