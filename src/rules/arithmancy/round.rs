//! A round: its score, and the state of play while it lasts.

use jiff::Timestamp;
use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

use super::tuning::{Millis, ROUND_LENGTH, stars};
use super::{Assessment, Fact, Question, Tables};
use crate::rules::is_default;

/// The results of one round.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Score {
    /// In the learner's time zone.
    pub started: DateTime,
    /// The tables that were pinned or chosen. If empty, the round follows the levels.
    pub tables: Tables,
    /// Whether the learner chose those tables.
    #[serde(skip_serializing_if = "is_default")]
    pub is_practice: bool,
    pub time: Millis,
    pub answered: u32,
    pub first_try: u32,
    pub fluent: u32,
    pub missed: Vec<Fact>,
    /// The facts that were answered with the wand, and no miss.
    #[serde(skip_serializing_if = "is_default")]
    pub helped: Vec<Fact>,
    pub learned: Vec<Fact>,
    pub levels: Vec<usize>,
    pub gold: u32,
    pub xp: u32,
}

impl Score {
    pub fn is_finished(&self) -> bool {
        self.answered >= ROUND_LENGTH
    }

    /// The facts that were not answered at the first try.
    pub fn to_revisit(&self) -> Vec<Fact> {
        let helped = self.helped.iter().filter(|fact| !self.missed.contains(fact));
        self.missed.iter().chain(helped).copied().collect()
    }

    pub fn stars(&self) -> usize {
        stars(self.first_try as usize, self.answered as usize)
    }
}

/// A round in progress.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Round {
    pub score: Score,
    /// The placement or the check, which keeps its own marks and leaves `score` empty.
    #[serde(default, skip_serializing_if = "is_default")]
    pub assessment: Option<Assessment>,
    /// The browser tab that started or resumed it. Any other only looks on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tab: Option<String>,
    /// `None` after a question is dropped, until play resumes.
    pub question: Option<Question>,
    /// The moment up to which the clocks have run; `None` while paused.
    pub running_at: Option<Timestamp>,
    /// The pressure at the start of each question.
    pub base: i64,
    pub follows_failure: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub follows_retry: bool,
    /// Timeouts in a row with nothing typed.
    pub idle_timeouts: u32,
}

impl Round {
    pub fn is_paused(&self) -> bool {
        self.running_at.is_none()
    }

    /// The number of the question on the screen, from 1.
    pub fn number(&self) -> u32 {
        let answered = self.assessment.as_ref().map_or(self.score.answered, Assessment::answered);
        answered + u32::from(self.question.as_ref().is_none_or(Question::is_asking))
    }

    pub(super) fn pause(&mut self) {
        self.running_at = None;
        match (&mut self.assessment, &mut self.question) {
            (Some(Assessment::Check(check)), Some(question)) if question.is_asking() => {
                check.note_pause();
            }
            // A pause would give time to think, so the placement asks afresh.
            (Some(Assessment::Placement(_)), question) => *question = None,
            (None, Some(question)) => question.note_pause(),
            _ => {}
        }
    }

    /// Drops a question that is still being asked, without penalty, and pauses.
    pub(super) fn void(&mut self) {
        self.pause();
        self.question.take_if(|question| question.is_asking());
    }
}
