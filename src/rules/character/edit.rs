//! Collects the changes of one action.

use rand::Rng;

use super::{Change, Character, CharacterError, EffectiveStats, Item, Stat, WithNames};
use crate::rules::journal::{Journaled, has_outgrown, json_bytes};
use crate::rules::rulebook::{BookAction, Effect, ItemRule, Rulebook, StatOperation, StatRule};
use crate::rules::{is_default, limits};

/// A working copy of a hero, and the changes made to it so far. Each change is applied to the copy
/// at once, so the rest of the action sees its result.
pub struct Edit<'a> {
    /// The hero before the action.
    pub original: &'a Character,
    pub hero: Character,
    pub book: &'a Rulebook,
    /// The language in which to name the items that the book gives.
    pub language: &'a str,
    pub rng: &'a mut dyn Rng,
    pub changes: Vec<Change>,
    /// The length of the changes as JSON.
    pub bytes: usize,
    effects_applied: usize,
}

impl<'a> Edit<'a> {
    pub fn of(
        hero: &'a Character,
        book: &'a Rulebook,
        language: &'a str,
        rng: &'a mut dyn Rng,
    ) -> Self {
        let (changes, bytes, effects_applied) = (Vec::new(), 0, 0);
        Self {
            original: hero,
            hero: hero.clone(),
            book,
            language,
            rng,
            changes,
            bytes,
            effects_applied,
        }
    }

    /// Applies a change to the copy, and records it. Past the limit it records no more, and
    /// [`Self::check_size`] refuses the action.
    pub fn push(&mut self, change: Change) {
        self.hero.apply(&change);
        if self.bytes <= limits::ACTION_BYTES {
            self.bytes += json_bytes(&change);
            self.changes.push(change);
        }
    }

    /// Refuses changes, or a hero, that an export could not bring back.
    pub fn check_size(&self) -> Result<(), CharacterError> {
        let is_too_large = self.bytes > limits::ACTION_BYTES
            || has_outgrown(self.original, &self.hero, limits::HERO_BYTES);
        if is_too_large { Err(CharacterError::TooLarge) } else { Ok(()) }
    }

