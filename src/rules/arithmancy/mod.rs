//! Arithmancy, the times-table game, as a state machine. It is independent of the gamebook rules.
//! `docs/arithmancy.md` explains how it is played.
//!
//! The names that a player sees are in the locale files. In the code, the *shade* is what closes in
//! as time runs out, *pressure* is how close it is, and the *flitter* is the bonus that flies by.

mod charms;
mod error;
mod flitter;
mod mastery;
mod play;
mod question;
mod round;
mod scoring;
mod settings;
#[cfg(test)]
mod tests;
mod trunk;
pub mod tuning;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{limits, typed};
pub use error::ArithmancyError;
use flitter::Flitter;
pub use mastery::{Card, Fact, Level, Outcome, Progress, TABLES, Tables};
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
    pub progress: Progress,
    pub trunk: Trunk,
    pub round: Option<Round>,
    /// The rounds that have ended, the latest first.
    pub history: Vec<Score>,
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
    pub offers_relaxed: bool,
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
    /// penalty.
    pub fn configure(&mut self, settings: Settings) -> Result<(), ArithmancyError> {
        settings.check()?;
        let shape = |settings: &Settings| (settings.pace, settings.stops_at_ten);
        if let Some(round) =
            self.round.as_mut().filter(|_| shape(&settings) != shape(&self.settings))
        {
            round.void();
            round.score.tables.retain(|table| settings.tables().contains(table));
            if settings.pace == Pace::Untimed {
                round.base = 0;
            }
        }
        self.settings = settings;
        // With fewer facts, a level may be complete already.
        self.reward_levels();
        Ok(())
    }

    pub fn question(&self) -> Option<&Question> {
        self.round.as_ref()?.question.as_ref()
    }

    pub fn levels(&self) -> Vec<Level> {
        self.progress.levels(self.settings.highest_table())
    }

    pub fn current_level(&self) -> Option<Level> {
        self.progress.current_level(self.settings.highest_table())
    }

    pub fn trouble(&self) -> Vec<Fact> {
        self.progress.trouble(self.settings.highest_table())
    }

    /// The facts whose last answer was slow or helped, and that are not on the trouble list.
    pub fn shaky(&self) -> Vec<Fact> {
        let facts = Fact::up_to(self.settings.highest_table()).into_iter();
        facts.filter(|fact| self.progress.card(*fact).is_shaky()).collect()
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
        let highest = self.settings.highest_table();
        let open = self.round.as_ref().map(|round| round.score.tables.clone());
        let tables = open.unwrap_or_else(|| self.settings.default_tables());
        if tables.is_empty() {
            return self.progress.unlocked(highest);
        }
        let is_chosen = |fact: &Fact| tables.iter().any(|table| fact.is_in_table(*table));
        Fact::up_to(highest).into_iter().filter(is_chosen).collect()
    }
}
