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
/// What both A4 and Letter have within the margins, in tenths of a point.
const PAGE_WIDTH: usize = 5270;
const PAGE_HEIGHT: usize = 7230;

/// How a sheet is set. Each is a class of `paper.css`.
#[derive(Clone, Copy)]
struct Density {
    /// Of the type, in tenths of a point.
    size: usize,
    columns: usize,
    /// The heights of a line of text and of an item, in hundredths of an em.
    line: usize,
    item_line: usize,
}

const DENSITIES: [Density; 6] = [
    Density { size: 100, columns: 3, line: 150, item_line: 190 },
    Density { size: 100, columns: 3, line: 130, item_line: 130 },
    Density { size: 90, columns: 3, line: 130, item_line: 130 },
    Density { size: 80, columns: 3, line: 130, item_line: 130 },
    Density { size: 70, columns: 4, line: 125, item_line: 125 },
    Density { size: 55, columns: 6, line: 115, item_line: 115 },
];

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
        if self.density() > 0 { 0 } else { self.lines_to_write_on(list) }
    }

    fn lines_to_write_on(&self, list: &ListView) -> usize {
        let limit = list.limit.and_then(|limit| usize::try_from(limit).ok()).filter(|it| *it > 0);
        let share = (LINES / self.book.lists.len().max(1) / 3 * 3)
            .max((list.items.len() + 1).next_multiple_of(3));
        let lines = limit.map_or(share, |limit| limit.min(LINES));
        lines.saturating_sub(list.items.len())
    }

    /// The first of [`DENSITIES`] at which the sheet keeps to one page.
    fn density(&self) -> usize {
        let fits = |density: &Density| self.id.is_none() || self.height(density) <= PAGE_HEIGHT;
        DENSITIES.iter().position(fits).unwrap_or(DENSITIES.len() - 1)
    }

    /// An estimate of the sheet's height, in tenths of a point, from the sizes in `paper.css`.
    fn height(&self, density: &Density) -> usize {
        let Density { size, columns, line, item_line } = *density;
        // A letter is a little over half as wide as its size.
        let lines = |text: &str, columns: usize| {
            let width = (PAGE_WIDTH / columns - size * 3 / 2) * 100 / (size * 53);
            text.chars().count() / width + 1
        };
        let list = |list: &ListView| {
            let items =
                list.items.iter().map(|it| lines(&self.formatter().item_in_full(it), columns));
            let spare = if item_line > line { self.lines_to_write_on(list) } else { 0 };
            let all = items.map(|it| item_line.max(it * line)).sum::<usize>() + spare * item_line;
            if all == 0 { 0 } else { 250 + all.div_ceil(columns * item_line) * (item_line + 10) }
        };
        let choices = self.hero.choices.open_choices(&self.book);
        let choices = choices.iter().filter(|it| !it.is_spent_at_creation());
        let picks = choices.map(|it| lines(&self.ctx.locale.picks(&self.hero.choices, it), 1));
        let effects = self.hero.extras.iter().filter(|it| it.is_effect()).map(|_| 1);
        let others = [self.hero.fight.is_some(), !self.hero.ticks.is_empty()].map(usize::from);
        let paragraphs: usize = picks.chain(effects).chain(others).map(|it| it * (line + 90)).sum();
        // A companion's stat has their name too, on up to three more lines.
        let stat = |rule: &&StatRule| 580 + rule.companion.as_ref().map_or(0, |_| 3 * line);
        let rows = self.stats();
        let rows = rows.chunks(PAGE_WIDTH * 10 / (size * 91));
        let stats: usize = rows.filter_map(|row| row.iter().map(stat).max()).sum();
        let note_columns = if columns > 3 { 2 } else { 1 };
        let notes: usize = self.notes.lines().map(|it| lines(it, note_columns)).sum();
        let notes =
            (notes.div_ceil(note_columns) * line).max(if item_line > line { 500 } else { 0 });
        let lists: usize = self.lists().iter().map(list).sum();
        // The header and the frame of the notes take 11 em.
        (1100 + stats + paragraphs + lists + notes) * size / 100
    }
}
