//! Combatants and their turns. One [`Tracker`] serves both a saved
//! [`Encounter`] and the fight on a character's sheet.

mod action;
mod adding;
mod combatant;
mod conditions;
mod creature;
mod edit;
mod error;
mod fields;
mod initiative;
mod roller;
mod saved;
mod status;
#[cfg(test)]
mod tests;
mod tracker;
mod turns;

pub use action::{Action, Targets, initiative_field};
pub use combatant::{Combatant, DeathSaves, Side, Timer};
pub use conditions::{CONDITIONS, TurnPosition};
pub use creature::{Creature, split_count};
pub use error::EncounterError;
pub use fields::Field;
pub use initiative::Initiative;
use roller::Roller;
pub use saved::{Change, Encounter};
pub use status::{Status, hp_status};
pub use tracker::{Cause, Tracker, TrackerChange, Turn};
