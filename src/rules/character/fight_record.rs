//! What a fight keeps besides its foes: its terms, and the round in progress.

use serde::{Deserialize, Serialize};

use crate::rules::dice::Throw;
use crate::rules::limits;
use crate::rules::rulebook::SmallDice;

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

/// What the book says about this one fight.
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

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    #[default]
    Hero,
    Foe,
}

/// One side's numbers, with every bonus counted.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fighter {
    pub attack: i32,
    pub defence: i32,
    pub damage_bonus: i32,
}

/// One roll of a round. A `Side` is that of whoever strikes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    /// Opposed rolls. In a parry, the hero's win does no harm.
    Clash {
        is_parry: bool,
    },
    Attack(Side),
    Damage(Side),
    /// In an evasion, only the hero's loss counts.
    Table {
        is_evasion: bool,
    },
    Escape,
    LuckTest {
        striker: Side,
        wound: i32,
    },
}

/// One way on from a roll.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RollOutcome {
    /// In Luck.
    pub cost: i32,
    pub hero_loss: i32,
    pub foe_loss: i32,
    /// `None` ends this exchange.
    pub next: Option<Stage>,
}
