//! The book's checks: making one, and its chance to pass.

use crate::rules::character::{CharacterError, Edit, EffectiveStats, Purpose, Ruling, WithNames};
use crate::rules::dice::{Dice, DiceError, RollPart, Throw};
use crate::rules::rulebook::{Check, RulebookError};
use crate::rules::{Fields, Refusal, limits};

/// Every way that a check's dice can fall for one score: the total, how it is judged, and its chance.
pub struct CheckOdds {
    score: i32,
    results: Vec<(i64, Ruling, f64)>,
}

impl CheckOdds {
    /// The chance to pass.
    pub fn chance(&self, difficulty: Option<i32>) -> f64 {
        crate::rules::dice::chance_of(self.results.iter().map(|(total, ruling, chance)| {
            ruling.has_passed(*total, self.score, difficulty).then_some(*chance)
        }))
    }

    /// The difficulties over which the chance changes, with one to spare at each end.
    pub fn difficulties(&self) -> std::ops::RangeInclusive<i32> {
        let totals = || self.results.iter().map(|it| it.1.sides(it.0, self.score, Some(0)).0);
        limits::clamped(totals().min().unwrap_or(0) - 1)
            ..=limits::clamped(totals().max().unwrap_or(0) + 1)
    }
}

/// The names that a check's cases and effects can use.
fn names(throw: &Throw, score: i32, has_parts: bool) -> Vec<(String, i32)> {
    let parts = RollPart::ALL.iter().filter(|_| has_parts);
    let parts = parts.map(|(name, part)| (format!("roll.{name}"), throw.part(*part)));
    parts.chain([("roll".into(), limits::clamped(throw.total)), ("score".into(), score)]).collect()
}

impl EffectiveStats<'_> {
    /// The dice that a check rolls for a stat of this score.
    pub fn check_dice(&self, check: &Check, score: i32) -> Result<Dice, DiceError> {
        check.dice.filled(&WithNames(self, &[("score".into(), score)]))
    }

    /// `None` if the dice are too many for odds.
    pub fn check_odds(&self, check: &Check, score: i32) -> Option<CheckOdds> {
        let (dice, mut budget) = (self.check_dice(check, score).ok()?, limits::SMALL_DICE_STEPS);
        let throws = if check.needs_faces() {
            dice.throws(&mut budget).ok()?
        } else {
            dice.distribution(budget)
                .ok()?
                .0
                .into_iter()
                .map(|it| (dice.typed(it.0), it.1))
                .collect()
        };
        let result = |(throw, chance): &(Throw, f64)| {
            (throw.total, self.ruling(check, throw, score), *chance)
        };
        Some(CheckOdds { score, results: throws.iter().map(result).collect() })
    }

    fn ruling(&self, check: &Check, throw: &Throw, score: i32) -> Ruling {
        let names = if check.cases.is_empty() {
            Vec::new()
        } else {
            names(throw, score, check.needs_faces())
        };
        let case =
            check.cases.iter().position(|case| case.condition.holds(&WithNames(self, &names)));
        let passes = case.and_then(|case| check.cases.get(case)?.passes);
        Ruling { compare: check.compare, rolls_score: check.rolls_score(), case, passes }
    }
}

impl Edit<'_> {
    /// Makes one of the book's checks. The field `check` may be `check/stat`, because a `<select>`
    /// can send only one field.
    pub fn check(&mut self, fields: &Fields) -> Result<(), Refusal> {
        let (id, stat) = fields
            .text("check")
            .split_once('/')
            .unwrap_or((fields.text("check"), fields.text("stat")));
        let check = self.book.checks.find(id)?;
        let stat = check
            .stats()
            .find(|it| stat.is_empty() || *it == stat)
            .ok_or_else(|| RulebookError::NotInRulebook(stat.into()))?;
        let (rule, stats) = (self.book.stat(stat)?, self.effective_stats());
        if !stats.can_make(check) || !stats.is_present(rule) {
            return Err(CharacterError::NotPossibleNow.into());
        }
        let typed = fields.number("difficulty", limits::SIGNED)?;
        let difficulty =
            check.difficulty.map(|usual| typed.unwrap_or(limits::clamped(usual.into())));
        let score = stats.total(rule);
        let dice = stats.check_dice(check, score)?.if_storable()?;
        let throw = match fields.0.get("result") {
            Some(faces) if check.needs_faces() => dice.real_faces(faces)?,
            Some(total) => dice.real_total(total)?,
            None => self.throw(&dice, fields.text("faces"))?,
        };

        let ruling = self.effective_stats().ruling(check, &throw, score);
        let (has_passed, names) =
            (ruling.has_passed(throw.total, score, difficulty), names(&throw, score, false));
        self.record(
            throw,
            Purpose::Check {
                check: check.id.clone(),
                stat: stat.clone(),
                score,
                difficulty,
                ruling,
            },
        );
        let case = ruling.case.and_then(|case| check.cases.get(case));
        self.apply_effects_with(case.map_or(&[], |case| &case.effects), &names)?;
        self.apply_effects_with(if has_passed { &check.on_pass } else { &check.on_fail }, &names)?;
        Ok(self.apply_effects(&check.effects)?)
    }
}
