//! What a hero carries.

use serde::{Deserialize, Serialize};

use super::edit::{Done, Edit};
use super::{Change, Character};
use crate::rules::rulebook::{Bonuses, ItemRule, Rulebook};
use crate::rules::{Fields, Refusal, limits, typed};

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
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stowed: bool,
}

fn one() -> i32 {
    1
}

impl Item {
    pub fn is_equipped(&self) -> bool {
        !self.stowed && self.quantity > 0
    }

    /// The id of the list that shows it.
    pub fn list_in<'a>(&self, book: &'a Rulebook) -> &'a str {
        book.lists.find(&self.list).map_or(book.main_list(), |list| &list.id)
    }
}

impl Character {
    pub(super) fn item(&self, id: &str) -> Result<Item, Refusal> {
        self.items.iter().find(|item| id.parse() == Ok(item.id)).cloned().ok_or(Refusal::ItemGone)
    }

    /// One of the book's items, by its id there.
    pub(super) fn held(&self, kind: &str) -> Option<&Item> {
        self.items.iter().find(|item| item.kind.as_deref() == Some(kind) && item.quantity > 0)
    }
}

impl Edit<'_> {
    /// A name that the book knows, in any language, brings its list and its bonuses.
    pub fn add_item(&mut self, name: &str, list: Option<&str>) -> Done {
        let name = typed::name(name, limits::ITEM_NAME_LENGTH)?;
        let list =
            list.map(|id| self.book.lists.find(id)).transpose()?.map(|list| list.id.as_str());
        let folded = |text: &str| text.to_lowercase().replace('’', "'");
        let known = self
            .book
            .items
            .iter()
            .find(|rule| rule.name.all().iter().any(|it| folded(it) == folded(&name)));
        self.insert_item(name, known, list, 1)
    }

    pub fn give(&mut self, rule: &ItemRule, count: i32) -> Done {
        let Some(held) = self.hero.held(&rule.id).cloned() else {
            let name =
                rule.name.get(self.language).chars().take(limits::ITEM_NAME_LENGTH).collect();
            return self.insert_item(name, Some(rule), None, count);
        };
        self.replace_item(
            Item { quantity: (held.quantity + count).min(limits::NUMBER), ..held.clone() },
            held,
        );
        Ok(())
    }

    pub fn take(&mut self, kind: &str) {
        match self.hero.held(kind).cloned() {
            Some(item) if item.quantity == 1 => self.push(Change::ItemRemoved { item }),
            Some(item) => {
                self.replace_item(Item { quantity: item.quantity - 1, ..item.clone() }, item);
            }
            None => {}
        }
    }

    fn insert_item(
        &mut self,
        name: String,
        rule: Option<&ItemRule>,
        list: Option<&str>,
        quantity: i32,
    ) -> Done {
        if self.hero.items.len() >= limits::ITEMS {
            return Err(Refusal::TooManyItems);
        }
        let item = Item {
            id: self.hero.last_id.next(),
            name,
            list: rule
                .and_then(|it| it.list.as_deref())
                .or(list)
                .unwrap_or(self.book.main_list())
                .to_owned(),
            quantity,
            kind: rule.map(|rule| rule.id.clone()),
            note: String::new(),
            bonuses: rule.map(|rule| rule.bonuses.clone()).unwrap_or_default(),
            stowed: false,
        };
        self.push(Change::ItemAdded { item });
        Ok(())
    }

    /// Only the fields that the form holds change.
    pub fn edit_item(&mut self, fields: &Fields) -> Done {
        let before = self.hero.item(fields.text("item"))?;
        let mut after = before.clone();
        for (field, text) in &fields.0 {
            match (field.as_str(), field.strip_prefix("bonus-")) {
                ("name", _) => after.name = typed::name(text, limits::ITEM_NAME_LENGTH)?,
                ("note", _) => after.note = typed::note(text, limits::NOTE_LENGTH)?,
                ("quantity", _) => {
                    after.quantity = fields.number(field, 0..=limits::NUMBER)?.unwrap_or(1);
                }
                ("list", _) => after.list.clone_from(&self.book.lists.find(text)?.id),
                ("equipped", _) => after.stowed = text != "true",
                (_, Some(stat)) => match fields.number(field, limits::SIGNED)? {
                    None | Some(0) => drop(after.bonuses.remove(stat)),
                    Some(by) => drop(after.bonuses.insert(self.book.stat(stat)?.id.clone(), by)),
                },
                _ => {}
            }
        }
        self.replace_item(after, before);
        Ok(())
    }

    fn replace_item(&mut self, after: Item, before: Item) {
        if after != before {
            self.push(Change::ItemChanged { before: before.into(), after: after.into() });
        }
    }
}
