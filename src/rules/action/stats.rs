//! Actions on a hero's stats and choices.

use std::ops::RangeInclusive;

use super::StatEntry;
use crate::rules::character::{Change, CharacterError, Edit, Stat};
use crate::rules::rulebook::RulebookError;
use crate::rules::{Entry, Refusal, limits, typed};

impl Edit<'_> {
    /// Sets a stat to a typed value. A derived stat stores the difference from its formula.
    pub fn set(&mut self, id: &str, typed: &str) -> Result<(), Refusal> {
        let rule = self.book.stat(id)?;
        let value = typed::number(typed, self.hero.stat(rule).range(rule))?;
        if rule.is_derived() {
            self.adjust(rule, value - self.effective_stats().base(rule));
        } else {
            self.change_stat(rule, |stat| Stat { value, ..stat });
        }
        Ok(())
    }

    pub fn set_max(&mut self, id: &str, typed: &str) -> Result<(), Refusal> {
        let (rule, max) = (self.book.stat(id)?, typed::number(typed, Stat::MAX_RANGE)?);
        if self.hero.stat(rule).max.is_none() {
            return Err(RulebookError::NotInRulebook(format!("{id}.max")).into());
        }
        self.change_stat(rule, |stat| stat.with_max(max));
        Ok(())
    }

    /// A change stops where the stat's buttons do.
    pub fn change(&mut self, typed: &StatEntry) -> Result<(), Refusal> {
        let (rule, entry) = (self.book.stat(&typed.stat)?, Entry::new(&typed.value, &typed.sign)?);
        let total = self.total_of(&entry, &typed.faces, self.hero.stat(rule).range(rule))?;
        if entry.is_change() {
            self.adjust(rule, limits::clamped(total));
            return Ok(());
        }
        self.set(&rule.id, &total.to_string())
    }

    pub fn change_max(&mut self, typed: &StatEntry) -> Result<(), Refusal> {
        let (rule, entry) = (self.book.stat(&typed.stat)?, Entry::new(&typed.value, &typed.sign)?);
        let mut max = self.total_of(&entry, &typed.faces, Stat::MAX_RANGE)?;
        if entry.is_change() {
            max = limits::clamped(max + i64::from(self.hero.stat(rule).ceiling())).max(1).into();
        }
        self.set_max(&rule.id, &max.to_string())
    }

    /// Works out an entry, and records any dice. A new value that is rolled stops at the ends of `range`.
    fn total_of(
        &mut self,
        entry: &Entry,
        faces: &str,
        range: RangeInclusive<i32>,
    ) -> Result<i64, Refusal> {
        let dice = entry.dice::<Refusal>(range.clone())?;
        if !dice.has_dice() {
            return Ok(dice.lowest());
        }
        // The tray shows a loss as the dice fell: 4, not −4.
        let (sign, dice) = dice.taken_away().map_or((1, dice), |loss| (-1, loss));
        let throw = self.throw(&dice, faces)?;
        let total = sign * throw.total;
        self.record_applied(throw);
        let within = total.max((*range.start()).into()).min((*range.end()).into());
        Ok(if entry.is_change() { total } else { within })
    }

    pub fn choose(&mut self, choice: &str, option: &str) -> Result<(), Refusal> {
        let rule = self.book.choices.find(choice)?;
        if rule.points.is_some() {
            return Err(CharacterError::NotPossibleNow.into());
        }
        let before = self.hero.choices.ids(choice).to_vec();
        let after = self.hero.choices.after_tap(rule, rule.options.find(option)?);
        if before != after {
            self.push(Change::Chose { choice: choice.to_owned(), before, after });
        }
        Ok(())
    }
}
