//! A hero's data, and the reversible changes that alter it.
//!
//! This module is the bottom of three. `fight` builds combat on it, and `action` turns a player's
//! requests into [`Change`]s.

mod blow;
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
mod round_record;
mod snapshot;
mod stat;
mod ticks;

use std::collections::{BTreeMap, BTreeSet};

use rand::SeedableRng;
use rand::rngs::StdRng;
use serde::{Deserialize, Serialize};

use super::encounter::Tracker;
use super::journal::IdCounter;
use super::rulebook::fight::Fight;
use super::rulebook::{Choice, ChoiceOption, Rulebook, RulebookError, StatRule};
use super::trail::Place;
use super::{Fields, InputError, Seen};
pub use blow::{Blow, Pause, RollOutcome, Side, Stage};
pub use change::Change;
pub use draft::{Draft, TypedStat};
pub(super) use edit::Edit;
pub use effective_stats::{EffectiveStats, Source, WithNames};
pub use error::CharacterError;
pub use extra::{Extra, ExtraKind};
pub use fight_record::{FightOptions, FightResult, FightState, Halt};
pub use item::Item;
pub use roll::{Purpose, Roll, Ruling};
pub use round_record::{Applied, Line, Move, OpenChoice, Pick, Progress, Round, Sum, Term, Turn};
pub use snapshot::Snapshot;
pub use stat::{Spared, Stat};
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
    #[serde(skip_serializing_if = "crate::rules::is_default")]
    pub(super) spared: Spared,
    pub choices: Picks,
    /// How many options of each of these choices the hero has earned, by moving on from book to book.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) due: BTreeMap<String, usize>,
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
    /// In a choice with points, an option is there once for each time that it was picked.
    pub fn options<'a>(&self, choice: &'a Choice) -> Vec<&'a ChoiceOption> {
        choice
            .options
            .iter()
            .flat_map(|it| std::iter::repeat_n(it, self.count(choice, it)))
            .collect()
    }

    pub fn count(&self, choice: &Choice, option: &ChoiceOption) -> usize {
        let most = if choice.points.is_some() { usize::MAX } else { 1 };
        self.ids(&choice.id).iter().filter(|id| **id == option.id).take(most).count()
    }

    pub fn has(&self, choice: &Choice, option: &ChoiceOption) -> bool {
        self.ids(&choice.id).contains(&option.id)
    }

    /// The choices that apply, given the options picked in those before them.
    pub fn open_choices<'a>(&self, book: &'a Rulebook) -> Vec<&'a Choice> {
        let (mut open, mut picked) = (Vec::new(), Vec::<(&Choice, &ChoiceOption)>::new());
        for choice in &book.choices {
            let value = |name: &str| {
                let of_choice = picked.iter().filter(|(choice, _)| choice.id == name).count();
                let is_picked = picked.iter().any(|(_, option)| option.id == name);
                i32::try_from(of_choice).unwrap_or(0).max(is_picked.into())
            };
            if choice.when.holds(&value) {
                open.push(choice);
                picked.extend(self.options(choice).into_iter().map(|option| (choice, option)));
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

    pub(super) fn set(&mut self, choice: &str, options: &[String]) {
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

    /// A bare hero with the book's starting items, and these options and items.
    pub fn holding(book: &Rulebook, ids: &BTreeSet<String>) -> Result<Self, CharacterError> {
        let (bare, mut rng) = (Self::bare(book), StdRng::seed_from_u64(0));
        let mut edit = Edit::of(&bare, book, "en", &mut rng);
        edit.apply_effects(&book.start)?;
        for id in ids {
            book.thing_name(id).ok_or_else(|| RulebookError::NotInRulebook(id.clone()))?;
            if let Some(choice) = book.choices.iter().find(|it| it.options.find(id).is_ok()) {
                edit.hero.choices.0.entry(choice.id.clone()).or_default().push(id.clone());
            } else if let Ok(item) = book.items.find(id) {
                edit.give(item, 1)?;
            }
        }
        Ok(edit.hero)
    }

    /// The stored value, without bonuses. A stat that the book gained after this hero was made has
    /// its lowest start.
    pub fn stat(&self, rule: &StatRule) -> Stat {
        self.stats.get(&rule.id).copied().unwrap_or_else(|| Stat::lowest(rule))
    }

    /// How many options of a choice the hero has earned, and not picked yet.
    pub fn picks_due(&self, choice: &Choice) -> usize {
        let earned = self.due.get(&choice.id).copied().unwrap_or(0).min(choice.options.len());
        earned.saturating_sub(self.choices.options(choice).len())
    }

    /// The kind of fight that is open, or else the book's first.
    pub fn fight_rules<'a>(&self, book: &'a Rulebook) -> Option<&'a Fight> {
        book.fight_kind(self.fight_state.kind.as_deref()).ok().or(book.fight_kinds.first())
    }

    pub fn is_dead(&self, book: &Rulebook) -> bool {
        let mut deadly = book.stats.iter().filter(|rule| self.stat(rule).is_deadly(rule));
        deadly.any(|rule| {
            match rule.companion.as_ref().and_then(|id| book.companions.find(id).ok()) {
                Some(companion) => companion.fatal && self.effective_stats(book).is_present(rule),
                None => true,
            }
        })
    }
}
