//! What a hero stores about the latest round: enough to put it into words, and to take up an offer.
//!
//! It names steps and numbers by their ids, so it still reads after a built-in book has changed.

use serde::{Deserialize, Serialize};

use crate::rules::dice::{Dice, Throw};
use crate::rules::rulebook::fight::{EffectKind, Source};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Round {
    /// The id of the hero or companion who fought it.
    pub fighter: String,
    /// Its turns in order, each with the id of its foe.
    pub turns: Vec<(Turn, u64)>,
    pub lines: Vec<Line>,
    /// The choices that can still be made otherwise.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<OpenChoice>,
    pub progress: Progress,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Progress {
    #[default]
    Played,
    /// Its last choice must be made before more dice are rolled.
    Waiting,
    /// The hero got away.
    Fled,
}

/// A run of steps against one foe. Rolls are forgotten when it ends.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Turn {
    Start,
    #[default]
    Before,
    /// The turn at this place in the round, and whether the round goes in reverse order.
    Round(u8, bool),
    /// That of a foe who is not the target.
    Other,
    Flee,
}

/// One branch of a step, by its index, with the amount that it spends.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pick(pub usize, pub i32);

/// A choice that play has reached, with what it needs to go on from there.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct OpenChoice {
    /// Its index among the round's turns.
    pub turn: usize,
    /// How many lines came before it.
    pub line: usize,
    pub step: String,
    /// The turn's rolls so far, by name.
    pub locals: Vec<(String, i32)>,
}

/// One step as it was played.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Line {
    pub turn: Turn,
    pub foe_id: u64,
    pub foe_name: String,
    pub step: String,
    pub pick: Pick,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rolls: Vec<Sum>,
    /// A roll, and the number that it was compared with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against: Option<[i32; 2]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub effects: Vec<Applied>,
    /// How far each number really moved, within its bounds. Taking up an offer moves it back.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub moved: Vec<Move>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Move {
    pub source: Source,
    pub by: i32,
    pub to: i32,
}

/// A roll or a `let`, with its working.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Sum {
    pub name: String,
    pub throw: Throw,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub terms: Vec<Term>,
    pub total: i32,
}

/// One of the numbers that a formula added up.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Term {
    pub value: i32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub factors: Option<[i32; 2]>,
}

/// An effect, with its working.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Applied {
    pub target: Source,
    pub kind: EffectKind,
    /// A roll and the number that it beat, if the amount starts with their difference.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub margin: Option<[i32; 2]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub terms: Vec<Term>,
    pub amount: i32,
}

impl Turn {
    /// Whether the foe cannot be hurt in it.
    pub fn is_parry(self) -> bool {
        matches!(self, Self::Other | Self::Flee)
    }
}

impl Line {
    /// How a roll of this name fell, if it was of these dice.
    pub fn throw_of(&self, name: &str, dice: &Dice) -> Option<&Throw> {
        let is_it = |sum: &&Sum| sum.name == name && sum.throw.dice.to_string() == dice.to_string();
        self.rolls.iter().find(is_it).map(|sum| &sum.throw)
    }
}
