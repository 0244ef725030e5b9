//! Works out the changes that an action makes, on a copy of the tracker.

use std::collections::HashSet;

use super::error::in_field;
use super::{
    Action, Cause, Combatant, DeathSaves, EncounterError, Field, Roller, Targets, Tracker,
    TrackerChange, Turn,
};
use crate::rules::journal::IdCounter;
use crate::rules::{Fields, limits, typed};

pub type EditResult = Result<(), EncounterError>;

/// A tracker in the middle of an action. Each change is applied as it is made, so the next one builds on it.
pub struct Edit<'a> {
    pub tracker: Tracker,
    pub ids: IdCounter,
    /// The fields of a form that are read.
    pub known: &'a [Field<'a>],
    pub roller: Roller<'a>,
    pub changes: Vec<TrackerChange>,
}

impl Tracker {
    /// Returns the changes that `action` makes in a gamebook's fight, whose numbers are never dice.
    /// Of a form's fields, only those in `known` are read.
    pub fn decide(
        &self,
        action: &Action,
        known: &[Field],
        ids: IdCounter,
    ) -> Result<Vec<TrackerChange>, EncounterError> {
        let mut edit = Edit::of(self, known, ids, Roller::default());
        edit.perform(action)?;
        Ok(edit.changes)
    }
}

