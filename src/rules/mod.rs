//! The rules of play. Everything here is pure: there is no I/O, clock or global random number
//! generator. The time and the dice come in as arguments.

mod action;
pub mod arithmancy;
pub mod character;
pub mod dice;
pub mod encounter;
pub mod fight;
mod input;
pub mod journal;
pub mod json;
pub mod limits;
pub mod player_data;
mod refusal;
pub mod rulebook;
pub mod trail;
pub mod validate;

#[cfg(test)]
pub use action::tests::{Game, any_form};
pub use action::{Action, Arrival, CheckOdds, Question};
pub use character::notes;
pub use input::{Entry, Fields, InputError, Seen, decode, encoding_of, typed};
pub use refusal::Refusal;

/// Leaves a field that is seldom set out of the JSON, since a state is stored again at every tap.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Makes a property test try the same cases on every run.
#[cfg(test)]
pub fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(4),
        failure_persistence: None,
        ..Default::default()
    }
}
