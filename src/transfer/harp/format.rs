//! The JSON structure of Harp's own files. A released key keeps its name and its meaning.

use std::borrow::Cow;
use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::ser::Error;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};
use uuid::Uuid;

use crate::rules::arithmancy::Learner;
use crate::rules::character::Character;
use crate::rules::encounter::{Creature, Encounter};
use crate::rules::trail::{Events, Section, SectionNotes, TitleName};
use crate::transfer::lenient::Lenient;

pub const CHARACTER_FORMAT: &str = "harp-character";
pub const PLAYER_FORMAT: &str = "harp-player";
pub const VERSION: u64 = 1;

/// What both formats begin with.
#[derive(Serialize, Deserialize)]
pub struct Header {
    pub format: String,
    pub version: Option<Lenient<u64>>,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub notice: Option<String>,
}

/// A character's file holds these keys at its top, and a player's has one for each hero.
#[derive(Serialize, Deserialize)]
pub struct HeroPart<'a> {
    pub character: Lenient<Cow<'a, Character>>,
    pub notes: Option<Cow<'a, str>>,
    /// Two tabs' merged notes can be longer than notes that are typed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notes_continued: Option<Cow<'a, str>>,
    /// The text of the player's own rulebook, as the hero keeps it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rulebook: Option<Cow<'a, str>>,
    pub bookmarks: Option<Vec<Lenient<BookmarkPart<'a>>>>,
    #[serde(borrow)]
    pub journal: Option<JournalPart<'a>>,
}

#[derive(Serialize, Deserialize)]
pub struct BookmarkPart<'a> {
    #[serde(default)]
    pub name: Cow<'a, str>,
    pub at: Option<Timestamp>,
    pub character: Cow<'a, Character>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct JournalPart<'a> {
    pub forgotten: Lenient<u32>,
    pub left_out: Lenient<u32>,
    #[serde(borrow, serialize_with = "one_to_a_line")]
    pub steps: Vec<StepPart<'a>>,
    #[serde(serialize_with = "one_to_a_line")]
    pub undone: Vec<StepPart<'a>>,
}

#[derive(Serialize, Deserialize)]
pub struct StepPart<'a> {
    pub at: Option<Timestamp>,
    #[serde(borrow)]
    pub changes: &'a RawValue,
}

/// The lists at the top of a file. A character's file has only `maps`.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Collections<'a> {
    #[serde(borrow, skip_serializing_if = "Option::is_none")]
    pub characters: Option<Vec<HeroPart<'a>>>,
    pub maps: Option<Vec<MapPart>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub encounters: Option<Vec<EncounterPart<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub roster: Option<Vec<Lenient<Cow<'a, Creature>>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rulebooks: Option<Vec<RulebookPart<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub learners: Option<Vec<Lenient<Cow<'a, Learner>>>>,
}

#[derive(Serialize, Deserialize)]
pub struct MapPart {
    pub book: String,
    #[serde(default)]
    pub title: Lenient<TitleName>,
    #[serde(default)]
    pub untitled: bool,
    #[serde(default)]
    pub attempts: Vec<AttemptPart>,
    #[serde(default)]
    pub sections: BTreeMap<Section, Lenient<SectionNotes>>,
}

#[derive(Serialize, Deserialize)]
pub struct AttemptPart {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Uuid>,
    pub number: Lenient<u32>,
    /// Its hero's index in `characters`, which is 0 in a character's file.
    pub character: Option<Lenient<usize>>,
    #[serde(default)]
    pub reading: Lenient<u32>,
    #[serde(default, serialize_with = "one_to_a_line")]
    pub visits: Vec<Lenient<VisitPart>>,
}

#[derive(Serialize, Deserialize)]
pub struct VisitPart {
    pub id: u64,
    pub section: Section,
    pub from: Option<Section>,
    pub parent: Option<u64>,
    #[serde(default)]
    pub deaths: u32,
    #[serde(default, skip_serializing_if = "Events::is_empty")]
    pub events: Events,
}

#[derive(Serialize, Deserialize)]
pub struct EncounterPart<'a> {
    pub encounter: Lenient<Cow<'a, Encounter>>,
    #[serde(borrow)]
    pub journal: Option<JournalPart<'a>>,
}

#[derive(Serialize, Deserialize)]
pub struct RulebookPart<'a> {
    /// The id by which heroes and maps in this file refer to it.
    pub id: Option<Uuid>,
    pub name: Option<Cow<'a, str>>,
    pub text: Cow<'a, str>,
}

/// Writes each element on a single line, even in a file that is indented.
fn one_to_a_line<T: Serialize, S: Serializer>(all: &[T], serializer: S) -> Result<S::Ok, S::Error> {
    let lines = all.iter().map(to_raw_value).collect::<Result<Vec<_>, _>>();
    lines.map_err(S::Error::custom)?.serialize(serializer)
}