impl<'a> Edit<'a> {
    pub fn of(
        tracker: &Tracker,
        known: &'a [Field<'a>],
        ids: IdCounter,
        roller: Roller<'a>,
    ) -> Self {
        Self { tracker: tracker.clone(), ids, known, roller, changes: Vec::new() }
    }

    pub fn perform(&mut self, action: &Action) -> EditResult {
        match action {
            Action::Add(fields) => self.add(fields, None)?,
            Action::Edit { combatant, fields } => self.edit(combatant, fields)?,
            Action::Damage(targets) => {
                self.change_hp(targets, Cause::Damage, Combatant::take_damage)?;
            }
            Action::Heal(targets) => {
                self.change_hp(targets, |_| Cause::Healing, Combatant::heal)?;
            }
            Action::GrantTempHp { combatant, amount } => {
                let mut after = self.tracker.find(combatant)?.clone();
                after.grant_temp_hp(self.roller.amount(amount)?);
                self.update(Cause::Edit, after);
            }
            Action::Condition { combatant, add, remove, rounds } => {
                self.change_conditions(combatant, add.as_deref(), remove.as_deref(), rounds)?;
            }
            Action::DeathSaves { combatant, successes, failures } => {
                self.mark_death_saves(combatant, successes.as_deref(), failures.as_deref())?;
            }
            Action::Remove { combatant } => self.remove(self.tracker.find(combatant)?.clone()),
            Action::Next => self.next_turn(),
            Action::Previous => self.previous_turn(),
            Action::RollInitiative => self.roll_initiative(false)?,
            Action::RollBands => self.roll_initiative(true)?,
            Action::SetInitiatives(fields) => self.set_initiatives(fields)?,
            Action::MoveUp { combatant } => self.move_in_tie(combatant, -1)?,
            Action::MoveDown { combatant } => self.move_in_tie(combatant, 1)?,
            Action::Hide { combatant } | Action::Reveal { combatant } => {
                let is_hidden = matches!(action, Action::Hide { .. });
                self.update(
                    Cause::Edit,
                    Combatant { is_hidden, ..self.tracker.find(combatant)?.clone() },
                );
            }
            Action::SkipDefeated | Action::SkipNobody => {
                let after = matches!(action, Action::SkipDefeated);
                if after != self.tracker.skips_defeated {
                    self.push(TrackerChange::SkipsDefeated { after });
                }
            }
            Action::ClearFoes => self.clear_foes(),
            Action::Reset => {
                self.update_all(Cause::Reset, Combatant::restore_to_full_health);
                self.pass_turn(Turn::default());
            }
            Action::Roll { dice } => drop(self.roller.roll(&typed::dice(dice)?)),
            // The notes are the encounter's.
            Action::SetNotes { .. } => {}
        }
        Ok(())
    }

    pub fn push(&mut self, change: TrackerChange) {
        self.tracker.apply(&change, &mut self.ids);
        self.changes.push(change);
    }

    /// Replaces the combatant that has this one's id, if they differ.
    pub fn update(&mut self, cause: Cause, mut after: Combatant) {
        let Some(before) = self.tracker.get(after.id).cloned() else { return };
        if !after.is_dying() {
            after.death_saves = DeathSaves::default();
        }
        if after.initiative != before.initiative {
            after.tie_break = 0;
        }
        if after != before {
            self.push(TrackerChange::Updated { cause, before, after });
        }
    }

    pub fn update_all(&mut self, cause: Cause, mut update: impl FnMut(&mut Combatant)) {
        for mut after in self.tracker.combatants.clone() {
            update(&mut after);
            self.update(cause, after);
        }
    }

    fn edit(&mut self, id: &str, fields: &Fields) -> EditResult {
        let mut after = self.tracker.find(id)?.clone();
        if let Some(name) = fields.0.get("name") {
            let name = typed::name(name, limits::NAME_LENGTH)?;
            let is_own = name.to_lowercase() == after.name.to_lowercase();
            after.name = if is_own { name } else { self.tracker.free_name(&name) };
        }
        fields.write_to(&mut after, self.known, &mut self.roller)?;
        self.update(Cause::Edit, after);
        Ok(())
    }

    /// Damages or heals. Dice are rolled once for all the targets.
    fn change_hp(
        &mut self,
        targets: &Targets,
        cause: fn(i32) -> Cause,
        apply: fn(&mut Combatant, i32) -> EditResult,
    ) -> EditResult {
        if targets.combatants.len().max(targets.halved.len()) > 2 * usize::from(limits::COMBATANTS)
        {
            return Err(EncounterError::TooManyCombatants);
        } else if targets.combatants.is_empty() {
            return Err(EncounterError::NobodySelected);
        }
        let (whole, mut done) = (self.roller.amount(&targets.amount)?, HashSet::new());
        for id in &targets.combatants {
            let mut after = self.tracker.find(id)?.clone();
            let is_halved = targets.halved.iter().any(|it| after.is_called(it));
            let amount = if is_halved { whole / 2 } else { whole };
            if done.insert(after.id) {
                apply(&mut after, amount)?;
                self.update(cause(amount), after);
            }
        }
        Ok(())
    }

    /// A number of rounds with no condition is for the latest one.
    fn change_conditions(
        &mut self,
        id: &str,
        add: Option<&str>,
        remove: Option<&str>,
        rounds: &str,
    ) -> EditResult {
        let mut after = self.tracker.find(id)?.clone();
        after.remove_condition(remove.unwrap_or_default());
        let rounds = in_field("rounds", typed::optional_number(rounds, 1..=limits::ROUNDS))?;
        let latest = after.conditions.last().filter(|_| rounds.is_some() && remove.is_none());
        let named = add.filter(|text| !text.trim().is_empty());
        if let Some(text) = named.or(latest.map(String::as_str)).or(add).map(str::to_owned) {
            let now = self.tracker.turn_position_of(&after);
            after.add_condition(&text, rounds.map(i32::unsigned_abs), now)?;
        }
        self.update(Cause::Edit, after);
        Ok(())
    }

    fn mark_death_saves(
        &mut self,
        id: &str,
        successes: Option<&str>,
        failures: Option<&str>,
    ) -> EditResult {
        let mut after = self.tracker.find(id)?.clone();
        if !after.is_dying() {
            return Err(EncounterError::NotDying(after.name));
        }
        let saves = &mut after.death_saves;
        for (count, typed) in [(&mut saves.successes, successes), (&mut saves.failures, failures)] {
            *count = typed.map_or(Ok(*count), |it| typed::number(it, 0..=DeathSaves::BOXES))?;
        }
        self.update(Cause::Edit, after);
        Ok(())
    }

    /// Removes a combatant. If it was their turn, the turn passes to the next.
    fn remove(&mut self, combatant: Combatant) {
        let turn = match self.tracker.turn.holder {
            _ if self.tracker.combatants.len() == 1 => Turn::default(),
            Some(id) if id == combatant.id => self.tracker.turn_after_removal(),
            _ => self.tracker.turn,
        };
        self.push(TrackerChange::Removed { combatant });
        self.advance_to(turn);
    }

    /// Leaves the party ready for the next fight, in round 1 and without initiative.
    fn clear_foes(&mut self) {
        for (combatant, now) in self.tracker.clone().turn_positions() {
            let mut combatant = combatant.clone();
            if combatant.is_party() {
                combatant.initiative = None;
                combatant.restart_timers(now);
                self.update(Cause::NewFight, combatant);
            } else {
                self.push(TrackerChange::Removed { combatant });
            }
        }
        self.pass_turn(Turn::default());
    }
}
