//! The `[companions]` of a rulebook: a party's members, a crew or a vehicle.

use std::convert::Infallible;

use serde::Deserialize;

use super::entries::entries;
use super::{Condition, Entries, Formula, Icon, Role, Rulebook, StatRule, Text};
use crate::rules::dice::Dice;

/// The id by which a rulebook or a form names the hero, as opposed to a companion or a foe.
pub const HERO: &str = "hero";

/// Someone with stats of their own. Each is also a stat of the book, with an id such as
/// `guard_skill`, so buttons, effects, undo and creation need nothing more for it.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Companion {
    #[serde(skip)]
    pub id: String,
    pub name: Text,
    #[serde(default)]
    pub help: Text,
    #[serde(default)]
    pub icon: Icon,
    /// While they are with the hero.
    #[serde(default)]
    pub when: Condition,
    /// Whether the hero dies with them.
    #[serde(default)]
    pub fatal: bool,
    /// Their stats, by their short ids.
    pub stats: Entries<StatRule>,
    /// It has been applied by the time that the file is read.
    #[serde(rename = "like")]
    _like: Option<String>,
}
entries!(Companion);

impl Companion {
    /// The id in the book of one of their stats.
    pub fn stat_id(&self, short: &str) -> String {
        format!("{}_{short}", self.id)
    }

    /// The short id of their health.
    pub fn health(&self) -> Option<&str> {
        self.stats.iter().find(|rule| rule.role == Some(Role::Health)).map(|rule| rule.id.as_str())
    }

    /// One of their stats as a stat of the book. Its formula names their own stats before the hero's.
    fn adopted(&self, rule: &StatRule) -> StatRule {
        let own = |name: &str| match self.stats.find(name) {
            Ok(_) => Ok::<_, Infallible>(Dice::name(&self.stat_id(name), 0)),
            Err(_) => Ok(Dice::name(name, 0)),
        };
        StatRule {
            id: self.stat_id(&rule.id),
            name: rule.name.of(&self.name),
            formula: rule.formula.as_ref().and_then(|it| it.replaced(own).ok()).map(Formula),
            role: rule.role.filter(|role| *role == Role::Health && self.fatal),
            companion: Some(self.id.clone()),
            ..rule.clone()
        }
    }
}

impl Rulebook {
    /// Adds the companions' stats to the book's, and lets each check test them too.
    pub(super) fn adopt_companions(&mut self) {
        for check in &mut self.checks.0 {
            let tested = |id: &String| {
                let owners = self.companions.iter().filter(|it| it.stats.find(id).is_ok());
                let theirs: Vec<_> = owners.map(|it| it.stat_id(id)).collect();
                let own = (self.stats.find(id).is_ok() || theirs.is_empty()).then(|| id.clone());
                own.into_iter().chain(theirs)
            };
            let mut ids = check.stats().flat_map(tested).collect::<Vec<_>>().into_iter();
            (check.stat, check.other_stats) = (ids.next().unwrap_or_default(), ids.collect());
        }
        for companion in &self.companions {
            self.stats.0.extend(companion.stats.iter().map(|rule| companion.adopted(rule)));
        }
    }

    /// The stat that `hero.ID` means while this companion, or the [`HERO`], fights.
    pub fn stat_of(&self, fighter: &str, id: &str) -> Option<&StatRule> {
        let own = self.companions.find(fighter).ok().filter(|it| it.stats.find(id).is_ok());
        self.stat(&own.map_or_else(|| id.to_owned(), |it| it.stat_id(id))).ok()
    }

    /// A stat as its owner's table has it, with its short name.
    pub fn written_stat(&self, id: &str) -> Option<&StatRule> {
        let theirs = || self.companions.iter().find_map(|it| it.stats.find(id).ok());
        self.stat(id).ok().or_else(theirs)
    }
}
