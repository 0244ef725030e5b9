//! A journal in words, for any kind of document: its steps, undo and redo.

use askama::Template;
use serde::Deserialize;

use crate::rules::trail::Section;
use crate::store::{Opened, Outcome, StepRange, WithJournal};
use crate::web::extract::context::{Page, Ui};
use crate::web::locale::Locale;
use crate::web::urls::Urls;

const PAGE_STEPS: u32 = 50;

/// Words the changes of one step as a sentence, without its full stop.
pub trait StepFormatter<C> {
    fn step(&self, changes: &[C]) -> String;

    /// For the undo bar, if the sentence would be cut before its point.
    fn headline(&self, _changes: &[C]) -> Option<String> {
        None
    }
}

pub struct Entry {
    pub number: i64,
    pub sentence: String,
    /// The visit that it belongs to, and that section.
    pub heading: Option<(u64, Section)>,
}

pub struct History {
    /// The document's own page. Its journal, undo and redo are under it.
    pub url: String,
    /// The number of the latest step that stands.
    pub cursor: i64,
    cursor_before: i64,
    /// Newest first.
    pub entries: Vec<Entry>,
    /// Where its hero stands.
    pub section: Option<Section>,
    pub has_older: bool,
    /// Whether the entries reach back to the very first step.
    pub reaches_start: bool,
    pub redo: Option<String>,
    headline: Option<String>,
}

impl History {
    pub fn of<D: WithJournal>(
        opened: &Opened<D>,
        url: String,
        formatter: &impl StepFormatter<D::Change>,
    ) -> Self {
        Self {
            url,
            cursor: opened.cursor,
            cursor_before: opened.cursor_before,
            entries: opened
                .steps
                .iter()
                .map(|step| Entry {
                    number: step.number,
                    sentence: formatter.step(&step.changes),
                    heading: step.heading.clone(),
                })
                .collect(),
            section: opened.state.visit().map(|visit| visit.section.clone()),
            has_older: opened.has_older,
            reaches_start: opened.steps.last().map_or(opened.cursor == 0, |step| step.number == 1),
            headline: opened.steps.first().and_then(|step| formatter.headline(&step.changes)),
            redo: opened.redo.as_ref().map(|step| formatter.step(&step.changes)),
        }
    }

    pub fn command_url(&self, command: &str) -> String {
        Urls::under(&self.url, command)
    }

    pub fn page_url(&self, page: u32) -> String {
        Urls::journal(&self.url, page)
    }

    /// The changes that bring the asking tab up to date. With none, because
    /// nothing happened or the tab had missed a step, it needs every region.
    pub fn news<'a, C>(&self, ui: &Ui, outcome: Option<&'a Outcome<C>>) -> &'a [C] {
        let is_in_step = ui.seen_step.is_none_or(|seen| seen == self.cursor_before);
        outcome.filter(|_| is_in_step).map_or(&[], Outcome::changes)
    }

    pub fn undo(&self) -> Option<&str> {
        self.headline.as_deref().or(self.entries.first().map(|entry| entry.sentence.as_str()))
    }

    /// The entries by visit. With no trail, that is one group.
    pub fn groups(&self) -> impl Iterator<Item = &[Entry]> {
        self.entries.chunk_by(|a, b| a.heading == b.heading)
    }
}

/// What a screen reader is told about a command.
pub fn announce<C>(
    outcome: &Outcome<C>,
    locale: Locale,
    formatter: &impl StepFormatter<C>,
) -> String {
    let message = match (outcome, outcome.changes().is_empty()) {
        (Outcome::Done(changes), false) => return formatter.step(changes),
        (Outcome::Undone(changes), false) => {
            locale.t("undone").with("step", formatter.step(changes))
        }
        (Outcome::Redone(changes), false) => {
            locale.t("redone").with("step", formatter.step(changes))
        }
        (Outcome::Done(_), true) => locale.t("nothing-changed"),
        (Outcome::Undone(_), true) => locale.t("nothing-to-undo"),
        (Outcome::Redone(_), true) => locale.t("nothing-to-redo"),
    };
    message.to_string()
}

/// The `?page=` of a journal, from 1 for the latest steps.
#[derive(Deserialize)]
pub struct Paging {
    page: Option<std::num::NonZeroU32>,
}

impl Paging {
    pub fn number(&self) -> u32 {
        self.page.map_or(1, Into::into)
    }

    pub fn step_range(&self) -> StepRange {
        StepRange { skip: (self.number() - 1).saturating_mul(PAGE_STEPS), count: PAGE_STEPS }
    }
}

#[derive(Template)]
#[template(path = "history/page.html")]
pub struct JournalPage {
    pub ui: Ui,
    /// Whose journal it is.
    pub name: String,
    pub history: History,
    pub page: u32,
}

impl Page for JournalPage {
    fn ui(&self) -> &Ui {
        &self.ui
    }

    fn address(&self) -> String {
        self.history.page_url(self.page)
    }
}

impl JournalPage {
    /// From past the end, the way back is to the latest steps.
    fn newer_url(&self) -> String {
        self.history.page_url(if self.history.entries.is_empty() { 1 } else { self.page - 1 })
    }

    fn older_url(&self) -> String {
        self.history.page_url(self.page.saturating_add(1))
    }
}
