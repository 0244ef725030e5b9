//! What a player has, as plain data: what the store gives to an export, and takes from an import.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::arithmancy::Learner;
use super::character::Character;
use super::encounter::Encounter;
use super::trail::{Place, Section, SectionNotes, TitleName, Visit};

#[derive(Default)]
pub struct PlayerData {
    pub heroes: Vec<Hero>,
    pub maps: Vec<MapData>,
    pub encounters: Vec<(Encounter, Journal)>,
    pub rulebooks: Vec<(Uuid, OwnRulebook)>,
    pub learners: Vec<Learner>,
    /// The text of each rulebook that a hero keeps a copy of, by the copy's id.
    pub copies: BTreeMap<String, String>,
}

#[derive(Default)]
pub struct Hero {
    pub state: Character,
    pub notes: String,
    pub journal: Journal,
    pub bookmarks: Vec<Bookmark>,
}

#[derive(Default)]
pub struct Journal {
    /// How many earlier steps it no longer has.
    pub forgotten: i64,
    /// Oldest first.
    pub steps: Vec<Entry>,
    /// How many at the end are undone, and can be redone.
    pub undone: usize,
    /// How many of the forgotten steps an export had no room for.
    pub left_out: i64,
    /// Of an import: each arrival in the steps that stand.
    pub visits: Vec<Place>,
}

/// A step, with its changes as JSON text: a journal can be long, and is only passed along.
pub struct Entry {
    pub at: Timestamp,
    pub changes: String,
    /// The visit that it left its hero in, and that section. An export has no need of it.
    pub heading: Option<(u64, Section)>,
}

#[derive(Clone)]
pub struct Bookmark {
    /// May be empty.
    pub name: String,
    pub at: Timestamp,
    pub state: Character,
}

/// All that a title's map is derived from.
pub struct MapData {
    /// See [`super::rulebook::family_of`].
    pub family: String,
    pub title: TitleName,
    /// Whether Harp made that title up.
    pub is_untitled: bool,
    pub attempts: Vec<Attempt>,
    pub section_notes: Vec<(Section, SectionNotes)>,
}

pub struct Attempt {
    pub number: u32,
    /// Its hero's place among [`PlayerData::heroes`], unless that hero is not among them.
    pub hero: Option<usize>,
    pub reading: u32,
    /// Each with the number of deaths there.
    pub visits: Vec<(Visit, u32)>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct OwnRulebook {
    /// Its title, so that a list need not parse it.
    pub name: String,
    pub text: String,
}
