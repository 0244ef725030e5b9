//! Why some dice, or what real dice showed, cannot be used.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{self:?}")]
pub enum DiceError {
    Syntax(#[from] SyntaxError),
    /// The player typed a total that the dice cannot show. Holds the dice and their range.
    NotOnTheDice(String, RangeInclusive<i32>),
    /// The player typed this, which is not what the faces of these dice can be.
    NotAFace {
        typed: String,
        dice: String,
    },
    /// The faces ran out before these dice were all given.
    TooFewFaces(String),
    /// There were more faces than these dice have.
    TooManyFaces(String),
    /// This could be a total, or faces typed together.
    AmbiguousFaces(String),
    /// The rules look at single dice of this roll, so a total is not enough.
    FacesNeeded(String),
    /// The dice have too many possible totals for a fight.
    TooLarge,
    /// A formula came to these dice, which are past the limits.
    TooManyDice(String),
    TooCostlyForOdds,
}

/// A syntax error in dice notation.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[error("at character {position}: {kind:?}")]
pub struct SyntaxError {
    /// In characters, from 1.
    pub position: usize,
    pub kind: SyntaxErrorKind,
}

/// The cause of a syntax error.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum SyntaxErrorKind {
    /// It has more than this many characters.
    TooLong(usize),
    /// A number or dice should come here.
    Missing,
    Leftover(String),
    Unclosed,
    Count,
    Sides,
    /// From 1 to this many dice can be kept.
    Kept(u16),
    /// The face to reroll is not on the die, or the die could be rolled again for ever.
    Reroll,
    TooDeep,
    LargeNumber,
    Overflow,
    /// A division is not within `floor`, `ceil` or `round`, or one of those holds no division.
    Rounding,
    /// The divisor is 0, or could be.
    DivisionByZero,
    /// The function of this name was given too few or too many numbers.
    Arguments(String),
    /// Dice stand where a plain number is needed, as in a comparison.
    MisplacedDice,
}
