//! The changes of one action, made on a copy of the hero so that each sees the last.

use rand::Rng;

use super::{Change, Character, EffectiveStats, Stat};
use crate::rules::journal::Journaled;
use crate::rules::rulebook::{BookAction, Effect, Move, Rulebook, StatRule};
use crate::rules::{Refusal, limits};

pub(super) type Done = Result<(), Refusal>;

pub(super) struct Edit<'a> {
    original: &'a Character,
    pub hero: Character,
    pub book: &'a Rulebook,
    /// In which to name the items that the book gives.
    pub language: &'a str,
    pub rng: &'a mut dyn Rng,
    changes: Vec<Change>,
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
    fn follow_health_bonus(&mut self) {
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

    /// Adds what follows from the changes so far.
    pub fn finish(mut self) -> (Character, Vec<Change>) {
        let (book, original) = (self.book, self.original);
        self.follow_health_bonus();
        // So that the step that decides a fight says so in the journal.
        if let Some(result) =
            self.hero.fight_result(book).filter(|it| Some(*it) != original.fight_result(book))
        {
            self.push(Change::FightDecided { result });
        }
        let is_fighting = self
            .changes
            .iter()
            .any(|it| matches!(it, Change::Fight { .. } | Change::RoundBegun { .. }));
        self.note_events(is_fighting, original.is_dead(book));
        (self.hero, self.changes)
    }
}
