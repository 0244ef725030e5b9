//! Which parts of the sheet a change redraws. `templates/sheet/regions.html` draws them.

use crate::rules::character::{Change, Character};
use crate::rules::rulebook::{Check, Role, Rulebook};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Region {
    Name,
    Stats,
    /// Inside `Stats`: the number and the bar that most taps are for.
    Health,
    Checks,
    /// Inside `Checks`: those with another stat than the usual, which are folded away.
    OtherChecks,
    Rolls,
    Purse,
    Items,
    /// The book's actions, and the player's extras.
    Deeds,
    Fight,
    Trail,
}

impl Region {
    /// Formulas and bonuses can tie anything to anything, so only the commonest steps redraw little.
    pub fn shows(self, change: &Change, hero: &Character, book: &Rulebook) -> bool {
        use Region::{Checks, Deeds, Fight, Items, Name, Purse, Rolls, Stats, Trail};
        let is_tied = book.ties_stats_to_other_things();
        match change {
            // The panel shows the hero's name, HP and last roll, so most steps touch it.
            _ if self == Fight && hero.fight.is_some() => true,
            Change::Renamed { .. } => self == Name,
            Change::Restored { .. } => true,
            // The notice of a death names the section.
            Change::Turned { .. } | Change::MovedOn { .. } => {
                matches!(self, Name | Trail | Deeds | Checks | Rolls)
                    || (self == Stats && hero.is_dead(book))
            }
            Change::Ticked { .. } => self == Trail,
            Change::Happened { .. } => false,
            Change::Stat { stat, before, after, .. } if !is_tied => {
                let is_deadly = |rule| before.is_deadly(rule) || after.is_deadly(rule);
                self.shows_stat(stat, book)
                    || (self == Stats && book.stat(stat).is_ok_and(is_deadly))
            }
            Change::ItemAdded { item } | Change::ItemRemoved { item }
                if !is_tied && item.bonuses.is_empty() =>
            {
                self == Items
            }
            Change::Rolled { .. } | Change::DamageApplied { .. } | Change::Nudged { .. } => {
                matches!(self, Rolls | Checks)
            }
            Change::Fight { .. }
            | Change::FightDecided { .. }
            | Change::Bout { .. }
            | Change::RoundBegun { .. }
            | Change::RoundResumed => self == Fight,
            Change::FightStarted | Change::FightEnded { .. } => {
                matches!(self, Fight | Stats | Checks | Rolls)
            }
            _ => matches!(self, Stats | Checks | Purse | Items | Deeds),
        }
    }

    fn shows_stat(self, stat: &str, book: &Rulebook) -> bool {
        let role = book.stat(stat).ok().and_then(|rule| rule.role);
        let tests = |check: &Check| check.stats().any(|id| id == stat);
        let is_on_its_button = |check: &Check| {
            check.stat == stat
                || (check.difficulty.is_some() && tests(check))
                || check.when.formulas().any(|formula| formula.names().any(|name| name == stat))
        };
        match self {
            Self::Stats => role.is_none(),
            Self::Health => role == Some(Role::Health),
            Self::Purse => matches!(role, Some(Role::Money | Role::Supply)),
            Self::Checks => {
                book.checks.iter().any(is_on_its_button)
                    || book.luck_pool().is_some_and(|it| it.id == stat)
            }
            Self::OtherChecks => book.checks.iter().any(tests),
            _ => false,
        }
    }
}
