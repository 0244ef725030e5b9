//! The part of a hero that a bookmark or a rewind replaces whole.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Character, Extra, FightResult, FightState, Picks, Roll, Stat, Ticks};
use crate::rules::encounter::Tracker;
use crate::rules::trail::Place;

/// A hero without the name, which is kept, and without the items, which have changes of their own.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Snapshot {
    stats: BTreeMap<String, Stat>,
    choices: Picks,
    extras: Vec<Extra>,
    rolls: Vec<Roll>,
    fight: Option<Tracker>,
    #[serde(rename = "bout")]
    fight_state: FightState,
    last_fight: Option<FightResult>,
    pub place: Place,
    ticks: Vec<Ticks>,
}

impl Character {
    pub fn snapshot(&self) -> Snapshot {
        let Self {
            stats,
            choices,
            extras,
            rolls,
            fight,
            fight_state,
            last_fight,
            place,
            ticks,
            book: _,
            name: _,
            items: _,
            old_rolls: _,
            last_id: _,
        } = self.clone();
        Snapshot { stats, choices, extras, rolls, fight, fight_state, last_fight, place, ticks }
    }

    /// Replaces `from` with `to`. A stat that neither has, because the book gained it later, is
    /// left alone.
    pub(super) fn replace_snapshot(&mut self, from: &Snapshot, to: &Snapshot) {
        let Snapshot {
            stats,
            choices,
            extras,
            rolls,
            fight,
            fight_state,
            last_fight,
            place,
            ticks,
        } = to.clone();
        self.stats.retain(|id, _| !from.stats.contains_key(id));
        self.stats.extend(stats);
        (self.choices, self.extras, self.rolls) = (choices, extras, rolls);
        (self.fight, self.fight_state, self.last_fight) = (fight, fight_state, last_fight);
        (self.place, self.ticks) = (place, ticks);
    }
}
