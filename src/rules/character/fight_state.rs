//! What a fight keeps besides its foes: its terms, and the round in progress.

use serde::{Deserialize, Serialize};

use super::Change;
use super::edit::Edit;
use super::options::FightOptions;
use crate::rules::dice::Throw;
use crate::rules::fight::{Fighter, RollOutcome, Stage};
use crate::rules::limits;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FightState {
    #[serde(rename = "terms")]
    pub options: FightOptions,
    /// How many rounds have begun.
    pub rounds: u32,
    /// The foe picked. Without one standing, it is the first who is.
    pub target: Option<u64>,
    /// The latest round so far.
    pub log: Vec<Blow>,
    pub pause: Option<Pause>,
    /// Why the latest round was the last to be played without asking.
    pub halt: Option<Halt>,
}

/// One roll of a round, with all that is needed to word it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Blow {
    pub stage: Stage,
    pub foe_id: u64,
    pub foe_name: String,
    pub throws: Vec<Throw>,
    pub hero: Fighter,
    pub foe: Fighter,
    /// What a test of Luck had to beat.
    pub luck: i32,
    #[serde(rename = "way")]
    pub outcome: RollOutcome,
}

/// A roll that waits for the player to spend Luck on it, or not.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Pause {
    pub blow: Blow,
    /// The exchanges still to begin, each with its foe.
    pub rest: Vec<(Stage, u64)>,
    pub is_escape: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Halt {
    Rounds,
    FoeWeakened,
    Wound,
    /// The next round could kill the hero.
    Danger,
    /// Many rounds have decided nothing.
    Weary,
}

impl FightState {
    /// What a form calls the present pause, so that it cannot answer a later one.
    pub fn pause_key(&self) -> String {
        format!("{}-{}", self.rounds, self.log.len())
    }
}

impl Blow {
    pub fn totals(&self) -> [i32; 2] {
        [0, 1].map(|place| self.throws.get(place).map_or(0, |throw| limits::clamped(throw.total)))
    }
}

impl Edit<'_> {
    pub fn change_fight_state(&mut self, change: impl FnOnce(&mut FightState)) {
        let (before, mut after) = (self.hero.fight_state.clone(), self.hero.fight_state.clone());
        change(&mut after);
        if after != before {
            self.push(Change::FightState { before: before.into(), after: after.into() });
        }
    }
}
