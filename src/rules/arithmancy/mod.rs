//! Arithmancy, the times-table game, as a state machine. It is independent of the gamebook rules.
//! `docs/arithmancy.md` explains how it is played.
//!
//! The names that a player sees are in the locale files. In the code, the *shade* is what closes in
//! as time runs out, *pressure* is how close it is, and the *flitter* is the bonus that flies by.

mod activity;
mod assessment;
mod error;
mod flitter;
mod mastery;
mod play;
mod question;
mod round;
mod settings;
#[cfg(test)]
mod tests;
mod trunk;
pub mod tuning;

use std::cmp::Reverse;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{is_default, limits, typed};
pub use activity::{Activity, Week, monday_of};
pub use assessment::{Assessment, Check, CheckScore, Placement};
pub use error::ArithmancyError;
use flitter::Flitter;
pub use mastery::{
    Card, Equation, Fact, Hint, Kind, Kinds, Level, Method, Outcome, Progress, Syllabus, TABLES,
    Tables,
};
pub use play::{Action, Event};
pub use question::Question;
pub use round::{Round, Score};
pub(super) use settings::check_tables;
pub use settings::{Pace, Settings};
pub use trunk::{Category, Item, Trunk};

/// One learner's whole state, which is stored as JSON. A new field needs a default.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Learner {
    pub name: String,
    pub settings: Settings,
    /// Whether a child's device is kept from the settings and the name.
    #[serde(skip_serializing_if = "is_default")]
    pub is_locked: bool,
    pub progress: Progress,
    pub trunk: Trunk,
    pub round: Option<Round>,
    /// The rounds that have ended, the latest first.
    pub history: Vec<Score>,
    /// The Year 4 checks that were finished, the latest first.
    #[serde(skip_serializing_if = "is_default")]
    pub checks: Vec<CheckScore>,
    #[serde(skip_serializing_if = "is_default")]
    activity: Activity,
    /// Whether the placement has been finished.
    #[serde(skip_serializing_if = "is_default")]
    is_placed: bool,
    /// Set while the latest round's summary is showing.
    pub summary: Option<Summary>,
    pub flitter: Flitter,
    /// The serial of the latest question.
    pub(super) last_serial: u64,
    relaxed_offered_on: Option<Date>,
}

/// The screen that follows a round.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    #[serde(default, skip_serializing_if = "is_default")]
    pub of: SummaryOf,
    offers_relaxed: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SummaryOf {
    #[default]
    Round,
    Placement,
    Check,
}

impl Learner {
    /// The time zone is only the browser's guess, so an unknown one falls back to UTC.
    pub fn new(name: &str, house: Item, time_zone: &str) -> Result<Self, ArithmancyError> {
        let guessed = Settings { time_zone: time_zone.to_owned(), ..Settings::default() };
        let settings = if guessed.check().is_ok() { guessed } else { Settings::default() };
        let mut learner = Self { settings, trunk: Trunk::of_house(house)?, ..Self::default() };
        learner.rename(name).map(|()| learner)
    }

    pub fn rename(&mut self, name: &str) -> Result<(), ArithmancyError> {
        self.name = typed::name(name, limits::NAME_LENGTH)?;
        Ok(())
    }

    /// Changes the settings. An open question that depended on the old ones is dropped, without
    /// penalty. Only an answer completes a level, so a setting that is tried and undone changes nothing.
    pub fn configure(&mut self, settings: Settings) -> Result<(), ArithmancyError> {
        settings.check()?;
        if let Some(table) = (&settings.ignored_pins() - &self.settings.ignored_pins()).first() {
            return Err(ArithmancyError::PinnedPastTen(*table));
        }
        let shape = |settings: &Settings| (settings.pace, settings.stops_at_ten);
        let is_outdated = shape(&settings) != shape(&self.settings)
            || self.question().is_some_and(|it| !settings.kinds.contains(&it.equation.kind));
        let is_check = matches!(self.assessment(), Some(Assessment::Check(_)));
        if let Some(round) = self.round.as_mut().filter(|_| is_outdated && !is_check) {
            round.void();
            round.score.tables.retain(|table| settings.tables().contains(table));
            if settings.pace == Pace::Untimed {
                round.base = 0;
            }
        }
        if let Some(summary) = &mut self.summary {
            summary.offers_relaxed &= settings.pace == self.settings.pace;
        }
        self.settings = settings;
        Ok(())
    }

