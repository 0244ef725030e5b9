//! Every change that can happen to a hero, and how each is applied and reverted.

use serde::{Deserialize, Serialize};

use super::{
    Character, Extra, FightResult, FightState, Item, Purpose, Roll, Snapshot, Spared, Stat, Ticks,
};
use crate::rules::encounter::{Tracker, TrackerChange};
use crate::rules::journal::Journaled;
use crate::rules::trail::{Place, TitleName};

/// One difference in a character. Journals store these as JSON, so a released
/// variant or field keeps its name.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Change {
    Renamed {
        before: String,
        after: String,
    },
    Stat {
        stat: String,
        /// The name of a player's own counter, which may be gone by the time the journal is read.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        name: Option<String>,
        before: Stat,
        after: Stat,
    },
    Spared {
        before: Spared,
        after: Spared,
    },
    Chose {
        choice: String,
        before: Vec<String>,
        after: Vec<String>,
    },
    /// The changes that follow are what Harp made of an entry in this list's field.
    Interpreted {
        list: String,
    },
    /// The part of an entry's amount that went past a stat's bounds. `name` is as for `Stat`.
    LeftOver {
        stat: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        name: Option<String>,
        amount: i32,
    },
    ItemAdded {
        item: Item,
    },
    ItemRemoved {
        item: Item,
    },
    ItemChanged {
        before: Box<Item>,
        after: Box<Item>,
    },
    /// `stat` is a counter's value.
    ExtraAdded {
        extra: Extra,
        stat: Option<Stat>,
    },
    ExtraRemoved {
        extra: Extra,
        stat: Option<Stat>,
    },
    /// Names the rulebook's action whose effects follow.
    Performed {
        action: String,
    },
    /// `forgotten` is the old roll that this one pushes out of the history.
    Rolled {
        roll: Roll,
        forgotten: Option<Box<Roll>>,
    },
    Nudged {
        before: Box<Roll>,
        after: Box<Roll>,
    },
    DamageApplied {
        roll: u64,
        amount: i32,
    },
    FightStarted,
    Fight {
        change: Box<TrackerChange>,
    },
    #[serde(rename = "bout")]
    FightState {
        before: Box<FightState>,
        after: Box<FightState>,
    },
    /// Starts a new step of the journal, so that each round is one undo.
    RoundBegun {
        is_escape: bool,
    },
    /// The changes that follow extend the step of the round that had paused.
    RoundResumed,
    /// Only for display in the journal. An open fight's result is derived from HP.
    FightDecided {
        result: FightResult,
    },
    FightEnded {
        result: FightResult,
        foes: Tracker,
        #[serde(rename = "bout")]
        fight_state: Box<FightState>,
        previous: Option<FightResult>,
    },
    /// The hero turned to another section.
    Turned {
        before: Place,
        after: Place,
    },
    /// The hero went on to another title.
    MovedOn {
        title: TitleName,
        before: Place,
        after: Place,
    },
    /// The hero came under the rules of the title that they have moved on to.
    CarriedOver {
        before: Box<Snapshot>,
        after: Box<Snapshot>,
    },
    /// A fight or a death happened in the present section.
    Happened {
        before: Place,
        after: Place,
    },
    Ticked {
        before: u8,
        after: Ticks,
    },
    /// The hero went back to the bookmark of this name, or was rewound if there is none. The
    /// changes to items follow.
    Restored {
        bookmark: Option<String>,
        before: Box<Snapshot>,
        after: Box<Snapshot>,
    },
}

impl Change {
    /// The ids of the hero's rulebook before and after these changes, if they changed it.
    pub fn books(changes: &[Self]) -> Option<(&str, &str)> {
        changes.iter().find_map(|change| match change {
            Self::Restored { before, after, .. } | Self::CarriedOver { before, after } => {
                before.book.as_deref().zip(after.book.as_deref())
            }
            _ => None,
        })
    }
}

impl Journaled for Character {
    type Change = Change;

    fn begins_step(change: &Change) -> bool {
        matches!(change, Change::RoundBegun { .. })
    }

    fn resumes_step(change: &Change) -> bool {
        *change == Change::RoundResumed
    }

