//! Why a rulebook, or something in it, cannot be found or loaded.

use super::Mistake;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{self:?}")]
pub enum RulebookError {
    Mistake(#[from] Mistake),
    /// No rulebook has this id.
    UnknownBook(String),
    /// The rulebook defines nothing with this id.
    NotInRulebook(String),
}
