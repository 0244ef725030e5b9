//! What a learner knows of one fact, and how an outcome changes it.

use jiff::ToSpan;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::rules::arithmancy::tuning::{
    BOX_AT_FLUENT_FIRST_SIGHT, KNOWN_BOX, LEARNED_BOX, MASTERED_BOX, REVIEW_DAYS,
    STREAK_TO_LEAVE_TROUBLE, TOP_BOX,
};
use crate::rules::is_default;

/// How a question ended, from the worst to the best.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Failed,
    Helped,
    Slow,
    Fluent,
}

impl Outcome {
    pub fn is_first_try(self) -> bool {
        self >= Self::Slow
    }
}

/// A learner's record for one fact.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Card {
    /// Its Leitner box, where higher is better known. `None` until the fact's first outcome.
    #[serde(rename = "box")]
    pub box_number: Option<u8>,
    /// The day of a Learned fact's next review.
    pub due: Option<Date>,
    /// The serial of the latest question that asked it, or 0.
    pub asked: u64,
    /// The serial from which it should be asked again.
    pub retry: Option<u64>,
    /// How many more first tries in a row take it off the trouble list.
    pub trouble: u8,
    pub last_outcome: Option<Outcome>,
    /// Whether it last went up a box on an untimed question.
    pub promoted_untimed: bool,
    pub was_ever_mastered: bool,
    /// Whether it has been Known before, or the placement found that the learner came with it.
    #[serde(skip_serializing_if = "is_default")]
    pub was_ever_known: bool,
    /// The day on which it first became Known, if it was new to the learner.
    #[serde(skip_serializing_if = "is_default")]
    pub known_on: Option<Date>,
}

impl Card {
    pub fn is_learned(&self) -> bool {
        self.box_number >= Some(LEARNED_BOX)
    }

    /// Whether it was still answered fluently on a later day than it was Learned. Only a review can
    /// raise it this far, so this is what a parent's figures count.
    pub fn is_known(&self) -> bool {
        self.box_number >= Some(KNOWN_BOX)
    }

    pub fn is_mastered(&self) -> bool {
        self.box_number >= Some(MASTERED_BOX)
    }

    pub fn is_trouble(&self) -> bool {
        self.trouble > 0
    }

    pub fn is_shaky(&self) -> bool {
        !self.is_trouble() && self.last_outcome.is_some_and(|it| it != Outcome::Fluent)
    }

    pub fn is_due(&self, today: Date) -> bool {
        self.due.is_some_and(|due| due <= today)
    }

    pub fn is_retry_due(&self, serial: u64) -> bool {
        self.retry.is_some_and(|from| from <= serial)
    }

    pub fn mark_trouble(&mut self) {
        self.trouble = STREAK_TO_LEAVE_TROUBLE;
    }

    /// Makes it Learned on the placement's word, to be reviewed tomorrow.
    pub fn credit(&mut self, today: Date) {
        if !self.is_learned() && !self.is_trouble() {
            self.box_number = Some(LEARNED_BOX);
            self.due = Some(today.saturating_add(1.day()));
            self.was_ever_known = true;
        }
    }

    /// Moves the card between boxes after a question, and sets its next review.
    pub fn record(&mut self, outcome: Outcome, today: Date, untimed: bool) {
        self.last_outcome = Some(outcome);
        self.trouble = match outcome {
            Outcome::Fluent | Outcome::Slow => self.trouble.saturating_sub(1),
            Outcome::Helped if !self.is_trouble() => 0,
            Outcome::Helped | Outcome::Failed => STREAK_TO_LEAVE_TROUBLE,
        };
        if outcome == Outcome::Fluent && self.is_learned() && !self.is_due(today) {
            return;
        }

        let before = self.box_number.unwrap_or(0);
        let after = match outcome {
            Outcome::Fluent if self.box_number.is_none() => BOX_AT_FLUENT_FIRST_SIGHT,
            Outcome::Fluent => before.saturating_add(1).min(TOP_BOX),
            Outcome::Slow => before.max(1),
            Outcome::Helped => before.saturating_sub(1),
            Outcome::Failed => before / 2,
        };
        self.box_number = Some(after);
        if after > before {
            self.promoted_untimed = untimed;
        }
        if self.is_known() && before < KNOWN_BOX && !self.was_ever_known && !self.was_ever_mastered
        {
            self.known_on = Some(today);
        }
        self.was_ever_known |= before.max(after) >= KNOWN_BOX;
        self.was_ever_mastered |= self.is_mastered();

        let interval =
            after.checked_sub(LEARNED_BOX).and_then(|rank| REVIEW_DAYS.get(usize::from(rank)));
        let days = interval.map(|days| if outcome == Outcome::Fluent { *days } else { 1 });
        self.due = days.map(|days| today.saturating_add(days.days()));
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::Outcome::*;
    use super::*;

    const TODAY: Date = date(2026, 3, 1);

    /// The box and the days to its review, after an outcome on a card due in `due_in` days.
    fn after(box_number: Option<u8>, due_in: Option<i32>, outcome: Outcome) -> (u8, Option<i32>) {
        let due = due_in.map(|days| TODAY + days.days());
        let mut card = Card { box_number, due, ..Card::default() };
        card.record(outcome, TODAY, false);
        (card.box_number.unwrap(), card.due.map(|due| (due - TODAY).get_days()))
    }

    #[test]
    fn outcomes_move_a_fact_that_is_not_learned() {
        let all = |start| [Fluent, Slow, Helped, Failed].map(|it| after(start, None, it).0);
        assert_eq!(all(None), [2, 1, 0, 0]);
        assert_eq!(all(Some(0)), [1, 1, 0, 0]);
        assert_eq!(all(Some(2)), [3, 2, 1, 1]);
        assert_eq!(after(Some(2), None, Fluent), (3, Some(1)));
    }

    #[test]
    fn a_learned_fact_rises_only_when_it_is_due() {
        let risen = [3, 4, 5, 6, 7].map(|it| after(Some(it), Some(0), Fluent));
        assert_eq!(risen, [(4, 3), (5, 7), (6, 14), (7, 30), (7, 30)].map(|(b, d)| (b, Some(d))));
        assert_eq!(after(Some(4), Some(-9), Fluent), (5, Some(7)));
        assert_eq!(after(Some(4), Some(2), Fluent), (4, Some(2)));
    }

    #[test]
    fn any_other_outcome_sets_tomorrow_or_unlearns() {
        assert_eq!(after(Some(6), Some(9), Slow), (6, Some(1)));
        assert_eq!(after(Some(6), Some(9), Helped), (5, Some(1)));
        assert_eq!(after(Some(7), Some(9), Failed), (3, Some(1)));
        assert_eq!(after(Some(3), Some(0), Helped), (2, None));
        assert_eq!(after(Some(5), Some(0), Failed), (2, None));
    }

    #[test]
    fn three_first_tries_in_a_row_end_the_trouble() {
        let mut card = Card::default();
        let outcomes = [Helped, Failed, Fluent, Slow, Helped, Slow, Fluent, Slow];
        let in_trouble = outcomes.map(|outcome| {
            card.record(outcome, TODAY, false);
            card.is_trouble()
        });
        assert_eq!(in_trouble, [false, true, true, true, true, true, true, false]);
    }

    #[test]
    fn the_untimed_mark_follows_the_last_promotion() {
        let mut card = Card::default();
        let marks = [(Fluent, true), (Slow, false), (Fluent, false)].map(|(outcome, untimed)| {
            card.record(outcome, TODAY, untimed);
            card.promoted_untimed
        });
        assert_eq!(marks, [true, true, false]);
    }
}
