//! Reduces an action from a page that may be out of date to what the player meant by it.

use super::{Action, StatEntry};
use crate::rules::character::{Character, Item};
use crate::rules::rulebook::Rulebook;
use crate::rules::trail::Section;
use crate::rules::{Entry, Fields, InputError, Refusal, Seen, typed};

impl Action {
    /// Merges this action with the hero as stored. Returns `None` if nothing is left to do.
    pub fn merged(
        &self,
        seen: &Seen,
        hero: &Character,
        book: &Rulebook,
    ) -> Result<Option<Self>, Refusal> {
        Ok(match self {
            Self::Rename { name } => {
                seen.change("name", name, &hero.name)?.map(|name| Self::Rename { name })
            }
            Self::Set { stat, value } => {
                let stored = hero.effective_stats(book).base(book.stat(stat)?);
                seen.change("value", value, stored)?.map(|_| self.clone())
            }
            Self::SetMax { stat, value } => {
                let stored = Fields::optional(hero.stat(book.stat(stat)?).max);
                seen.change("value", value, stored)?.map(|_| self.clone())
            }
            Self::Change(entry) => {
                let stored = hero.effective_stats(book).base(book.stat(&entry.stat)?);
                entry.merged(seen, stored)?.map(Self::Change)
            }
            Self::ChangeMax(entry) => {
                let stored = hero.stat(book.stat(&entry.stat)?).ceiling();
                entry.merged(seen, stored)?.map(Self::ChangeMax)
            }
            Self::Choose { choice, option } => {
                let is_needed = hero.choices.needs_tap(book.choices.find(choice)?, option, seen)?;
                is_needed.then(|| self.clone())
            }
            Self::EditItem(typed) => {
                seen.refuse_signs(typed, "quantity", &['+', '-'])?;
                let stored = hero.item(typed.text("item"))?.fields(book);
                Some(Self::EditItem(seen.changes(typed, &stored)?))
            }
            // If another device has ticked that box already, it stays the only one.
            Self::Tick { section, by, shown: Some(shown) } => {
                let moved =
                    i32::from(hero.ticks_at(&Section::typed(section)?)) - typed::amount(shown)?;
                (moved.signum() != typed::signed(by)?.signum()).then(|| self.clone())
            }
            Self::EndFight { foe, .. }
            | Self::Fighter { foe, .. }
            | Self::FightKind { foe, .. } => {
                Some(hero.check_same_fight(foe).map(|()| self.clone())?)
            }
            Self::SetFightOptions(typed) => {
                hero.check_same_fight(typed.text("foe"))?;
                Some(Self::SetFightOptions(seen.merge(typed, hero.fight_option_fields(book))?))
            }
            _ => Some(self.clone()),
        })
    }
}

impl StatEntry {
    fn merged(&self, seen: &Seen, stored: i32) -> Result<Option<Self>, InputError> {
        let entry = Entry::merged(&self.value, &self.sign, seen, stored)?;
        Ok(entry.map(|it| Self { value: it.into_text(), sign: String::new(), ..self.clone() }))
    }
}

impl Item {
    /// What its editor shows.
    pub fn fields(&self, book: &Rulebook) -> Fields {
        let bonuses = book.abilities().map(|rule| {
            let set = self.sets.get(&rule.id).map(|value| format!("={value}"));
            (
                format!("bonus-{}", rule.id),
                set.unwrap_or_else(|| Fields::optional(self.bonuses.get(&rule.id))),
            )
        });
        let own = [
            ("name", self.name.clone()),
            ("quantity", self.quantity.to_string()),
            ("note", self.note.clone()),
            ("list", self.list_in(book).to_owned()),
        ];
        let has_slots =
            book.lists.find(self.list_in(book)).is_ok_and(|list| !list.slots.is_empty());
        let slot = has_slots.then(|| ("slot", self.slot.clone().unwrap_or_default()));
        let damage =
            book.has_weapon_dice().then(|| ("damage", Fields::optional(self.damage.as_ref())));
        own.into_iter()
            .chain(slot)
            .chain(damage)
            .map(|(name, text)| (name.to_owned(), text))
            .chain(bonuses)
            .collect()
    }
}
