//! Import and export: converts between a file's bytes and [`PlayerData`]. It is pure, like the
//! rules. `docs/transfer.md` describes the formats.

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

use crate::rules::decode;
use crate::rules::player_data::{OwnRulebook, PlayerData};
use crate::rules::rulebook::Library;
use crate::rules::validate::ValidationError;
use foreign::{dagda, original};
pub use harp::{ExportScope, STEP_OVERHEAD, write};

/// The localStorage key under which the original single-page sheet keeps its hero.
pub const STORAGE_KEY: &str = "harp-of-four-seasons";

/// What an importer needs from outside.
pub struct Context<'a> {
    pub library: &'a Library,
    /// The player's rulebooks. One in the file that has the same text is given the same id.
    pub own_rulebooks: &'a [(Uuid, OwnRulebook)],
    /// The language of the default name, for a hero that has none.
    pub language: &'a str,
    pub now: Timestamp,
    pub new_id: fn() -> Uuid,
}

/// Why a file cannot be imported.
#[derive(Debug, PartialEq, Eq)]
pub enum Rejection {
    Empty,
    /// The JSON ends too early.
    CutOff,
    NotJson {
        line: usize,
        column: usize,
    },
    /// It is not in any format that Harp knows.
    Foreign,
    /// Its format is a later version than Harp knows. Holds the tool that wrote it, and that
    /// version.
    Newer(&'static str, u64),
    /// A value has the wrong type, or is missing. The cause is in English, like the keys of the
    /// file.
    Malformed {
        path: String,
        cause: String,
    },
    /// A value is one that play could not have made.
    Invalid(ValidationError),
}

impl<E: Into<ValidationError>> From<E> for Rejection {
    fn from(error: E) -> Self {
        Self::Invalid(error.into())
    }
}

/// Something in a file that an import could not carry over.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Omission {
    /// Steps that do not lead to the present state, or are past the journal's limit.
    Steps,
    /// Steps that the export had no room for.
    StepsLeftOut,
    /// Another tool's rolls, beyond those that a sheet remembers.
    OldRolls,
    /// A talent that the book does not have.
    Pick,
    /// Dagda's name and mode of a game.
    GameSettings,
    /// Notes that only one of Dagda's save slots has.
    SlotNotes,
    UnknownFields,
}

/// How many things of each kind were left out.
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

/// The keys that tell the formats apart.
#[derive(Deserialize)]
struct FormatKeys<'a> {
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

/// Reads a file in any known format. Returns its contents, and what had to be left out.
pub fn read(bytes: &[u8], context: &Context) -> Result<(PlayerData, Omissions), Rejection> {
    let mut omissions = Omissions::default();
    let player_data = recognise(&decode(bytes), context, &mut omissions, 0)?;
    Ok((player_data, omissions))
}

/// The original sheet's value may be a string inside an object inside a string.
const MOST_WRAPPINGS: u8 = 3;

/// Finds the format and calls its reader, after unwrapping any JSON that is inside a string.
fn recognise(
    text: &str,
    context: &Context,
    omissions: &mut Omissions,
    wrappings: u8,
) -> Result<PlayerData, Rejection> {
    let text = strip_code_fence(text);
    if text.is_empty() {
        return Err(Rejection::Empty);
    } else if wrappings > MOST_WRAPPINGS {
        return Err(Rejection::Foreign);
    } else if let Some(quoted) = text.strip_prefix('\'') {
        // A browser's console prints a string in single quotes, escaping only quotes and
        // backslashes.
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
    let keys = serde_json::from_str::<FormatKeys>(text).ok().filter(|_| text.starts_with('{'));
    match keys.ok_or(Rejection::Foreign)? {
        FormatKeys { format: Some(_), .. } => harp::read(json, context, omissions),
        FormatKeys { storage: Some(value), .. } => {
            recognise(value.get(), context, omissions, wrappings + 1)
        }
        FormatKeys { snapshot: Some(_), .. } => dagda::read(json, context, omissions),
        FormatKeys { hp_max: None, hp_current: None, .. } => Err(Rejection::Foreign),
        _ => original::read(json, context, omissions),
    }
}

/// Strips the code fence that a chat or a forum puts around pasted text.
fn strip_code_fence(text: &str) -> &str {
    let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    // A file that is cut off in the middle of a character ends with a replacement character.
    let text = text.trim_end_matches(char::REPLACEMENT_CHARACTER);
    let inner = text.strip_prefix("```").and_then(|it| it.strip_suffix("```")?.split_once('\n'));
    inner.map_or(text, |(_language, inner)| inner.trim())
}
