//! The ways to take a hero out of Harp: as a file, on paper, or as Markdown.

mod markdown;
pub mod print;

use askama::Template;
use axum::extract::State;
use axum::response::Response;
use uuid::Uuid;

use super::formatter::SheetFormatter;
use super::journal::JournalFormatter;
use crate::rules::character::Character;
use crate::store::{Owner, StepRange};
use crate::web::error::Result;
use crate::web::extract::RequestContext;
use crate::web::state::App;
use crate::web::urls::paths;
use crate::web::view::Page;
use crate::web::view::history::{History, JournalUrls};
use markdown::Playthrough;

/// The latest steps that the Markdown includes. More would not fit a forum's post.
const MARKDOWN_STEPS: StepRange = StepRange { skip: 0, count: 1000 };

#[derive(Template)]
#[template(path = "sheet/share/page.html")]
struct SharePage {
    ctx: RequestContext,
    id: Uuid,
    hero: Character,
    markdown: String,
}

impl Page for SharePage {
    fn address(&self) -> String {
        self.ctx.url(paths::Share(self.id))
    }
}

pub async fn show(
    paths::Share(id): paths::Share,
    State(app): State<App>,
    ctx: RequestContext,
    owner: Owner,
) -> Result<Response> {
    let opened = app.store.open_document::<Character>(&owner, id, MARKDOWN_STEPS).await?;
    let book = app.rules_of(&owner, &opened.state).await?;
    let journal = JournalFormatter::load(&app, ctx.locale, &opened, book.clone()).await?;
    let playthrough = Playthrough {
        title: ctx.locale.title(&book.title, Some(&app.store.title_name(&owner, id).await?)),
        notes: app.store.notes(&owner, id).await?.text,
        path: app.store.path(&owner, id).await?,
        history: History::of(&opened, JournalUrls::of_sheet(&ctx, id), ctx.locale, &journal),
        hero: &opened.state,
        formatter: SheetFormatter { locale: ctx.locale, book: &book },
    };
    let markdown = playthrough.to_string();
    SharePage { ctx, id, hero: opened.state, markdown }.respond()
}
