//! A sheet for paper, filled in or blank.

use std::sync::Arc;

use askama::Template;
use axum::extract::{Query, State};
use axum::response::Response;
use serde::Deserialize;
use uuid::Uuid;

use super::formatter::SheetFormatter;
use super::view::{ShownList, lists_of};
use crate::rules::character::Character;
use crate::rules::rulebook::{DEFAULT_BOOK, Rulebook};
use crate::store::Owner;
use crate::web::App;
use crate::web::error::Result;
use crate::web::extract::context::{Page, Ui};
use crate::web::extract::id::Id;

/// For the lists to share, in three columns.
const LINES: usize = 30;

#[derive(Template)]
#[template(path = "sheet/print.html")]
struct PrintPage {
    ui: Ui,
    /// `None` for a blank sheet.
    id: Option<Uuid>,
    hero: Character,
    book: Arc<Rulebook>,
    title: String,
    notes: String,
}

impl Page for PrintPage {
    fn ui(&self) -> &Ui {
        &self.ui
    }

    fn address(&self) -> String {
        self.id.map_or_else(
            || self.ui.urls.blank_sheet(&self.book.id),
            |id| self.ui.urls.character(&id, "print"),
        )
    }
}

pub async fn filled(State(app): State<App>, ui: Ui, owner: Owner, Id(id): Id) -> Result<Response> {
    let hero: Character = app.store.document(&owner, id).await?;
    let book = app.rules_of(&owner, &hero).await?;
    let title = ui.title(&book.title, Some(&app.store.title_name(&owner, id).await?));
    let notes = app.store.notes(&owner, id).await?.text;
    PrintPage { ui, id: Some(id), hero, book, title, notes }.respond()
}

#[derive(Deserialize)]
pub struct Wanted {
    book: Option<String>,
}

pub async fn blank(
    State(app): State<App>,
    ui: Ui,
    owner: Owner,
    Query(wanted): Query<Wanted>,
) -> Result<Response> {
    let (book, _) = app.named_book(&owner, wanted.book.as_deref().unwrap_or(DEFAULT_BOOK)).await?;
    let title = ui.title(&book.title, None);
    PrintPage { ui, id: None, hero: Character::bare(&book), book, title, notes: String::new() }
        .respond()
}

impl PrintPage {
    fn formatter(&self) -> SheetFormatter<'_> {
        SheetFormatter { locale: self.ui.locale, book: &self.book }
    }

    /// A blank sheet has every list, since nothing is chosen yet.
    fn lists(&self) -> Vec<ShownList<'_>> {
        let effective = self.hero.effective_stats(&self.book);
        let rules =
            if self.id.is_some() { effective.lists() } else { self.book.lists.iter().collect() };
        lists_of(&self.hero, &self.book, rules)
    }

    /// Empty lines to write on, for as long as the page has room.
    fn spare_lines(&self, list: &ShownList) -> usize {
        let limit = list.limit.and_then(|limit| usize::try_from(limit).ok()).filter(|it| *it > 0);
        let share = (LINES / self.book.lists.len().max(1) / 3 * 3)
            .max((list.items.len() + 1).next_multiple_of(3));
        let lines = limit.map_or(share, |limit| limit.min(LINES));
        if self.density() > 0 { 0 } else { lines.saturating_sub(list.items.len()) }
    }

    /// How far the type must shrink to keep to one page, from 0.
    fn density(&self) -> usize {
        let lines = |text: &str, width: usize| text.chars().count() / width + 1;
        let items: usize = self
            .hero
            .items
            .iter()
            .map(|item| lines(&self.formatter().item_in_full(item), 30))
            .sum();
        let notes: usize = self.notes.lines().map(|line| 3 * lines(line, 100)).sum();
        [45, 100, 220].into_iter().filter(|most| items + notes > *most).count()
    }
}
