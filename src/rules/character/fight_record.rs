//! What a hero stores about a fight, besides its foes. The rules that use these are in `fight`.

use serde::{Deserialize, Serialize};

use crate::rules::dice::Throw;
use crate::rules::limits;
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
    /// The rolls of the latest round so far.
    pub log: Vec<Blow>,
    pub pause: Option<Pause>,
    /// Why play stopped after the latest round, if the fight is not decided.
    pub halt: Option<Halt>,
}

/// One roll of a round, with all that is needed to describe it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Blow {
    pub stage: Stage,
    pub foe_id: u64,
    pub foe_name: String,
    pub throws: Vec<Throw>,
    pub hero: Fighter,
    pub foe: Fighter,
    /// The highest roll that passes a test of Luck.
    pub luck: i32,
    #[serde(rename = "way")]
    pub outcome: RollOutcome,
}

/// A roll that waits for the player to spend Luck on it, or not.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Pause {
    pub blow: Blow,
    /// The stages still to come in this round, each with the id of its foe.
    pub rest: Vec<(Stage, u64)>,
    pub is_escape: bool,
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
    /// Identifies the present pause. A form posts it back, so that a stale form cannot answer a
    /// later pause.
    pub fn pause_key(&self) -> String {
        format!("{}-{}", self.rounds, self.log.len())
    }
}

impl Blow {
    /// The totals of the first and second throws, with 0 for one that is missing.
    pub fn totals(&self) -> [i32; 2] {
        [0, 1].map(|place| self.throws.get(place).map_or(0, |throw| limits::clamped(throw.total)))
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

/// One kind of roll within a round. A `Side` is that of whoever strikes.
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

/// One thing that a roll can lead to. A roll has several if Luck can be spent on it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RollOutcome {
    /// The Luck that it spends.
    pub cost: i32,
    pub hero_loss: i32,
    pub foe_loss: i32,
    /// The stage that follows. `None` ends this exchange of blows.
    pub next: Option<Stage>,
}
