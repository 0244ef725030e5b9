//! Why a fight cannot be played or solved as asked.

use crate::rules::InputError;
use crate::rules::character::CharacterError;
use crate::rules::dice::DiceError;
use crate::rules::encounter::EncounterError;
use crate::rules::rulebook::{RulebookError, Text};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{self:?}")]
pub enum FightError {
    Input(#[from] InputError),
    Dice(#[from] DiceError),
    Rulebook(#[from] RulebookError),
    Character(#[from] CharacterError),
    Encounter(#[from] EncounterError),
    NoFight,
    NoFightInBook,
    /// The foe of this name lacks a number that a round needs.
    FoeLacksStats(String),
    /// `text` is the part of a foe's line that is at fault, and `stats` names those that it could have given.
    FoeLine {
        fault: LineFault,
        text: String,
        stats: Vec<Text>,
    },
    /// No offer has the key that was posted.
    NoSuchOffer,
    /// The round waits for a choice.
    RoundUnfinished,
    /// More real dice were typed than the round can use. Holds those that are left.
    UnusedDice(String),
    /// A turn went through more steps than it may.
    EndlessTurn,
    /// A round takes more work than one tap may.
    RoundTooLarge,
    /// A foe was typed for another kind of fight than the one that is open.
    OtherKind,
    TooCostlyForOdds,
    /// Only a saved encounter has this action, such as passing the turn.
    NotInGamebookFight,
}

/// Why a foe's printed line cannot be read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LineFault {
    Incomplete,
    UnknownStat,
    TooManyNumbers,
}
