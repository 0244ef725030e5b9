//! The changes of one action, made on a copy of the hero so that each sees the last.

use rand::Rng;

use super::{Change, Character, EffectiveStats, Item, Stat};
use crate::rules::journal::Journaled;
use crate::rules::rulebook::{BookAction, Effect, ItemRule, Move, Rulebook, StatRule};
use crate::rules::{Refusal, limits};

pub type Done = Result<(), Refusal>;

pub struct Edit<'a> {
    pub original: &'a Character,
    pub hero: Character,
    pub book: &'a Rulebook,
    /// In which to name the items that the book gives.
    pub language: &'a str,
    pub rng: &'a mut dyn Rng,
    pub changes: Vec<Change>,
}

impl<'a> Edit<'a> {
    pub fn of(
        hero: &'a Character,
        book: &'a Rulebook,
        language: &'a str,
        rng: &'a mut dyn Rng,
    ) -> Self {
        Self { original: hero, hero: hero.clone(), book, language, rng, changes: Vec::new() }
    }

    pub fn push(&mut self, change: Change) {
        self.hero.apply(&change);
        self.changes.push(change);
    }

    pub fn effective_stats(&self) -> EffectiveStats<'_> {
        self.hero.effective_stats(self.book)
    }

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

    pub fn apply_effects(&mut self, effects: &[Effect]) -> Done {
        for effect in effects {
            match effect {
                Effect::Give { item, count } => {
                    self.give(self.book.items.find(item)?, (*count).into())?;
                }
                Effect::Take { item } => self.take(item),
                Effect::Stat { stat, how, amount } => {
                    let rule = self.book.stat(stat)?;
                    let (effective, max) =
                        (self.effective_stats(), self.hero.stat(rule).max.unwrap_or(0));
                    let dice = amount
                        .filled(|name| if name == "max" { max } else { effective.name(name) });
                    let amount = limits::clamped(dice.throw(&mut self.rng).total);
                    self.change_stat(rule, |stat| match how {
                        Move::Add => stat.adjusted(amount, rule),
                        Move::Set => stat.moved_to(amount, rule),
                        Move::AddMax => stat.with_max((max + amount).clamp(1, limits::NUMBER)),
                    });
                }
            }
        }
        Ok(())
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

    pub fn insert_item(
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

    pub fn replace_item(&mut self, after: Item, before: Item) {
        if after != before {
            self.push(Change::ItemChanged { before: before.into(), after: after.into() });
        }
    }

    /// An action that the book takes by itself is told only if it changes something.
    pub fn perform_unasked(&mut self, book_action: &BookAction) -> Done {
        let start = self.changes.len();
        self.apply_effects(&book_action.effects)?;
        if self.changes.len() > start {
            self.changes.insert(start, Change::Performed { action: book_action.id.clone() });
        }
        Ok(())
    }

    /// A bonus to health is stored in its value and maximum, so they move as it comes or goes.
    pub fn follow_health_bonus(&mut self) {
        let (book, original) = (self.book, self.original);
        let Some(rule) = book.health() else { return };
        let bonus = |hero: &Character| hero.effective_stats(book).bonus_of(&rule.id, |_| true);
        let gain = bonus(&self.hero) - bonus(original);
        // Taking off a helmet kills nobody, and putting one on raises no dead.
        let moved =
            |number: i32| if number > 0 { (number + gain).clamp(1, limits::NUMBER) } else { 0 };
        // Only gaining or losing the thing moves the value too, or stowing it and back would heal.
        let is_stowing = |change: &Change| matches!(change, Change::ItemChanged { before, after } if before.stowed != after.stowed);
        let only_max = self.changes.iter().any(is_stowing);
        self.change_stat(rule, |stat| match stat.max {
            Some(max) if only_max => stat.with_max(moved(max)),
            max => Stat { value: moved(stat.value), max: max.map(moved) },
        });
    }
}
