//! An encounter's steps in words, and the page that lists them.

use axum::Form;
use axum::extract::{Query, State};
use axum::response::{Redirect, Response};

use crate::rules::dice::Throw;
use crate::rules::encounter::{Cause, Change, Encounter, TrackerChange};
use crate::store::{Author, Owner};
use crate::web::error::Result;
use crate::web::extract::RequestContext;
use crate::web::state::App;
use crate::web::urls::paths;
use crate::web::view::Page;
use crate::web::view::history::{
    self, DropForm, History, JournalPage, JournalUrls, PageQuery, StepFormatter,
};
use crate::web::view::tracker::TrackerFormatter;

/// How many totals of a band's rolls are listed.
const TOTALS_SHOWN: usize = 12;
/// A roll of more dice than this shows only its total.
const FACES_SHOWN: usize = 30;

pub async fn show(
    paths::EncounterJournal(id): paths::EncounterJournal,
    State(app): State<App>,
    ctx: RequestContext,
    owner: Owner,
    Query(query): Query<PageQuery>,
) -> Result<Response> {
    let opened = app.store.open_document::<Encounter>(&owner, id, query.step_range()).await?;
    let history = History::of(
        &opened,
        JournalUrls::of_encounter(&ctx, id),
        ctx.locale,
        &TrackerFormatter::of_encounter(ctx.locale),
    );
    JournalPage { ctx, name: opened.state.name, history, page: query.number() }.respond()
}

pub async fn drop_steps(
    paths::EncounterDropSteps(id): paths::EncounterDropSteps,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
    Form(form): Form<DropForm>,
) -> Result<Redirect> {
    history::drop_steps::<Encounter>(&app, &author, id, form, JournalUrls::of_encounter(&ctx, id))
        .await
}

/// What the latest step leaves on the screen: its dice, or the conditions that it ended.
#[derive(Default)]
pub struct Notice {
    pub text: String,
    /// The total of a single roll.
    pub total: Option<i64>,
    /// Whether that roll was made by itself and is no check, so that it is probably damage yet to be dealt.
    pub is_amount: bool,
}

impl Notice {
    pub fn of_step(changes: &[Change], formatter: TrackerFormatter) -> Self {
        let Some(Change::Rolled { throws }) = changes.first() else {
            let mut timers: Vec<_> = changes.iter().filter_map(Change::in_tracker).collect();
            timers.retain(|it| matches!(it, TrackerChange::Updated { cause: Cause::Timer, .. }));
            return Self { text: formatter.sentences(&timers).join(". "), ..Self::default() };
        };
        let text = rolls(throws, formatter);
        let [throw] = &throws[..] else { return Self { text, ..Self::default() } };
        let is_check = throw.each_die().iter().any(|die| die.sides >= 20);
        Self { text, total: Some(throw.total), is_amount: changes.len() == 1 && !is_check }
    }
}

/// `2d6: 3 + 4 = 7`, or for a band `2d6: 7, 9, 4`.
fn rolls(throws: &[Throw], formatter: TrackerFormatter) -> String {
    let mut kinds: Vec<Vec<&Throw>> = Vec::new();
    for throw in throws {
        match kinds.iter_mut().find(|kind| kind.first().is_some_and(|it| it.dice == throw.dice)) {
            Some(kind) => kind.push(throw),
            None => kinds.push(vec![throw]),
        }
    }
    let worded = kinds.iter().take(TOTALS_SHOWN).filter_map(|kind| {
        let result = match &kind[..] {
            [throw] if throw.faces.len() <= FACES_SHOWN => throw.working(),
            _ => {
                let totals: Vec<_> = kind.iter().map(|it| it.total.to_string()).collect();
                formatter.locale.first_of(totals.into_iter(), TOTALS_SHOWN)?
            }
        };
        Some(formatter.locale.labelled(&kind.first()?.dice, result).to_string())
    });
    worded.collect::<Vec<_>>().join(". ")
}

impl StepFormatter<Change> for TrackerFormatter<'_> {
    fn step(&self, changes: &[Change]) -> String {
        let locale = self.locale;
        let own = changes.iter().filter_map(|change| match change {
            Change::Renamed { before, after } => {
                Some(locale.t("step-renamed").with("before", before).with("after", after))
            }
            Change::Notes { .. } => Some(locale.t("step-notes")),
            Change::Rolled { throws } => {
                Some(locale.t("step-dice").with("rolls", rolls(throws, *self)))
            }
            Change::Tracker { .. } | Change::StatBlock { .. } => None,
        });
        let tracker: Vec<_> = changes.iter().filter_map(Change::in_tracker).collect();
        let mut sentences = self.sentences(&tracker);
        sentences.extend(own.map(|it| it.to_string()));
        sentences.join(". ")
    }
}
