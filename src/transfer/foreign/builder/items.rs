//! An imported hero's items.

use super::{HeroBuilder, is_named};
use crate::rules::character::{Change, ExtraKind, Item};
use crate::rules::journal::Journaled;
use crate::rules::limits;
use crate::rules::validate::Validate;
use crate::transfer::foreign::log::{flattened, quoted, shortened};

/// An item as another tool has it.
#[derive(Default)]
pub struct NewItem<'a> {
    /// Its id in the book. Without one that the book has, it is looked up by its name.
    pub kind: Option<&'a str>,
    pub name: String,
    /// The id of its list, for an item that the book does not place. The default is the main list.
    pub list: Option<&'a str>,
    /// The default is 1.
    pub quantity: Option<i64>,
    pub note: String,
    pub stowed: bool,
    /// By the id of their stat. Each replaces any bonus that the book gives it to that stat.
    pub bonuses: Vec<(&'a str, i64)>,
}

impl NewItem<'_> {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

impl HeroBuilder<'_> {
    /// Adds an item. One that the book knows gets the book's name, list and bonuses.
    pub fn item(&mut self, new: NewItem) {
        if self.hero.items.len() >= limits::ITEMS && self.log.is_full_of_leftovers() {
            return;
        }
        let (book, context) = (self.book.clone(), self.log.context);
        let subject = context.t("import-item").to_string();
        if self.hero.items.len() >= limits::ITEMS {
            let name = Some(new.name.as_str())
                .filter(|it| !it.is_empty())
                .or(new.kind)
                .unwrap_or_default();
            let label = context
                .t("import-item-past-limit")
                .with("number", self.unplaced + 1 + limits::ITEMS);
            self.unplaced += 1;
            return self
                .log
                .keep(label, format!("{name} ×{} {}", new.quantity.unwrap_or(1), new.note));
        }
        let by_name = || book.item_named(&shortened(&new.name, limits::NOTE_LENGTH));
        let rule = new.kind.and_then(|id| book.items.find(id).ok()).or_else(by_name);
        let mut whole = match rule {
            Some(rule) => self.in_language(&rule.name).to_owned(),
            None => self.log.one_line(&subject, &new.name),
        };
        if whole.is_empty() {
            whole = new
                .kind
                .map(flattened)
                .filter(|id| !id.is_empty())
                .unwrap_or_else(|| context.t("import-unnamed").to_string());
            self.missing(&subject, quoted(&whole));
        }
        let (name, mut note) = (shortened(&whole, limits::ITEM_NAME_LENGTH), new.note);
        if name != whole {
            let line =
                context.t("adjusted-item-name").with("was", quoted(&whole)).with("now", &name);
            self.log.adjust(&subject, line);
            note = if note.trim().is_empty() { whole } else { format!("{whole} / {note}") };
        }
        let list = rule.and_then(|it| it.list.as_deref()).or(new.list);
        let list =
            list.filter(|id| book.lists.find(id).is_ok() || self.hero.extra_named(id).is_some());
        let quantity_of = context.t("import-quantity-of").with("item", &name).to_string();
        let mut item = Item {
            list: list.unwrap_or(book.main_list()).to_owned(),
            quantity: self.log.within(&quantity_of, new.quantity.unwrap_or(1), 0..=limits::NUMBER),
            note: self.log.line(&name, &note, limits::NOTE_LENGTH),
            stowed: new.stowed,
            ..Item::new(self.hero.catch_up_ids().next(), name, rule, &book)
        };
        for (stat, by) in new.bonuses {
            item.bonuses.remove(stat);
            if book.stat(stat).is_err() {
                self.log.keep(&item.name, format!("{stat} {by:+}"));
            } else if by != 0 {
                item.bonuses
                    .insert(stat.to_owned(), self.log.within(&item.name, by, limits::SIGNED));
            }
        }
        item.stowed |= self.hero.items.iter().any(|other| other.clashes_with(&item, &book));
        self.hero.apply(&Change::ItemAdded { item });
    }

    /// The id of the list with this name. If the book has none, the hero gets one of their own.
    pub fn list_named(&mut self, name: &str) -> String {
        match self.book.lists.iter().find(|list| is_named(name, &list.id, &list.name)) {
            Some(list) => list.id.clone(),
            None if self.hero.extras.len() >= limits::EXTRAS => self.book.main_list().to_owned(),
            None => self.add_extra(name, ExtraKind::List, None),
        }
    }
}
