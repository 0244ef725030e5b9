//! Actions on the items that a hero carries.

mod entry;

use entry::{Reader, Thing, is_same_name};

use crate::rules::character::{Change, Edit, Item};
use crate::rules::rulebook::{ItemRule, ListRule, Role, RulebookError, SmallDice, StatRule, Text};
use crate::rules::{Fields, InputError, Refusal, limits, typed};

impl ListRule {
    /// The id of one of its slots, or `None` from an empty field.
    fn slot<'a>(&self, id: &'a str) -> Result<Option<&'a str>, RulebookError> {
        let is_known = id.is_empty() || self.slots.contains_key(id);
        is_known
            .then_some(Some(id).filter(|id| !id.is_empty()))
            .ok_or_else(|| RulebookError::NotInRulebook(id.into()))
    }
}

impl Edit<'_> {
    /// Adds an item. If the book knows its name, in any language, it gets the book's list and
    /// bonuses. A list of words holds each only once.
    pub fn add_item(
        &mut self,
        name: &str,
        list: Option<&str>,
        slot: Option<&str>,
    ) -> Result<(), Refusal> {
        let name = typed::name(name, limits::ITEM_NAME_LENGTH)?;
        let list = self.book.lists.find(list.unwrap_or(self.book.main_list()))?;
        let rule = self.book.item_named(&name);
        self.place_item(name, rule, None, list, slot)
    }

    /// Adds each thing that an entry lists. A word, or gear that is given a slot, is taken as typed.
    /// If the result is not simply what was typed, the step begins with [`Change::Interpreted`].
    pub fn add_entry(
        &mut self,
        entry: &str,
        list: Option<&str>,
        slot: Option<&str>,
    ) -> Result<(), Refusal> {
        let book = self.book;
        let rule = book.lists.find(list.unwrap_or(book.main_list()))?;
        if rule.words.is_some() || slot.is_some_and(|it| !it.is_empty()) {
            return self.add_item(entry, list, slot);
        }
        let list = rule;
        let is_own = |rule: &StatRule| self.hero.extra_named(&rule.id).is_some();
        let takes_amounts = |rule: &&StatRule| {
            !list.storage && (matches!(rule.role, Some(Role::Money | Role::Supply)) || is_own(rule))
        };
        let stats = book.stats.iter().filter(takes_amounts).collect();
        for thing in Reader::new(book, self.language, stats).read(entry)? {
            match thing {
                Thing::Item { name, rule, count } => {
                    self.place_item(name, rule, count, list, None)?;
                }
                Thing::Stat { rule, amount } => self.add_amount(rule, amount),
            }
        }
        let is_as_typed = |it: &Item| it.name == entry.trim() && it.list == list.id && !it.stowed;
        match &self.changes[..] {
            [] => {}
            [Change::ItemAdded { item }] if is_as_typed(item) => {}
            _ => self.changes.insert(0, Change::Interpreted { list: list.id.clone() }),
        }
        Ok(())
    }

    fn add_amount(&mut self, rule: &StatRule, amount: i32) {
        let wanted = self.hero.stat(rule).value + amount;
        self.adjust(rule, amount);
        let reached = self.hero.stat(rule).value;
        if reached != wanted {
            let name = self.hero.extra_named(&rule.id).map(|counter| counter.name.clone());
            self.push(Change::LeftOver { stat: rule.id.clone(), name, amount: wanted - reached });
        }
    }

    /// Puts an item in the book's list for it, or else in `list`. With a `count`, it joins any plain
    /// item of its kind that is there.
    fn place_item(
        &mut self,
        name: String,
        rule: Option<&ItemRule>,
        count: Option<i32>,
        list: &ListRule,
        slot: Option<&str>,
    ) -> Result<(), Refusal> {
        let own_list = rule.and_then(|it| self.book.lists.find(it.list.as_ref()?).ok());
        let home = own_list.filter(|_| !list.storage).unwrap_or(list);
        if home.words.is_some() && self.ticked(home, &name).is_some() {
            return Ok(());
        }
        let slot = list.slot(slot.unwrap_or_default())?.filter(|_| home.id == list.id);
        let mut item = self.new_item(name, rule, count.unwrap_or(1));
        item.list.clone_from(&home.id);
        item.slot = slot.map(str::to_owned).or(item.slot);
        let is_plain = |it: &Item| !it.has_powers() && !it.stowed && it.note.is_empty();
        let is_alike = |held: &&Item| {
            (&held.list, &held.kind) == (&item.list, &item.kind)
                && is_plain(held)
                && held.quantity + item.quantity <= limits::NUMBER
                && (item.kind.is_some() || is_same_name(&held.name, &item.name))
        };
        let held = count.and_then(|_| self.hero.items.iter().find(is_alike));
        match held.filter(|_| is_plain(&item)).cloned() {
            Some(held) => self.add_to_item(held, item.quantity),
            None => self.insert_item(item)?,
        }
        Ok(())
    }

    fn ticked(&self, list: &ListRule, word: &str) -> Option<Item> {
        let offered = list.words.iter().flatten().find(|it| it.is(word));
        let word = offered.cloned().unwrap_or_else(|| Text::plain(word.to_owned()));
        self.hero
            .items
            .iter()
            .find(|it| it.list_in(self.book) == list.id && word.is(&it.name))
            .cloned()
    }

    pub fn clear_word(&mut self, list: &str, word: &str) {
        if let Some(item) = self.book.lists.find(list).ok().and_then(|list| self.ticked(list, word))
        {
            self.push(Change::ItemRemoved { item });
        }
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
                ("slot", _) => {
                    after.slot = self
                        .book
                        .lists
                        .find(before.list_in(self.book))?
                        .slot(text)?
                        .map(str::to_owned);
                }
                ("damage", _) => after.damage = SmallDice::typed(text)?.map(Into::into),
                ("equipped", _) => after.stowed = text != "true",
                (_, Some(stat)) => self.set_power(&mut after, stat, field, text)?,
                _ => {}
            }
        }
        // Gear that is put in a list without its slot is no longer worn.
        let slots = &self.book.lists.find(after.list_in(self.book))?.slots;
        after.stowed |= after.list != before.list
            && after.slot.as_ref().is_some_and(|it| !slots.contains_key(it));
        self.replace_item(after, before);
        Ok(())
    }

    /// Reads what an item does to a stat: `2` adds to it, and `=4` sets it.
    fn set_power(
        &self,
        item: &mut Item,
        stat: &str,
        field: &str,
        text: &str,
    ) -> Result<(), Refusal> {
        let is_health = self.book.stat(stat).is_ok_and(|rule| rule.role == Some(Role::Health));
        let value = text.trim().strip_prefix('=').filter(|_| !is_health);
        let number = typed::optional_number(value.unwrap_or(text), limits::SIGNED)
            .map_err(|_| InputError::FieldOutOfRange(field.to_owned(), limits::SIGNED))?;
        item.bonuses.remove(stat);
        item.sets.remove(stat);
        match (number, value) {
            (None, _) | (Some(0), None) => {}
            (Some(by), None) => drop(item.bonuses.insert(self.book.stat(stat)?.id.clone(), by)),
            (Some(to), Some(_)) => drop(item.sets.insert(self.book.stat(stat)?.id.clone(), to)),
        }
        Ok(())
    }
}