    fn apply(&mut self, change: &Change) {
        match change {
            Change::Turned { after, .. }
            | Change::MovedOn { after, .. }
            | Change::Happened { after, .. } => {
                self.last_id.mark_used(after.visit.as_ref().map_or(0, |visit| visit.id));
                self.place.clone_from(after);
            }
            Change::Ticked { after, .. } => self.set_ticks(after.clone()),
            Change::Restored { before, after, .. } | Change::CarriedOver { before, after } => {
                self.replace_snapshot(before, after);
            }
            Change::Renamed { after, .. } => self.name.clone_from(after),
            Change::Stat { stat, after, .. } => self.set_stat(stat, *after),
            Change::Spared { after, .. } => self.spared = *after,
            Change::Chose { choice, after, .. } => self.choices.set(choice, after),
            Change::ItemAdded { item } => self.insert_item(item),
            Change::ItemRemoved { item } => self.items.retain(|other| other.id != item.id),
            Change::ItemChanged { after, .. } => self.insert_item(after),
            Change::ExtraAdded { extra, stat } => self.insert_extra(extra, *stat),
            Change::ExtraRemoved { extra, .. } => self.take_extra(extra),
            Change::Nudged { after, .. } => self.replace_roll(after),
            Change::FightState { after, .. } => self.fight_state.clone_from(after),
            Change::Rolled { roll, forgotten } => {
                self.last_id.mark_used(roll.id);
                self.rolls.retain(|old| Some(old) != forgotten.as_deref());
                self.rolls.insert(0, roll.clone());
            }
            Change::DamageApplied { roll, .. } => self.mark_damage(*roll, true),
            Change::FightStarted => self.fight = Some(Tracker::default()),
            Change::Fight { change } => {
                self.fight.get_or_insert_default().apply(change, &mut self.last_id);
            }
            Change::FightDecided { .. }
            | Change::Performed { .. }
            | Change::Interpreted { .. }
            | Change::LeftOver { .. }
            | Change::RoundBegun { .. }
            | Change::RoundResumed => {}
            Change::FightEnded { result, .. } => {
                (self.fight, self.fight_state, self.last_fight) =
                    (None, FightState::default(), Some(*result));
            }
        }
    }

    fn revert(&mut self, change: &Change) {
        match change {
            Change::Turned { before, .. }
            | Change::MovedOn { before, .. }
            | Change::Happened { before, .. } => {
                self.place.clone_from(before);
            }
            Change::Ticked { before, after } => {
                self.set_ticks(Ticks { count: *before, ..after.clone() });
            }
            Change::Restored { before, after, .. } | Change::CarriedOver { before, after } => {
                self.replace_snapshot(after, before);
            }
            Change::Renamed { before, .. } => self.name.clone_from(before),
            Change::Stat { stat, before, .. } => self.set_stat(stat, *before),
            Change::Spared { before, .. } => self.spared = *before,
            Change::Chose { choice, before, .. } => self.choices.set(choice, before),
            Change::ItemAdded { item } => self.items.retain(|other| other.id != item.id),
            Change::ItemRemoved { item } => self.insert_item(item),
            Change::ItemChanged { before, .. } => self.insert_item(before),
            Change::ExtraAdded { extra, .. } => self.take_extra(extra),
            Change::ExtraRemoved { extra, stat } => self.insert_extra(extra, *stat),
            Change::Nudged { before, .. } => self.replace_roll(before),
            Change::FightState { before, .. } => self.fight_state.clone_from(before),
            Change::Rolled { roll, forgotten } => {
                self.rolls.retain(|other| other.id != roll.id);
                self.rolls.extend(forgotten.as_deref().cloned());
            }
            Change::DamageApplied { roll, .. } => self.mark_damage(*roll, false),
            Change::FightStarted => self.fight = None,
            Change::Fight { change } => self.fight.get_or_insert_default().revert(change),
            Change::FightDecided { .. }
            | Change::Performed { .. }
            | Change::Interpreted { .. }
            | Change::LeftOver { .. }
            | Change::RoundBegun { .. }
            | Change::RoundResumed => {}
            Change::FightEnded { foes, fight_state, previous, .. } => {
                self.fight_state.clone_from(fight_state);
                (self.fight, self.last_fight) = (Some(foes.clone()), *previous);
            }
        }
    }
}

impl Character {
    pub(in crate::rules) fn set_stat(&mut self, id: &str, stat: Stat) {
        self.stats.insert(id.to_owned(), stat);
    }

    /// Keeps the items sorted by id, which is the order in which they were added.
    fn insert_item(&mut self, item: &Item) {
        self.last_id.mark_used(item.id);
        self.items.retain(|other| other.id != item.id);
        let place = self.items.partition_point(|other| other.id < item.id);
        self.items.insert(place, item.clone());
    }

    fn replace_roll(&mut self, roll: &Roll) {
        self.rolls.iter_mut().filter(|old| old.id == roll.id).for_each(|old| old.clone_from(roll));
    }

    fn mark_damage(&mut self, id: u64, applied: bool) {
        if let Some(roll) = self.rolls.iter_mut().find(|roll| roll.id == id) {
            roll.purpose = Purpose::Damage { applied };
        }
    }
}
