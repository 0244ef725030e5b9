//! The `[fight]` and `[luck]` tables of a rulebook. `rules/fight` plays by them.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{SmallDice, Text};
use crate::rules::limits;

/// A loss that nobody survives.
pub const LETHAL: i32 = limits::NUMBER;

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FightRules {
    pub kind: FightKind,
    #[serde(default)]
    pub help: Text,
    pub dice: SmallDice,
    pub attack: String,
    pub defence: Option<String>,
    pub damage: Option<SmallDice>,
    pub damage_bonus: Option<String>,
    /// What escaping costs.
    pub escape: Option<SmallDice>,
    /// The highest ratio of each column but the last.
    #[serde(default)]
    pub columns: Vec<i32>,
    #[serde(default)]
    pub rows: BTreeMap<String, Cells>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FightKind {
    Opposed,
    Alternating,
    Table,
}

/// One row of a results table: the foe's loss and the hero's, in each column.
#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct Cells(pub Vec<(i32, i32)>);

impl TryFrom<String> for Cells {
    type Error = String;

    fn try_from(row: String) -> Result<Self, String> {
        let loss = |text: &str| match text {
            "K" | "k" => Some(LETHAL),
            _ => text.parse().ok().filter(|loss| (0..=LETHAL).contains(loss)),
        };
        let cell = |text: &str| {
            let losses =
                text.split_once('/').and_then(|(foe, hero)| Some((loss(foe)?, loss(hero)?)));
            losses.ok_or_else(|| format!("`{text}` is not a cell such as 3/5 or K/0"))
        };
        row.split_whitespace().map(cell).collect::<Result<_, _>>().map(Self)
    }
}

impl FightRules {
    /// The ids of the stats that both sides have.
    pub fn stats(&self) -> impl Iterator<Item = &String> {
        [&self.attack].into_iter().chain(&self.defence).chain(&self.damage_bonus)
    }

    /// Looks up the results table. Returns the foe's loss and the hero's.
    pub fn cell(&self, ratio: i32, roll: i32) -> (i32, i32) {
        let column = self.columns.partition_point(|highest| *highest < ratio);
        self.rows
            .get(&roll.to_string())
            .and_then(|row| row.0.get(column))
            .copied()
            .unwrap_or_default()
    }
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LuckRules {
    pub stat: String,
    /// The dice of a test of Luck. Without them, Luck is a pool of points.
    pub test: Option<SmallDice>,
    /// What being lucky, and unlucky, adds to a wound dealt.
    #[serde(default)]
    pub dealt: [i16; 2],
    /// The same for a wound taken.
    #[serde(default)]
    pub taken: [i16; 2],
}
