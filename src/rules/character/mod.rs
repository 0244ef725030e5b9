//! A hero's data, and the reversible changes that alter it.
//!
//! This module is the bottom of three. `fight` builds combat on it, and `action` turns a player's
//! requests into [`Change`]s.

mod change;
mod draft;
mod edit;
mod effective_stats;
mod error;
mod extra;
mod fight_record;
mod item;
pub mod notes;
mod roll;
mod snapshot;
mod stat;
mod ticks;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::encounter::Tracker;
use super::journal::IdCounter;
use super::rulebook::{Choice, ChoiceOption, Rulebook, StatRule};
use super::trail::Place;
use super::{Fields, InputError, Seen};
pub use change::Change;
pub use draft::{Draft, TypedStat};
pub(super) use edit::Edit;
pub use effective_stats::{EffectiveStats, Source};
pub use error::CharacterError;
pub use extra::{Extra, ExtraKind};
pub use fight_record::{
    Blow, FightOptions, FightResult, FightState, Fighter, Halt, Pause, RollOutcome, Side, Stage,
};
pub use item::Item;
pub use roll::{Purpose, Roll};
pub use snapshot::Snapshot;
pub use stat::Stat;
pub use ticks::Ticks;

/// One hero's whole state, which is stored as JSON. A new field needs a default.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Character {
    /// The id of its rulebook.
    pub book: String,
    pub name: String,
    /// By id. For a derived stat, this holds what the player has added to its formula.
    pub(super) stats: BTreeMap<String, Stat>,
    pub choices: Picks,
    pub items: Vec<Item>,
    /// The player's own counters, lists and temporary effects.
    pub extras: Vec<Extra>,
    /// The latest rolls, newest first.
    pub rolls: Vec<Roll>,
    /// Rolls imported from another tool, as text.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub old_rolls: Vec<String>,
    /// The foes of the open fight.
    pub fight: Option<Tracker>,
    #[serde(rename = "bout")]
    pub fight_state: FightState,
    pub last_fight: Option<FightResult>,
    pub place: Place,
    pub ticks: Vec<Ticks>,
    pub(super) last_id: IdCounter,
}

/// The ids of the options picked, by the id of their choice.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Picks(pub(super) BTreeMap<String, Vec<String>>);

impl Picks {
    pub fn options<'a>(&self, choice: &'a Choice) -> Vec<&'a ChoiceOption> {
        choice.options.iter().filter(|option| self.has(choice, option)).collect()
    }

    pub fn has(&self, choice: &Choice, option: &ChoiceOption) -> bool {
        self.ids(&choice.id).contains(&option.id)
    }

    /// The choices that apply, given the options picked in those before them.
    pub fn open_choices<'a>(&self, book: &'a Rulebook) -> Vec<&'a Choice> {
        let (mut open, mut picked) = (Vec::new(), Vec::<&ChoiceOption>::new());
        for choice in &book.choices {
            if choice.when.holds(|name| picked.iter().any(|option| option.id == name).into()) {
                open.push(choice);
                picked.extend(self.options(choice));
            }
        }
        open
    }

    /// What the buttons of a choice show: the one `option` that is picked or, where several may be,
    /// whether each is.
    pub fn fields(&self, choice: &Choice) -> Fields {
        if choice.pick == 1 {
            return Fields::one("option", self.ids(&choice.id).concat());
        }
        choice.options.iter().map(|it| (&it.id, Fields::flag(self.has(choice, it)))).collect()
    }

    /// Whether a tap on `option` is still to be made. Another device may have made it already.
    pub fn needs_tap(
        &self,
        choice: &Choice,
        option: &str,
        seen: &Seen,
    ) -> Result<bool, InputError> {
        let stored = self.fields(choice);
        Ok(match choice.pick {
            1 => seen.change("option", option, stored.text("option"))?.is_some(),
            _ => seen.get(option).is_none_or(|shown| shown == stored.text(option)),
        })
    }

    /// The ids picked after a tap on `option`. It replaces the pick of a single choice, and is
    /// toggled in a multiple one.
    pub(super) fn after_tap(&self, choice: &Choice, option: &ChoiceOption) -> Vec<String> {
        let stays = |other: &&ChoiceOption| match choice.pick {
            1 => other.id == option.id,
            _ => self.has(choice, other) != (other.id == option.id),
        };
        choice.options.iter().filter(stays).map(|option| option.id.clone()).collect()
    }

    pub(super) fn ids(&self, choice: &str) -> &[String] {
        self.0.get(choice).map_or(&[], Vec::as_slice)
    }

    fn set(&mut self, choice: &str, options: &[String]) {
        self.0.insert(choice.to_owned(), options.to_vec());
    }
}

impl Character {
    /// A hero with the lowest start of each stat, and no name, picks or items.
    pub fn bare(book: &Rulebook) -> Self {
        let stats = book.stats.iter().map(|rule| (rule.id.clone(), Stat::lowest(rule)));
        let choices = book.choices.iter().map(|choice| (choice.id.clone(), Vec::new()));
        Self {
            book: book.id.clone(),
            stats: stats.collect(),
            choices: Picks(choices.collect()),
            ..Self::default()
        }
    }

    /// The stored value, without bonuses. A stat that the book gained after this hero was made has
    /// its lowest start.
    pub fn stat(&self, rule: &StatRule) -> Stat {
        self.stats.get(&rule.id).copied().unwrap_or_else(|| Stat::lowest(rule))
    }

    pub fn is_dead(&self, book: &Rulebook) -> bool {
        book.stats.iter().any(|rule| self.stat(rule).is_deadly(rule))
    }
}
