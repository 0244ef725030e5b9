//! All of combat: the definition of a round, playing one, and the odds of winning.
//!
//! [`Duel`] defines a round once, as chances and choices. `round.rs` samples that definition and
//! [`Odds`] sums over it, so play and odds cannot disagree. The types that a hero stores about a
//! fight are in `character/fight_record.rs`.

pub mod calculator;
mod duel;
mod error;
mod foes;
mod hero;
mod hero_odds;
mod odds;
mod options;
mod round;
#[cfg(test)]
mod tests;

pub use super::character::{Fighter, RollOutcome, Side, Stage};
pub use duel::{Duel, Vitals};
pub use error::FightError;
pub use foes::{HERO, foe_fields};
pub use hero_odds::{FightOdds, NoOdds};
pub use odds::Odds;
