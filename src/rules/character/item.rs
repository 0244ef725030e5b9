//! An item that a hero carries.

use serde::{Deserialize, Serialize};

use super::{Character, CharacterError};
use crate::rules::dice::Dice;
use crate::rules::rulebook::{Bonuses, ItemRule, Rulebook};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Item {
    pub id: u64,
    pub name: String,
    #[serde(default)]
    pub list: String,
    #[serde(default = "one")]
    pub quantity: i32,
    /// Its id in the rulebook, if the book knows it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
    #[serde(default, skip_serializing_if = "Bonuses::is_empty")]
    pub bonuses: Bonuses,
    /// The value that each of these stats has while it is equipped.
    #[serde(default, skip_serializing_if = "Bonuses::is_empty")]
    pub sets: Bonuses,
    /// The dice of the hero's damage while it is equipped.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub damage: Option<Dice>,
    /// The id of the place where it is worn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub slot: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stowed: bool,
}

fn one() -> i32 {
    1
}

impl Item {
    /// One item. If the book has a `rule` for it, it gets that rule's list, slot and powers.
    pub fn new(id: u64, name: String, rule: Option<&ItemRule>, book: &Rulebook) -> Self {
        Self {
            id,
            name,
            list: rule.and_then(|it| it.list.as_deref()).unwrap_or(book.main_list()).to_owned(),
            quantity: 1,
            kind: rule.map(|rule| rule.id.clone()),
            note: String::new(),
            bonuses: rule.map(|rule| rule.bonuses.clone()).unwrap_or_default(),
            sets: rule.map(|rule| rule.sets.clone()).unwrap_or_default(),
            damage: rule.and_then(|rule| rule.damage.as_deref()).cloned(),
            slot: rule.and_then(|rule| rule.slot.clone()),
            stowed: false,
        }
    }

    pub fn is_equipped(&self) -> bool {
        !self.stowed && self.quantity > 0
    }

    /// Whether the hero has it with them, as opposed to in storage.
    pub fn is_carried(&self, book: &Rulebook) -> bool {
        !book.lists.iter().any(|list| list.storage && list.id == self.list)
    }

    /// Whether it is equipped and carried, so that its powers count.
    pub fn is_in_use(&self, book: &Rulebook) -> bool {
        self.is_equipped() && self.is_carried(book)
    }

    /// Whether both are the same one of the book's items, to which the book gives a bonus.
    pub fn is_twin_of(&self, other: &Self, book: &Rulebook) -> bool {
        let has_bonus =
            |kind: &String| book.items.find(kind).is_ok_and(|it| !it.bonuses.is_empty());
        self.id != other.id && self.kind == other.kind && self.kind.as_ref().is_some_and(has_bonus)
    }

    /// Whether both are in use where only one can be: they share a slot, or are twins.
    pub fn clashes_with(&self, other: &Self, book: &Rulebook) -> bool {
        let shares_slot = self.id != other.id && self.slot.is_some() && self.slot == other.slot;
        (shares_slot || self.is_twin_of(other, book))
            && self.is_in_use(book)
            && other.is_in_use(book)
    }

    /// Whether equipping it does anything.
    pub fn has_powers(&self) -> bool {
        !self.bonuses.is_empty()
            || !self.sets.is_empty()
            || self.damage.is_some()
            || self.slot.is_some()
    }

    /// The id of the list that shows it.
    pub fn list_in<'a>(&self, book: &'a Rulebook) -> &'a str {
        book.lists.find(&self.list).map_or(book.main_list(), |list| &list.id)
    }
}

impl Character {
    /// Finds an item by the id that a form posted.
    pub fn item(&self, id: &str) -> Result<Item, CharacterError> {
        self.items
            .iter()
            .find(|item| id.parse() == Ok(item.id))
            .cloned()
            .ok_or(CharacterError::ItemGone)
    }

    /// Finds one of the book's items among those that are carried, by its id in the book.
    pub fn held(&self, kind: &str, book: &Rulebook) -> Option<&Item> {
        let mut carried = self.items.iter().filter(|it| it.quantity > 0 && it.is_carried(book));
        carried.find(|item| item.kind.as_deref() == Some(kind))
    }
}
