//! The rules of play. Everything here is pure: no I/O, no clock, no global
//! random numbers. Dice come in as an argument.

mod action;
pub mod arithmancy;
pub mod character;
pub mod checked;
pub mod dice;
pub mod encounter;
pub mod fight;
mod input;
pub mod journal;
pub mod limits;
pub mod player_data;
mod refusal;
pub mod rulebook;
pub mod trail;

pub use action::Action;
#[cfg(test)]
pub use action::tests::{Game, any_form};
pub use character::notes;
pub use input::{Fields, decode, typed};
pub use refusal::Refusal;

/// Property tests try the same cases on every run.
#[cfg(test)]
pub fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(4),
        failure_persistence: None,
        ..Default::default()
    }
}
