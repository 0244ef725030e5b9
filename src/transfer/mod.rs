//! Files in and out: bytes to [`PlayerData`], and back. It is pure, like the rules.
//! `docs/transfer.md` describes the formats.

mod foreign;
mod harp;
mod lenient;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use uuid::Uuid;

use crate::rules::checked::Flaw;
use crate::rules::player_data::PlayerData;
use crate::rules::rulebook::Library;
use crate::rules::{Refusal, decode};
use foreign::{dagda, original};
pub use harp::{Extent, STEP_OVERHEAD, write};

/// Under which the original sheet keeps its value.
pub const STORAGE_KEY: &str = "harp-of-four-seasons";

/// What an importer needs from outside.
pub struct Context<'a> {
    pub library: &'a Library,
    /// In which to name a hero that has no name.
    pub language: &'a str,
    pub now: Timestamp,
    pub new_id: fn() -> Uuid,
}

/// Why a file was turned down.
#[derive(Debug, PartialEq, Eq)]
pub enum Rejection {
    Empty,
    CutOff,
    NotJson {
        line: usize,
        column: usize,
    },
    Foreign,
    /// The tool that wrote it, and its version of the format.
    Newer(&'static str, u64),
    /// The cause is in English, like the keys of the file.
    Malformed {
        path: String,
        cause: String,
    },
    Flawed(Flaw),
}

impl From<Flaw> for Rejection {
    fn from(flaw: Flaw) -> Self {
        Self::Flawed(flaw)
    }
}

impl From<Refusal> for Rejection {
    fn from(refusal: Refusal) -> Self {
        Self::Flawed(refusal.into())
    }
}

/// Something in a file that an import could not carry over.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Omission {
    /// They did not chain to the present state, or were past the journal's limit.
    Steps,
    /// The export had no room for them.
    StepsLeftOut,
    OldRolls,
    /// A talent that the book does not have.
    Pick,
    /// Dagda's name and mode of a game.
    GameSettings,
    SlotNotes,
    UnknownFields,
}

/// How many of each.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Omissions(pub BTreeMap<Omission, usize>);

impl Omissions {
    pub fn add(&mut self, omission: Omission, count: usize) {
        if count > 0 {
            let total = self.0.entry(omission).or_default();
            *total = total.saturating_add(count);
        }
    }
}

type Read<T> = Result<T, Rejection>;

/// The keys that tell the formats apart.
#[derive(Deserialize)]
struct Signs<'a> {
    #[serde(borrow)]
    format: Option<&'a RawValue>,
    snapshot: Option<&'a RawValue>,
    #[serde(rename = "hpMax")]
    hp_max: Option<&'a RawValue>,
    #[serde(rename = "hpCurrent")]
    hp_current: Option<&'a RawValue>,
    #[serde(rename = "harp-of-four-seasons")]
    storage: Option<&'a RawValue>,
}

pub fn read(bytes: &[u8], context: &Context) -> Read<(PlayerData, Omissions)> {
    let mut omissions = Omissions::default();
    let player_data = recognise(&decode(bytes), context, &mut omissions, 0)?;
    Ok((player_data, omissions))
}

/// The original sheet's value may be a string inside an object inside a string.
const MOST_WRAPPINGS: u8 = 3;

fn recognise(
    text: &str,
    context: &Context,
    omissions: &mut Omissions,
    wrappings: u8,
) -> Read<PlayerData> {
    let text = unfenced(text);
    if text.is_empty() {
        return Err(Rejection::Empty);
    } else if wrappings > MOST_WRAPPINGS {
        return Err(Rejection::Foreign);
    } else if let Some(quoted) = text.strip_prefix('\'') {
        // A browser's console prints a string so. Only its quotes and backslashes are escaped.
        let parts = quoted.strip_suffix('\'').ok_or(Rejection::CutOff)?.split("\\\\");
        let inner = parts.map(|part| part.replace("\\'", "'")).collect::<Vec<_>>().join("\\");
        return recognise(&inner, context, omissions, wrappings + 1);
    }
    let json: &RawValue = serde_json::from_str(text).map_err(|error| match error {
        _ if !text.starts_with(['{', '"', '[']) => Rejection::Foreign,
        error if error.is_eof() => Rejection::CutOff,
        error => Rejection::NotJson { line: error.line(), column: error.column() },
    })?;
    if let Ok(inner) = serde_json::from_str::<String>(text) {
        return recognise(&inner, context, omissions, wrappings + 1);
    }
    let signs = serde_json::from_str::<Signs>(text).ok().filter(|_| text.starts_with('{'));
    match signs.ok_or(Rejection::Foreign)? {
        Signs { format: Some(_), .. } => harp::read(json, context, omissions),
        Signs { storage: Some(value), .. } => {
            recognise(value.get(), context, omissions, wrappings + 1)
        }
        Signs { snapshot: Some(_), .. } => dagda::read(json, context, omissions),
        Signs { hp_max: None, hp_current: None, .. } => Err(Rejection::Foreign),
        _ => original::read(json, context, omissions),
    }
}

/// Without the lines of backticks that a chat or a forum puts around it.
fn unfenced(text: &str) -> &str {
    let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    // Half a character is what a cut leaves of UTF-16.
    let text = text.trim_end_matches(char::REPLACEMENT_CHARACTER);
    let inner = text.strip_prefix("```").and_then(|it| it.strip_suffix("```")?.split_once('\n'));
    inner.map_or(text, |(_language, inner)| inner.trim())
}
