//! The library: every title by series, and a search that answers as the player types.

use askama::Template;
use axum::extract::{Query, State};
use axum::response::Response;
use serde::Deserialize;

use crate::rules::limits;
use crate::rules::rulebook::catalogue::{self, Entry};
use crate::rules::rulebook::{BLANK_BOOK, search};
use crate::rules::trail::TitleName;
use crate::rules::typed::truncated;
use crate::store::{Owner, Title};
use crate::web::error::Result;
use crate::web::extract::RequestContext;
use crate::web::route::{Route, get};
use crate::web::state::App;
use crate::web::urls::paths;
use crate::web::view::{Flash, Page};

const RECENT_TITLES: usize = 6;
/// How many results fit under the search field of another page.
const BRIEF_RESULTS: usize = 5;

pub fn routes() -> Vec<Route> {
    vec![get(show)]
}

#[derive(Deserialize)]
struct SearchQuery {
    #[serde(default)]
    q: String,
    /// Asks for only the best few results, and for nothing while `q` is empty.
    #[serde(default)]
    brief: bool,
}

#[derive(Template)]
#[template(path = "books/page.html")]
struct BooksPage {
    ctx: RequestContext,
    query: String,
    is_brief: bool,
    found: Vec<&'static Entry>,
    /// Tells a screen reader how many there are.
    flash: Flash,
    /// The name of each of the player's latest titles, and the URL that creates a hero for it.
    recent: Vec<(String, String)>,
    /// The id and name of each of the player's own rulebooks.
    own_books: Vec<(String, String)>,
}

impl Page for BooksPage {
    fn address(&self) -> String {
        let query = Some(&self.query).filter(|query| !query.is_empty());
        self.ctx.url(paths::with_query(paths::Books, [("q", query)]))
    }

    fn flash(&self) -> &Flash {
        &self.flash
    }
}

async fn show(
    _: paths::Books,
    State(app): State<App>,
    ctx: RequestContext,
    owner: Owner,
    Query(SearchQuery { q, brief }): Query<SearchQuery>,
) -> Result<Response> {
    let query = truncated(q.trim(), limits::NAME_LENGTH);
    let (mut recent, mut own_books) = (Vec::new(), Vec::new());
    if query.is_empty() && !brief {
        own_books = app.own_books(&owner).await?;
        let titles = app.store.titles(&owner).await?;
        for link in titles.iter().filter_map(|(title, _)| link_to(&ctx, title)) {
            if recent.len() < RECENT_TITLES && !recent.contains(&link) {
                recent.push(link);
            }
        }
    }
    let found = search::search(&query);
    let count = ctx.t("books-count").count(found.len());
    let flash = if query.is_empty() { Flash::None } else { Flash::Status(count.to_string()) };
    BooksPage { ctx, found, flash, query, is_brief: brief, recent, own_books }.respond()
}

/// The name of one of the player's titles, and the URL of a new hero in it.
fn link_to(ctx: &RequestContext, title: &Title) -> Option<(String, String)> {
    if let Some(book) = title.in_catalogue() {
        return Some((ctx.text(&book.title).to_owned(), ctx.book_url(paths::Creation, book.id)));
    }
    let rules =
        catalogue::find(&title.family).filter(|it| it.asks_title && !title.name.is_empty())?;
    let name = ctx.locale.title(&rules.title, Some(&title.name));
    Some((name, creation_url(ctx, rules.id, &title.name)))
}

fn creation_url(ctx: &RequestContext, rules: &str, title: &TitleName) -> String {
    let title = Some(title.as_str()).filter(|title| !title.is_empty());
    ctx.url(paths::with_query(paths::Creation, [("book", Some(rules)), ("title", title)]))
}

impl BooksPage {
    fn shown(&self) -> impl Iterator<Item = &&'static Entry> {
        self.found.iter().take(if self.is_brief { BRIEF_RESULTS } else { usize::MAX })
    }

    fn has_more(&self) -> bool {
        self.shown().count() < self.found.len()
    }

    /// The series that have titles.
    fn series() -> impl Iterator<Item = &'static Entry> {
        catalogue::series().filter(|series| series.titles().next().is_some())
    }

    /// The books that are listed outside any series.
    fn singles() -> impl Iterator<Item = &'static Entry> {
        search::listed().filter(|book| book.number.is_none())
    }

    /// The rules that can play a title that the library lacks, besides the blank sheet.
    fn common_rules() -> impl Iterator<Item = &'static Entry> {
        catalogue::all().iter().filter(|book| book.asks_title && book.id != BLANK_BOOK)
    }

    /// The URL of a new hero of these rules, with the query as the title.
    fn typed_title_url(&self, rules: &str) -> String {
        creation_url(&self.ctx, rules, &TitleName::typed(&self.query).unwrap_or_default())
    }

    /// What a result says under its title: its series, if it is not listed there, and its other name.
    fn details(&self, book: &Entry) -> String {
        let series =
            catalogue::find(book.series).filter(|it| it.id != book.id && !self.query.is_empty());
        let shown = self.ctx.text(&book.title);
        let is_wanted = |name: &&str| *name != shown && !self.query.is_empty();
        let others = book.title.all().into_iter().filter(is_wanted);
        series
            .map(|it| self.ctx.text(&it.title))
            .into_iter()
            .chain(others)
            .collect::<Vec<_>>()
            .join(" · ")
    }
}
