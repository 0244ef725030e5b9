//! Why a hero cannot be created or changed as asked.

use crate::rules::InputError;
use crate::rules::dice::DiceError;
use crate::rules::rulebook::RulebookError;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{self:?}")]
pub enum CharacterError {
    Input(#[from] InputError),
    Rulebook(#[from] RulebookError),
    Dice(#[from] DiceError),
    /// A condition of the book does not hold, or there is not enough Luck.
    NotPossibleNow,
    /// The choice takes only this many options.
    TooManyPicks(u16),
    /// The points to share out cannot pay for this option, or it has been picked as often as it may.
    NoPointsLeft,
    /// The rules take no hero from the present book to that one, or the hero is dead.
    CannotCarryOver,
    /// Another page has made the same move.
    AlreadyCarriedOver,
    TooManyExtras,
    /// The hero, or what one action does to them, would be more than can be stored.
    TooLarge,
    TooManyItems,
    /// One entry in an item field lists too many.
    TooManyThings,
    /// The action would only restore stats that are full.
    NothingToRestore,
    /// One of what the action spends has gone since the page was drawn.
    JustSpent,
    ItemGone,
    ExtraGone,
    RollGone,
    /// Creation has not reached this step, or its draft is gone.
    NotRolledYet,
    NotChosenYet,
}
