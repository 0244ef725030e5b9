//! Actions on a hero's stats and choices, and the rulebook's own actions.

use crate::rules::character::{Change, CharacterError, Edit, Stat};
use crate::rules::rulebook::RulebookError;
use crate::rules::{Refusal, typed};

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

    pub fn perform_book_action(&mut self, id: &str) -> Result<(), CharacterError> {
        let action = self.book.actions.find(id)?;
        if !self.effective_stats().can_do(action) {
            return Err(CharacterError::NotPossibleNow);
        }
        self.push(Change::Performed { action: id.to_owned() });
        self.apply_effects(&action.effects)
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
