//! A book's rules as data. `docs/rulebooks.md` describes the file.

mod blocks;
mod entries;
mod error;
mod extends;
mod fight;
mod file;
mod formula;
mod library;
mod mistake;
mod sources;
mod stat;
#[cfg(test)]
mod tests;
mod text;
mod validate;

use serde::Deserialize;

pub use blocks::{
    Bonuses, BookAction, Check, Choice, ChoiceOption, DiceRules, Effect, ItemRule, ListRule,
    StatOperation, Trigger,
};
pub use entries::{Entries, Entry};
pub use error::RulebookError;
pub use fight::{FightKind, FightRules, LETHAL, LuckRules};
pub use file::{Loaded, load};
pub use formula::{Condition, Formula, SmallDice};
pub use library::{DEFAULT_BOOK, Library};
pub use mistake::Mistake;
pub use stat::{Role, StatRule};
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
    pub fight: Option<FightRules>,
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

    pub fn stats_with(&self, role: Option<Role>) -> impl Iterator<Item = &StatRule> {
        self.stats.iter().filter(move |stat| stat.role == role)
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
            list.limit.iter().chain(list.when.formulas()).any(has_names)
                || !list.when_empty.is_empty()
        };
        !self.actions.is_empty()
            || !self.items.is_empty()
            || self.lists.iter().any(is_tied)
            || self.checks.iter().flat_map(|it| it.when.formulas()).any(has_names)
            || self.stats.iter().flat_map(|it| &it.formula).any(has_names)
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

    /// Whether a stat of the fight depends on health or Luck. The odds assume that none does.
    pub fn has_shifting_fight_stats(&self) -> bool {
        self.foe_stats().any(|rule| self.depends_on_health_or_luck(&rule.id))
    }

    fn depends_on_health_or_luck(&self, id: &str) -> bool {
        let Ok(rule) = self.stat(id) else { return false };
        rule.role == Some(Role::Health)
            || self.luck.as_ref().is_some_and(|luck| luck.stat == id)
            || rule
                .formula
                .iter()
                .flat_map(|formula| formula.names())
                .any(|name| self.depends_on_health_or_luck(name))
    }

    /// A foe's numbers, besides the health that every foe has.
    pub fn foe_stats(&self) -> impl Iterator<Item = &StatRule> {
        self.fight.iter().flat_map(FightRules::stats).filter_map(|id| self.stat(id).ok())
    }
}

/// One of the built-in books, for a test.
#[cfg(test)]
pub fn built_in(id: &str) -> std::sync::Arc<Rulebook> {
    static LIBRARY: std::sync::LazyLock<Library> =
        std::sync::LazyLock::new(|| Library::built_in().unwrap());
    LIBRARY.get(id).unwrap()
}
