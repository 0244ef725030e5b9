//! One open question, and its clock.

use serde::{Deserialize, Serialize};

use super::tuning::{FLUENT_PERCENT_OF_TIME, GRACE, MISSES_TO_GRID, Millis, READING_TIME};
use super::{Fact, Item, Outcome};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Question {
    /// Numbers all of a learner's questions. Forms post it back, so a stale form does nothing.
    pub serial: u64,
    /// The factors, in the order shown.
    pub a: u8,
    pub b: u8,
    pub is_focus: bool,
    /// How long the bar takes to drain; `None` if untimed.
    pub limit: Option<Millis>,
    /// The time on its clock, which stops during pauses and freezes.
    pub elapsed: Millis,
    /// What is left of a freeze.
    pub frozen: Millis,
    /// How long it has been on the screen.
    pub shown: Millis,
    pub misses: Vec<u16>,
    pub charms_used: Vec<Item>,
    /// The best outcome that is still possible.
    pub at_best: Outcome,
    /// Once it has failed: how long its answer has been showing.
    pub revealed: Option<Millis>,
}

impl Question {
    pub fn fact(&self) -> Fact {
        Fact::of(self.a, self.b)
    }

    /// Whether it still waits for an answer.
    pub fn is_asking(&self) -> bool {
        self.revealed.is_none()
    }

    pub fn has_star_grid(&self) -> bool {
        self.misses.len() >= MISSES_TO_GRID || self.charms_used.contains(&Item::Light)
    }

    /// The time on its clock after which it has timed out.
    pub fn deadline(&self) -> Option<Millis> {
        self.limit.filter(|_| self.is_asking()).map(|limit| limit + GRACE)
    }

    pub(super) fn is_late_by(&self, margin: Millis) -> bool {
        self.deadline().is_some_and(|deadline| self.elapsed > deadline + margin)
    }

    /// How much longer its revealed answer must stay.
    pub fn reading_left(&self) -> Millis {
        self.revealed.map_or(0, |revealed| (READING_TIME - revealed).max(0))
    }

    pub(super) fn pass(&mut self, time: Millis) {
        if let Some(revealed) = &mut self.revealed {
            *revealed += time;
            return;
        }
        let thawed = time.min(self.frozen);
        self.frozen -= thawed;
        self.elapsed += time - thawed;
        self.shown += time;
    }

    /// Freezes add up, so that a charm always gives its whole time.
    pub(super) fn freeze(&mut self, time: Millis) {
        if self.limit.is_some() {
            self.frozen += time;
        }
    }

    pub(super) fn cap_at(&mut self, outcome: Outcome) {
        self.at_best = self.at_best.min(outcome);
    }

    /// A pause gives time to think, so a timed question can then be Slow at best.
    pub(super) fn note_pause(&mut self) {
        if self.limit.is_some() {
            self.cap_at(Outcome::Slow);
        }
    }

    /// Whether this answer repeats the last wrong one, or comes from a form that was posted twice.
    /// `misses_seen` is how many misses that form showed.
    pub(super) fn is_repeat(&self, answer: u16, misses_seen: usize) -> bool {
        [self.misses.last(), self.misses.get(misses_seen)].contains(&Some(&answer))
    }

    /// The outcome if the right answer comes at this moment.
    pub(super) fn outcome_if_right(&self) -> Outcome {
        let is_quick =
            self.limit.is_none_or(|limit| self.elapsed * 100 <= limit * FLUENT_PERCENT_OF_TIME);
        self.at_best.min(if is_quick { Outcome::Fluent } else { Outcome::Slow })
    }

    /// How long until the pressure, rising from `base`, reaches `pressure`. Not
    /// positive if it already has; `None` if it never will.
    pub(super) fn time_to_pressure(&self, base: i64, pressure: i64) -> Option<Millis> {
        let left = self.limit? * (pressure - base) / (100 - base) - self.elapsed;
        Some(if left > 0 { left + self.frozen } else { left })
    }
}
