//! A hero's way through a book: its sections, what happened in each, the player's notes, and the map.
//!
//! Where a hero stands is part of the hero, and can be undone. Notes and maps belong to the book's
//! title, and outlive every hero.

mod choices;
mod error;
mod events;
mod findings;
mod layout;
mod map;
mod outline;
mod search;
mod section;
mod section_notes;
#[cfg(test)]
mod tests;
mod title;

use serde::{Deserialize, Serialize};

pub use error::TrailError;
pub use events::{Ending, Event, Events, Foe};
pub use findings::{Findings, PastFight};
pub use layout::{Drawing, Link, Node};
pub use map::{Arrivals, EdgeKind, Exit, Map, SectionInfo};
pub use search::{Distance, Route, Untried};
pub use section::Section;
pub use section_notes::{Annotation, Mark, SectionNotes};
pub use title::TitleName;

/// One arrival at a section.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Visit {
    /// From its hero's id counter.
    pub id: u64,
    pub section: Section,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<Section>,
    /// The id of the previous visit. After a rewind, several visits have the same parent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parent: Option<u64>,
}

/// Where a hero stands.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Place {
    /// Which of the hero's titles this is, from 0. The title's name is stored elsewhere, so
    /// correcting it does not affect the journal or the bookmarks.
    pub reading: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub visit: Option<Visit>,
    /// Whether there was a fight in this section. It is tracked only if the book has an action that
    /// depends on it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_fought: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_died: bool,
}

impl Place {
    pub fn section(&self) -> Option<&Section> {
        self.visit.as_ref().map(|visit| &visit.section)
    }
}
