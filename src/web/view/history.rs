//! A journal in words, for a hero or an encounter: its steps, and the labels of undo and redo.

use askama::Template;
use axum::response::Redirect;
use serde::Deserialize;
use uuid::Uuid;

use super::flash::Flash;
use super::page::Page;
use crate::rules::trail::Section;
use crate::store::{Author, Command, LeftOut, Opened, Outcome, Step, StepRange, WithJournal};
use crate::web::error::Result;
use crate::web::extract::RequestContext;
use crate::web::locale::Locale;
use crate::web::state::App;
use crate::web::urls::paths;

const STEPS_PER_PAGE: u32 = 50;
/// A step's sentence is cut at this many characters, since one action can make thousands of changes.
const SENTENCE_LENGTH: usize = 4000;

/// Puts the changes of one step into words.
pub trait StepFormatter<C> {
    /// The step as a sentence, without its full stop.
    fn step(&self, changes: &[C]) -> String;

    /// Consecutive steps, from the newest down.
    fn steps<'a>(&'a self, steps: &'a [Step<C>]) -> impl Iterator<Item = String> {
        steps.iter().map(|step| self.step(&step.changes))
    }

    /// A shorter text for the undo bar, if the sentence would be cut off before its point.
    fn headline(&self, _changes: &[C]) -> Option<String> {
        None
    }
}

/// Where the links and forms of a journal lead.
pub struct JournalUrls {
    pub document: String,
    pub undo: String,
    pub redo: String,
    /// Only a hero's journal has sections to rewind to.
    pub rewind: Option<String>,
    journal: String,
    /// Deletes a damaged step, which the export holds until then.
    pub drop_steps: String,
    pub export: String,
    /// The elements that a page without JavaScript shows after an undo, and after a redo.
    pub undo_anchor: &'static str,
    pub redo_anchor: &'static str,
}

impl JournalUrls {
    pub fn of_sheet(ctx: &RequestContext, id: Uuid) -> Self {
        Self {
            document: ctx.url(paths::Sheet(id)),
            undo: ctx.url(paths::SheetUndo(id)),
            redo: ctx.url(paths::SheetRedo(id)),
            rewind: Some(ctx.url(paths::Rewind(id))),
            journal: ctx.url(paths::SheetJournal(id)),
            drop_steps: ctx.url(paths::SheetDropSteps(id)),
            export: ctx.url(paths::ExportCharacter(id)),
            undo_anchor: "",
            redo_anchor: "",
        }
    }

    pub fn of_encounter(ctx: &RequestContext, id: Uuid) -> Self {
        Self {
            document: ctx.url(paths::Encounter(id)),
            undo: ctx.url(paths::EncounterUndo(id)),
            redo: ctx.url(paths::EncounterRedo(id)),
            rewind: None,
            journal: ctx.url(paths::EncounterJournal(id)),
            drop_steps: ctx.url(paths::EncounterDropSteps(id)),
            export: ctx.url(paths::Export),
            undo_anchor: "current-turn",
            redo_anchor: "current-turn",
        }
    }

    pub fn page(&self, number: u32) -> String {
        format!("{}?page={number}", self.journal)
    }
}

/// One step, in words.
pub struct Entry {
    pub number: i64,
    pub sentence: String,
    pub is_damaged: bool,
    /// The id of the visit that it belongs to, and that visit's section.
    pub heading: Option<(u64, String)>,
}

pub struct History {
    pub urls: JournalUrls,
    /// The number of the latest step that has not been undone.
    pub cursor: i64,
    pub revision: i64,
    /// Those two, before the command being answered.
    cursor_before: i64,
    revision_before: i64,
    /// The idempotency keys of some of the latest writes, so that a script does not show those edits twice.
    pub latest_keys: String,
    /// Newest first.
    pub entries: Vec<Entry>,
    /// The hero's present section, which the undo bar links to.
    pub section: Option<Section>,
    pub has_older: bool,
    /// Whether the entries reach back to the very first step.
    pub reaches_start: bool,
    /// The step that redo would make, in words.
    pub redo: Option<String>,
    headline: Option<String>,
}

impl History {
    pub fn of<D: WithJournal>(
        opened: &Opened<D>,
        urls: JournalUrls,
        locale: Locale,
        formatter: &impl StepFormatter<D::Change>,
    ) -> Self {
        let entries =
            opened.steps.iter().zip(formatter.steps(&opened.steps)).map(|(step, sentence)| Entry {
                number: step.number,
                sentence: as_shown(step, &sentence, locale),
                is_damaged: step.left_out == Some(LeftOut::Damaged),
                heading: step.heading.clone(),
            });
        Self {
            urls,
            cursor: opened.cursor,
            revision: opened.revision,
            cursor_before: opened.cursor_before,
            revision_before: opened.revision_before,
            latest_keys: opened.latest_keys.trim().to_owned(),
            entries: entries.collect(),
            section: None,
            has_older: opened.has_older,
            reaches_start: opened.steps.last().map_or(opened.cursor == 0, |step| step.number == 1),
            headline: opened.steps.first().and_then(|step| formatter.headline(&step.changes)),
            redo: opened
                .redo
                .as_ref()
                .map(|step| as_shown(step, &formatter.step(&step.changes), locale)),
        }
    }

