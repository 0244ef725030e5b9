//! A roll made on the sheet, outside the rounds of a fight.

use serde::{Deserialize, Serialize};

use super::Character;
use crate::rules::dice::{Comparison, Dice, Throw};
use crate::rules::rulebook::fight::HERO_DAMAGE;
use crate::rules::rulebook::{Check, Rulebook};

/// A throw made on the sheet, and what it was for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roll {
    pub id: u64,
    pub throw: Throw,
    pub purpose: Purpose,
    /// How far Luck has moved it.
    #[serde(default)]
    pub nudge: i32,
    /// Whether it was typed as a change to a stat, so that it is too late for Luck to move it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_applied: bool,
}

/// What a roll was for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Purpose {
    Plain,
    /// `score` is the stat's total at the time.
    Check {
        check: String,
        stat: String,
        score: i32,
        difficulty: Option<i32>,
        #[serde(flatten)]
        ruling: Ruling,
    },
    Damage {
        applied: bool,
    },
}

/// How a check was judged, where that is not the usual way.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Ruling {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub compare: Option<Comparison>,
    /// Whether the stat decided the dice, and so was not added to them.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub rolls_score: bool,
    /// The index of the check's case that applied.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub case: Option<usize>,
    /// That case's verdict, if it gave one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub passes: Option<bool>,
}

impl Ruling {
    /// What a total of the dice comes to, how that is compared, and with what.
    pub fn sides(self, total: i64, score: i32, difficulty: Option<i32>) -> (i64, Comparison, i64) {
        match difficulty {
            Some(difficulty) => {
                let adds = if self.rolls_score { 0 } else { score.into() };
                (total + adds, self.compare.unwrap_or(Comparison::Over), difficulty.into())
            }
            None => (total, self.compare.unwrap_or(Comparison::AtMost), score.into()),
        }
    }

    pub fn has_passed(self, total: i64, score: i32, difficulty: Option<i32>) -> bool {
        let (total, comparison, target) = self.sides(total, score, difficulty);
        self.passes.unwrap_or(comparison.holds(total, target))
    }
}

impl Roll {
    pub fn total(&self) -> i64 {
        self.throw.total + i64::from(self.nudge)
    }

    /// For a check: how far the total must move to meet its target, which is 0 if it has.
    pub fn shortfall(&self) -> Option<i64> {
        let Purpose::Check { score, difficulty, ruling, .. } = self.purpose else { return None };
        let (total, comparison, target) = ruling.sides(self.total(), score, difficulty);
        let moves = [0, target - total, target + 1 - total, target - 1 - total];
        moves.into_iter().find(|by| comparison.holds(total + by, target))
    }

    pub fn has_passed(&self) -> bool {
        let Purpose::Check { score, difficulty, ruling, .. } = self.purpose else { return false };
        ruling.has_passed(self.total(), score, difficulty)
    }

    /// The book's check that it was made for.
    pub fn check<'a>(&self, book: &'a Rulebook) -> Option<&'a Check> {
        let Purpose::Check { check, .. } = &self.purpose else { return None };
        book.checks.find(check).ok()
    }

    /// What it costs in Luck to move it by this much more, if the dice can show that.
    fn price(&self, by: i64) -> Option<i64> {
        (self.throw.dice.spans(self.total() + by)
            && by != 0
            && !self.is_applied
            && self.purpose != Purpose::Damage { applied: true })
        .then_some(by.abs())
    }
}

impl Character {
    /// The dice that the Damage button rolls, which may differ during a fight.
    pub fn damage_dice<'a>(&self, book: &'a Rulebook) -> Option<&'a Dice> {
        let of_a_hit =
            self.fight.as_ref().and(self.fight_rules(book)).and_then(|it| it.roll(HERO_DAMAGE));
        let of_a_hit = of_a_hit
            .filter(|roll| roll.has_dice && roll.dice.is_plain() && book.health().is_some());
        of_a_hit.map(|roll| &roll.dice).or(book.dice.damage.as_deref())
    }

    /// The latest roll, unless the hero has turned to another section since. Rolls and visits share
    /// an id counter, so their ids tell which came later.
    pub fn roll_in_this_section(&self) -> Option<&Roll> {
        self.rolls.first().filter(|roll| self.place.visit.as_ref().is_none_or(|it| it.id < roll.id))
    }

    /// Whether the pool of Luck can pay to move the latest roll by this much.
    pub fn can_nudge(&self, book: &Rulebook, by: i64) -> bool {
        let luck = book.luck_pool().map(|rule| i64::from(self.stat(rule).value));
        let roll = self.rolls.first().filter(|roll| !roll.check(book).is_some_and(Check::is_final));
        roll.and_then(|roll| roll.price(by)).is_some_and(|price| Some(price) <= luck)
    }
}
