//! The rules of play. Everything here is pure: no I/O, no clock, no global
//! random numbers. Dice come in as an argument.

pub mod arithmancy;
pub mod character;
pub mod checked;
pub mod dice;
mod encoding;
pub mod encounter;
mod fields;
pub mod fight;
pub mod journal;
pub mod limits;
pub mod notes;
pub mod player_data;
mod refusal;
pub mod rulebook;
pub mod trail;
pub mod typed;

pub use encoding::decode;
pub use fields::Fields;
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
