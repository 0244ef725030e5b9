//! A roll made on the sheet, outside the rounds of a fight.

use serde::{Deserialize, Serialize};

use super::Character;
use crate::rules::dice::Throw;
use crate::rules::rulebook::{Rulebook, SmallDice};

/// A throw made on the sheet, and what it was for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roll {
    pub id: u64,
    pub throw: Throw,
    pub purpose: Purpose,
    /// How far Luck has moved it.
    #[serde(default)]
    pub nudge: i32,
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
    },
    Damage {
        applied: bool,
    },
}

impl Roll {
    pub fn total(&self) -> i64 {
        self.throw.total + i64::from(self.nudge)
    }

    /// For a check: how far the total must move to pass, which is 0 if it has.
    pub fn shortfall(&self) -> Option<i64> {
        let Purpose::Check { score, difficulty, .. } = self.purpose else { return None };
        Some(match difficulty {
            Some(difficulty) => (i64::from(difficulty - score) + 1 - self.total()).max(0),
            None => (i64::from(score) - self.total()).min(0),
        })
    }

    pub fn has_passed(&self) -> bool {
        self.shortfall() == Some(0)
    }

    /// What it costs in Luck to move it by this much more, if the dice can show that.
    fn price(&self, by: i64) -> Option<i64> {
        let is_possible =
            (self.throw.dice.lowest()..=self.throw.dice.highest()).contains(&(self.total() + by));
        (is_possible && by != 0 && self.purpose != Purpose::Damage { applied: true })
            .then_some(by.abs())
    }
}

impl Character {
    /// The dice that the Damage button rolls, which may differ during a fight.
    pub fn damage_dice<'a>(&self, book: &'a Rulebook) -> Option<&'a SmallDice> {
        let in_fight = book.fight.as_ref().filter(|_| self.fight.is_some());
        let of_a_hit =
            in_fight.and_then(|rules| rules.damage.as_ref()).filter(|dice| dice.has_dice());
        of_a_hit.or(book.dice.damage.as_ref())
    }

    /// The latest roll, unless the hero has turned to another section since. Rolls and visits share
    /// an id counter, so their ids tell which came later.
    pub fn roll_in_this_section(&self) -> Option<&Roll> {
        self.rolls.first().filter(|roll| self.place.visit.as_ref().is_none_or(|it| it.id < roll.id))
    }

    /// Whether the pool of Luck can pay to move the latest roll by this much.
    pub fn can_nudge(&self, book: &Rulebook, by: i64) -> bool {
        let luck = book.luck_pool().map(|rule| i64::from(self.stat(rule).value));
        self.rolls.first().and_then(|roll| roll.price(by)).is_some_and(|price| Some(price) <= luck)
    }
}
