//! Loads a [`Rulebook`] from the text of its file.

use serde::Deserialize;
use sha2::{Digest, Sha256};
use toml::Spanned;
use toml::de::{DeTable, Deserializer};

use super::extends::{merge, moved};
use super::mistake::{reworded, unknown};
use super::{Formula, ListRule, Mistake, Rulebook, sources, validate};
use crate::rules::dice::Dice;
use crate::rules::limits;

const FORMAT: &str = "1";

/// A rulebook that has loaded.
pub struct Loaded {
    pub book: Rulebook,
    /// The same book as a file that extends nothing.
    pub resolved: String,
}

impl Loaded {
    /// The id of a hero's copy of this book: its family, `_`, and a digest of its text.
    pub fn copy_id(&self, family: uuid::Uuid) -> String {
        let digest = Sha256::digest(&self.resolved);
        let digest = digest.iter().take(16).fold(0u128, |all, byte| all << 8 | u128::from(*byte));
        format!("{family}_{digest:032x}")
    }
}

/// Parses a file, merges it over the book that it extends, and validates it.
pub fn load(text: &str) -> Result<Loaded, Mistake> {
    if text.len() > limits::RULEBOOK_BYTES {
        let cause = format!("a rulebook has at most {} KiB", limits::RULEBOOK_BYTES / 1024);
        return Err(Mistake::at(text, limits::RULEBOOK_BYTES, cause));
    }
    let table = with_parents(text)?;
    let read = || Deserializer::from(Spanned::new(0..0, table.clone()));
    let mut book = Rulebook::deserialize(read()).map_err(|error| toml_mistake(text, &error))?;
    validate::check(&book)
        .map_err(|(path, cause)| Mistake::at(text, offset_of(&table, &path), cause))?;
    if book.lists.is_empty() {
        // No id in a file can start with `_`.
        book.lists.0.push(ListRule { id: "_".into(), ..ListRule::default() });
    }
    if book.dice.rolls.is_empty() {
        book.dice.rolls =
            ["1d6", "2d6"].iter().flat_map(|text| text.parse::<Dice>()).map(Formula).collect();
    }
    let resolved = toml::Table::deserialize(read()).map_err(|error| toml_mistake(text, &error))?;
    Ok(Loaded { book, resolved: format!("format = {FORMAT}\n{resolved}") })
}

fn toml_mistake(text: &str, error: &toml::de::Error) -> Mistake {
    Mistake::at(text, error.span().map_or(0, |span| span.start), reworded(error.message()))
}

/// A TOML syntax error, with a hint about characters that pasted text brings and that are hard to
/// see.
fn syntax_mistake(text: &str, error: &toml::de::Error) -> Mistake {
    let mistake = toml_mistake(text, error);
    let line = text.lines().nth(mistake.line - 1).unwrap_or_default();
    let hint = match line {
        _ if line.trim_start().starts_with("```") => {
            "remove the lines of backticks around the file"
        }
        _ if line.contains(['“', '”']) => "use straight quotes around a text",
        _ if line.contains(['\u{a0}', '\u{202f}']) => {
            "this line has a no-break space, which is allowed only inside a text"
        }
        _ => return mistake,
    };
    Mistake { cause: format!("{}; {hint}", mistake.cause), ..mistake }
}

/// The file's table, merged over the book that it extends.
fn with_parents(text: &str) -> Result<DeTable<'_>, Mistake> {
    let mut own = DeTable::parse(text).map_err(|error| syntax_mistake(text, &error))?.into_inner();
    let format = own.remove("format");
    if format
        .as_ref()
        .and_then(|it| it.get_ref().as_integer())
        .is_none_or(|it| it.as_str() != FORMAT)
    {
        let cause = format!("this Harp reads files that begin with `format = {FORMAT}`");
        return Err(Mistake::at(text, format.map_or(0, |it| it.span().start), cause));
    }
    let Some(extends) = own.remove("extends") else { return Ok(own) };
    let (id, at) = (extends.get_ref().as_str().unwrap_or_default(), extends.span().start);
    let parent = sources::text(id)
        .ok_or_else(|| Mistake::at(text, at, unknown("built-in book", id, sources::ids())))?;
    let mut merged = moved(with_parents(parent)?, at);
    merge(&mut merged, own);
    Ok(merged)
}

/// The byte offset of the value at this path, or else of its nearest parent.
fn offset_of(table: &DeTable<'_>, path: &str) -> usize {
    let mut steps = path.split('.');
    let first = steps.next().and_then(|key| table.get(key));
    let trail = std::iter::successors(first, |value| {
        let step = steps.next()?;
        value.get_ref().get(step).or_else(|| value.get_ref().get(step.parse::<usize>().ok()?))
    });
    trail.last().map_or(0, |value| value.span().start)
}
