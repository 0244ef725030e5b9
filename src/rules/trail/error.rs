//! Why a section, or what is noted for one, is refused.

use crate::rules::InputError;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{self:?}")]
pub enum TrailError {
    Input(#[from] InputError),
    NotASection,
    SectionTooLong {
        length: usize,
    },
    /// What was typed as choices names no section.
    NoChoices,
    TooManyChoices,
    /// The section has as many notes, choices and marks as it can hold.
    SectionFull,
    TooManyTicks,
    BookmarkGone,
    BookmarkDamaged,
    /// The steps of that visit were undone, or have left the journal.
    VisitGone,
    /// The hero has left the section of a remembered fight, or has begun another fight.
    FightGone,
}
