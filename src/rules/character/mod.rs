//! A hero, from the first roll on.
//!
//! An [`Action`] is what the player asks for. [`Character::decide`] turns it
//! into [`Change`]s, and only those ever alter a [`Character`].

mod action;
mod change;
mod draft;
mod fight;
mod roll;
mod stat;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::dice::Dice;
use super::encounter::Tracker;
use super::journal::IdCounter;
use super::rulebook::{Choice, ChoiceOption, Rulebook, StatRule};
pub use action::Action;
pub use change::Change;
pub use draft::{Draft, TypedStat};
pub use fight::{FightResult, HERO};
pub use roll::{Purpose, Roll};
pub use stat::Stat;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Character {
    /// The id of its rulebook.
    pub book: String,
    pub name: String,
    stats: BTreeMap<String, Stat>,
    pub choices: Picks,
    pub items: Vec<Item>,
    /// The latest rolls, newest first.
    pub rolls: Vec<Roll>,
    /// The foes of the open fight.
    pub fight: Option<Tracker>,
    pub last_fight: Option<FightResult>,
    last_id: IdCounter,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Item {
    pub id: u64,
    pub name: String,
}

/// The ids of the options picked, by the id of their choice.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Picks(BTreeMap<String, Vec<String>>);

impl Picks {
    pub fn option<'a>(&self, choice: &'a Choice) -> Option<&'a ChoiceOption> {
        choice.option(self.ids(&choice.id).first()?).ok()
    }

    pub fn has(&self, choice: &Choice, option: &ChoiceOption) -> bool {
        self.ids(&choice.id).contains(&option.id)
    }

    fn ids(&self, choice: &str) -> &[String] {
        self.0.get(choice).map_or(&[], Vec::as_slice)
    }

    fn set(&mut self, choice: &str, options: &[String]) {
        self.0.insert(choice.to_owned(), options.to_vec());
    }
}

impl Character {
    /// A stat that the book gained after this hero was made has its lowest start.
    pub fn stat(&self, rule: &StatRule) -> Stat {
        let stored = self.stats.get(&rule.id).copied();
        stored.unwrap_or_else(|| Stat::starting_at(rule.start.lowest(), rule))
    }

    /// What the Damage button rolls just now.
    pub fn damage_dice(&self, book: &Rulebook) -> Option<Dice> {
        let in_fight = book.fight.as_ref().filter(|_| self.fight.is_some());
        in_fight.and_then(|rules| rules.damage).or(book.dice.damage)
    }

    pub fn is_dead(&self, book: &Rulebook) -> bool {
        book.health().is_some_and(|health| self.stat(health).value <= 0)
    }
}
