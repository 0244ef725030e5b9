//! Conditions, and the timers of those that last a number of rounds.

use std::cmp::Ordering;

use super::{Combatant, EncounterError, Timer};
use crate::rules::{limits, typed};

/// The suggested conditions. These are stored by id, and shown in the reader's language.
pub const CONDITIONS: [&str; 20] = [
    "blinded",
    "charmed",
    "concentrating",
    "dazed",
    "deafened",
    "exhausted",
    "frightened",
    "grappled",
    "incapacitated",
    "invisible",
    "off-guard",
    "paralyzed",
    "petrified",
    "poisoned",
    "prone",
    "restrained",
    "sickened",
    "slowed",
    "stunned",
    "unconscious",
];

/// Where the fight stands, for one combatant.
#[derive(Clone, Copy)]
pub struct TurnPosition {
    pub round: u32,
    /// How the current turn compares with its own: `Less` if that is still to come in this round.
    pub turn: Ordering,
}

impl TurnPosition {
    /// How many rounds have had their countdown, for a timer of this kind.
    fn rounds_counted(self, at_start: bool) -> u32 {
        let is_counted = if at_start { self.turn.is_ge() } else { self.turn.is_gt() };
        self.round.saturating_sub((!is_counted).into())
    }
}

impl Timer {
    /// A condition lasts through that many of its holder's turns. One that is gained on the
    /// holder's own turn, as by a dodge, ends as a later turn of theirs starts.
    fn new(condition: String, rounds: u32, now: TurnPosition) -> Self {
        let at_start = now.turn.is_eq();
        Self { condition, round: now.rounds_counted(at_start).saturating_add(rounds), at_start }
    }

    fn rounds_left(&self, now: TurnPosition) -> u32 {
        self.round.saturating_sub(now.rounds_counted(self.at_start))
    }
}

impl Combatant {
    /// A condition that is held already only gets the new duration, if there is one.
    pub fn add_condition(
        &mut self,
        text: &str,
        rounds: Option<u32>,
        now: TurnPosition,
    ) -> Result<(), EncounterError> {
        let text = typed::name(text, limits::CONDITION_LENGTH)?;
        let lower = text.to_lowercase();
        let held = self.conditions.iter().find(|held| held.to_lowercase() == lower).cloned();
        if held.is_some() && rounds.is_none() {
            return Ok(());
        } else if held.is_none() && self.conditions.len() >= limits::CONDITIONS {
            return Err(EncounterError::TooManyConditions);
        }
        self.timers.retain(|timer| timer.condition.to_lowercase() != lower);
        let condition = held.unwrap_or_else(|| {
            let new = if CONDITIONS.contains(&lower.as_str()) { lower } else { text };
            self.conditions.push(new.clone());
            new
        });
        self.timers.extend(rounds.map(|rounds| Timer::new(condition, rounds, now)));
        if self.timers.len() > limits::CONDITIONS {
            let oldest = self.timers.iter().position(|it| !self.conditions.contains(&it.condition));
            self.timers.remove(oldest.unwrap_or(0));
        }
        Ok(())
    }

    /// Case is ignored, since a suggested condition may be stored as it was typed.
    pub fn remove_condition(&mut self, text: &str) {
        let lower = text.to_lowercase();
        self.conditions.retain(|held| held.to_lowercase() != lower);
        self.timers.retain(|timer| timer.condition.to_lowercase() != lower);
    }

    /// How many more countdowns a held condition has, if it is timed.
    pub fn rounds_left(&self, condition: &str, now: TurnPosition) -> Option<u32> {
        let timer = self.timers.iter().find(|timer| timer.condition == condition)?;
        Some(timer.rounds_left(now).max(1))
    }

    /// Ends each timed condition that has run out. Going back, it also restores those that have not.
    pub(super) fn run_timers(&mut self, now: TurnPosition, is_going_back: bool) {
        for timer in &self.timers {
            let has_room = self.conditions.len() < limits::CONDITIONS;
            if timer.rounds_left(now) == 0 {
                self.conditions.retain(|held| *held != timer.condition);
            } else if is_going_back && has_room && !self.conditions.contains(&timer.condition) {
                self.conditions.push(timer.condition.clone());
            }
        }
    }

    /// Gives each running timer the rounds that it has left, counted from the start of a new fight.
    pub(super) fn restart_timers(&mut self, now: TurnPosition) {
        self.timers.retain(|timer| self.conditions.contains(&timer.condition));
        for timer in &mut self.timers {
            (timer.round, timer.at_start) = (timer.rounds_left(now).max(1), false);
        }
    }
}
