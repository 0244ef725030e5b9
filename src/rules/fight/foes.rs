//! The foes of a hero's fight: adding and editing them, and how the fight ends.
//!
//! The fight's tracker holds only the foes. The hero's row is drawn from the sheet's own health.

use super::FightError;
use crate::rules::character::{Change, Character, Edit, FightResult};
use crate::rules::encounter::{Action, Combatant, Field, Status, Tracker, hp_status};
use crate::rules::rulebook::{Rulebook, RulebookError};
use crate::rules::{Fields, InputError, limits, typed};

/// The id by which a form names the hero as a combatant.
pub const HERO: &str = "hero";

impl Character {
    /// The hero as a tracker would show them.
    pub fn as_combatant(&self, book: &Rulebook) -> Combatant {
        let health = book.health().map(|rule| self.stat(rule));
        let (hp, max_hp) = (health.map(|stat| stat.value), health.and_then(|stat| stat.max));
        Combatant { name: self.name.clone(), hp, max_hp, ..Combatant::default() }
    }

    pub fn status(&self, book: &Rulebook) -> Option<Status> {
        let health = self.stat(book.health()?);
        hp_status(Some(if self.is_dead(book) { 0 } else { health.value }), health.max)
    }

    /// The ids of the open fight's foes.
    pub fn foe_ids(&self) -> impl Iterator<Item = u64> {
        self.fight.iter().flat_map(|fight| &fight.combatants).map(|foe| foe.id)
    }

    /// Fails unless the open fight is the one whose newest foe had this id, if one is given. Ids
    /// only rise, so all the foes of a later fight have higher ones.
    pub fn check_same_fight(&self, foe: &str) -> Result<(), FightError> {
        let is_later =
            self.foe_ids().min().zip(foe.parse().ok()).is_some_and(|(first, shown)| first > shown);
        if self.fight.is_none() || is_later { Err(FightError::NoFight) } else { Ok(()) }
    }

    /// The result of the open fight, if it is decided. Healing someone can reopen it.
    pub fn fight_result(&self, book: &Rulebook) -> Option<FightResult> {
        let foes = &self.fight.as_ref()?.combatants;
        if self.is_dead(book) {
            return Some(FightResult::Defeat);
        }
        let stats = self.effective_stats(book);
        if stats.foes().is_empty() {
            return (!foes.is_empty()).then_some(FightResult::Victory);
        }
        (stats.greatest_losses(true) == Ok((0, 0))).then_some(FightResult::Stalemate)
    }
}

/// The numbers that a book's foe has, in the order that books print them.
pub fn foe_fields(book: &Rulebook) -> Vec<Field<'_>> {
    let bonus = damage_bonus(book);
    let skills = book.foe_stats().map(|rule| rule.id.as_str()).filter(|id| Some(*id) != bonus);
    skills.map(Field::Stat).chain([Field::Hp, Field::MaxHp]).chain(bonus.map(Field::Stat)).collect()
}

fn damage_bonus(book: &Rulebook) -> Option<&str> {
    book.fight.as_ref()?.damage_bonus.as_deref()
}

impl Edit<'_> {
    /// Performs an action of the tracker, on the hero or on a foe.
    pub fn perform_in_tracker(&mut self, action: &Action) -> Result<(), FightError> {
        let book = self.book;
        let health = book.health().filter(|_| book.fight.is_some());
        let health = health.ok_or_else(|| RulebookError::NotInRulebook("fight".into()))?;
        match action {
            Action::Add(fields) => {
                if self.hero.fight.is_none() {
                    self.push(Change::FightStarted);
                }
                self.perform_on_foes(&Action::Add(as_foe(fields, book)?))?;
            }
            _ if self.hero.fight.is_none() => return Err(FightError::NoFight),
            Action::Damage { combatant, amount } if combatant == HERO => {
                self.adjust(health, -typed::amount(amount)?);
            }
            Action::Heal { combatant, amount } if combatant == HERO => {
                self.adjust(health, typed::amount(amount)?);
            }
            Action::Damage { .. }
            | Action::Heal { .. }
            | Action::Edit { .. }
            | Action::Remove { .. } => self.perform_on_foes(action)?,
            _ => return Err(FightError::NotInGamebookFight),
        }
        Ok(())
    }

    fn perform_on_foes(&mut self, action: &Action) -> Result<(), FightError> {
        let foes: &Tracker = self.hero.fight.as_ref().ok_or(FightError::NoFight)?;
        for change in
            foes.decide(action, &foe_fields(self.book), self.hero.last_id, &mut self.rng)?
        {
            self.push(Change::Fight { change: change.into() });
        }
        Ok(())
    }

    /// Notes the result in the journal, if this action has decided the fight.
    pub fn record_fight_result(&mut self) {
        let result = self.hero.fight_result(self.book);
        if let Some(result) = result.filter(|it| Some(*it) != self.original.fight_result(self.book))
        {
            self.push(Change::FightDecided { result });
        }
    }

    pub fn end_fight(&mut self, result: FightResult) -> Result<(), FightError> {
        let foes = self.hero.fight.clone().ok_or(FightError::NoFight)?;
        self.push(Change::FightEnded {
            result,
            foes,
            fight_state: self.hero.fight_state.clone().into(),
            previous: self.hero.last_fight,
        });
        Ok(())
    }
}

/// Fills in what a book leaves out of a foe: the maximum HP is its HP, and its damage bonus is 0.
fn as_foe(typed: &Fields, book: &Rulebook) -> Result<Fields, InputError> {
    let mut fields = typed.clone();
    if typed.text("max_hp").trim().is_empty() {
        let range = 1..=limits::NUMBER;
        let hp = typed
            .number("hp", range.clone())?
            .ok_or(InputError::FieldOutOfRange("hp".into(), range))?;
        fields.0.insert("max_hp".into(), hp.to_string());
    }
    let bonus = damage_bonus(book).map(|id| Field::Stat(id).name());
    fields.0.extend(
        bonus.filter(|name| typed.text(name).trim().is_empty()).map(|name| (name, "0".to_owned())),
    );
    Ok(fields)
}
