use serde::{Deserialize, Serialize};

use super::{Character, FightResult, Item, Purpose, Roll, Stat};
use crate::rules::encounter::{Tracker, TrackerChange};
use crate::rules::journal::Journaled;

/// One difference in a character. Journals store these as JSON, so a released
/// variant or field keeps its name.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Change {
    Renamed {
        before: String,
        after: String,
    },
    Stat {
        stat: String,
        before: Stat,
        after: Stat,
    },
    Chose {
        choice: String,
        before: Vec<String>,
        after: Vec<String>,
    },
    ItemAdded {
        item: Item,
    },
    ItemRemoved {
        item: Item,
    },
    ItemRenamed {
        id: u64,
        before: String,
        after: String,
    },
    /// `forgotten` is the old roll that this one pushes out of the history.
    Rolled {
        roll: Roll,
        forgotten: Option<Roll>,
    },
    DamageApplied {
        roll: u64,
        amount: i32,
    },
    FightStarted,
    Fight {
        change: Box<TrackerChange>,
    },
    /// Only news for the journal: an open fight's result is derived from HP.
    FightDecided {
        result: FightResult,
    },
    FightEnded {
        result: FightResult,
        foes: Tracker,
        previous: Option<FightResult>,
    },
}

impl Journaled for Character {
    type Change = Change;

    fn apply(&mut self, change: &Change) {
        match change {
            Change::Renamed { after, .. } => self.name.clone_from(after),
            Change::Stat { stat, after, .. } => self.set_stat(stat, *after),
            Change::Chose { choice, after, .. } => self.choices.set(choice, after),
            Change::ItemAdded { item } => self.insert_item(item),
            Change::ItemRemoved { item } => self.items.retain(|other| other.id != item.id),
            Change::ItemRenamed { id, after, .. } => self.rename_item(*id, after),
            Change::Rolled { roll, forgotten } => {
                self.last_id.mark_used(roll.id);
                self.rolls.retain(|old| Some(old) != forgotten.as_ref());
                self.rolls.insert(0, roll.clone());
            }
            Change::DamageApplied { roll, .. } => self.mark_damage(*roll, true),
            Change::FightStarted => self.fight = Some(Tracker::default()),
            Change::Fight { change } => {
                self.fight.get_or_insert_default().apply(change, &mut self.last_id);
            }
            Change::FightDecided { .. } => {}
            Change::FightEnded { result, .. } => {
                (self.fight, self.last_fight) = (None, Some(*result));
            }
        }
    }

    fn revert(&mut self, change: &Change) {
        match change {
            Change::Renamed { before, .. } => self.name.clone_from(before),
            Change::Stat { stat, before, .. } => self.set_stat(stat, *before),
            Change::Chose { choice, before, .. } => self.choices.set(choice, before),
            Change::ItemAdded { item } => self.items.retain(|other| other.id != item.id),
            Change::ItemRemoved { item } => self.insert_item(item),
            Change::ItemRenamed { id, before, .. } => self.rename_item(*id, before),
            Change::Rolled { roll, forgotten } => {
                self.rolls.retain(|other| other.id != roll.id);
                self.rolls.extend(forgotten.clone());
            }
            Change::DamageApplied { roll, .. } => self.mark_damage(*roll, false),
            Change::FightStarted => self.fight = None,
            Change::Fight { change } => self.fight.get_or_insert_default().revert(change),
            Change::FightDecided { .. } => {}
            Change::FightEnded { foes, previous, .. } => {
                (self.fight, self.last_fight) = (Some(foes.clone()), *previous);
            }
        }
    }
}

impl Character {
    fn set_stat(&mut self, id: &str, stat: Stat) {
        self.stats.insert(id.to_owned(), stat);
    }

    /// Ids only grow, so their order is the order in which items were added.
    fn insert_item(&mut self, item: &Item) {
        self.last_id.mark_used(item.id);
        let place = self.items.partition_point(|other| other.id < item.id);
        self.items.insert(place, item.clone());
    }

    fn rename_item(&mut self, id: u64, name: &str) {
        if let Some(item) = self.items.iter_mut().find(|item| item.id == id) {
            name.clone_into(&mut item.name);
        }
    }

    fn mark_damage(&mut self, id: u64, applied: bool) {
        if let Some(roll) = self.rolls.iter_mut().find(|roll| roll.id == id) {
            roll.purpose = Purpose::Damage { applied };
        }
    }
}
