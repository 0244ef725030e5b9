//! Actions that roll dice on the sheet: plain rolls and damage.

use crate::rules::character::{Change, CharacterError, Edit, Purpose, Roll};
use crate::rules::dice::{Dice, DiceError, Throw};
use crate::rules::rulebook::RulebookError;
use crate::rules::{Fields, Refusal, limits, typed};

impl Edit<'_> {
    /// Throws some dice, unless the browser has done so and sent their `faces`.
    pub fn throw(&mut self, dice: &Dice, faces: &str) -> Result<Throw, DiceError> {
        if faces.is_empty() { Ok(dice.throw(&mut self.rng)) } else { dice.real_faces(faces) }
    }

    /// Adds a throw to the hero's recent rolls.
    pub fn record(&mut self, throw: Throw, purpose: Purpose) {
        self.record_roll(throw, purpose, false);
    }

    /// The same, for dice that change a stat at once.
    pub fn record_applied(&mut self, throw: Throw) {
        self.record_roll(throw, Purpose::Plain, true);
    }

    fn record_roll(&mut self, throw: Throw, purpose: Purpose, is_applied: bool) {
        let roll = Roll { id: self.hero.last_id.next(), throw, purpose, nudge: 0, is_applied };
        let forgotten = self.hero.rolls.get(limits::REMEMBERED_ROLLS - 1).cloned().map(Box::new);
        self.push(Change::Rolled { roll, forgotten });
    }

    /// Rolls typed dice. A modifier becomes part of them, so that it shows wherever they do.
    pub fn roll_dice(&mut self, dice: &str, modifier: &str, faces: &str) -> Result<(), Refusal> {
        let mut dice = typed::dice(dice)?;
        let modifier =
            Fields::one("roll-modifier", modifier).number("roll-modifier", limits::SIGNED)?;
        if let Some(by) = modifier.filter(|by| *by != 0) {
            // Parsed, so that it is within the limits under which it is read back.
            dice = Dice::stored(&format!("{dice} {by:+}")).map_err(DiceError::Syntax)?;
        }
        let throw = self.throw(&dice, faces)?;
        self.record(throw, Purpose::Plain);
        Ok(())
    }

    /// Rolls the book's dice for damage. A roll that the browser made names the `dice` that it showed,
    /// since a fight that began while it waited may have changed the book's.
    pub fn roll_damage(&mut self, dice: &str, faces: &str) -> Result<(), Refusal> {
        let usual = self.hero.damage_dice(self.book);
        let usual = usual.ok_or_else(|| RulebookError::NotInRulebook("damage".into()))?;
        let dice = if faces.is_empty() { usual.clone() } else { typed::dice(dice)? };
        let throw = self.throw(&dice, faces)?;
        self.record(throw, Purpose::Damage { applied: false });
        Ok(())
    }

    /// Takes a damage roll off the hero's health. It does so once, however often the button is
    /// tapped.
    pub fn apply_damage(&mut self, id: &str) -> Result<(), Refusal> {
        let roll = self.hero.rolls.iter().find(|roll| id.parse() == Ok(roll.id));
        let (Some(roll @ Roll { purpose: Purpose::Damage { applied }, .. }), Some(health)) =
            (roll, self.book.health())
        else {
            return Err(CharacterError::RollGone.into());
        };
        if !applied {
            let amount = limits::clamped(roll.total()).max(0);
            self.push(Change::DamageApplied { roll: roll.id, amount });
            self.adjust(health, -amount);
        }
        Ok(())
    }

    /// Spends Luck to move the latest roll by `by`.
    pub fn nudge(&mut self, id: &str, by: i32) -> Result<(), Refusal> {
        let before = self
            .hero
            .rolls
            .first()
            .filter(|roll| id.parse() == Ok(roll.id))
            .ok_or(CharacterError::RollGone)?
            .clone();
        let pool = self.book.luck_pool().filter(|_| self.hero.can_nudge(self.book, by.into()));
        let pool = pool.ok_or(CharacterError::NotPossibleNow)?;
        let after = Roll { nudge: before.nudge.saturating_add(by), ..before.clone() };
        self.push(Change::Nudged { before: before.into(), after: after.into() });
        self.adjust(pool, -by.abs());
        Ok(())
    }
}
