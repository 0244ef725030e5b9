//! Which parts of the sheet a change redraws. `templates/sheet/regions.html` draws them.

use crate::rules::character::{Change, Character};
use crate::rules::encounter::{Cause, Combatant, TrackerChange};
use crate::rules::rulebook::{Check, Role, Rulebook};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Region {
    Name,
    Stats,
    /// Inside `Stats`: the number and the bar that most taps are for.
    Health,
    Checks,
    /// Inside `Checks`: what Luck would make of the latest roll.
    Offers,
    Rolls,
    Purse,
    Items,
    /// The book's actions, and the player's extras.
    BookActions,
    Fight,
    /// Inside `Fight`: the hero's row and the foes'.
    Combatants,
    /// Inside `Fight`: the round's buttons, its rolls and the odds.
    Round,
    Trail,
}

impl Region {
    /// Formulas and bonuses can tie anything to anything, so only the commonest steps redraw little.
    pub fn shows(self, change: &Change, hero: &Character, book: &Rulebook) -> bool {
        use Region::{BookActions, Checks, Fight, Items, Name, Offers, Purse, Rolls, Stats, Trail};
        let is_tied = || book.ties_stats_to_other_things();
        match change {
            _ if hero.fight.is_some() && matches!(self, Fight | Self::Combatants | Self::Round) => {
                self.shows_in_fight(change, book)
            }
            Change::Renamed { .. } => self == Name,
            Change::Restored { .. } => true,
            // The notice of a death names the section.
            Change::Turned { .. } | Change::MovedOn { .. } => {
                matches!(self, Name | Trail | BookActions | Checks | Rolls)
                    || (self == Stats && hero.is_dead(book))
            }
            Change::Ticked { .. } => self == Trail,
            Change::Happened { before, after } => {
                self == Trail && before.has_died != after.has_died
            }
            Change::Stat { stat, before, after, .. } if !is_tied() => {
                let is_deadly = |rule| before.is_deadly(rule) || after.is_deadly(rule);
                self.shows_stat(stat, book)
                    || (self == Stats && book.stat(stat).is_ok_and(is_deadly))
            }
            Change::ItemAdded { item } | Change::ItemRemoved { item }
                if !is_tied() && item.bonuses.is_empty() =>
            {
                self == Items
            }
            Change::Rolled { .. } | Change::DamageApplied { .. } | Change::Nudged { .. } => {
                // A check's difficulty is the one last rolled against.
                matches!(self, Rolls | Offers) || (self == Checks && book.has_difficulty())
            }
            Change::Fight { .. }
            | Change::FightDecided { .. }
            | Change::FightState { .. }
            | Change::RoundBegun { .. }
            | Change::RoundResumed => self == Fight,
            Change::FightStarted | Change::FightEnded { .. } => {
                matches!(self, Fight | Stats | Checks | Rolls)
            }
            _ => matches!(self, Stats | Checks | Purse | Items | BookActions),
        }
    }

    /// An open fight shows the hero's name, stats and last roll, so any step may touch it.
    fn shows_in_fight(self, change: &Change, book: &Rulebook) -> bool {
        let is_standing = |foe: &Combatant| foe.hp.is_some_and(|hp| hp > 0);
        match change {
            Change::RoundBegun { .. } | Change::RoundResumed => self == Self::Round,
            Change::FightState { before, after }
                if (&before.options, before.target) == (&after.options, after.target) =>
            {
                self == Self::Round
            }
            Change::Rolled { .. } | Change::DamageApplied { .. } | Change::Nudged { .. } => {
                self == Self::Combatants
            }
            Change::Fight { change }
                if let TrackerChange::Updated { cause: Cause::Damage(_), after, .. } =
                    &**change
                    && is_standing(after) =>
            {
                self != Self::Fight
            }
            Change::Stat { stat, before, after, .. }
                if let Some(health) = book.health().filter(|it| it.id == *stat)
                    && !(before.is_deadly(health) || after.is_deadly(health))
                    && !book.ties_stats_to_other_things() =>
            {
                self != Self::Fight
            }
            _ => true,
        }
    }

    fn shows_stat(self, stat: &str, book: &Rulebook) -> bool {
        let role = book.stat(stat).ok().and_then(|rule| rule.role);
        let tests = |check: &Check| check.stats().any(|id| id == stat);
        let is_on_its_button =
            |check: &Check| check.stat == stat || (check.difficulty.is_some() && tests(check));
        match self {
            Self::Stats => role.is_none(),
            Self::Health => role == Some(Role::Health),
            Self::Purse => matches!(role, Some(Role::Money | Role::Supply)),
            Self::Checks => {
                book.checks.iter().any(is_on_its_button)
                    || book.luck_pool().is_some_and(|it| it.id == stat)
            }
            _ => false,
        }
    }
}
