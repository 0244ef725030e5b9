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
    /// Its visits follow it. The fields are those of an [`Attempt`].
    Attempt {
        uuid: Option<Uuid>,
        number: u32,
        hero: Option<usize>,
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

/// The whole of another tool's file.
#[derive(Default)]
pub struct PlayerData {
    pub heroes: Vec<Hero>,
    pub maps: Vec<MapData>,
    pub encounters: Vec<(Encounter, Journal)>,
    pub roster: Vec<Creature>,
}

impl PlayerData {
    pub fn send(self, sink: &mut dyn Sink) -> io::Result<()> {
        for Hero { state, notes, journal, bookmarks } in self.heroes {
            sink.push(Record::Hero { state: state.into(), notes, rulebook: None })?;
            bookmarks.into_iter().try_for_each(|it| sink.push(Record::Bookmark(it.into())))?;
            journal.send(sink)?;
        }
        for MapData { family, title, is_untitled, attempts, section_notes } in self.maps {
            sink.push(Record::Map(MapHead { family, title, is_untitled }))?;
            for Attempt { uuid, number, hero, reading, visits } in attempts {
                sink.push(Record::Attempt { uuid, number, hero, reading })?;
                for (visit, deaths) in visits {
                    sink.push(Record::Visit { visit, deaths, events: Events::default() })?;
                }
            }
            section_notes
                .into_iter()
                .try_for_each(|(section, it)| sink.push(Record::SectionNotes(section, it)))?;
        }
        for (state, journal) in self.encounters {
            sink.push(Record::Encounter(state.into()))?;
            journal.send(sink)?;
        }
        self.roster.into_iter().try_for_each(|it| sink.push(Record::Creature(it.into())))
    }
}

/// A character, with what is stored beside it.
#[derive(Default)]
pub struct Hero {
    pub state: Character,
    pub notes: String,
    pub journal: Journal,
    pub bookmarks: Vec<Bookmark>,
}

/// The steps of one character or encounter.
#[derive(Default)]
pub struct Journal {
    /// How many earlier steps have been dropped.
    pub forgotten: i64,
    /// Oldest first.
    pub steps: Vec<Entry>,
    /// How many at the end are undone, and can be redone.
    pub undone: usize,
}

impl Journal {
    fn send(self, sink: &mut dyn Sink) -> io::Result<()> {
        sink.push(Record::Journal { forgotten: self.forgotten })?;
        let done = self.steps.len() - self.undone;
        let mut steps = self.steps.into_iter().enumerate();
        steps.try_for_each(|(place, entry)| {
            sink.push(Record::Step { entry, is_undone: place >= done })
        })
    }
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

/// All that the map of one title is derived from. It starts as a [`MapHead`] does.
pub struct MapData {
    pub family: String,
    pub title: TitleName,
    pub is_untitled: bool,
    pub attempts: Vec<Attempt>,
    pub section_notes: Vec<(Section, SectionNotes)>,
}

/// One hero's way through one title.
pub struct Attempt {
    /// The same in every export of this attempt. One from an older Harp, or another tool, has none.
    pub uuid: Option<Uuid>,
    pub number: u32,
    /// The index of its hero in [`PlayerData::heroes`], if that hero is included.
    pub hero: Option<usize>,
    /// Which of the hero's titles this is. See [`super::trail::Place::reading`].
    pub reading: u32,
    /// Each visit, with the number of deaths there.
    pub visits: Vec<(Visit, u32)>,
}

impl Attempt {
    /// An attempt from another tool, which says nothing of foes or items.
    pub fn of_visits(number: u32, visits: Vec<(Visit, u32)>) -> Self {
        Self { uuid: None, number, hero: None, reading: 0, visits }
    }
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