    /// The changes that bring the asking page up to date. `None` means that it needs every
    /// region, because it had missed a step or because there are no changes to go by.
    pub fn changes_to_show<'a, C>(
        &self,
        ctx: &RequestContext,
        outcome: Option<&'a Outcome<C>>,
    ) -> Option<&'a [C]> {
        outcome
            .map(Outcome::changes)
            .filter(|changes| !self.was_missed_by(ctx) && !changes.is_empty())
    }

    /// Whether the asking page had missed a change.
    pub fn was_missed_by(&self, ctx: &RequestContext) -> bool {
        ctx.seen_revision.is_some_and(|seen| seen != self.revision_before)
            || ctx.seen_step.is_some_and(|seen| seen != self.cursor_before)
    }

    /// The step that undo would take back, in words.
    pub fn undo(&self) -> Option<&str> {
        self.headline.as_deref().or(self.entries.first().map(|entry| entry.sentence.as_str()))
    }

    pub fn has_damage(&self) -> bool {
        self.entries.iter().any(|entry| entry.is_damaged)
    }

    /// The entries, grouped by visit. A journal with no sections is one group.
    pub fn groups(&self) -> impl Iterator<Item = &[Entry]> {
        self.entries.chunk_by(|a, b| a.heading == b.heading)
    }
}

/// A step's sentence, or else why it has none.
fn as_shown<C>(step: &Step<C>, sentence: &str, locale: Locale) -> String {
    match step.left_out {
        Some(LeftOut::Damaged) => locale.t("step-is-damaged").to_string(),
        Some(LeftOut::TooLarge) => locale.t("step-too-large").to_string(),
        None => cut(sentence),
    }
}

fn cut(sentence: &str) -> String {
    let mut letters = sentence.chars();
    let start: String = letters.by_ref().take(SENTENCE_LENGTH).collect();
    if letters.next().is_some() { start + "…" } else { start }
}

/// Names a damaged step.
#[derive(Deserialize)]
pub struct DropForm {
    step: i64,
}

/// Deletes a damaged step with those before it, and leads back to the journal.
pub async fn drop_steps<D: WithJournal>(
    app: &App,
    author: &Author,
    id: Uuid,
    form: DropForm,
    urls: JournalUrls,
) -> Result<Redirect> {
    app.store.drop_damaged_step::<D>(author, id, form.step).await?;
    Ok(Redirect::to(&urls.journal))
}

/// What a post to an undo route asks for: the latest step or, if it has a `key`, only the request with that key.
pub fn undo_command<D: WithJournal>(ctx: &RequestContext) -> Command<D> {
    match ctx.body.as_ref().map(|body| body.find(["key"])) {
        Some([Some(key)]) => Command::TakeBack { key },
        _ => Command::Undo { step: ctx.seen_step },
    }
}

/// What a screen reader is told about a command.
pub fn announce<C>(
    outcome: &Outcome<C>,
    locale: Locale,
    formatter: &impl StepFormatter<C>,
) -> Flash {
    let message = match (outcome, outcome.changes().is_empty()) {
        (Outcome::Done(changes), false) => return Flash::Status(cut(&formatter.step(changes))),
        (Outcome::Undone(changes), false) => {
            locale.t("undone").with("step", cut(&formatter.step(changes)))
        }
        (Outcome::Redone(changes), false) => {
            locale.t("redone").with("step", cut(&formatter.step(changes)))
        }
        (Outcome::Done(_), true) => locale.t("nothing-changed"),
        (Outcome::Undone(_), true) => locale.t("nothing-to-undo"),
        (Outcome::Redone(_), true) => locale.t("nothing-to-redo"),
    };
    Flash::Status(message.to_string())
}

/// A journal's `?page=`. Page 1 has the latest steps.
#[derive(Deserialize)]
pub struct PageQuery {
    page: Option<std::num::NonZeroU32>,
}

impl PageQuery {
    pub fn number(&self) -> u32 {
        self.page.map_or(1, Into::into)
    }

    pub fn step_range(&self) -> StepRange {
        StepRange {
            skip: (self.number() - 1).saturating_mul(STEPS_PER_PAGE),
            count: STEPS_PER_PAGE,
        }
    }
}

#[derive(Template)]
#[template(path = "history/page.html")]
pub struct JournalPage {
    pub ctx: RequestContext,
    /// The name of the hero or the encounter.
    pub name: String,
    pub history: History,
    pub page: u32,
}

impl Page for JournalPage {
    fn address(&self) -> String {
        self.history.urls.page(self.page)
    }
}

impl JournalPage {
    /// A page past the journal's end links back to the latest steps.
    fn newer_url(&self) -> String {
        self.history.urls.page(if self.history.entries.is_empty() { 1 } else { self.page - 1 })
    }

    fn older_url(&self) -> String {
        self.history.urls.page(self.page.saturating_add(1))
    }
}