    pub fn effective_stats(&self) -> EffectiveStats<'_> {
        self.hero.effective_stats(self.book)
    }

    /// Records a change to a stat, unless `change` leaves it as it is.
    pub fn change_stat(&mut self, rule: &StatRule, change: impl FnOnce(Stat) -> Stat) {
        let before = self.hero.stat(rule);
        let after = change(before);
        if after != before {
            let name = self.hero.extra_named(&rule.id).map(|counter| counter.name.clone());
            self.push(Change::Stat { stat: rule.id.clone(), name, before, after });
        }
    }

    pub fn adjust(&mut self, rule: &StatRule, amount: i32) {
        if rule.is_derived() {
            let offset = |stat: Stat| limits::clamped((stat.value + amount).into());
            self.change_stat(rule, |stat| Stat { value: offset(stat), ..stat });
        } else {
            self.change_stat(rule, |stat| stat.adjusted(amount, rule));
        }
    }

    pub fn apply_effects(&mut self, effects: &[Effect]) -> Result<(), CharacterError> {
        self.apply_effects_with(effects, &[])
    }

    /// `names` holds those that only these effects can use.
    pub fn apply_effects_with(
        &mut self,
        effects: &[Effect],
        names: &[(String, i32)],
    ) -> Result<(), CharacterError> {
        self.effects_applied += effects.len();
        if self.effects_applied > limits::EFFECTS_APPLIED || self.bytes > limits::ACTION_BYTES {
            return Err(CharacterError::TooLarge);
        }
        for effect in effects {
            match effect {
                Effect::Give { item, count } => {
                    self.give(self.book.items.find(item)?, (*count).into())?;
                }
                Effect::Take { item } => self.take(item),
                Effect::Stat { stat, how, amount } => {
                    let rule = self.book.stat(stat)?;
                    let (stats, max) =
                        (self.effective_stats(), self.hero.stat(rule).max.unwrap_or(0));
                    let names = [names, &[("max".to_owned(), max)]].concat();
                    let dice = amount.filled(&WithNames(&stats, &names))?;
                    let amount = limits::clamped(dice.throw(&mut self.rng).total);
                    self.change_stat(rule, |stat| match how {
                        StatOperation::Add => stat.adjusted(amount, rule),
                        StatOperation::Set => stat.moved_to(amount, rule),
                        StatOperation::AddMax => {
                            stat.with_max((max + amount).clamp(1, limits::NUMBER))
                        }
                        StatOperation::SetMax => stat.with_max(amount.max(1)),
                    });
                }
            }
        }
        Ok(())
    }

    /// Gives one of the book's items, or raises its quantity if the hero has it.
    pub fn give(&mut self, rule: &ItemRule, count: i32) -> Result<(), CharacterError> {
        let Some(held) = self.hero.held(&rule.id, self.book).cloned() else {
            return self.insert_item(self.new_item(rule.name_in(self.language), Some(rule), count));
        };
        self.add_to_item(held, count);
        Ok(())
    }

    /// Takes away one of the book's items, if the hero has it.
    pub fn take(&mut self, kind: &str) {
        match self.hero.held(kind, self.book).cloned() {
            Some(item) if item.quantity == 1 => self.remove_item(item),
            Some(item) => self.add_to_item(item, -1),
            None => {}
        }
    }

    pub fn add_to_item(&mut self, item: Item, count: i32) {
        let quantity = (item.quantity + count).min(limits::NUMBER);
        self.replace_item(Item { quantity, ..item.clone() }, item);
    }

    pub fn new_item(&self, name: String, rule: Option<&ItemRule>, quantity: i32) -> Item {
        Item { quantity, ..Item::new(self.hero.last_id.next(), name, rule, self.book) }
    }

    /// Adds an item. A second Helmet arrives stowed, and any other item stows what is in its way.
    pub fn insert_item(&mut self, mut item: Item) -> Result<(), CharacterError> {
        if self.hero.items.len() >= limits::ITEMS {
            return Err(CharacterError::TooManyItems);
        }
        let is_worn_already =
            |it: &Item| it.is_in_use(self.book) && it.is_twin_of(&item, self.book);
        item.stowed |= item.is_in_use(self.book) && self.hero.items.iter().any(is_worn_already);
        self.make_room_for(&item);
        self.push(Change::ItemAdded { item });
        Ok(())
    }

    /// Removes an item. If it was the Helmet that the hero wore, a spare one takes its place.
    pub fn remove_item(&mut self, item: Item) {
        let is_spare = |it: &&Item| {
            it.stowed
                && it.quantity > 0
                && it.is_carried(self.book)
                && it.is_twin_of(&item, self.book)
        };
        let spare = self.hero.items.iter().find(is_spare).filter(|_| item.is_in_use(self.book));
        let spare = spare.cloned();
        self.push(Change::ItemRemoved { item });
        if let Some(spare) = spare {
            self.replace_item(Item { stowed: false, ..spare.clone() }, spare);
        }
    }

    pub fn replace_item(&mut self, after: Item, before: Item) {
        if after != before {
            self.make_room_for(&after);
            self.push(Change::ItemChanged { before: before.into(), after: after.into() });
        }
    }

    /// Stows whatever cannot be used together with this item.
    fn make_room_for(&mut self, item: &Item) {
        let others = self.hero.items.iter().filter(|other| other.clashes_with(item, self.book));
        for before in others.cloned().collect::<Vec<_>>() {
            let after = Item { stowed: true, ..before.clone() };
            self.push(Change::ItemChanged { before: before.into(), after: after.into() });
        }
    }

    /// Performs an action that the book triggers by itself. The journal names it only if it changes
    /// something.
    pub fn perform_automatically(&mut self, action: &BookAction) -> Result<(), CharacterError> {
        let start = self.changes.len();
        self.apply_effects(&action.effects)?;
        if self.changes.len() > start {
            self.changes.insert(start, Change::Performed { action: action.id.clone() });
        }
        Ok(())
    }

    /// Moves health by any bonus to it that this action gained or lost. Unlike other bonuses, it is
    /// stored in the stat's value and maximum.
    pub fn follow_health_bonus(&mut self) {
        let (book, original) = (self.book, self.original);
        let Some(rule) = book.health() else { return };
        let bonus = |hero: &Character| hero.effective_stats(book).bonus_of(&rule.id, |_| true);
        let gain = bonus(&self.hero) - bonus(original);
        let (before, stat) = (self.hero.spared, self.hero.stat(rule));
        let (moved, mut after) = stat.with_bonus(gain, before);
        // Otherwise a Helmet that was lost for good at 1 HP would lessen a bonus found much later.
        if gain == 0 && stat.value > original.stat(rule).value && !is_default(&after) {
            after = after.at_most(self.bonus_to_regain(rule));
            // A hero who is healed in full stays so when a bonus returns.
            if stat.value >= stat.ceiling() {
                after.value = after.value.min(after.max);
            }
        }
        self.change_stat(rule, |_| moved);
        if after != before {
            self.push(Change::Spared { before, after });
        }
    }

    /// How much a stat would gain if every penalty to it ended, and every item with a bonus were worn.
    fn bonus_to_regain(&self, rule: &StatRule) -> i32 {
        let stats = self.effective_stats();
        let penalties = stats.bonuses.iter().filter(|it| it.1 == rule.id).map(|it| -it.2);
        let idle = self.hero.items.iter().filter(|it| !it.is_in_use(self.book));
        let unworn = idle.filter_map(|it| it.bonuses.get(&rule.id).copied());
        penalties.chain(unworn).filter(|by| *by > 0).fold(0, i32::saturating_add)
    }
}
