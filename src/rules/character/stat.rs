//! The value of one stat, and the bounds that it moves within.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::rules::dice::Dice;
use crate::rules::limits;
use crate::rules::rulebook::{Role, StatRule};

/// One number on the sheet, and its maximum if it has one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stat {
    pub value: i32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max: Option<i32>,
}

/// The part of the losses of bonus that health's value and maximum did not take, because each stops
/// at 1. A gain makes up for it first, so that losing a bonus and regaining it heals nothing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Spared {
    pub value: i32,
    pub max: i32,
}

impl Spared {
    /// A sum of bonuses can fall from its highest to its lowest.
    pub const MOST: i32 = 2 * limits::NUMBER;

    pub fn at_most(self, most: i32) -> Self {
        Self { value: self.value.min(most), max: self.max.min(most) }
    }
}

/// How full a stat's bar is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum BarLevel {
    High,
    Mid,
    Low,
    Critical,
}

impl Stat {
    pub const MAX_RANGE: RangeInclusive<i32> = 1..=limits::NUMBER;

    /// A new hero's stat. `total` gives the result of each formula.
    pub fn starting(rule: &StatRule, mut total: impl FnMut(&Dice) -> i64) -> Self {
        let max = rule.max.as_ref().and_then(|max| max.filled(&|_: &str| 0).ok());
        let max = max.map(|max| limits::clamped(total(&max)).max(1));
        let start =
            rule.start.as_ref().and_then(|start| start.filled(&|_: &str| max.unwrap_or(0)).ok());
        let start = start.map(|start| total(&start));
        let value = start.map(limits::clamped).or(max.filter(|_| !rule.fatal)).unwrap_or(0);
        Self { value: 0, max }.moved_to(value.max(rule.bounds()[0]), rule)
    }

    /// A new hero's stat if every die shows its lowest face.
    pub fn lowest(rule: &StatRule) -> Self {
        Self::starting(rule, Dice::lowest)
    }

    /// Whether a hero with this value is dead.
    pub fn is_deadly(self, rule: &StatRule) -> bool {
        (rule.role == Some(Role::Health) && self.value <= 0)
            || (rule.fatal && Some(self.value) >= self.max)
    }

    /// The values that can be typed.
    pub fn range(self, rule: &StatRule) -> RangeInclusive<i32> {
        rule.floor()..=self.ceiling()
    }

    pub fn adjusted(self, amount: i32, rule: &StatRule) -> Self {
        self.moved_to(self.value.saturating_add(amount), rule)
    }

    /// Moves towards `value`, stopping at the maximum and at the book's bounds. A stat that was
    /// typed past the book's bounds is not pulled back.
    pub fn moved_to(self, value: i32, rule: &StatRule) -> Self {
        let [low, high] = rule.bounds();
        let value = value.max(low.min(self.value)).min(high.max(self.value));
        Self { value: value.min(self.ceiling()), ..self }
    }

    /// Sets the maximum, and lowers the value to it if needed.
    pub fn with_max(self, max: i32) -> Self {
        Self { value: self.value.min(max), max: Some(max) }
    }

    /// Moves the value and the maximum together. Losing never kills, and gaining never revives.
    pub fn shifted(self, by: i32) -> Self {
        let moved =
            |number: i32| if number > 0 { (number + by).clamp(1, limits::NUMBER) } else { number };
        Self { value: moved(self.value), max: self.max.map(moved) }
    }

    /// As [`Self::shifted`], for a change in health's bonuses. It also returns what is spared now.
    pub fn with_bonus(self, gain: i32, spared: Spared) -> (Self, Spared) {
        let due = |spared: i32| if gain > 0 { (gain - spared).max(0) } else { gain };
        let max = self.shifted(due(spared.max)).max;
        let value = self.shifted(due(spared.value)).value.min(max.unwrap_or(limits::NUMBER));
        let left = |spared: i32, moved: i32| (spared + moved - gain).clamp(0, Spared::MOST);
        let spared = Spared {
            value: left(spared.value, value - self.value),
            max: max.zip(self.max).map_or(0, |(new, old)| left(spared.max, new - old)),
        };
        (Self { value, max }, spared)
    }

    pub fn percent_left(self) -> f64 {
        100.0 * f64::from(self.value) / f64::from(self.ceiling())
    }

    pub fn level(self) -> BarLevel {
        // In whole numbers, so that exactly 60% is never over 60%.
        let over = |percent| i64::from(self.value) * 100 > i64::from(self.ceiling()) * percent;
        let levels = [(60, BarLevel::High), (30, BarLevel::Mid), (10, BarLevel::Low)];
        levels
            .into_iter()
            .find(|(percent, _)| over(*percent))
            .map_or(BarLevel::Critical, |(_, level)| level)
    }

    pub fn ceiling(self) -> i32 {
        self.max.unwrap_or(limits::NUMBER)
    }
}

#[cfg(test)]
mod tests {
    use super::BarLevel::{Critical, High, Low, Mid};
    use super::*;

    #[test]
    fn each_threshold_belongs_to_the_level_below() {
        for (value, level) in [
            (20, High),
            (13, High),
            (12, Mid),
            (7, Mid),
            (6, Low),
            (3, Low),
            (2, Critical),
            (0, Critical),
        ] {
            assert_eq!(Stat { value, max: Some(20) }.level(), level, "{value}/20");
        }
        assert_eq!(Stat { value: 601, max: Some(1000) }.level(), High);
    }
}
