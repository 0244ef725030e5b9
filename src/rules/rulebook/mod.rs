//! A book's rules as data. `docs/rulebooks.md` describes the file.

mod blocks;
mod carry_over;
mod check;
mod companion;
mod entries;
mod error;
pub mod fight;
mod file;
mod formula;
mod library;
mod mistake;
mod stat;
#[cfg(test)]
mod tests;
mod text;
mod validate;

use std::sync::Arc;

use serde::Deserialize;

use super::typed;

pub use blocks::{
    Bonuses, BookAction, Choice, ChoiceOption, DiceRules, Effect, ItemRule, ListRule, LuckRules,
    StatOperation, Trigger,
};
pub use carry_over::{CarryOver, Origin};
pub use check::Check;
pub use companion::{Companion, HERO};
pub use entries::{Entries, Entry};
pub use error::RulebookError;
pub use file::{Loaded, load, load_stored};
pub use formula::{Condition, Formula, LETHAL, SmallDice, Tables};
pub use library::{BLANK_BOOK, Cache, DEFAULT_BOOK, Library, catalogue, search};
pub use mistake::{Cause, Detail, Mistake};
pub use stat::{Icon, Role, StatRule};
pub use text::Text;

/// A parsed and validated rulebook file.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rulebook {
    /// The id that URLs and characters use. It is not in the file.
    #[serde(skip)]
    pub id: String,
    pub title: Text,
    #[serde(default)]
    pub premise: Text,
    #[serde(default)]
    pub default_name: Text,
    /// Whether it covers several books, so that creation must ask which.
    #[serde(default)]
    pub series: bool,
    /// Only the catalogue reads these two.
    #[serde(rename = "number")]
    pub(crate) _number: Option<u16>,
    #[serde(default, rename = "aliases")]
    pub(crate) _aliases: Vec<Text>,
    /// The number of the book's last section.
    pub sections: Option<u32>,
    /// The ids of the stats and choices that the player should check against the book.
    #[serde(default)]
    pub unsure: Vec<String>,
    /// Anything else to check.
    #[serde(default)]
    pub caveat: Text,
    #[serde(default)]
    pub carry_over: CarryOver,
    #[serde(default)]
    pub start: Vec<Effect>,
    #[serde(default)]
    pub best_bonus_only: bool,
    #[serde(default)]
    pub stats: Entries<StatRule>,
    #[serde(default)]
    pub lists: Entries<ListRule>,
    #[serde(default)]
    pub items: Entries<ItemRule>,
    #[serde(default)]
    pub choices: Entries<Choice>,
    #[serde(default)]
    pub dice: DiceRules,
    #[serde(default)]
    pub checks: Entries<Check>,
    #[serde(default)]
    pub actions: Entries<BookAction>,
    pub luck: Option<LuckRules>,
    /// Bonuses that any hero has while a condition holds. Each is written as an option is.
    #[serde(default)]
    pub bonuses: Entries<ChoiceOption>,
    #[serde(default)]
    pub companions: Entries<Companion>,
    #[serde(default)]
    pub tables: Tables,
    /// Loading turns these into `fights`.
    #[serde(default, rename = "fights")]
    pub(crate) written_fights: Entries<fight::WrittenFight>,
    #[serde(skip)]
    pub fights: Arc<[fight::Fight]>,
    /// The fights that a sheet can open: the book's or, if it has none, one without rounds.
    #[serde(skip)]
    pub fight_kinds: Arc<[fight::Fight]>,
    /// An estimate of the bytes of memory that it takes.
    #[serde(skip)]
    pub weight: usize,
}

/// The id that all copies of a rulebook share, called its family. A player's titles and maps are
/// kept under it.
pub fn family_of(id: &str) -> &str {
    id.split('_').next().unwrap_or(id)
}

impl Rulebook {
    pub fn stat(&self, id: &str) -> Result<&StatRule, RulebookError> {
        self.stats.find(id)
    }

    pub fn health(&self) -> Option<&StatRule> {
        self.stats_with(Some(Role::Health)).next()
    }

    pub fn money(&self) -> Option<&StatRule> {
        self.stats_with(Some(Role::Money)).next()
    }

    /// The hero's own stats of this role, without those of companions.
    pub fn stats_with(&self, role: Option<Role>) -> impl Iterator<Item = &StatRule> {
        self.stats.iter().filter(move |stat| stat.role == role && stat.companion.is_none())
    }

    /// The stats whose start the player should check against the printed book.
    pub fn unsure_stats(&self) -> impl Iterator<Item = &StatRule> {
        self.stats.iter().filter(|rule| !rule.is_derived() && self.unsure.contains(&rule.id))
    }

