//! The `[checks]` of a rulebook.

use serde::Deserialize;

use super::entries::entries;
use super::{Condition, Effect, Formula, Text};
use crate::rules::dice::Comparison;

/// A roll against a stat, such as a test of Luck.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Check {
    #[serde(skip)]
    pub id: String,
    pub name: Text,
    #[serde(default)]
    pub help: Text,
    /// It may name `score`, the value of the stat that is tested.
    pub dice: Formula,
    pub stat: String,
    /// What the player may test instead of `stat`.
    #[serde(default)]
    pub other_stats: Vec<String>,
    /// If set, the dice plus the stat are compared with a Difficulty. Otherwise the dice are
    /// compared with the stat.
    pub difficulty: Option<i32>,
    pub compare: Option<Comparison>,
    #[serde(default)]
    pub when: Condition,
    /// Special results. The first that matches applies.
    #[serde(default)]
    pub cases: Vec<CheckCase>,
    /// The book's words for the two verdicts.
    pub passed: Option<Text>,
    pub failed: Option<Text>,
    #[serde(default)]
    pub on_pass: Vec<Effect>,
    #[serde(default)]
    pub on_fail: Vec<Effect>,
    /// Applied last, whatever the verdict.
    #[serde(default)]
    pub effects: Vec<Effect>,
}
entries!(Check);

/// A result such as a double, which may overrule the comparison.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CheckCase {
    #[serde(rename = "if")]
    pub condition: Condition,
    pub passes: Option<bool>,
    pub say: Option<Text>,
    #[serde(default)]
    pub effects: Vec<Effect>,
}

impl Check {
    /// The ids of the stats that it can test, the usual one first.
    pub fn stats(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.stat).chain(&self.other_stats)
    }

    /// Whether the stat decides the dice, and so is not added to them as well.
    pub fn rolls_score(&self) -> bool {
        self.dice.names().any(|name| name.text == "score")
    }

    /// Whether a case looks at single dice, so that a total is not enough.
    pub fn needs_faces(&self) -> bool {
        let conditions = self.cases.iter().flat_map(|case| &case.condition.0);
        conditions.flat_map(|it| it.names()).any(|name| name.text.starts_with("roll."))
    }

    /// Whether its verdict has done something already, so that Luck cannot change it afterwards.
    pub fn is_final(&self) -> bool {
        !(self.cases.is_empty() && self.on_pass.is_empty() && self.on_fail.is_empty())
    }
}
