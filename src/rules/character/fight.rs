//! A fight on the sheet. Its tracker holds only the foes: the hero's row is the
//! sheet's own health.

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::action::Decision;
use super::{Change, Character};
use crate::rules::encounter::{Action, Combatant, Fields, Status, Tracker, hp_status};
use crate::rules::journal::Journaled;
use crate::rules::rulebook::{FightRules, Rulebook};
use crate::rules::{Refusal, limits, typed};

/// Stands for the hero wherever a form names a combatant.
pub const HERO: &str = "hero";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FightResult {
    Victory,
    Escape,
    Defeat,
}

impl FightResult {
    pub fn id(self) -> &'static str {
        match self {
            Self::Victory => "victory",
            Self::Escape => "escape",
            Self::Defeat => "defeat",
        }
    }
}

impl Character {
    /// The hero as a tracker would show them.
    pub fn as_combatant(&self, book: &Rulebook) -> Combatant {
        let health = book.health().map(|rule| self.stat(rule));
        let (hp, max_hp) = (health.map(|stat| stat.value), health.and_then(|stat| stat.max));
        Combatant { name: self.name.clone(), hp, max_hp, ..Combatant::default() }
    }

    pub fn status(&self, book: &Rulebook) -> Option<Status> {
        let health = self.stat(book.health()?);
        hp_status(Some(health.value), health.max)
    }

    /// How the open fight has come out, if it has. Healing someone reopens it.
    pub fn fight_result(&self, book: &Rulebook) -> Option<FightResult> {
        let foes = &self.fight.as_ref()?.combatants;
        if self.is_dead(book) {
            return Some(FightResult::Defeat);
        }
        let all_down = foes.iter().all(|foe| foe.hp.is_some_and(|hp| hp <= 0));
        (all_down && !foes.is_empty()).then_some(FightResult::Victory)
    }

    /// The changes that an action of the fight panel makes. Adding a foe starts a fight.
    pub fn decide_fight(&self, action: &Action, book: &Rulebook, rng: &mut impl Rng) -> Decision {
        let (Some(rules), Some(health)) = (&book.fight, book.health()) else {
            return Err(Refusal::NotInRulebook("fight".into()));
        };
        let mut in_tracker = |foes: &Tracker, action: &Action| -> Decision {
            let changes = foes.decide(action, &rules.fields(), self.last_id, rng)?;
            Ok(changes.into_iter().map(|change| Change::Fight { change: change.into() }).collect())
        };
        let changes = match (action, &self.fight) {
            (Action::Add(fields), Some(foes)) => {
                in_tracker(foes, &Action::Add(as_foe(fields, rules)?))?
            }
            (Action::Add(fields), None) => {
                let added = in_tracker(&Tracker::default(), &Action::Add(as_foe(fields, rules)?))?;
                [vec![Change::FightStarted], added].concat()
            }
            (_, None) => return Err(Refusal::NoFight),
            (Action::Damage { combatant, amount }, _) if combatant == HERO => {
                self.change_stat(health, |stat| Ok(stat.adjusted(-typed::amount(amount)?)))?
            }
            (Action::Heal { combatant, amount }, _) if combatant == HERO => {
                self.change_stat(health, |stat| Ok(stat.adjusted(typed::amount(amount)?)))?
            }
            (
                Action::Damage { .. }
                | Action::Heal { .. }
                | Action::Edit { .. }
                | Action::Remove { .. },
                Some(foes),
            ) => in_tracker(foes, action)?,
            _ => return Err(Refusal::NotInGamebookFight),
        };
        Ok(self.noting_result(changes, book))
    }

    pub(super) fn end_fight(&self, result: FightResult) -> Decision {
        let foes = self.fight.clone().ok_or(Refusal::NoFight)?;
        Ok(vec![Change::FightEnded { result, foes, previous: self.last_fight }])
    }

    /// Has the step that decides a fight say so in the journal.
    pub(super) fn noting_result(&self, mut changes: Vec<Change>, book: &Rulebook) -> Vec<Change> {
        if self.fight.is_some() {
            let mut after = self.clone();
            after.apply_step(&changes);
            let news =
                after.fight_result(book).filter(|result| Some(*result) != self.fight_result(book));
            changes.extend(news.map(|result| Change::FightDecided { result }));
        }
        changes
    }
}

/// A book gives a foe one number for its HP, and may leave out a stat that has a default.
fn as_foe(typed: &Fields, rules: &FightRules) -> Result<Fields, Refusal> {
    let mut fields = typed.clone();
    if typed.text("max_hp").trim().is_empty() {
        let range = 1..=limits::NUMBER;
        let hp = typed
            .number("hp", range.clone())?
            .ok_or(Refusal::FieldOutOfRange("hp".into(), range))?;
        fields.0.insert("max_hp".into(), hp.to_string());
    }
    for stat in &rules.foe_stats {
        let name = stat.field().name();
        if let (Some(default), "") = (stat.default, typed.text(&name).trim()) {
            fields.0.insert(name, default.to_string());
        }
    }
    Ok(fields)
}
