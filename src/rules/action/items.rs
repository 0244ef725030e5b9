//! Actions on the items that a hero carries.

use crate::rules::character::Edit;
use crate::rules::{Fields, Refusal, limits, typed};

impl Edit<'_> {
    /// Adds an item. If the book knows its name, in any language, it gets the book's list and
    /// bonuses.
    pub fn add_item(&mut self, name: &str, list: Option<&str>) -> Result<(), Refusal> {
        let name = typed::name(name, limits::ITEM_NAME_LENGTH)?;
        let list =
            list.map(|id| self.book.lists.find(id)).transpose()?.map(|list| list.id.as_str());
        let folded = |text: &str| text.to_lowercase().replace('’', "'");
        let known = self
            .book
            .items
            .iter()
            .find(|rule| rule.name.all().iter().any(|it| folded(it) == folded(&name)));
        Ok(self.insert_item(name, known, list, 1)?)
    }

    /// Changes only the fields that the form holds.
    pub fn edit_item(&mut self, fields: &Fields) -> Result<(), Refusal> {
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
}
