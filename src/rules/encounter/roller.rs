//! Reads numbers that may be typed as dice, and keeps the throws so that they can be shown.

use std::ops::RangeInclusive;

use rand::Rng;

use super::EncounterError;
use crate::rules::dice::{Dice, Throw};
use crate::rules::{InputError, limits, typed};

/// The dice of one action. The default has none, and so reads only whole numbers, as a gamebook's fight does.
#[derive(Default)]
pub struct Roller<'a> {
    rng: Option<&'a mut dyn Rng>,
    pub throws: Vec<Throw>,
}

impl<'a> Roller<'a> {
    pub fn new(rng: &'a mut dyn Rng) -> Self {
        Self { rng: Some(rng), throws: Vec::new() }
    }

    /// Throws dice without keeping the throw.
    pub fn throw(&mut self, dice: &Dice) -> Throw {
        self.rng.as_mut().map_or_else(|| dice.typed(dice.lowest()), |rng| dice.throw(rng))
    }

    pub fn roll(&mut self, dice: &Dice) -> i64 {
        let throw = self.throw(dice);
        let total = throw.total;
        self.throws.push(throw);
        total
    }

    /// Reads a number, a sum or dice. A roll stops at the ends of `range`, so `1d4-3` deals no less than 0.
    pub fn number(
        &mut self,
        typed: &str,
        range: RangeInclusive<i32>,
    ) -> Result<i32, EncounterError> {
        let plain = typed::number(typed, range.clone());
        if plain.is_ok() || self.rng.is_none() {
            return Ok(plain?);
        }
        let (low, high) = (i64::from(*range.start()), i64::from(*range.end()));
        match typed::dice(&typed::arithmetic(typed)) {
            Ok(dice) if dice.highest() >= low && dice.lowest() <= high => {
                let total = if dice.has_dice() { self.roll(&dice) } else { dice.lowest() };
                Ok(limits::clamped(total.max(low).min(high)))
            }
            Err(error) if typed::means_dice(typed) => Err(error.into()),
            _ => Err(InputError::OutOfRange(range).into()),
        }
    }

    /// Reads an amount of damage or healing.
    pub fn amount(&mut self, typed: &str) -> Result<i32, EncounterError> {
        self.number(typed, 0..=limits::NUMBER)
    }
}
