//! The parts of Harp's own files that are both written and read whole. A released key keeps its name and its meaning.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use uuid::Uuid;

use crate::rules::character::Character;
use crate::rules::trail::{Events, Section};

pub const CHARACTER_FORMAT: &str = "harp-character";
pub const PLAYER_FORMAT: &str = "harp-player";
pub const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
pub struct BookmarkPart {
    #[serde(default)]
    pub name: String,
    pub at: Option<Timestamp>,
    pub character: Character,
}

#[derive(Serialize, Deserialize)]
pub struct StepPart {
    pub at: Option<Timestamp>,
    pub changes: Box<RawValue>,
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
pub struct RulebookPart {
    /// The id by which heroes and maps in this file refer to it.
    pub id: Option<Uuid>,
    pub name: Option<String>,
    pub text: String,
}
