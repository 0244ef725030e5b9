//! Why a learner's action, setting or purchase is refused.

use crate::rules::InputError;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{self:?}")]
pub enum ArithmancyError {
    Input(#[from] InputError),
    /// A practice round was asked for, with no table chosen.
    NoTables,
    NoSuchTable {
        table: u8,
        highest: u8,
    },
    /// This table would be pinned while the tables stop at 10.
    PinnedPastTen(u8),
    NoKinds,
    /// A child's device tried to change what a parent has locked.
    Locked,
    UnknownTimeZone(String),
    /// This much more gold is needed.
    NotEnoughGold(u32),
    /// The learner already has this many, which is the most allowed.
    NoRoomInTrunk(u32),
    NotOwned,
}
