//! Why an action on a tracker is refused.

use crate::rules::InputError;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{self:?}")]
pub enum EncounterError {
    Input(#[from] InputError),
    CombatantGone,
    /// The combatant of this name has no HP to damage or heal.
    NoHitPoints(String),
    TooManyCombatants,
    TooManyConditions,
}
