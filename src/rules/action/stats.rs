//! Actions on a hero's stats and choices.

use crate::rules::character::{Change, Done, Edit, Stat};
use crate::rules::typed;

impl Edit<'_> {
    /// Sets a stat to a typed value. A derived stat stores the difference from its formula.
    pub fn set(&mut self, id: &str, typed: &str) -> Done {
        let rule = self.book.stat(id)?;
        let value = typed::number(typed, self.hero.stat(rule).range())?;
        if rule.is_derived() {
            self.adjust(rule, value - self.effective_stats().base(rule));
        } else {
            self.change_stat(rule, |stat| Stat { value, ..stat });
        }
        Ok(())
    }

    pub fn choose(&mut self, choice: &str, option: &str) -> Done {
        let rule = self.book.choices.find(choice)?;
        let before = self.hero.choices.ids(choice).to_vec();
        let after = self.hero.choices.after_tap(rule, rule.options.find(option)?);
        if before != after {
            self.push(Change::Chose { choice: choice.to_owned(), before, after });
        }
        Ok(())
    }
}
