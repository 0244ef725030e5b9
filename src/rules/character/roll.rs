//! Rolls and checks on the sheet.

use serde::{Deserialize, Serialize};

use super::edit::{Done, Edit};
use super::{Change, Character};
use crate::rules::dice::Throw;
use crate::rules::rulebook::{Rulebook, SmallDice};
use crate::rules::{Fields, Refusal, limits};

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
    /// What the Damage button rolls just now.
    pub fn damage_dice<'a>(&self, book: &'a Rulebook) -> Option<&'a SmallDice> {
        let in_fight = book.fight.as_ref().filter(|_| self.fight.is_some());
        let of_a_hit =
            in_fight.and_then(|rules| rules.damage.as_ref()).filter(|dice| dice.has_dice());
        of_a_hit.or(book.dice.damage.as_ref())
    }

    /// The latest roll, unless the hero has turned to another section since. One counter numbers both.
    pub fn fresh_roll(&self) -> Option<&Roll> {
        self.rolls.first().filter(|roll| self.place.visit.as_ref().is_none_or(|it| it.id < roll.id))
    }

    /// Whether the pool of Luck can pay to move the latest roll by this much.
    pub fn can_nudge(&self, book: &Rulebook, by: i64) -> bool {
        let luck = book.luck_pool().map(|rule| i64::from(self.stat(rule).value));
        self.rolls.first().and_then(|roll| roll.price(by)).is_some_and(|price| Some(price) <= luck)
    }
}

impl Edit<'_> {
    pub fn record(&mut self, throw: Throw, purpose: Purpose) {
        let roll = Roll { id: self.hero.last_id.next(), throw, purpose, nudge: 0 };
        let forgotten = self.hero.rolls.get(limits::REMEMBERED_ROLLS - 1).cloned().map(Box::new);
        self.push(Change::Rolled { roll, forgotten });
    }

    /// A `<select>` can send only one field, so `check` may also be `check/stat`.
    pub fn check(&mut self, fields: &Fields) -> Done {
        let (id, stat) = fields
            .text("check")
            .split_once('/')
            .unwrap_or((fields.text("check"), fields.text("stat")));
        let check = self.book.checks.find(id)?;
        let stat = check
            .stats()
            .find(|it| stat.is_empty() || *it == stat)
            .ok_or_else(|| Refusal::NotInRulebook(stat.into()))?;
        if !self.effective_stats().can_make(check) {
            return Err(Refusal::NotPossibleNow);
        }
        let typed = fields.number("difficulty", limits::SIGNED)?;
        let difficulty =
            check.difficulty.map(|usual| typed.unwrap_or(limits::clamped(usual.into())));
        let throw = match fields.0.get("result") {
            Some(result) => real_throw(&check.dice, result)?,
            None => check.dice.throw(&mut self.rng),
        };
        let score = self.effective_stats().total(self.book.stat(stat)?);
        self.record(
            throw,
            Purpose::Check { check: check.id.clone(), stat: stat.clone(), score, difficulty },
        );
        self.apply_effects(&check.effects)
    }

    /// One roll wounds once, however often its button is tapped.
    pub fn apply_damage(&mut self, id: &str) -> Done {
        let roll = self.hero.rolls.iter().find(|roll| id.parse() == Ok(roll.id));
        let (Some(roll @ Roll { purpose: Purpose::Damage { applied }, .. }), Some(health)) =
            (roll, self.book.health())
        else {
            return Err(Refusal::RollGone);
        };
        if !applied {
            let amount = limits::clamped(roll.total()).max(0);
            self.push(Change::DamageApplied { roll: roll.id, amount });
            self.adjust(health, -amount);
        }
        Ok(())
    }

    pub fn nudge(&mut self, id: &str, by: i32) -> Done {
        let before = self
            .hero
            .rolls
            .first()
            .filter(|roll| id.parse() == Ok(roll.id))
            .ok_or(Refusal::RollGone)?
            .clone();
        let pool = self.book.luck_pool().filter(|_| self.hero.can_nudge(self.book, by.into()));
        let pool = pool.ok_or(Refusal::NotPossibleNow)?;
        let after = Roll { nudge: before.nudge.saturating_add(by), ..before.clone() };
        self.push(Change::Nudged { before: before.into(), after: after.into() });
        self.adjust(pool, -by.abs());
        Ok(())
    }
}

/// What the player's real dice came to, if those dice can show it.
pub(super) fn real_throw(dice: &SmallDice, typed: &str) -> Result<Throw, Refusal> {
    let total = crate::rules::typed::number(typed, dice.range())
        .ok()
        .filter(|total| dice.results().any(|it| it == *total));
    total
        .map(|total| dice.typed(total.into()))
        .ok_or_else(|| Refusal::NotOnTheDice(dice.to_string(), dice.range()))
}
