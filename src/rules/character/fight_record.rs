//! What a hero stores about a fight, besides its foes. The rules that use these are in `fight`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Blow, Pause, Pick, Progress, Round, Side};
use crate::rules::rulebook::SmallDice;

/// The options and progress of the open fight.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FightState {
    #[serde(rename = "terms")]
    pub options: FightOptions,
    /// How many rounds have begun.
    pub rounds: u32,
    /// The id of the foe that the player picked. If that foe is down, the first one standing is
    /// attacked.
    pub target: Option<u64>,
    /// The id of the kind of fight. `None` is the book's first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    /// The id of whoever the player picked to fight. If they are down, the first who can steps in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fighter: Option<String>,
    /// Those of the fight's own values that have changed, by id.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub values: BTreeMap<String, i32>,
    /// The ids of the foes against whom the fight's `start` has been played.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub met: Vec<u64>,
    /// The ids of the foes who were beaten by a condition that names more than their own numbers.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub beaten: Vec<u64>,
    /// The answer to each remembered choice, by the id of its step.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub picks: BTreeMap<String, Pick>,
    /// The latest round.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub round: Option<Round>,
    /// The latest round in its older form, which `blow.rs` describes.
    pub log: Vec<Blow>,
    pub pause: Option<Pause>,
    /// Why play stopped after the latest round, if the fight is not decided.
    pub halt: Option<Halt>,
}

/// Why a fight stopped for the player before it was decided.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Halt {
    /// It reached the number of rounds set in the options.
    Rounds,
    /// A foe's HP fell to the number set in the options.
    FoeWeakened,
    /// Someone was wounded, and the options say to stop then.
    Wound,
    /// The next round could kill the hero.
    Danger,
    /// "Fight to the end" played as many rounds as one tap may.
    #[serde(rename = "weary")]
    RoundLimit,
}

impl FightState {
    /// Whether the latest round got the hero away.
    pub fn has_fled(&self) -> bool {
        self.round.as_ref().is_some_and(|round| round.progress == Progress::Fled)
    }

    /// Identifies the round whose offers are open. A form posts it back, so that a stale form cannot
    /// take an offer that was made on other dice.
    pub fn pause_key(&self) -> String {
        let key = format!("{}-{}", self.rounds, self.log.len());
        let Some(round) = &self.round else { return key };
        let digest = Sha256::digest(serde_json::to_string(&round.lines).unwrap_or_default());
        format!("{key}-{}", digest.iter().fold(0_u32, |last, byte| last << 8 | u32::from(*byte)))
    }
}

/// Special rules that the book gives for one fight, as the player entered them.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FightOptions {
    /// Added to the hero's attack.
    pub modifier: i32,
    pub hero_damage: Option<SmallDice>,
    pub foe_damage: Option<SmallDice>,
    /// The keys of the bonuses that do not count.
    pub off: Vec<String>,
    pub first: Side,
    pub together: bool,
    pub stop_after: Option<i32>,
    pub stop_at_hp: Option<i32>,
    pub stop_at_wound: bool,
}

impl FightOptions {
    /// Whether any option differs from its default.
    pub fn is_special(&self) -> bool {
        *self != Self::default()
    }

    pub fn stops_early(&self) -> bool {
        self.stop_after.is_some() || self.stop_at_hp.is_some() || self.stop_at_wound
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "lowercase")]
pub enum FightResult {
    Victory,
    Escape,
    Defeat,
    /// Neither side can hurt the other.
    Stalemate,
}
