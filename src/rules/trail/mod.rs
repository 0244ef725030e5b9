//! The way through a book: its sections, what the player knows of each, and the map of it all.
//!
//! Where a hero stands is part of the hero, and can be undone. What is known
//! belongs to the book's title, and outlives every hero.

mod layout;
mod map;
mod outline;
mod section;
mod section_notes;
#[cfg(test)]
mod tests;
mod title;

use serde::{Deserialize, Serialize};

pub use layout::{Drawing, Node};
pub use map::{Arrivals, EdgeKind, Exit, Map, SectionInfo};
pub use section::Section;
pub use section_notes::{Annotation, Mark, SectionNotes};
pub use title::TitleName;

/// One arrival at a section.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Visit {
    /// From its hero's counter.
    pub id: u64,
    pub section: Section,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<Section>,
    /// The visit before. After a rewind, several share one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parent: Option<u64>,
}

/// Where a hero stands.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Place {
    /// Which of the hero's titles, from 0. The name is kept apart, so that
    /// correcting it leaves the journal and the bookmarks true.
    pub reading: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub visit: Option<Visit>,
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

/// What a change to a hero leaves on the map.
pub enum MapChange<'a> {
    /// Undoing this removes the visit.
    Arrived(&'a Place),
    /// By a rewind or a bookmark, which removes nothing even when undone.
    Returned(&'a Place),
    /// A death there, or -1 for one that healing has taken back.
    Deaths(&'a Place, i32),
}
