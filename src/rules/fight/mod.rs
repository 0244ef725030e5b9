//! All of combat: what a step of a fight does, playing a round, and the odds of winning.
//!
//! A rulebook gives each fight as steps, and [`Duel`] says once what each step does. `play` rolls
//! the dice of those steps and `odds` sums over them, so the two cannot disagree. The types that a
//! hero stores about a fight are in `character`.

pub mod calculator;
mod combat;
mod duel;
mod error;
mod foes;
mod odds;
mod options;
mod play;
mod setup;
#[cfg(test)]
mod tests;

pub use combat::Combat;
use duel::{Duel, Ending, Numbers, Position};
pub use error::{FightError, LineFault};
pub use foes::{FoeWords, foe_fields};
pub use odds::{Chances, FightOdds, NoOdds};
pub use play::{Offer, Remembered, RoundForm, WantedDice};
