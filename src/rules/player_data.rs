//! Everything that a player owns, as plain data. The store produces it for an export, and takes it
//! from an import.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::arithmancy::Learner;
use super::character::Character;
use super::encounter::{Creature, Encounter};
use super::limits;
use super::trail::{Events, Place, Section, SectionNotes, TitleName, Visit};

#[derive(Default)]
pub struct PlayerData {
    pub heroes: Vec<Hero>,
    pub maps: Vec<MapData>,
    pub encounters: Vec<(Encounter, Journal)>,
    pub roster: Vec<Creature>,
    pub rulebooks: Vec<(Uuid, OwnRulebook)>,
    pub learners: Vec<Learner>,
    /// The text of each rulebook that a hero keeps a copy of, by the copy's id.
    pub copies: BTreeMap<String, String>,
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
    /// How many of the forgotten steps an export had no room for.
    pub left_out: i64,
    /// Each arrival at a section in the steps that are not undone. Only an import fills this in.
    pub visits: Vec<Place>,
}

/// One step. Its changes stay as JSON text, because a journal can be long and is only passed along.
pub struct Entry {
    pub at: Timestamp,
    pub changes: String,
    /// The id and section of the hero's visit after this step. Only an import fills this in.
    pub heading: Option<(u64, Section)>,
}

/// A saved state that its hero can go back to.
#[derive(Clone)]
pub struct Bookmark {
    /// May be empty.
    pub name: String,
    pub at: Timestamp,
    pub state: Character,
}

/// All that the map of one title is derived from.
pub struct MapData {
    /// See [`super::rulebook::family_of`].
    pub family: String,
    pub title: TitleName,
    /// Whether Harp chose the title because the player gave none.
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
    /// Which of the hero's titles this is. See [`Place::reading`].
    pub reading: u32,
    /// Each visit, with the number of deaths there.
    pub visits: Vec<(Visit, u32)>,
    /// What happened during them, by the visit's id.
    pub events: BTreeMap<u64, Events>,
}

impl Attempt {
    /// An attempt from another tool, which says nothing of foes or items.
    pub fn of_visits(number: u32, visits: Vec<(Visit, u32)>) -> Self {
        Self { uuid: None, number, hero: None, reading: 0, visits, events: BTreeMap::new() }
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
            Self::Bookmarks => limits::BOOKMARKS.into(),
        }
    }
}
