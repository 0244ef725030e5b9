//! A round as export version 1 first stored it. Journals and paused fights still hold these, so
//! they are read and written back unchanged. New rounds are in `round_record.rs`.

use serde::{Deserialize, Serialize};

use crate::rules::dice::Throw;
use crate::rules::limits;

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

impl Blow {
    /// The totals of the first and second throws, with 0 for one that is missing.
    pub fn totals(&self) -> [i32; 2] {
        [0, 1].map(|place| self.throws.get(place).map_or(0, |throw| limits::clamped(throw.total)))
    }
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

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    #[default]
    Hero,
    Foe,
}
