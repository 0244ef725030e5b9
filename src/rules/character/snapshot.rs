//! The part of a hero that a bookmark, a rewind or a change of rulebook replaces whole.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Character, Extra, FightResult, FightState, Picks, Roll, Spared, Stat, Ticks};
use crate::rules::encounter::Tracker;
use crate::rules::trail::Place;

/// A hero without the name, which is kept, and without the items, which have changes of their own.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Snapshot {
    /// The id of the rulebook, if the change is to another one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub book: Option<String>,
    stats: BTreeMap<String, Stat>,
    #[serde(skip_serializing_if = "crate::rules::is_default")]
    spared: Spared,
    choices: Picks,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    due: BTreeMap<String, usize>,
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
    /// The `before` and `after` of a change from this hero to `other`.
    pub fn snapshots(&self, other: &Self) -> (Box<Snapshot>, Box<Snapshot>) {
        let names_book = self.book != other.book;
        (self.snapshot(names_book).into(), other.snapshot(names_book).into())
    }

    fn snapshot(&self, names_book: bool) -> Snapshot {
        let Self {
            book,
            stats,
            spared,
            choices,
            due,
            extras,
            rolls,
            fight,
            fight_state,
            last_fight,
            place,
            ticks,
            name: _,
            items: _,
            old_rolls: _,
            last_id: _,
        } = self.clone();
        let book = names_book.then_some(book);
        Snapshot {
            book,
            stats,
            spared,
            choices,
            due,
            extras,
            rolls,
            fight,
            fight_state,
            last_fight,
            place,
            ticks,
        }
    }

    /// Replaces `from` with `to`. A stat that neither has, because the book gained it later, is
    /// left alone.
    pub(super) fn replace_snapshot(&mut self, from: &Snapshot, to: &Snapshot) {
        let Snapshot {
            book,
            stats,
            spared,
            choices,
            due,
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
        self.spared = spared;
        (self.choices, self.due, self.extras, self.rolls) = (choices, due, extras, rolls);
        if let Some(book) = book {
            self.book = book;
        }
        (self.fight, self.fight_state, self.last_fight) = (fight, fight_state, last_fight);
        (self.place, self.ticks) = (place, ticks);
    }
}
