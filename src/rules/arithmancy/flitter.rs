//! The flitter: a golden bonus that flies by now and then, and pays if it is caught.

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use super::Question;
use super::tuning::{
    CATCH_LAG, FLITTER_COMES_UNDER_BASE, FLITTER_HIDES_FROM_PRESSURE, FLITTER_STAY, FLITTER_WAIT,
    Millis,
};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Flitter {
    /// The time until its next visit, counted only while a question is open. `None` before the
    /// first question.
    wait: Option<Millis>,
    pub visit: Option<Visit>,
}

/// One appearance of the flitter.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Visit {
    /// The serial of the question that it came with.
    pub serial: u64,
    /// How much longer it is visible. If negative, how long ago it left.
    pub left: Millis,
}

impl Flitter {
    pub fn times(&self) -> impl Iterator<Item = Millis> {
        self.wait.into_iter().chain(self.visit.map(|visit| visit.left))
    }

    /// Starts a visit with a new question, if the wait is over and the pressure is low.
    pub(super) fn visit_if_due(&mut self, serial: u64, base: i64, rng: &mut impl Rng) {
        let comes = self.wait == Some(0) && base < FLITTER_COMES_UNDER_BASE;
        if comes {
            self.visit = Some(Visit { serial, left: FLITTER_STAY });
        }
        if comes || self.wait.is_none() {
            self.wait = Some(rng.random_range(FLITTER_WAIT));
        }
    }

    /// Lets time pass. `question` is the open question as it was before that time.
    pub(super) fn pass(&mut self, time: Millis, question: &Question, base: i64) {
        self.wait = self.wait.map(|wait| (wait - time).max(0));
        let until_hidden = question.time_to_pressure(base, FLITTER_HIDES_FROM_PRESSURE);
        let seen = until_hidden.map_or(time, |until| time.min(until.max(0)));
        let visit = self.visit.map(|visit| Visit { left: visit.left - seen, ..visit });
        self.visit = visit.filter(|visit| visit.left > -CATCH_LAG);
    }

    /// Ends this visit if the flitter is in sight, and returns whether it was.
    pub(super) fn catch(&mut self, serial: u64, question: &Question, base: i64) -> bool {
        let until_hidden = question.time_to_pressure(base, FLITTER_HIDES_FROM_PRESSURE);
        let in_sight = base < FLITTER_HIDES_FROM_PRESSURE
            && until_hidden.is_none_or(|until| until > -CATCH_LAG);
        self.visit.take_if(|visit| in_sight && visit.serial == serial).is_some()
    }
}
