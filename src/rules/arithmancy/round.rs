//! A round: its score, and the state of play while it lasts.

use jiff::Timestamp;
use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

use super::tuning::{Millis, ROUND_LENGTH};
use super::{Fact, Question, Tables};

/// The results of one round.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Score {
    /// In the learner's time zone.
    pub started: DateTime,
    /// The tables of a practice round. If empty, the round follows the levels.
    pub tables: Tables,
    pub time: Millis,
    pub answered: u32,
    pub first_try: u32,
    pub fluent: u32,
    pub missed: Vec<Fact>,
    pub learned: Vec<Fact>,
    pub levels: Vec<usize>,
    pub gold: u32,
    pub xp: u32,
}

impl Score {
    pub fn is_finished(&self) -> bool {
        self.answered >= ROUND_LENGTH
    }
}

/// A round in progress.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Round {
    pub score: Score,
    /// `None` after a question is dropped, until play resumes.
    pub question: Option<Question>,
    /// The moment up to which the clocks have run; `None` while paused.
    pub running_at: Option<Timestamp>,
    /// The pressure at the start of each question.
    pub base: i64,
    pub follows_failure: bool,
    /// Timeouts in a row with nothing typed.
    pub idle_timeouts: u32,
}

impl Round {
    pub fn is_paused(&self) -> bool {
        self.running_at.is_none()
    }

    /// The number of the question on the screen, from 1.
    pub fn number(&self) -> u32 {
        self.score.answered + u32::from(self.question.as_ref().is_none_or(Question::is_asking))
    }

    pub(super) fn pause(&mut self) {
        self.running_at = None;
        if let Some(question) = &mut self.question {
            question.note_pause();
        }
    }

    /// Drops a question that is still being asked, without penalty, and pauses.
    pub(super) fn void(&mut self) {
        self.question.take_if(|question| question.is_asking());
        self.pause();
    }
}
