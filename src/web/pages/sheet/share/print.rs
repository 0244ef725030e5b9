//! A sheet for paper, filled in or blank.

use std::sync::Arc;

use askama::Template;
use axum::extract::{Query, State};
use axum::response::Response;
use uuid::Uuid;

use crate::rules::Fields;
use crate::rules::character::Character;
use crate::rules::rulebook::{Rulebook, StatRule};
use crate::store::Owner;
use crate::web::error::Result;
use crate::web::extract::{BookQuery, RequestContext};
use crate::web::pages::sheet::formatter::SheetFormatter;
use crate::web::pages::sheet::lists::{ListView, lists_of};
use crate::web::state::App;
use crate::web::urls::paths;
use crate::web::view::Page;

/// The lines that the lists share, in three columns.
const LINES: usize = 30;

#[derive(Template)]
#[template(path = "sheet/share/print.html")]
struct PrintPage {
    ctx: RequestContext,
    /// `None` for a blank sheet.
    id: Option<Uuid>,
    hero: Character,
    book: Arc<Rulebook>,
    title: String,
    notes: String,
}

impl Page for PrintPage {
    fn address(&self) -> String {
        match self.id {
            Some(id) => self.ctx.url(paths::Print(id)),
            None => self.ctx.book_url(paths::PrintBlank, &self.book.id),
        }
    }
}

pub async fn filled(
    paths::Print(id): paths::Print,
    State(app): State<App>,
    ctx: RequestContext,
    owner: Owner,
) -> Result<Response> {
    let hero: Character = app.store.document(&owner, id).await?;
    let book = app.rules_of(&owner, &hero).await?;
    let title = ctx.locale.title(&book.title, Some(&app.store.title_name(&owner, id).await?));
    let notes = app.store.notes(&owner, id).await?.text;
    PrintPage { ctx, id: Some(id), hero, book, title, notes }.respond()
}

pub async fn blank(
    _: paths::PrintBlank,
    State(app): State<App>,
    ctx: RequestContext,
    owner: Owner,
    Query(query): Query<BookQuery>,
) -> Result<Response> {
    let (book, _) = app.named_book(&owner, query.id()).await?;
    let title = ctx.locale.title(&book.title, None);
    PrintPage { ctx, id: None, hero: Character::bare(&book), book, title, notes: String::new() }
        .respond()
}

impl PrintPage {
    fn formatter(&self) -> SheetFormatter<'_> {
        SheetFormatter { locale: self.ctx.locale, book: &self.book }
    }

    /// A blank sheet has room for every companion.
    fn stats(&self) -> Vec<&StatRule> {
        match self.id {
            Some(_) => self.hero.effective_stats(&self.book).listed(),
            None => self.book.stats.iter().filter(|rule| rule.show != Some(false)).collect(),
        }
    }

    /// A blank sheet has every list, since nothing is chosen yet.
    fn lists(&self) -> Vec<ListView<'_>> {
        let effective = self.hero.effective_stats(&self.book);
        let rules =
            if self.id.is_some() { effective.lists() } else { self.book.lists.iter().collect() };
        lists_of(&self.hero, &self.book, rules)
    }

    /// Empty lines to write on, for as long as the page has room.
    fn spare_lines(&self, list: &ListView) -> usize {
        let limit = list.limit.and_then(|limit| usize::try_from(limit).ok()).filter(|it| *it > 0);
        let share = (LINES / self.book.lists.len().max(1) / 3 * 3)
            .max((list.items.len() + 1).next_multiple_of(3));
        let lines = limit.map_or(share, |limit| limit.min(LINES));
        if self.density() > 0 { 0 } else { lines.saturating_sub(list.items.len()) }
    }

    /// How far the type must shrink to keep to one page, from 0 to 3.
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
