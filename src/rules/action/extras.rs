//! Actions that add and remove a player's own counters, lists and temporary effects.

use crate::rules::character::{Change, CharacterError, Edit, Extra, ExtraKind, Stat};
use crate::rules::{Fields, Refusal, limits, typed};

impl Edit<'_> {
    /// A counter that is given only a maximum starts full.
    pub fn add_counter(&mut self, fields: &Fields) -> Result<(), Refusal> {
        let max = fields.number("max", Stat::MAX_RANGE)?;
        let value = fields.number("value", 0..=max.unwrap_or(limits::NUMBER))?.or(max).unwrap_or(0);
        self.add_extra(fields.text("name"), ExtraKind::Counter, Some(Stat { value, max }))
    }

    pub fn add_list(&mut self, name: &str) -> Result<(), Refusal> {
        self.add_extra(name, ExtraKind::List, None)
    }

    pub fn add_effect(&mut self, fields: &Fields) -> Result<(), Refusal> {
        let stat = self.book.stat(fields.text("stat"))?.id.clone();
        let by = typed::signed(fields.text("by"))?;
        self.add_extra(fields.text("name"), ExtraKind::Effect { stat, by }, None)
    }

    fn add_extra(
        &mut self,
        name: &str,
        kind: ExtraKind,
        stat: Option<Stat>,
    ) -> Result<(), Refusal> {
        let name = typed::name(name, limits::ITEM_NAME_LENGTH)?;
        if self.hero.extras.len() >= limits::EXTRAS {
            return Err(CharacterError::TooManyExtras.into());
        }
        self.push(Change::ExtraAdded {
            extra: Extra { id: self.hero.last_id.next(), name, kind },
            stat,
        });
        Ok(())
    }

    /// Removing a counter also removes the effects on it. A removed list's items show in the main
    /// list.
    pub fn remove_extra(&mut self, id: &str) -> Result<(), Refusal> {
        let rule_id = format!("_{id}");
        self.hero.extra_named(&rule_id).ok_or(CharacterError::ExtraGone)?;
        for extra in self.hero.extras.clone() {
            let is_on_it =
                matches!(&extra.kind, ExtraKind::Effect { stat, .. } if *stat == rule_id);
            if is_on_it || extra.rule_id() == rule_id {
                self.push(Change::ExtraRemoved {
                    stat: self.hero.stats.get(&extra.rule_id()).copied(),
                    extra,
                });
            }
        }
        Ok(())
    }
}
