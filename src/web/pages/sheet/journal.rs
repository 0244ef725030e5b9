//! A hero's journal in words. Each step is worded by the rulebook that the hero was under then.

use std::collections::HashMap;
use std::sync::Arc;

use axum::Form;
use axum::extract::{Query, State};
use axum::response::{Redirect, Response};

use super::formatter::SheetFormatter;
use crate::rules::character::{Change, Character};
use crate::rules::rulebook::Rulebook;
use crate::store::{Author, Opened, Outcome, Owner, Step};
use crate::web::error::Result;
use crate::web::extract::RequestContext;
use crate::web::locale::Locale;
use crate::web::state::App;
use crate::web::urls::paths;
use crate::web::view::Page;
use crate::web::view::history::{
    self, DropForm, History, JournalPage, JournalUrls, PageQuery, StepFormatter,
};

pub async fn show(
    paths::SheetJournal(id): paths::SheetJournal,
    State(app): State<App>,
    ctx: RequestContext,
    owner: Owner,
    Query(query): Query<PageQuery>,
) -> Result<Response> {
    let hero = app.store.open_document::<Character>(&owner, id, query.step_range()).await?;
    let newest = hero.steps.first().map_or(hero.cursor, |step| step.number);
    let earlier = app.store.book_after_step(&owner, id, newest).await?;
    let book = app.book_of_hero(&owner, earlier.as_ref().unwrap_or(&hero.state.book)).await?;
    let book = hero.state.own_rules(book);
    let formatter = JournalFormatter::load(&app, ctx.locale, &hero, book).await?;
    let history = History::of(&hero, JournalUrls::of_sheet(&ctx, id), ctx.locale, &formatter);
    JournalPage { ctx, name: hero.state.name, history, page: query.number() }.respond()
}

pub async fn drop_steps(
    paths::SheetDropSteps(id): paths::SheetDropSteps,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
    Form(form): Form<DropForm>,
) -> Result<Redirect> {
    history::drop_steps::<Character>(&app, &author, id, form, JournalUrls::of_sheet(&ctx, id)).await
}

pub struct JournalFormatter {
    locale: Locale,
    /// The book after the newest step.
    book: Arc<Rulebook>,
    /// Those that the steps move to or from, by id.
    others: HashMap<String, Arc<Rulebook>>,
}

impl JournalFormatter {
    pub async fn load(
        app: &App,
        locale: Locale,
        opened: &Opened<Character>,
        book: Arc<Rulebook>,
    ) -> Result<Self> {
        let steps = opened.steps.iter().chain(&opened.redo).map(|step| step.changes.as_slice());
        let moves =
            steps.chain(opened.outcome.iter().map(Outcome::changes)).filter_map(Change::books);
        let ids: Vec<_> = moves.flat_map(<[_; 2]>::from).collect();
        let mut others = HashMap::new();
        for id in ids {
            others.insert(id.to_owned(), opened.state.own_rules(app.built_in_book(id).await?));
        }
        Ok(Self { locale, book, others })
    }

    fn under<'a>(&'a self, id: Option<&str>) -> SheetFormatter<'a> {
        let book = id.and_then(|id| self.others.get(id)).unwrap_or(&self.book);
        SheetFormatter { locale: self.locale, book }
    }
}

impl StepFormatter<Change> for JournalFormatter {
    fn step(&self, changes: &[Change]) -> String {
        self.under(Change::books(changes).map(|(_, after)| after)).step(changes)
    }

    fn steps<'a>(&'a self, steps: &'a [Step<Change>]) -> impl Iterator<Item = String> {
        let mut book = None;
        steps.iter().map(move |step| {
            let sentence = self.under(book).step(&step.changes);
            book = Change::books(&step.changes).map(|(before, _)| before).or(book);
            sentence
        })
    }

    fn headline(&self, changes: &[Change]) -> Option<String> {
        self.under(None).headline(changes)
    }
}
