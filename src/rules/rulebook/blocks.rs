//! Lists, items, choices, checks and actions, as a rulebook describes them.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::entries::entries;
use super::stat::Icon;
use super::{Condition, Entries, Formula, SmallDice, Text};

/// What is added to each stat, by its id.
pub type Bonuses = BTreeMap<String, i32>;

/// A list of items on the sheet, such as a backpack.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ListRule {
    #[serde(skip)]
    pub id: String,
    pub name: Text,
    #[serde(default)]
    pub help: Text,
    /// How many things it should hold. Going over only gives a warning.
    pub limit: Option<Formula>,
    #[serde(default)]
    pub when: Condition,
    /// The bonuses that apply while nothing in it is equipped.
    #[serde(default)]
    pub when_empty: Bonuses,
}

/// An item that the book knows by name.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ItemRule {
    #[serde(skip)]
    pub id: String,
    pub name: Text,
    pub list: Option<String>,
    #[serde(default)]
    pub bonuses: Bonuses,
}

/// Something that the player picks at creation, such as a talent.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    #[serde(skip)]
    pub id: String,
    pub name: Text,
    pub prompt: Option<Text>,
    #[serde(default)]
    pub help: Text,
    #[serde(default)]
    pub icon: Icon,
    #[serde(default = "one")]
    pub pick: u16,
    pub roll: Option<SmallDice>,
    #[serde(default)]
    pub when: Condition,
    pub options: Entries<ChoiceOption>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChoiceOption {
    #[serde(skip)]
    pub id: String,
    pub name: Text,
    #[serde(default)]
    pub help: Text,
    /// The results of its choice's roll that pick it.
    #[serde(default)]
    pub on: Vec<i32>,
    #[serde(default)]
    pub effects: Vec<Effect>,
    #[serde(default)]
    pub bonuses: Bonuses,
    /// When its bonuses count.
    #[serde(default)]
    pub when: Condition,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DiceRules {
    /// Each gets a button on the sheet.
    pub rolls: Vec<Formula>,
    /// What a wound costs outside a fight.
    pub damage: Option<SmallDice>,
    pub help: Text,
}

/// A roll against a stat, such as a test of Luck.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Check {
    #[serde(skip)]
    pub id: String,
    pub name: Text,
    #[serde(default)]
    pub help: Text,
    pub dice: SmallDice,
    pub stat: String,
    /// What the player may test instead of `stat`.
    #[serde(default)]
    pub other_stats: Vec<String>,
    /// If set, the dice plus the stat must exceed a Difficulty. Otherwise the dice must not exceed
    /// the stat.
    pub difficulty: Option<i32>,
    #[serde(default)]
    pub when: Condition,
    #[serde(default)]
    pub effects: Vec<Effect>,
}

/// An entry of `[actions]`, such as eating a meal.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BookAction {
    #[serde(skip)]
    pub id: String,
    pub name: Text,
    #[serde(default)]
    pub help: Text,
    #[serde(default)]
    pub when: Condition,
    /// When it happens by itself, for a hero who uses the trail.
    pub on: Option<Trigger>,
    pub effects: Vec<Effect>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Trigger {
    Turn,
    /// On leaving a section in which there was no fight.
    TurnWithoutFight,
}

entries!(ListRule, ItemRule, Choice, ChoiceOption, Check, BookAction);

fn one() -> u16 {
    1
}

impl Choice {
    /// Whether it only gives things at creation, so that a sheet need not show it.
    pub fn only_gives_items(&self) -> bool {
        let gives = |effect: &Effect| matches!(effect, Effect::Give { .. });
        let options = || self.options.iter();
        options().all(|it| !it.effects.is_empty() && it.bonuses.is_empty())
            && options().any(|it| it.effects.iter().any(gives))
    }
}

impl BookAction {
    /// Whether performing it rolls any dice.
    pub fn rolls(&self) -> bool {
        self.effects
            .iter()
            .any(|effect| matches!(effect, Effect::Stat { amount, .. } if amount.has_dice()))
    }
}

impl Check {
    /// The ids of the stats that it can test, the usual one first.
    pub fn stats(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.stat).chain(&self.other_stats)
    }
}

/// One thing that an action, a check or an option does to a hero.
#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "RawEffect")]
pub enum Effect {
    Stat { stat: String, how: StatOperation, amount: Formula },
    Give { item: String, count: u16 },
    Take { item: String },
}

/// How an effect changes its stat.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StatOperation {
    Add,
    Set,
    AddMax,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RawEffect {
    stat: Option<String>,
    add: Option<Formula>,
    set: Option<Formula>,
    add_max: Option<Formula>,
    give: Option<String>,
    count: Option<u16>,
    take: Option<String>,
}

impl TryFrom<RawEffect> for Effect {
    type Error = &'static str;

    fn try_from(effect: RawEffect) -> Result<Self, &'static str> {
        let moves = [
            (StatOperation::Add, effect.add),
            (StatOperation::Set, effect.set),
            (StatOperation::AddMax, effect.add_max),
        ];
        let mut moves = moves.into_iter().filter_map(|(how, amount)| Some((how, amount?)));
        match (effect.stat, moves.next(), moves.next(), effect.give, effect.count, effect.take) {
            (Some(stat), Some((how, amount)), None, None, None, None) => {
                Ok(Self::Stat { stat, how, amount })
            }
            (None, None, None, Some(item), count @ (None | Some(1..)), None) => {
                Ok(Self::Give { item, count: count.unwrap_or(1) })
            }
            (None, None, None, None, None, Some(item)) => Ok(Self::Take { item }),
            _ => Err(
                "an effect is `stat` with one of `add`, `set` and `add_max`; or `give`, with an optional `count`; or `take`",
            ),
        }
    }
}
