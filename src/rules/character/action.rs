use rand::Rng;
use serde::Deserialize;

use super::{Change, Character, FightResult, Item, Purpose, Roll, Stat};
use crate::rules::dice::Throw;
use crate::rules::rulebook::{Rulebook, StatRule};
use crate::rules::{Refusal, limits, typed};

/// What a player asks for, as its form posts it: every field is unchecked text.
///
/// Buttons are relative and things go by id, so an action from a stale tab
/// still does what its player meant.
#[derive(Debug, Clone, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum Action {
    Rename { name: String },
    Adjust { stat: String, by: String },
    Set { stat: String, value: String },
    SetMax { stat: String, value: String },
    Choose { choice: String, option: String },
    AddItem { name: String },
    RemoveItem { item: String },
    RenameItem { item: String, name: String },
    Roll { dice: String },
    Check { check: String, stat: Option<String> },
    RollDamage,
    ApplyDamage { roll: String },
    EndFight { result: FightResult },
}

pub(super) type Decision = Result<Vec<Change>, Refusal>;

impl Character {
    /// The changes that `action` makes, which may be none.
    pub fn decide(&self, action: &Action, book: &Rulebook, rng: &mut impl Rng) -> Decision {
        Ok(self.noting_result(self.changes_of(action, book, rng)?, book))
    }

    fn changes_of(&self, action: &Action, book: &Rulebook, rng: &mut impl Rng) -> Decision {
        match action {
            Action::Rename { name } => self.rename(name),
            Action::Adjust { stat, by } => {
                let amount = typed::number(by, -limits::NUMBER..=limits::NUMBER)?;
                self.change_stat(book.stat(stat)?, |stat| Ok(stat.adjusted(amount)))
            }
            Action::Set { stat, value } => self.change_stat(book.stat(stat)?, |stat| {
                Ok(Stat { value: typed::number(value, stat.range())?, ..stat })
            }),
            Action::SetMax { stat: id, value } => self.change_stat(book.stat(id)?, |stat| {
                stat.max.ok_or_else(|| Refusal::NotInRulebook(format!("{id}.max")))?;
                Ok(stat.with_max(typed::number(value, Stat::MAX_RANGE)?))
            }),
            Action::Choose { choice, option } => {
                let after = vec![book.choice(choice)?.option(option)?.id.clone()];
                let (choice, before) = (choice.clone(), self.choices.ids(choice).to_vec());
                Ok(only_if(before != after, Change::Chose { choice, before, after }))
            }
            Action::AddItem { name } => self.add_item(name),
            Action::RemoveItem { item } => Ok(vec![Change::ItemRemoved { item: self.item(item)? }]),
            Action::RenameItem { item, name } => {
                let Item { id, name: before } = self.item(item)?;
                let after = typed::name(name, limits::ITEM_NAME_LENGTH)?;
                Ok(only_if(before != after, Change::ItemRenamed { id, before, after }))
            }
            Action::Roll { dice } => {
                let offered = book.dice.rolls.iter().find(|offered| dice.parse() == Ok(**offered));
                let dice = offered.ok_or_else(|| Refusal::NotInRulebook(dice.clone()))?;
                Ok(self.record(dice.throw(rng), Purpose::Plain))
            }
            Action::Check { check, stat } => self.check(book, check, stat.as_ref(), rng),
            Action::RollDamage => {
                let dice = self
                    .damage_dice(book)
                    .ok_or_else(|| Refusal::NotInRulebook("damage".into()))?;
                Ok(self.record(dice.throw(rng), Purpose::Damage { applied: false }))
            }
            Action::ApplyDamage { roll } => self.apply_damage(book, roll),
            Action::EndFight { result } => self.end_fight(*result),
        }
    }

    pub fn rename(&self, name: &str) -> Decision {
        let (before, after) = (self.name.clone(), typed::name(name, limits::NAME_LENGTH)?);
        Ok(only_if(before != after, Change::Renamed { before, after }))
    }

    pub(super) fn change_stat(
        &self,
        rule: &StatRule,
        change: impl FnOnce(Stat) -> Result<Stat, Refusal>,
    ) -> Decision {
        let before = self.stat(rule);
        let after = change(before)?;
        Ok(only_if(before != after, Change::Stat { stat: rule.id.clone(), before, after }))
    }

    fn item(&self, id: &str) -> Result<Item, Refusal> {
        let item = self.items.iter().find(|item| id.parse() == Ok(item.id));
        item.cloned().ok_or(Refusal::ItemGone)
    }

    fn add_item(&self, name: &str) -> Decision {
        let name = typed::name(name, limits::ITEM_NAME_LENGTH)?;
        if self.items.len() >= limits::ITEMS {
            return Err(Refusal::TooManyItems);
        }
        Ok(vec![Change::ItemAdded { item: Item { id: self.last_id.next(), name } }])
    }

    fn check(
        &self,
        book: &Rulebook,
        id: &str,
        stat: Option<&String>,
        rng: &mut impl Rng,
    ) -> Decision {
        let check = book.check(id)?;
        let stat = stat.unwrap_or(&check.stat).clone();
        if !check.stats().any(|allowed| *allowed == stat) {
            return Err(Refusal::NotInRulebook(stat));
        }
        let target = self.stat(book.stat(&stat)?).value;
        let throw = check.dice.throw(rng);
        let passed = throw.total <= target;
        Ok(self.record(throw, Purpose::Check { check: check.id.clone(), stat, target, passed }))
    }

    fn record(&self, throw: Throw, purpose: Purpose) -> Vec<Change> {
        let roll = Roll { id: self.last_id.next(), throw, purpose };
        let forgotten = self.rolls.get(limits::REMEMBERED_ROLLS - 1).cloned();
        vec![Change::Rolled { roll, forgotten }]
    }

    /// One roll wounds once, however often its button is tapped.
    fn apply_damage(&self, book: &Rulebook, id: &str) -> Decision {
        let roll = self.rolls.iter().find(|roll| id.parse() == Ok(roll.id));
        let (Some(Roll { id, throw, purpose: Purpose::Damage { applied } }), Some(health)) =
            (roll, book.health())
        else {
            return Err(Refusal::RollGone);
        };
        if *applied {
            return Ok(Vec::new());
        }
        let mut changes = vec![Change::DamageApplied { roll: *id, amount: throw.total }];
        changes.extend(self.change_stat(health, |stat| Ok(stat.adjusted(-throw.total)))?);
        Ok(changes)
    }
}

fn only_if(differs: bool, change: Change) -> Vec<Change> {
    if differs { vec![change] } else { Vec::new() }
}
