//! The foes of a hero's fight: adding and editing them, and how the fight ends.
//!
//! The fight's tracker holds only the foes. The fighter's row is drawn from the sheet's own health.

mod form;
mod lines;
#[cfg(test)]
mod tests;
mod tokens;

pub use form::FoeWords;

use super::FightError;
use crate::rules::character::{Change, Character, Edit, FightResult};
use crate::rules::encounter::{Action, Combatant, Field, Status, Targets, Tracker, hp_status};
use crate::rules::rulebook::fight::Fight;
use crate::rules::rulebook::{HERO, Rulebook, StatRule};
use crate::rules::{Fields, InputError, limits, typed};

impl Character {
    /// The hero as a tracker would show them.
    pub fn as_combatant(&self, book: &Rulebook) -> Combatant {
        self.with_health(self.name.clone(), book.health())
    }

    /// A row of a tracker whose HP is one of the sheet's stats.
    pub fn with_health(&self, name: String, health: Option<&StatRule>) -> Combatant {
        let health = health.map(|rule| self.stat(rule));
        let (hp, max_hp) = (health.map(|stat| stat.value), health.and_then(|stat| stat.max));
        Combatant { name, hp, max_hp, ..Combatant::default() }
    }

    pub fn status(&self, book: &Rulebook) -> Option<Status> {
        let health = self.stat(book.health()?);
        hp_status(Some(if self.is_dead(book) { 0 } else { health.value }), health.max)
    }

    /// The ids of the open fight's foes.
    pub fn foe_ids(&self) -> impl Iterator<Item = u64> {
        self.fight.iter().flat_map(|fight| &fight.combatants).map(|foe| foe.id)
    }

    /// Fails unless the open fight is the one whose newest foe had this id or tag, if one is given. Ids
    /// only rise, so all the foes of a later fight have higher ones.
    pub fn check_same_fight(&self, foe: &str) -> Result<(), FightError> {
        let foes = &self.fight.as_ref().ok_or(FightError::NoFight)?.combatants;
        let is_same = match foe.parse::<u64>() {
            Ok(shown) => self.foe_ids().min().is_none_or(|first| first <= shown),
            Err(_) => foe.is_empty() || foes.iter().any(|it| it.is_called(foe)),
        };
        if is_same { Ok(()) } else { Err(FightError::NoFight) }
    }
}

/// The numbers of a foe that a player can type, in the order that books print them. Those that have a
/// default come last.
pub fn foe_fields(fight: &Fight) -> Vec<Field<'_>> {
    let stats = |has_default| {
        let asked =
            fight.foe.iter().filter(move |it| !it.hidden && it.default.is_some() == has_default);
        asked.map(|stat| Field::Stat(&stat.id))
    };
    stats(false).chain([Field::Hp, Field::MaxHp]).chain(stats(true)).collect()
}

impl<'a> Edit<'a> {
    /// Performs an action of the tracker, on the fighter or on a foe.
    pub fn perform_in_tracker(&mut self, action: &Action) -> Result<(), FightError> {
        match action {
            Action::Add(fields) => {
                let fight = self.start_fight(fields.text("fight"))?;
                self.perform_on_foes(&Action::Add(as_foe(fields, fight)?))?;
            }
            // These count even if the fight has ended while they waited.
            Action::Damage(Targets { stat: Some(stat), amount, .. }) => {
                self.adjust(self.book.stat(stat)?, -typed::amount(amount)?);
            }
            Action::Heal(Targets { stat: Some(stat), amount, .. }) => {
                self.adjust(self.book.stat(stat)?, typed::amount(amount)?);
            }
            _ if self.hero.fight.is_none() => return Err(FightError::NoFight),
            Action::Damage(Targets { combatants, amount, .. }) if *combatants == [HERO] => {
                self.adjust_fighter(-typed::amount(amount)?)?;
            }
            Action::Heal(Targets { combatants, amount, .. }) if *combatants == [HERO] => {
                self.adjust_fighter(typed::amount(amount)?)?;
            }
            Action::Damage(_) | Action::Heal(_) | Action::Edit { .. } | Action::Remove { .. } => {
                self.perform_on_foes(action)?;
            }
            _ => return Err(FightError::NotInGamebookFight),
        }
        Ok(())
    }

    fn adjust_fighter(&mut self, by: i32) -> Result<(), FightError> {
        let combat = self.combat()?;
        let health = self.book.stat_of(combat.fighter, &combat.fight.health);
        self.adjust(health.ok_or(FightError::NoFight)?, by);
        Ok(())
    }

    /// Opens a fight of this kind, unless one is open. With no id, any kind will do.
    fn start_fight(&mut self, kind: &str) -> Result<&'a Fight, FightError> {
        let fight = self.book.fight_kind(Some(kind).filter(|id| !id.is_empty()))?;
        if self.hero.fight.is_none() {
            self.push(Change::FightStarted);
            let is_only = self.book.fight_kinds.len() == 1;
            self.change_fight_state(|state| state.kind = (!is_only).then(|| fight.id.clone()));
        }
        let open = self.hero.fight_rules(self.book);
        open.filter(|open| kind.is_empty() || open.id == kind).ok_or(FightError::OtherKind)
    }

    fn perform_on_foes(&mut self, action: &Action) -> Result<(), FightError> {
        let foes: &Tracker = self.hero.fight.as_ref().ok_or(FightError::NoFight)?;
        let fight = self.hero.fight_rules(self.book).ok_or(FightError::NoFight)?;
        for change in foes.decide(action, &foe_fields(fight), self.hero.last_id)? {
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
        self.push(self.hero.fight_ending(result).ok_or(FightError::NoFight)?);
        Ok(())
    }
}

impl Character {
    /// The change that closes the open fight, if there is one.
    pub fn fight_ending(&self, result: FightResult) -> Option<Change> {
        Some(Change::FightEnded {
            result,
            foes: self.fight.clone()?,
            fight_state: self.fight_state.clone().into(),
            previous: self.last_fight,
        })
    }
}

/// Fills in what a book leaves out of a foe: its stats' defaults, and its HP as its maximum.
fn as_foe(typed: &Fields, fight: &Fight) -> Result<Fields, InputError> {
    let mut fields = typed.clone();
    let stats = fight.foe.iter().map(|stat| (Field::Stat(&stat.id), stat.default));
    for (field, default) in stats.chain([(Field::Hp, fight.foe_health.default)]) {
        let is_empty = typed.text(&field.name()).trim().is_empty();
        fields.0.extend(default.filter(|_| is_empty).map(|it| (field.name(), it.to_string())));
    }
    if typed.text("max_hp").trim().is_empty() {
        let range = 1..=limits::NUMBER;
        let hp = fields
            .number("hp", range.clone())?
            .ok_or(InputError::FieldOutOfRange("hp".into(), range))?;
        fields.0.insert("max_hp".into(), hp.to_string());
    }
    Ok(fields)
}
