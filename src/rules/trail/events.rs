//! What happened during a visit, as a list that each step adds to and each undo takes from.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};

use crate::rules::limits;

/// A foe at full health.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Foe {
    /// From its hero's id counter.
    pub id: u64,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hp: Option<i32>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub stats: BTreeMap<String, i32>,
}

/// How a fight ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Won,
    Fled,
    Lost,
    Drawn,
}

/// One thing that happened. Visits and exports store these as JSON, so a released variant or field
/// keeps its name.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Event {
    FightStarted,
    /// `kind` is the id of the kind of fight. `None` is the book's first.
    FoeMet {
        foe: Foe,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        kind: Option<String>,
    },
    /// `foe` holds only what the player corrected.
    FoeCorrected {
        foe: Foe,
    },
    /// A foe was removed unhurt, and so was a slip.
    FoeRemoved {
        id: u64,
    },
    /// The fight against these foes was changed to another kind before its first round.
    KindCorrected {
        foes: Vec<u64>,
        kind: Option<String>,
    },
    FightEnded {
        foes: Vec<u64>,
        ending: Ending,
    },
    /// An item's quantity moved by this much. With 0, it was only renamed.
    Item {
        id: u64,
        name: String,
        by: i32,
    },
    /// A stat with no maximum, such as money, moved by this much.
    Stat {
        stat: String,
        by: i32,
    },
    /// The hero came back to this visit by a rewind or a bookmark, and plays it again.
    Returned,
}

impl Event {
    /// The ids of the foes, met before, that it tells more of. A fight can go on in a later
    /// section, so these events belong to whichever visit met the foes.
    pub fn earlier_foes(&self) -> Option<&[u64]> {
        match self {
            Self::FoeCorrected { foe: Foe { id, .. } } | Self::FoeRemoved { id } => {
                Some(std::slice::from_ref(id))
            }
            Self::KindCorrected { foes, .. } | Self::FightEnded { foes, .. } => Some(foes),
            _ => None,
        }
    }
}

/// The events of one visit, oldest first.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Events(pub Vec<Event>);

impl Events {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds those of a step's events that concern this visit. `is_present` says whether the step
    /// was made during it, rather than in a later visit.
    pub fn add(&mut self, step: &[Event], is_present: bool) {
        for event in step {
            if self.0.len() < limits::VISIT_EVENTS && self.is_concerned(event, is_present) {
                self.0.push(event.clone());
            }
        }
    }

    /// Takes back what [`Self::add`] added for the latest step.
    pub fn remove(&mut self, step: &[Event], is_present: bool) {
        for event in step.iter().rev().filter(|it| is_present || it.earlier_foes().is_some()) {
            self.0.pop_if(|last| last == event);
        }
    }

    fn is_concerned(&self, event: &Event, is_present: bool) -> bool {
        if let Some(foes) = event.earlier_foes() {
            let foes: HashSet<_> = foes.iter().collect();
            let is_met =
                |it: &Event| matches!(it, Event::FoeMet { foe, .. } if foes.contains(&foe.id));
            return self.0.iter().any(is_met);
        }
        is_present
            && match event {
                Event::Item { id, by: ..=0, .. } => self
                    .0
                    .iter()
                    .any(|it| matches!(it, Event::Item { id: found, .. } if found == id)),
                Event::Returned => !self.is_empty(),
                _ => true,
            }
    }
}
