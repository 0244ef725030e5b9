//! Which parts of the sheet a change redraws. `templates/sheet/regions.html` draws them.
//!
//! No match here has a wildcard arm, so a new kind of change does not compile until it names its regions.
#![deny(clippy::wildcard_enum_match_arm)]

use crate::rules::character::{Change, Character};
use crate::rules::encounter::{Cause, TrackerChange};
use crate::rules::rulebook::{Check, Role, Rulebook};
use Region::{
    BookActions, Checks, Combatants, Fight, Health, Items, Name, Offers, Purse, Rolls, Round,
    Stats, Trail,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Region {
    Name,
    Stats,
    /// Inside `Stats`: the number and the bar that most taps are for.
    Health,
    Checks,
    /// Inside `Checks`: the offers to spend Luck on the latest roll.
    Offers,
    Rolls,
    Purse,
    Items,
    /// The book's actions, and the player's own counters and lists.
    BookActions,
    Fight,
    /// Inside `Fight`: the hero's row and the foes'.
    Combatants,
    /// Inside `Fight`: the round's buttons, its rolls and the odds.
    Round,
    Trail,
}

impl Region {
    /// Whether this region must be redrawn after `change`. `hero` is the state after it.
    pub fn shows(self, change: &Change, hero: &Character, book: &Rulebook) -> bool {
        if hero.fight.is_some() && matches!(self, Fight | Combatants | Round) {
            return self.shows_in_fight(change, hero, book);
        }
        match change {
            Change::Renamed { .. } => self == Name,
            Change::Restored { .. } | Change::CarriedOver { .. } => true,
            Change::Turned { .. } | Change::MovedOn { .. } => {
                matches!(self, Name | Trail | BookActions | Checks | Rolls)
            }
            Change::Ticked { .. } => self == Trail,
            Change::Interpreted { .. } | Change::LeftOver { .. } => self == Items,
            Change::Spared { .. } => false,
            Change::Happened { before, after } => {
                self == Trail && before.has_died != after.has_died
            }
            // A check's button shows the difficulty that was last rolled against.
            Change::Rolled { .. } | Change::DamageApplied { .. } | Change::Nudged { .. } => {
                matches!(self, Rolls | Offers) || (self == Checks && book.has_difficulty())
            }
            Change::Fight { .. }
            | Change::FightDecided { .. }
            | Change::FightState { .. }
            | Change::RoundBegun { .. }
            | Change::RoundResumed => self == Fight,
            Change::FightStarted | Change::FightEnded { .. } => {
                matches!(self, Fight | Stats | Checks | Rolls | Trail)
            }
            // These are the commonest steps, so they redraw little when nothing depends on them.
            Change::Stat { stat, before, after, .. } if !book.has_stat_dependencies() => {
                let is_deadly = |rule| before.is_deadly(rule) || after.is_deadly(rule);
                self.shows_stat(stat, book)
                    || (self == Stats && book.stat(stat).is_ok_and(is_deadly))
            }
            Change::ItemAdded { item } | Change::ItemRemoved { item }
                if !book.has_stat_dependencies() && item.bonuses.is_empty() =>
            {
                self == Items
            }
            // Through formulas and bonuses, these can move any number on the sheet.
            Change::Stat { .. }
            | Change::Chose { .. }
            | Change::ItemAdded { .. }
            | Change::ItemRemoved { .. }
            | Change::ItemChanged { .. }
            | Change::ExtraAdded { .. }
            | Change::ExtraRemoved { .. }
            | Change::Performed { .. } => {
                matches!(self, Stats | Checks | Purse | Items | BookActions)
            }
        }
    }

    /// For the three regions of an open fight. It shows the hero's name, stats and last roll, so most steps touch it.
    fn shows_in_fight(self, change: &Change, hero: &Character, book: &Rulebook) -> bool {
        match change {
            Change::RoundBegun { .. } | Change::RoundResumed => self == Round,
            Change::FightState { before, after }
                if (&before.options, before.target, &before.kind, &before.fighter)
                    == (&after.options, after.target, &after.kind, &after.fighter)
                    && before.values == after.values
                    && !after.has_fled()
                    && !before.has_fled() =>
            {
                self == Round
            }
            Change::Rolled { .. } | Change::DamageApplied { .. } | Change::Nudged { .. } => {
                self == Combatants
            }
            // A wound that kills nobody leaves the rest of the fight as it is.
            Change::Fight { change }
                if let TrackerChange::Updated { cause: Cause::Damage(_), after, .. } =
                    &**change
                    && after.hp.is_some_and(|hp| hp > 0)
                    && hero.combat(book).is_some_and(|it| !it.is_beaten(after)) =>
            {
                self != Fight
            }
            Change::Stat { stat, before, after, .. }
                if let Some(health) = book.health().filter(|it| it.id == *stat)
                    && !(before.is_deadly(health) || after.is_deadly(health))
                    && !book.has_stat_dependencies() =>
            {
                self != Fight
            }
            Change::Renamed { .. }
            | Change::Stat { .. }
            | Change::Chose { .. }
            | Change::ItemAdded { .. }
            | Change::ItemRemoved { .. }
            | Change::ItemChanged { .. }
            | Change::ExtraAdded { .. }
            | Change::ExtraRemoved { .. }
            | Change::Performed { .. }
            | Change::Interpreted { .. }
            | Change::LeftOver { .. }
            | Change::Spared { .. }
            | Change::FightStarted
            | Change::Fight { .. }
            | Change::FightState { .. }
            | Change::FightDecided { .. }
            | Change::FightEnded { .. }
            | Change::Turned { .. }
            | Change::MovedOn { .. }
            | Change::Happened { .. }
            | Change::Ticked { .. }
            | Change::CarriedOver { .. }
            | Change::Restored { .. } => true,
        }
    }

    fn shows_stat(self, stat: &str, book: &Rulebook) -> bool {
        let role = book.stat(stat).ok().and_then(|rule| rule.role);
        let is_on_its_button = |check: &Check| {
            check.stat == stat || (check.difficulty.is_some() && check.stats().any(|id| id == stat))
        };
        match self {
            Stats => role.is_none(),
            Health => role == Some(Role::Health),
            Purse => matches!(role, Some(Role::Money | Role::Supply)),
            Checks => {
                book.checks.iter().any(is_on_its_button)
                    || book.luck_pool().is_some_and(|it| it.id == stat)
            }
            Name | Offers | Rolls | Items | BookActions | Fight | Combatants | Round | Trail => {
                false
            }
        }
    }
}

/// The tab that shows a step, as the anchor that a page without JavaScript returns to after undoing or redoing it.
pub fn tab_of(changes: &[Change], book: &Rulebook) -> &'static str {
    let is_in_bag = |change: &Change| {
        matches!(change, Change::Stat { stat, .. } if Purse.shows_stat(stat, book))
            || matches!(
                change,
                Change::Interpreted { .. }
                    | Change::ItemAdded { .. }
                    | Change::ItemRemoved { .. }
                    | Change::ItemChanged { .. }
                    | Change::Chose { .. }
            )
    };
    if changes.first().is_some_and(is_in_bag) { "bag" } else { "" }
}
