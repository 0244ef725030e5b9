//! A fight by the rules. [`Duel`] defines a round once, as chances and choices:
//! play samples that definition and [`Odds`] sums over it, so the two cannot disagree.

pub mod calculator;
mod duel;
mod odds;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use super::rulebook::FightRules;
pub use duel::{Duel, RollOutcome, Stage};
pub use odds::Odds;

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

impl Fighter {
    /// From a side's stats, by id. Only a damage bonus may be missing.
    pub fn with(rules: &FightRules, stat: impl Fn(&str) -> Option<i32>) -> Option<Self> {
        Some(Self {
            attack: stat(&rules.attack)?,
            defence: rules.defence.as_deref().map_or(Some(0), &stat)?,
            damage_bonus: rules.damage_bonus.as_deref().and_then(&stat).unwrap_or(0),
        })
    }
}

/// What a fight wears down.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Vitals {
    pub hero: i32,
    pub foe: i32,
    pub luck: i32,
}
