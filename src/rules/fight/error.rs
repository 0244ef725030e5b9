//! Why a fight cannot be played or solved as asked.

use crate::rules::InputError;
use crate::rules::dice::DiceError;
use crate::rules::encounter::EncounterError;
use crate::rules::rulebook::RulebookError;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{self:?}")]
pub enum FightError {
    Input(#[from] InputError),
    Dice(#[from] DiceError),
    Rulebook(#[from] RulebookError),
    Encounter(#[from] EncounterError),
    NoFight,
    /// The foe of this name lacks a number that a round needs.
    FoeLacksStats(String),
    /// No offer of Luck has the price that was posted.
    NoSuchOffer,
    /// A roll is waiting for the player to spend Luck on it, or not.
    RoundUnfinished,
    /// More totals of real dice were typed than the round can use. Holds how many it can.
    TooManyTotals(usize),
    /// The book's attack or defence changes during a fight, so the odds cannot be computed.
    ShiftingStats,
    /// Only a saved encounter has this action, such as passing the turn.
    NotInGamebookFight,
}
