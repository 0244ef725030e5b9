//! The `[stats]` tables of a rulebook.

use serde::Deserialize;

use super::entries::entries;
use super::{Formula, Text};
use crate::rules::limits;

/// What a book says about one number on the sheet.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StatRule {
    #[serde(skip)]
    pub id: String,
    pub name: Text,
    /// Other names by which an amount in an item field finds this money or supply.
    #[serde(default)]
    pub aliases: Vec<Text>,
    #[serde(default)]
    pub help: Text,
    #[serde(default)]
    pub icon: Icon,
    pub role: Option<Role>,
    pub start: Option<Formula>,
    pub max: Option<Formula>,
    /// The lowest and highest values that buttons and effects can reach.
    pub range: Option<[i32; 2]>,
    /// If set, the stat is derived from this formula.
    pub formula: Option<Formula>,
    /// Whether reaching its maximum is death.
    #[serde(default)]
    pub fatal: bool,
    /// How often it is rolled at creation. The best roll stands.
    pub best_of: Option<u8>,
    #[serde(default)]
    pub best_bonus_only: bool,
    /// Whether the sheet shows it. By default it does, unless it is derived and comes to 0.
    pub show: Option<bool>,
    /// The id of the companion whose stat it is.
    #[serde(skip)]
    pub companion: Option<String>,
}
entries!(StatRule);

/// A stat's special purpose. The HP bar, death and the purse depend on this, never on a stat's
/// name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Health,
    Money,
    Supply,
}

/// Each is a symbol of `static/icons.svg`.
#[derive(Debug, Clone, Copy, Default, Deserialize, strum::Display)]
#[cfg_attr(test, derive(strum::EnumIter))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Icon {
    Backpack,
    BookOpen,
    Brain,
    Clover,
    Compass,
    Crown,
    Eye,
    Feather,
    Flag,
    Ghost,
    Heart,
    KeyRound,
    MessageCircle,
    MoneyBag,
    Moon,
    ScrollText,
    Shield,
    Skull,
    #[default]
    Sparkle,
    Star,
    Sun,
    Sword,
    Swords,
    Target,
    Utensils,
    WandSparkles,
}

impl StatRule {
    pub fn is_derived(&self) -> bool {
        self.formula.is_some()
    }

    /// The formula that a player would call its roll: that of the maximum, or else of the start.
    pub fn main_formula(&self) -> Option<&Formula> {
        self.max.as_ref().or(self.start.as_ref())
    }

    /// The same stat with these dice as its main formula.
    #[must_use]
    pub fn starting_from(&self, dice: &Formula) -> Self {
        let mut rule = self.clone();
        *if rule.max.is_some() { &mut rule.max } else { &mut rule.start } = Some(dice.clone());
        rule
    }

    pub fn is_rolled(&self) -> bool {
        self.max.iter().chain(&self.start).any(|formula| formula.has_dice())
    }

    /// The lowest value that can be typed.
    pub fn floor(&self) -> i32 {
        if self.is_derived() { -limits::NUMBER } else { self.bounds()[0].min(0) }
    }

    pub fn bounds(&self) -> [i32; 2] {
        self.range.unwrap_or([0, limits::NUMBER])
    }
}
