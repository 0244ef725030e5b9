//! Everything that a player owns, as plain data. An export and an import are each a stream of [`Record`]s.

use std::io;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::arithmancy::Learner;
use super::character::Character;
use super::encounter::{Creature, Encounter};
use super::limits;
use super::trail::{Events, Section, SectionNotes, TitleName, Visit};

/// One piece of a player's data, which is small enough to hold in memory. A [detail](Self::is_detail)
/// belongs to the last record before it that is not one.
#[derive(Serialize, Deserialize)]
pub enum Record {
    /// `rulebook` is the text of the hero's copy of a rulebook. An import gives each copy only once.
    Hero {
        state: Box<Character>,
        notes: String,
        rulebook: Option<String>,
    },
    Bookmark(Box<Bookmark>),
    /// Comes after a document's bookmarks, and before its steps. `forgotten` steps have been dropped.
    Journal {
        forgotten: i64,
    },
    Step {
        entry: Entry,
        is_undone: bool,
    },
    Map(MapHead),
    /// One hero's way through one title. Its visits follow it.
    Attempt {
        /// The same in every export of this attempt. One from an older Harp may have none.
        uuid: Option<Uuid>,
        number: u32,
        /// The place of its hero among those of the stream, if that hero is included.
        hero: Option<usize>,
        /// Which of the hero's titles this is. See [`super::trail::Place::reading`].
        reading: u32,
    },
    Visit {
        visit: Visit,
        deaths: u32,
        events: Events,
    },
    SectionNotes(Section, SectionNotes),
    Encounter(Box<Encounter>),
    Creature(Box<Creature>),
    Rulebook(Uuid, OwnRulebook),
    Learner(Box<Learner>),
    /// Something that cannot be read, as the `text` that is stored. Only an export has these.
    Damaged {
        kind: String,
        text: String,
        notes: String,
        rulebook: Option<String>,
    },
}

impl Record {
    pub fn is_detail(&self) -> bool {
        matches!(
            self,
            Self::Bookmark(_)
                | Self::Journal { .. }
                | Self::Step { .. }
                | Self::Attempt { .. }
                | Self::Visit { .. }
                | Self::SectionNotes(..)
        )
    }
}

/// Where a stream of records goes.
pub trait Sink {
    fn push(&mut self, record: Record) -> io::Result<()>;
}

/// Which title a map is of.
#[derive(Serialize, Deserialize)]
pub struct MapHead {
    /// See [`super::rulebook::family_of`].
    pub family: String,
    pub title: TitleName,
    /// Whether Harp chose the title because the player gave none.
    pub is_untitled: bool,
}

/// One step. Its changes stay as JSON text, because they are only passed along.
#[derive(Serialize, Deserialize)]
pub struct Entry {
    pub at: Timestamp,
    pub changes: String,
    /// The id and section of the hero's visit after this step. Only an import fills this in.
    pub heading: Option<(u64, Section)>,
}

/// A saved state that its hero can go back to.
#[derive(Clone, Serialize, Deserialize)]
pub struct Bookmark {
    /// May be empty.
    pub name: String,
    pub at: Timestamp,
    pub state: Character,
}

/// A rulebook that the player wrote or uploaded.
#[derive(Clone, Serialize, Deserialize)]
pub struct OwnRulebook {
    /// Its title, so that a list need not parse it.
    pub name: String,
    pub text: String,
}

impl OwnRulebook {
    /// Whether this is its text, whatever the line ends and the blank lines at the end.
    pub fn has_text(&self, text: &str) -> bool {
        self.text.trim_end().lines().eq(text.trim_end().lines())
    }
}

/// A player would have more things of this kind than is allowed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("{self:?}")]
pub enum QuotaError {
    Characters,
    Encounters,
    Creatures,
    Learners,
    Rulebooks,
    Titles,
    /// Counted for each hero.
    Bookmarks,
    /// Counted for each title.
    Attempts,
}

impl QuotaError {
    /// How many are allowed.
    pub fn limit(self) -> usize {
        match self {
            Self::Characters => limits::CHARACTERS,
            Self::Encounters => limits::ENCOUNTERS,
            Self::Creatures => limits::CREATURES,
            Self::Learners => limits::LEARNERS,
            Self::Rulebooks => limits::RULEBOOKS,
            Self::Titles => limits::TITLES as usize,
            Self::Attempts => limits::ATTEMPTS,
            Self::Bookmarks => limits::BOOKMARKS.into(),
        }
    }
}
