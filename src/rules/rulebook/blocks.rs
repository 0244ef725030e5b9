//! Lists, items, choices and actions, as a rulebook describes them.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::Deserialize;

use super::entries::entries;
use super::stat::Icon;
use super::{Cause, Condition, Entries, Formula, SmallDice, Text};
use crate::rules::limits;
use crate::rules::typed::truncated;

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
    /// Whether its items are kept elsewhere, so that they give no bonus and cannot be used.
    #[serde(default)]
    pub storage: bool,
    /// The places where its items are worn, by id. Each holds one equipped item.
    #[serde(default)]
    pub slots: IndexMap<String, Text>,
    /// If set, it holds words to tick rather than things, and offers these.
    pub words: Option<Vec<Text>>,
}

/// An item that the book knows by name.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ItemRule {
    #[serde(skip)]
    pub id: String,
    pub name: Text,
    /// Other names that find it when they are typed.
    #[serde(default)]
    pub aliases: Vec<Text>,
    /// The ids of the items that it also stands for in a formula.
    #[serde(default)]
    pub counts_as: Vec<String>,
    pub list: Option<String>,
    pub slot: Option<String>,
    #[serde(default)]
    pub bonuses: Bonuses,
    /// The value that each of these stats has while it is equipped.
    #[serde(default)]
    pub sets: Bonuses,
    /// The dice of a fight's `hero_damage` while it is equipped.
    pub damage: Option<SmallDice>,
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
    /// If set, the player shares out this many points, and can pick an option several times.
    pub points: Option<SmallDice>,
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
    /// In a choice with points: what one pick costs, and how many there may be.
    #[serde(default = "one")]
    pub cost: u16,
    pub most: Option<u16>,
    /// The dice that these stats start from, in place of their own.
    #[serde(default)]
    pub stats: BTreeMap<String, Formula>,
    #[serde(default)]
    pub effects: Vec<Effect>,
    #[serde(default)]
    pub bonuses: Bonuses,
    /// When its bonuses count.
    #[serde(default)]
    pub when: Condition,
    /// How many times they count.
    pub times: Option<Formula>,
    /// Whether it is picked from the start.
    #[serde(default, rename = "default")]
    pub is_default: bool,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DiceRules {
    /// Each gets a button on the sheet.
    pub rolls: Vec<Formula>,
    /// What a wound costs outside a fight.
    pub damage: Option<SmallDice>,
    pub help: Text,
    /// Whether the sheet has no dice at all.
    pub hidden: bool,
}

/// The `[luck]` table. It is part of the shorthand for a fight.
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

entries!(ListRule, ItemRule, Choice, ChoiceOption, BookAction);

fn one() -> u16 {
    1
}

impl ItemRule {
    /// Its name and its aliases, in every language.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.aliases.iter().chain([&self.name]).flat_map(Text::all)
    }

    /// The name that it has on a sheet.
    pub fn name_in(&self, language: &str) -> String {
        truncated(self.name.get(language), limits::ITEM_NAME_LENGTH)
    }
}

impl Choice {
    /// Whether it matters only at creation, so that a sheet need not show it.
    pub fn is_spent_at_creation(&self) -> bool {
        let gives = |effect: &Effect| matches!(effect, Effect::Give { .. });
        let options = || self.options.iter();
        self.points.is_some()
            || (options().all(|it| !it.effects.is_empty() && it.bonuses.is_empty())
                && options().any(|it| it.effects.iter().any(gives)))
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
    SetMax,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RawEffect {
    stat: Option<String>,
    add: Option<Formula>,
    set: Option<Formula>,
    add_max: Option<Formula>,
    set_max: Option<Formula>,
    give: Option<String>,
    count: Option<u16>,
    take: Option<String>,
}

impl TryFrom<RawEffect> for Effect {
    type Error = Cause;

    fn try_from(effect: RawEffect) -> Result<Self, Cause> {
        let moves = [
            (StatOperation::Add, effect.add),
            (StatOperation::Set, effect.set),
            (StatOperation::AddMax, effect.add_max),
            (StatOperation::SetMax, effect.set_max),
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
            _ => Err(Cause::new("mistake-effect")),
        }
    }
}
