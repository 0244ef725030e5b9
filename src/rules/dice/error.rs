//! Why some dice, or a total of real dice, cannot be used.

use std::ops::RangeInclusive;

use super::SyntaxError;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{self:?}")]
pub enum DiceError {
    Syntax(#[from] SyntaxError),
    /// The player typed a total that the dice cannot show. Holds the dice and their range.
    NotOnTheDice(String, RangeInclusive<i32>),
    /// The dice have too many possible totals for a fight.
    TooLarge,
    TooCostlyForOdds,
}
