//! Why an action on a tracker or on the roster is refused.

use crate::rules::InputError;
use crate::rules::dice::DiceError;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{self:?}")]
pub enum EncounterError {
    Input(#[from] InputError),
    Dice(#[from] DiceError),
    /// The error is about the field of this name, in a form that has several.
    InField(String, Box<Self>),
    CombatantGone,
    /// The creature to add is no longer in the roster.
    CreatureGone,
    NobodySelected,
    /// The combatant of this name has no HP to damage or heal.
    NoHitPoints(String),
    NotAnInitiative,
    NotASide,
    /// The combatant of this name does not tie with the one that it would pass.
    NotTied(String),
    /// The combatant of this name is not a party member at 0 HP.
    NotDying(String),
    /// The roster has no party.
    NoParty,
    /// The roster's party has a member of this name already.
    InPartyAlready(String),
    TooManyCombatants,
    TooManyConditions,
    TooManyStatBlocks,
    /// The encounter, or what one action does to it, would be more than can be stored.
    TooLarge,
}

/// Names the field that an error is about.
pub(super) fn in_field<T>(
    name: &str,
    result: Result<T, impl Into<EncounterError>>,
) -> Result<T, EncounterError> {
    result.map_err(|error| match error.into() {
        EncounterError::Input(InputError::OutOfRange(range)) => {
            InputError::FieldOutOfRange(name.to_owned(), range).into()
        }
        other => EncounterError::InField(name.to_owned(), other.into()),
    })
}
