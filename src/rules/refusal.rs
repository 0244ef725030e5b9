//! The error of any area of the rules, for code that spans several.

use super::InputError;
use crate::rules::arithmancy::ArithmancyError;
use crate::rules::character::CharacterError;
use crate::rules::dice::DiceError;
use crate::rules::encounter::EncounterError;
use crate::rules::fight::FightError;
use crate::rules::player_data::QuotaError;
use crate::rules::rulebook::RulebookError;
use crate::rules::trail::TrailError;

/// Why the rules refuse something. Each area has its own error type, and `?` converts it to this.
/// These errors are data: the web layer words them in the reader's language.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{self:?}")]
pub enum Refusal {
    Input(#[from] InputError),
    Dice(#[from] DiceError),
    Rulebook(#[from] RulebookError),
    Character(#[from] CharacterError),
    Fight(#[from] FightError),
    Encounter(#[from] EncounterError),
    Trail(#[from] TrailError),
    Arithmancy(#[from] ArithmancyError),
    Quota(#[from] QuotaError),
    /// An imported value breaks an invariant that play always keeps.
    Inconsistent,
}