    /// The stats that a bonus or an effect can change.
    pub fn abilities(&self) -> impl Iterator<Item = &StatRule> {
        self.stats.iter().filter(|stat| matches!(stat.role, None | Some(Role::Health)))
    }

    /// The id of the list that items go to unless another is named.
    pub fn main_list(&self) -> &str {
        self.lists.first().map_or("", |list| &list.id)
    }

    /// Whether a change to a stat or an item can alter a derived stat, a list, a check or an
    /// action.
    pub fn has_stat_dependencies(&self) -> bool {
        let has_names = |formula: &Formula| formula.names().next().is_some();
        let is_tied = |list: &ListRule| {
            list.limit.iter().chain(&list.when.0).any(has_names) || !list.when_empty.is_empty()
        };
        let is_tied_check =
            |it: &Check| it.when.0.iter().chain([&it.dice]).any(has_names) || !it.cases.is_empty();
        !self.actions.is_empty()
            || !self.items.is_empty()
            || !self.bonuses.is_empty()
            || !self.companions.is_empty()
            || self.lists.iter().any(is_tied)
            || self.checks.iter().any(is_tied_check)
            || self.stats.iter().flat_map(|it| &it.formula).any(has_names)
    }

    /// Whether an item can give a fight its dice for damage.
    pub fn has_weapon_dice(&self) -> bool {
        self.fights
            .iter()
            .any(|fight| fight.roll(fight::HERO_DAMAGE).is_some_and(|roll| roll.has_dice))
            || self.items.iter().any(|item| item.damage.is_some())
    }

    /// Whether any check is made against a number that the player gives.
    pub fn has_difficulty(&self) -> bool {
        self.checks.iter().any(|check| check.difficulty.is_some())
    }

    pub fn luck_stat(&self) -> Option<&StatRule> {
        self.stat(&self.luck.as_ref()?.stat).ok()
    }

    /// The stat whose points can be spent on a roll.
    pub fn luck_pool(&self) -> Option<&StatRule> {
        self.luck_stat().filter(|_| self.luck.as_ref().is_some_and(|luck| luck.test.is_none()))
    }

    /// The kind of fight with this id, or the first if none is given.
    pub fn fight(&self, id: Option<&str>) -> Result<&fight::Fight, RulebookError> {
        let fight = self.fight_kind(id).ok().filter(|fight| fight.has_rounds());
        fight.ok_or_else(|| RulebookError::NotInRulebook(id.unwrap_or("fight").to_owned()))
    }

    /// Like [`Self::fight`], but it may be a fight without rounds.
    pub fn fight_kind(&self, id: Option<&str>) -> Result<&fight::Fight, RulebookError> {
        let fight = self.fight_kinds.iter().find(|fight| id.is_none_or(|id| fight.id == id));
        fight.ok_or_else(|| RulebookError::NotInRulebook(id.unwrap_or("fight").to_owned()))
    }

    /// The ids of the lists, items, choices and options, which a formula can name besides the stats.
    pub fn things(&self) -> Vec<&str> {
        let options = self.choices.iter().flat_map(|choice| choice.options.iter().map(Entry::id));
        let (lists, items) = (self.lists.iter().map(Entry::id), self.items.iter().map(Entry::id));
        lists.chain(items).chain(options).chain(self.choices.iter().map(Entry::id)).collect()
    }

    /// The name of one of [`Self::things`].
    pub fn thing_name(&self, id: &str) -> Option<&Text> {
        let option = self.choices.iter().find_map(|choice| choice.options.find(id).ok());
        let item = self.items.find(id).ok().map(|it| &it.name);
        let list = self.lists.find(id).ok().map(|it| &it.name);
        let choice = self.choices.find(id).ok().map(|it| &it.name);
        option.map(|it| &it.name).or(item).or(list).or(choice)
    }

    /// The item that a typed name means, in any language. An exact name wins over an alias or
    /// a looser spelling, and a file's own item over one that it inherits.
    pub fn item_named(&self, name: &str) -> Option<&ItemRule> {
        let key = typed::key(name);
        let is_close =
            |item: &&ItemRule| !key.is_empty() && item.names().any(|it| typed::key(it) == key);
        let exact = self.items.iter().rfind(|item| item.name.is(name));
        exact.or_else(|| self.items.iter().rfind(is_close))
    }
}

/// One of the built-in books, for a test.
#[cfg(test)]
pub fn built_in(id: &str) -> Arc<Rulebook> {
    static LIBRARY: std::sync::LazyLock<Library> = std::sync::LazyLock::new(Library::default);
    LIBRARY.get(id).unwrap()
}
