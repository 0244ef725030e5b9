//! Combatants and their turns. One [`Tracker`] serves both a saved
//! [`Encounter`] and the fight on a character's sheet.

mod action;
mod combatant;
mod error;
mod fields;
mod status;
#[cfg(test)]
mod tests;
mod tracker;

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::journal::{IdCounter, Journaled};
use super::{InputError, limits, typed};
pub use action::Action;
pub use combatant::{CONDITIONS, Combatant};
pub use error::EncounterError;
pub use fields::Field;
pub use status::{Status, hp_status};
pub use tracker::{Cause, Tracker, TrackerChange, Turn};

/// A named tracker that is saved by itself, apart from any hero.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Encounter {
    pub name: String,
    #[serde(default)]
    pub tracker: Tracker,
    #[serde(default)]
    pub(super) last_id: IdCounter,
}

/// One difference in an encounter, as its journal stores it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Change {
    Renamed { before: String, after: String },
    Tracker { change: Box<TrackerChange> },
}

impl Encounter {
    pub fn named(name: &str) -> Result<Self, InputError> {
        let name = typed::name(name, limits::NAME_LENGTH)?;
        Ok(Self { name, tracker: Tracker::default(), last_id: IdCounter::default() })
    }

    pub fn rename(&self, name: &str) -> Result<Vec<Change>, InputError> {
        let (before, after) = (self.name.clone(), typed::name(name, limits::NAME_LENGTH)?);
        Ok(if before == after { Vec::new() } else { vec![Change::Renamed { before, after }] })
    }

    /// Returns the changes that `action` makes, which may be none.
    pub fn decide(
        &self,
        action: &Action,
        rng: &mut impl Rng,
    ) -> Result<Vec<Change>, EncounterError> {
        let changes = self.tracker.decide(action, &Field::OF_ENCOUNTER, self.last_id, rng)?;
        Ok(changes.into_iter().map(|change| Change::Tracker { change: change.into() }).collect())
    }
}

impl Change {
    pub fn in_tracker(&self) -> Option<&TrackerChange> {
        match self {
            Self::Tracker { change } => Some(change),
            Self::Renamed { .. } => None,
        }
    }
}

impl Journaled for Encounter {
    type Change = Change;

    fn apply(&mut self, change: &Change) {
        match change {
            Change::Renamed { after, .. } => self.name.clone_from(after),
            Change::Tracker { change } => self.tracker.apply(change, &mut self.last_id),
        }
    }

    fn revert(&mut self, change: &Change) {
        match change {
            Change::Renamed { before, .. } => self.name.clone_from(before),
            Change::Tracker { change } => self.tracker.revert(change),
        }
    }
}