    /// Fails if a child's device may not change the settings or the name.
    pub fn check_unlocked(&self, is_child: bool) -> Result<(), ArithmancyError> {
        if self.is_locked && is_child { Err(ArithmancyError::Locked) } else { Ok(()) }
    }

    /// The offer changes a setting, so it is not made while those are locked.
    pub fn is_offered_relaxed(&self) -> bool {
        self.summary.is_some_and(|it| it.offers_relaxed)
            && self.settings.pace == Pace::Normal
            && !self.is_locked
    }

    pub fn assessment(&self) -> Option<&Assessment> {
        self.round.as_ref()?.assessment.as_ref()
    }

    /// The placement is offered until it, or a round, has been finished.
    pub fn is_offered_placement(&self) -> bool {
        !self.is_placed && !self.history.iter().any(Score::is_finished)
    }

    pub fn question(&self) -> Option<&Question> {
        self.round.as_ref()?.question.as_ref()
    }

    pub fn levels(&self) -> Vec<Level> {
        self.progress.levels(&self.settings.syllabus())
    }

    pub fn current_level(&self) -> Option<Level> {
        self.progress.current_level(&self.settings.syllabus())
    }

    pub fn trouble(&self) -> Vec<Fact> {
        self.progress.trouble(&self.settings.syllabus())
    }

    /// The facts whose last answer was slow or helped, and that are not on the trouble list.
    pub fn shaky(&self) -> Vec<Fact> {
        let facts = self.settings.syllabus().facts().into_iter();
        facts.filter(|fact| self.progress.card(*fact).is_shaky()).collect()
    }

    /// The facts in play that the latest check missed, until they are Mastered.
    pub fn missed_in_check(&self) -> Vec<Fact> {
        let mut facts = self.settings.syllabus().facts();
        let is_missed =
            |fact: &Fact| self.checks.first().is_some_and(|it| it.missed.contains(fact));
        facts.retain(|fact| is_missed(fact) && !self.progress.card(*fact).is_mastered());
        facts
    }

    /// The facts for a practice sheet: trouble, the check's misses, the lowest boxes, then the slowest.
    /// If too few have been met, or those are all Learned, the next to learn come in.
    pub fn weakest(&self) -> Vec<Fact> {
        let (pool, missed) = (self.pool(), self.missed_in_check());
        let is_met = |fact: &Fact| self.progress.card(*fact).box_number.is_some();
        let mut facts = self.settings.syllabus().facts();
        facts.retain(|fact| pool.contains(fact) || missed.contains(fact) || is_met(fact));
        facts.sort_by_cached_key(|fact| {
            let card = self.progress.card(*fact);
            let need = [
                card.is_trouble(),
                missed.contains(fact),
                card.is_shaky(),
                !card.is_learned(),
                is_met(fact),
            ];
            (Reverse(need), card.box_number, Reverse(self.progress.usual_time(*fact)))
        });
        facts.truncate(tuning::WORKSHEET_FACTS);
        facts
    }

    /// The scores of recent rounds, latest first, including one in progress.
    pub fn recent_rounds(&self) -> impl Iterator<Item = &Score> {
        let open = self.round.iter().map(|round| &round.score);
        open.filter(|score| score.answered > 0).chain(&self.history)
    }

    /// The focus facts that the default round can ask.
    pub fn focus_ahead(&self) -> Vec<Fact> {
        let pool = self.pool();
        self.progress.focus.iter().copied().filter(|fact| pool.contains(fact)).collect()
    }

    /// The facts that the open round asks from, or else those that the default round would.
    fn pool(&self) -> Vec<Fact> {
        let syllabus = self.settings.syllabus();
        let open = self.round.as_ref().map(|round| round.score.tables.clone());
        let tables = open.unwrap_or_else(|| self.settings.default_tables());
        if tables.is_empty() {
            return self.progress.unlocked(&syllabus);
        }
        let is_chosen = |fact: &Fact| tables.iter().any(|table| fact.is_in_table(*table));
        self.progress.ready(&syllabus).into_iter().filter(is_chosen).collect()
    }
}
