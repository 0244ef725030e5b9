//! A book's rules as data. `docs/rulebooks.md` describes the file.

mod fight;
mod library;
mod stat;
mod text;
mod validate;

use serde::Deserialize;

use super::Refusal;
use super::dice::Dice;
pub use fight::{FightRules, FoeStat};
pub use library::{DEFAULT_BOOK, Library};
pub use stat::{Role, Start, StatRule};
pub use text::Text;
pub use validate::InvalidRulebook;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rulebook {
    format: u32,
    pub id: String,
    pub title: Text,
    pub premise: Text,
    pub default_name: Text,
    #[serde(default)]
    pub stats: Vec<StatRule>,
    #[serde(default)]
    pub choices: Vec<Choice>,
    pub inventory: Inventory,
    pub dice: DiceRules,
    #[serde(default)]
    pub checks: Vec<Check>,
    pub fight: Option<FightRules>,
}

/// Something that the player picks at creation, such as a talent.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    pub id: String,
    pub icon: String,
    pub name: Text,
    pub prompt: Text,
    pub help: Text,
    pub options: Vec<ChoiceOption>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChoiceOption {
    pub id: String,
    pub name: Text,
    pub help: Text,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Inventory {
    pub help: Text,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DiceRules {
    /// Each gets a button on the sheet.
    pub rolls: Vec<Dice>,
    /// What a wound costs outside a fight.
    pub damage: Option<Dice>,
    pub help: Text,
}

/// A roll that passes at or under a stat.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Check {
    pub id: String,
    pub name: Text,
    pub help: Text,
    pub dice: Dice,
    pub stat: String,
    /// What the player may test instead of `stat`.
    #[serde(default)]
    pub other_stats: Vec<String>,
}

impl Rulebook {
    pub fn stat(&self, id: &str) -> Result<&StatRule, Refusal> {
        find(&self.stats, id, |stat| &stat.id)
    }

    pub fn choice(&self, id: &str) -> Result<&Choice, Refusal> {
        find(&self.choices, id, |choice| &choice.id)
    }

    pub fn check(&self, id: &str) -> Result<&Check, Refusal> {
        find(&self.checks, id, |check| &check.id)
    }

    pub fn health(&self) -> Option<&StatRule> {
        self.stats_with(Some(Role::Health)).next()
    }

    pub fn money(&self) -> Option<&StatRule> {
        self.stats_with(Some(Role::Money)).next()
    }

    pub fn stats_with(&self, role: Option<Role>) -> impl Iterator<Item = &StatRule> {
        self.stats.iter().filter(move |stat| stat.role == role)
    }
}

impl Choice {
    pub fn option(&self, id: &str) -> Result<&ChoiceOption, Refusal> {
        find(&self.options, id, |option| &option.id)
    }
}

impl Check {
    /// The ids of the stats that it can test, the usual one first.
    pub fn stats(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.stat).chain(&self.other_stats)
    }
}

fn find<'a, T>(all: &'a [T], id: &str, id_of: fn(&T) -> &String) -> Result<&'a T, Refusal> {
    all.iter().find(|one| id_of(one) == id).ok_or_else(|| Refusal::NotInRulebook(id.to_owned()))
}

#[cfg(test)]
pub fn harp() -> std::sync::Arc<Rulebook> {
    Library::built_in().unwrap().get(DEFAULT_BOOK).unwrap()
}
