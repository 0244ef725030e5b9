//! One open question, and its clock.

use serde::{Deserialize, Serialize};

use super::tuning::{
    CHECK_GAP, FLUENT_PERCENT_OF_TIME, GRACE, LONGEST_LAG, MISSES_TO_GRID, Millis, READING_TIME,
};
use super::{Equation, Fact, Item, Outcome};
use crate::rules::is_default;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Question {
    /// Numbers all of a learner's questions. Forms post it back, so a stale form does nothing.
    pub serial: u64,
    #[serde(flatten)]
    pub equation: Equation,
    pub is_focus: bool,
    /// A question of the Year 4 check has no grace, and is followed by a gap instead of its answer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_check: bool,
    /// How long the bar takes to drain; `None` if untimed.
    pub limit: Option<Millis>,
    /// The time on its clock, which stops during pauses and freezes.
    pub elapsed: Millis,
    /// The time on its clock when a frog sent the shade back.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shade_since: Millis,
    /// What is left of a freeze.
    pub frozen: Millis,
    /// How long it has been on the screen.
    pub shown: Millis,
    pub misses: Vec<u16>,
    pub charms_used: Vec<Item>,
    /// The best outcome that is still possible.
    pub at_best: Outcome,
    /// Once it has failed: how long its answer has been showing. In the check, how long ago it ended.
    pub revealed: Option<Millis>,
}

impl Question {
    pub(super) fn new(serial: u64, equation: Equation, limit: Option<Millis>) -> Self {
        Self {
            serial,
            equation,
            is_focus: false,
            is_check: false,
            limit,
            elapsed: 0,
            shade_since: 0,
            frozen: 0,
            shown: 0,
            misses: Vec::new(),
            charms_used: Vec::new(),
            at_best: Outcome::Fluent,
            revealed: None,
        }
    }

    pub fn fact(&self) -> Fact {
        self.equation.fact()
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
        let grace = if self.is_check { 0 } else { GRACE };
        self.limit.filter(|_| self.is_asking()).map(|limit| limit + grace)
    }

    pub(super) fn is_late_by(&self, margin: Millis) -> bool {
        self.deadline().is_some_and(|deadline| self.elapsed > deadline + margin)
    }

    /// How much longer its revealed answer, or the check's gap, must stay.
    pub fn reading_left(&self) -> Millis {
        let time = if self.is_check { CHECK_GAP } else { READING_TIME };
        self.revealed.map_or(0, |revealed| (time - revealed).max(0))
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

    /// Takes the network's share off its clocks. `took` is how long the page had shown it.
    pub(super) fn discount_lag(&mut self, took: Millis) {
        let lag = (self.shown - took).max(0);
        self.shown -= lag;
        self.elapsed = (self.elapsed - lag.min(LONGEST_LAG)).max(self.shade_since);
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
        self.at_best.min(if self.is_quick(self.limit) { Outcome::Fluent } else { Outcome::Slow })
    }

    /// Whether its clock is still in the Fluent part of a bar of this length.
    pub(super) fn is_quick(&self, limit: Option<Millis>) -> bool {
        limit.is_none_or(|limit| self.elapsed * 100 <= limit * FLUENT_PERCENT_OF_TIME)
    }

    /// How long until the pressure, rising from `base`, reaches `pressure`. Not
    /// positive if it already has; `None` if it never will.
    pub(super) fn time_to_pressure(&self, base: i64, pressure: i64) -> Option<Millis> {
        let left =
            self.limit? * (pressure - base) / (100 - base) - (self.elapsed - self.shade_since);
        Some(if left > 0 { left + self.frozen } else { left })
    }
}
