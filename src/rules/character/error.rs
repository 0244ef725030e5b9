//! Why a hero cannot be created or changed as asked.

use crate::rules::InputError;
use crate::rules::rulebook::RulebookError;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{self:?}")]
pub enum CharacterError {
    Input(#[from] InputError),
    Rulebook(#[from] RulebookError),
    /// A condition of the book does not hold, or there is not enough Luck.
    NotPossibleNow,
    /// The choice takes only this many options.
    TooManyPicks(u16),
    TooManyExtras,
    TooManyItems,
    ItemGone,
    RollGone,
    /// Creation has not reached this step, or its draft is gone.
    NotRolledYet,
    NotChosenYet,
}
