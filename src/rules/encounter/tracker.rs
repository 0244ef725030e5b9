//! Who is in the fight, whose turn it is, and the changes to both.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::Combatant;
use crate::rules::journal::IdCounter;

/// The combatants of a fight, and whose turn it is.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tracker {
    /// Sorted by id, which is the order in which they were added.
    pub combatants: Vec<Combatant>,
    pub turn: Turn,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Turn {
    pub round: u32,
    /// The id of the combatant whose turn it is. `None` means the top row, until Next is first
    /// pressed.
    pub holder: Option<u64>,
}

impl Default for Turn {
    fn default() -> Self {
        Self { round: 1, holder: None }
    }
}

/// One difference in a tracker. Journals store these as JSON, so a released variant or field keeps
/// its name.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum TrackerChange {
    Added {
        combatant: Combatant,
    },
    Removed {
        combatant: Combatant,
    },
    Updated {
        cause: Cause,
        before: Combatant,
        after: Combatant,
    },
    /// `name` is that of the new holder.
    Turn {
        before: Turn,
        after: Turn,
        name: Option<String>,
    },
}

/// Why a combatant was updated, for the journal to tell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    Damage(i32),
    Healing,
    Edit,
    Initiative,
    Reset,
}

impl Tracker {
    /// Highest initiative first, ties in the order added, those without last.
    pub fn in_order(&self) -> Vec<&Combatant> {
        let mut order: Vec<_> = self.combatants.iter().collect();
        order.sort_by_key(|combatant| Reverse(combatant.initiative));
        order
    }

    /// Whose turn it is.
    pub fn current(&self) -> Option<&Combatant> {
        let order = self.in_order();
        order.get(self.place_in(&order)).copied()
    }

    pub(super) fn next_turn(&self) -> Turn {
        let (order, round) = (self.in_order(), self.turn.round);
        match (order.get(self.place_in(&order) + 1), order.first()) {
            (Some(next), _) => Turn { round, holder: Some(next.id) },
            (None, Some(top)) => Turn { round: round.saturating_add(1), holder: Some(top.id) },
            (None, None) => self.turn,
        }
    }

    pub(super) fn previous_turn(&self) -> Turn {
        let (order, round) = (self.in_order(), self.turn.round);
        let above = self.place_in(&order).checked_sub(1).and_then(|place| order.get(place));
        match (above, order.last()) {
            (Some(previous), _) => Turn { round, holder: Some(previous.id) },
            (None, Some(bottom)) if round > 1 => Turn { round: round - 1, holder: Some(bottom.id) },
            (None, _) => self.turn,
        }
    }

    fn place_in(&self, order: &[&Combatant]) -> usize {
        order.iter().position(|combatant| Some(combatant.id) == self.turn.holder).unwrap_or(0)
    }

    /// Applies a change. `ids` is the counter of the hero or encounter that holds this tracker.
    pub fn apply(&mut self, change: &TrackerChange, ids: &mut IdCounter) {
        match change {
            TrackerChange::Added { combatant } => {
                ids.mark_used(combatant.id);
                self.put(combatant);
            }
            TrackerChange::Removed { combatant } => self.take(combatant),
            TrackerChange::Updated { after, .. } => self.put(after),
            TrackerChange::Turn { after, .. } => self.turn = *after,
        }
    }

    pub fn revert(&mut self, change: &TrackerChange) {
        match change {
            TrackerChange::Added { combatant } => self.take(combatant),
            TrackerChange::Removed { combatant }
            | TrackerChange::Updated { before: combatant, .. } => {
                self.put(combatant);
            }
            TrackerChange::Turn { before, .. } => self.turn = *before,
        }
    }

    fn put(&mut self, combatant: &Combatant) {
        self.take(combatant);
        let place = self.combatants.partition_point(|other| other.id < combatant.id);
        self.combatants.insert(place, combatant.clone());
    }

    fn take(&mut self, combatant: &Combatant) {
        self.combatants.retain(|other| other.id != combatant.id);
    }
}
