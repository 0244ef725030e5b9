//! One row of a tracker, and how damage and healing affect it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{EncounterError, Initiative, Status, hp_status};
use crate::rules::is_default;
use crate::rules::limits;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Combatant {
    pub id: u64,
    /// What the browser that added it calls it, so that it can be wounded before its id is known.
    #[serde(skip_serializing_if = "is_default")]
    pub tag: String,
    pub name: String,
    pub hp: Option<i32>,
    pub max_hp: Option<i32>,
    pub temp_hp: i32,
    pub armour_class: Option<i32>,
    pub initiative: Option<Initiative>,
    pub conditions: Vec<String>,
    /// A gamebook foe's other numbers, by the ids that its rulebook gives them.
    pub stats: BTreeMap<String, i32>,
    #[serde(skip_serializing_if = "is_default")]
    pub initiative_bonus: Option<i32>,
    /// Its rank among those of the same initiative, lowest first. A newcomer has 0, and goes last.
    #[serde(skip_serializing_if = "is_default")]
    pub tie_break: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub side: Side,
    #[serde(skip_serializing_if = "is_default")]
    pub note: String,
    /// Whether the players' view leaves it out.
    #[serde(rename = "hidden", skip_serializing_if = "is_default")]
    pub is_hidden: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub timers: Vec<Timer>,
    #[serde(skip_serializing_if = "is_default")]
    pub death_saves: DeathSaves,
    /// Its key in the encounter's `stat_blocks`.
    #[serde(skip_serializing_if = "is_default")]
    pub stat_block: Option<u64>,
}

#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Side {
    #[default]
    Foes,
    Party,
}

impl Side {
    /// An empty field means the foes.
    pub fn typed(text: &str) -> Result<Self, EncounterError> {
        match text.trim().to_lowercase().as_str() {
            "" | "foes" => Ok(Self::Foes),
            "party" => Ok(Self::Party),
            _ => Err(EncounterError::NotASide),
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct DeathSaves {
    pub successes: i32,
    pub failures: i32,
}

impl DeathSaves {
    /// How many boxes there are of each kind.
    pub const BOXES: i32 = 3;
}

/// When a condition ends: at the end, or the start, of its holder's turn in this round.
///
/// A timer that has run out is kept, so that going back a turn can bring its condition back.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timer {
    pub condition: String,
    pub round: u32,
    #[serde(default)]
    pub at_start: bool,
}

/// Splits `Goblin 3` into `Goblin` and 3.
pub fn split_number(name: &str) -> (&str, Option<u32>) {
    let parts = name.rsplit_once(' ').filter(|(_, last)| !last.starts_with('+'));
    let numbered = parts.and_then(|(stem, last)| Some((stem, Some(last.parse().ok()?))));
    numbered.unwrap_or((name, None))
}

impl Combatant {
    /// Whether a form that posts this id or tag means this combatant.
    pub fn is_called(&self, id_or_tag: &str) -> bool {
        id_or_tag
            .parse::<u64>()
            .map_or_else(|_| !self.tag.is_empty() && self.tag == id_or_tag, |id| id == self.id)
    }

    pub fn status(&self) -> Option<Status> {
        hp_status(self.hp, self.max_hp)
    }

    pub fn is_party(&self) -> bool {
        self.side == Side::Party
    }

    pub fn is_defeated_foe(&self) -> bool {
        !self.is_party() && self.status() == Some(Status::Unconscious)
    }

    /// Whether it makes death saves.
    pub fn is_dying(&self) -> bool {
        self.is_party() && self.hp.is_some_and(|hp| hp <= 0)
    }

    /// How far its HP is below its maximum.
    pub fn wounds(&self) -> Option<i32> {
        Some((self.max_hp? - self.hp?.max(0)).max(0))
    }

    /// Takes temporary HP first. HP stops at 0, or stays where it is if already below.
    pub fn take_damage(&mut self, amount: i32) -> Result<(), EncounterError> {
        if self.hp.is_none() && self.temp_hp == 0 {
            return Err(EncounterError::NoHitPoints(self.name.clone()));
        }
        let absorbed = amount.min(self.temp_hp);
        self.temp_hp -= absorbed;
        self.hp = self.hp.map(|hp| (hp - (amount - absorbed)).max(hp.min(0)));
        Ok(())
    }

    /// HP stops at the maximum, or stays where it is if already above.
    pub fn heal(&mut self, amount: i32) -> Result<(), EncounterError> {
        let hp = self.hp.ok_or_else(|| EncounterError::NoHitPoints(self.name.clone()))?;
        self.hp = Some((hp + amount).min(self.max_hp.unwrap_or(limits::NUMBER)).max(hp));
        Ok(())
    }

    /// Temporary HP does not stack: the higher value stands.
    pub fn grant_temp_hp(&mut self, amount: i32) {
        self.temp_hp = self.temp_hp.max(amount);
    }

    pub fn restore_to_full_health(&mut self) {
        self.hp = self.max_hp.or(self.hp);
        self.temp_hp = 0;
        self.death_saves = DeathSaves::default();
        self.conditions.clear();
        self.timers.clear();
    }
}
