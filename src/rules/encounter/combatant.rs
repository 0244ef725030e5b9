//! One row of a tracker, and how damage, healing and conditions affect it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{EncounterError, Status, hp_status};
use crate::rules::{limits, typed};

/// The suggested conditions. These are stored by id, and shown in the reader's language.
pub const CONDITIONS: [&str; 6] =
    ["blinded", "frightened", "poisoned", "prone", "restrained", "stunned"];

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Combatant {
    pub id: u64,
    /// What the browser that added it calls it, so that it can be wounded before its id is known.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub tag: String,
    pub name: String,
    pub hp: Option<i32>,
    pub max_hp: Option<i32>,
    pub temp_hp: i32,
    pub armour_class: Option<i32>,
    pub initiative: Option<i32>,
    pub conditions: Vec<String>,
    /// A gamebook foe's other numbers, by the ids that its rulebook gives them.
    pub stats: BTreeMap<String, i32>,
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

    pub fn add_condition(&mut self, text: &str) -> Result<(), EncounterError> {
        let text = typed::name(text, limits::CONDITION_LENGTH)?;
        let lower = text.to_lowercase();
        if self.conditions.iter().any(|held| held.to_lowercase() == lower) {
            return Ok(());
        }
        if self.conditions.len() >= limits::CONDITIONS {
            return Err(EncounterError::TooManyConditions);
        }
        self.conditions.push(if CONDITIONS.contains(&lower.as_str()) { lower } else { text });
        Ok(())
    }

    pub fn restore_to_full_health(&mut self) {
        self.hp = self.max_hp.or(self.hp);
        self.temp_hp = 0;
        self.conditions.clear();
    }
}
