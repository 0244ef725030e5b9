//! Who is in the fight, whose turn it is, and the changes to both.

use serde::{Deserialize, Serialize};

use super::{Combatant, EncounterError};
use crate::rules::is_default;
use crate::rules::journal::IdCounter;

/// The combatants of a fight, and whose turn it is.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tracker {
    /// Sorted by id, which is the order in which they were added.
    pub combatants: Vec<Combatant>,
    pub turn: Turn,
    /// Whether defeated foes lose their turns.
    #[serde(skip_serializing_if = "is_default")]
    pub skips_defeated: bool,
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
#[expect(clippy::large_enum_variant, reason = "the largest variant is also the commonest")]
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
    SkipsDefeated {
        after: bool,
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
    /// A tie was reordered.
    Tie,
    /// A timed condition ended, or came back.
    Timer,
    /// The foes were cleared.
    NewFight,
    /// A party member was given the HP that they carry from elsewhere.
    Carried,
}

impl Tracker {
    pub fn get(&self, id: u64) -> Option<&Combatant> {
        self.combatants.iter().find(|it| it.id == id)
    }

    /// The combatant that a form means by this id or tag.
    pub fn find(&self, id: &str) -> Result<&Combatant, EncounterError> {
        self.combatants.iter().find(|it| it.is_called(id)).ok_or(EncounterError::CombatantGone)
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
            TrackerChange::SkipsDefeated { after } => self.skips_defeated = *after,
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
            TrackerChange::SkipsDefeated { after } => self.skips_defeated = !after,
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
