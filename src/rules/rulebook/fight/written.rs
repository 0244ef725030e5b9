//! A fight's tables, as a file writes them.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::Deserialize;

use crate::rules::limits;
use crate::rules::rulebook::entries::entries;
use crate::rules::rulebook::{
    Cause, Condition, Entries, Formula, Icon, LETHAL, Role, SmallDice, Tables, Text,
};

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WrittenFight {
    #[serde(skip)]
    pub id: String,
    pub name: Text,
    pub help: Text,
    pub health: Option<String>,
    pub fighters: Option<Vec<String>>,
    pub attack: Option<String>,
    pub foe: Entries<FoeStat>,
    pub values: Entries<Value>,
    pub names: IndexMap<String, Text>,
    pub tables: Tables,
    pub won: Option<Condition>,
    pub lost: Option<Condition>,
    pub foe_first: Option<Condition>,
    pub start: Option<String>,
    pub before: Option<String>,
    pub round: Option<Round>,
    pub others: Option<String>,
    pub flee: Option<String>,
    pub escape: Option<SmallDice>,
    pub steps: Entries<WrittenStep>,

    // The shorthand.
    pub kind: Option<Kind>,
    pub dice: Option<SmallDice>,
    pub defence: Option<String>,
    pub damage: Option<SmallDice>,
    pub damage_bonus: Option<String>,
    /// The highest ratio of each column but the last.
    pub columns: Vec<i32>,
    pub rows: BTreeMap<String, Cells>,
    pub luck: Option<bool>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(untagged, expecting = "a step")]
pub enum Round {
    One(String),
    Turns(Vec<String>),
}

impl Round {
    pub fn turns(&self) -> &[String] {
        match self {
            Self::One(step) => std::slice::from_ref(step),
            Self::Turns(steps) => steps,
        }
    }
}

/// One of a foe's numbers.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FoeStat {
    #[serde(skip)]
    pub id: String,
    /// This and the icon default to those of the book's stat of the same id.
    pub name: Text,
    pub icon: Option<Icon>,
    pub role: Option<Role>,
    /// What it is if the player types none.
    pub default: Option<i32>,
    /// Whether the player is not asked for it, as for a count that each foe starts afresh.
    pub hidden: bool,
}

/// A number that lasts as long as the fight. One with a name is among the fight's options.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Value {
    #[serde(skip)]
    pub id: String,
    pub name: Text,
    pub start: i32,
    pub range: Option<[i32; 2]>,
}

impl Value {
    pub fn bounds(&self) -> [i32; 2] {
        self.range.unwrap_or([-limits::NUMBER, limits::NUMBER])
    }

    /// Whether it is a box to tick.
    pub fn is_flag(&self) -> bool {
        self.range == Some([0, 1])
    }
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WrittenStep {
    #[serde(skip)]
    pub id: String,
    /// Whether only the shorthand wrote it, so that it may go unused.
    #[serde(skip)]
    pub is_implied: bool,
    pub name: Option<Text>,
    pub roll: Option<IndexMap<String, Formula>>,
    #[serde(rename = "let")]
    pub lets: Option<IndexMap<String, Formula>>,
    pub cases: Option<Vec<WrittenBranch>>,
    pub options: Option<Vec<WrittenBranch>>,
    pub remember: Option<bool>,
    // These hold for every branch.
    pub lose: Option<Amounts>,
    pub gain: Option<Amounts>,
    pub set: Option<Amounts>,
    pub next: Option<String>,
    pub say: Option<Text>,
}
entries!(WrittenFight, FoeStat, Value, WrittenStep);

impl WrittenStep {
    /// This step, with each key that it lacks taken from `under`.
    pub fn over(self, under: Self) -> Self {
        let has_branches = self.cases.is_some() || self.options.is_some();
        Self {
            name: self.name.or(under.name),
            roll: self.roll.or(under.roll),
            lets: self.lets.or(under.lets),
            cases: if has_branches { self.cases } else { under.cases },
            options: if has_branches { self.options } else { under.options },
            remember: self.remember.or(under.remember),
            lose: self.lose.or(under.lose),
            gain: self.gain.or(under.gain),
            set: self.set.or(under.set),
            next: self.next.or(under.next),
            say: self.say.or(under.say),
            ..self
        }
    }
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WrittenBranch {
    #[serde(rename = "if")]
    pub condition: Condition,
    pub say: Option<Text>,
    pub lose: Amounts,
    pub gain: Amounts,
    pub set: Amounts,
    pub next: Option<String>,
    pub stay: bool,
    // Only for an option.
    pub name: Text,
    pub price: Amounts,
    pub spend: Option<String>,
    pub least: Option<Formula>,
    pub most: Option<Formula>,
    pub raise: Option<String>,
    pub lower: Option<String>,
    pub once: bool,
}

/// A formula for each name. A name such as `hero.luck` may be written with or without quotes.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(try_from = "toml::Table")]
pub struct Amounts(pub Vec<(String, Formula)>);

impl TryFrom<toml::Table> for Amounts {
    type Error = Cause;

    fn try_from(table: toml::Table) -> Result<Self, Cause> {
        let entries = table.into_iter().flat_map(|(key, value)| match value {
            toml::Value::Table(inner) => {
                inner.into_iter().map(|(id, value)| (format!("{key}.{id}"), value)).collect()
            }
            _ => vec![(key, value)],
        });
        let read = |(name, value): (String, toml::Value)| match value.try_into() {
            Ok(formula) => Ok((name, formula)),
            Err(error) => Err(Cause::from_serde(error.message())),
        };
        entries.map(read).collect::<Result<_, _>>().map(Self)
    }
}

/// The round that a fight's shorthand stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Opposed,
    Alternating,
    Table,
}

/// One row of a results table: the foe's loss and the hero's, in each column.
#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct Cells(pub Vec<[i32; 2]>);

impl TryFrom<String> for Cells {
    type Error = Cause;

    fn try_from(row: String) -> Result<Self, Cause> {
        let loss = |text: &str| match text {
            "K" | "k" => Some(LETHAL),
            _ => text.parse().ok().filter(|loss| (0..=LETHAL).contains(loss)),
        };
        let cell = |text: &str| {
            let losses =
                text.split_once('/').and_then(|(foe, hero)| Some([loss(foe)?, loss(hero)?]));
            losses.ok_or_else(|| Cause::new("mistake-cell").with("text", text))
        };
        row.split_whitespace().map(cell).collect::<Result<_, _>>().map(Self)
    }
}
