//! Loads a [`Rulebook`] from the text of its file.

mod expand;
mod extends;
mod lengths;
mod resolved;
pub(super) mod sources;
#[cfg(test)]
mod tests;
mod weight;

use serde::Deserialize;
use sha2::{Digest, Sha256};
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::mistake::{Cause, Detail, Fault};
use super::{Formula, ListRule, Mistake, Rulebook, fight, validate};
use crate::rules::dice::Dice;
use crate::rules::limits;
pub(super) use extends::merge;
use extends::{Removal, inherit};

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

/// Whether a text is being submitted now, or was accepted earlier.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Age {
    New,
    Stored,
}

/// Parses a file, merges it over the book that it extends, and validates it.
pub fn load(text: &str) -> Result<Loaded, Mistake> {
    load_as(text, Age::New)
}

/// Like [`load`], for a text that a player has stored or exported, perhaps under an older Harp. It
/// may be longer. A name or a text that is past its limit is mended in the book, and stays as it
/// was in `resolved`, so that a copy keeps its id.
pub fn load_stored(text: &str) -> Result<Loaded, Mistake> {
    load_as(text, Age::Stored)
}

fn load_as(text: &str, age: Age) -> Result<Loaded, Mistake> {
    check_size(text, age)?;
    let Merged { table, extends, .. } = with_parents(text)?;
    // Only a copy can be this long, and it is resolved already.
    let is_resolved = text.len() > limits::RULEBOOK_BYTES && !extends;
    let book = read_book(table, age).map_err(|failure| match failure {
        Failure::Toml(error) => toml_mistake(text, &error),
        Failure::Fault(fault) => located(fault, text),
    })?;
    if is_resolved {
        return Ok(Loaded { book, resolved: text.to_owned() });
    }
    // The text is parsed again, since a second tree at once would double the peak of memory.
    let merged = toml::Table::deserialize(reader(with_parents(text)?.table));
    let resolved = resolved::write(&merged.map_err(|error| toml_mistake(text, &error))?);
    check_size(&resolved, Age::Stored).map_err(|mistake| Mistake { line: 1, ..mistake })?;
    Ok(Loaded { book, resolved })
}

fn check_size(text: &str, age: Age) -> Result<(), Mistake> {
    let most = if age == Age::New { limits::RULEBOOK_BYTES } else { limits::STORED_RULEBOOK_BYTES };
    if text.len() > most {
        let cause = Cause::new("mistake-large-file").with("limit", most / 1024);
        return Err(Mistake::at(text, most, cause));
    }
    if weight::of_parsing(text) > limits::RULEBOOK_PARSE_MEMORY {
        return Err(Mistake::at(text, 0, Cause::new("mistake-heavy")));
    }
    Ok(())
}

enum Failure {
    Toml(toml::de::Error),
    Fault(Fault),
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

fn reader(table: DeTable<'_>) -> Deserializer<'_> {
    Deserializer::from(Spanned::new(0..0, table))
}

fn read_book(mut table: DeTable<'_>, age: Age) -> Result<Rulebook, Failure> {
    lengths::fit(&mut table, age)?;
    expand::expand(&mut table)?;
    let mut weight = weight::of_table(&table);
    weight::check(weight, "")?;
    let mut book = Rulebook::deserialize(reader(table)).map_err(Failure::Toml)?;
    book.adopt_companions();
    validate::check(&book)?;
    weight += weight::of_derived_parts(&book);
    let mut fights = Vec::new();
    for written in std::mem::take(&mut book.written_fights).0 {
        let fight = fight::compile(written, &book)?;
        weight += weight::of_fight(&fight);
        weight::check(weight, &format!("fights.{}", fight.id))?;
        fights.push(fight);
    }
    (book.fights, book.weight) = (fights.into(), weight);
    book.fight_kinds = if book.fights.is_empty() {
        [fight::Fight::without_rounds(book.health())].into()
    } else {
        book.fights.clone()
    };
    if book.lists.is_empty() {
        // No id in a file can start with `_`.
        book.lists.0.push(ListRule { id: "_".into(), ..ListRule::default() });
    }
    if book.dice.rolls.is_empty() {
        book.dice.rolls =
            ["1d6", "2d6"].iter().flat_map(|text| text.parse::<Dice>()).map(Formula).collect();
    }
    Ok(book)
}

fn toml_mistake(text: &str, error: &toml::de::Error) -> Mistake {
    Mistake::at(text, error.span().map_or(0, |span| span.start), Cause::from_serde(error.message()))
}

/// A TOML syntax error, with a hint about characters that pasted text brings and that are hard to
/// see.
fn syntax_mistake(text: &str, error: &toml::de::Error) -> Mistake {
    let at = |cause| Mistake::at(text, error.span().map_or(0, |span| span.start), cause);
    let line = text.lines().nth(at(Cause::default()).line - 1).unwrap_or_default();
    at(match line {
        _ if line.trim_start().starts_with("```") => Cause::new("mistake-backticks"),
        _ if line.contains(['“', '”']) => Cause::new("mistake-quotes"),
        _ if line.contains(['\u{a0}', '\u{202f}']) => Cause::new("mistake-no-break-space"),
        _ if error.message().starts_with("duplicate key") => Cause::new("mistake-duplicate-key"),
        _ => Cause::new("mistake-toml").with("message", error.message()),
    })
}

/// A file's table, merged over the book that it extends.
struct Merged<'i> {
    table: DeTable<'i>,
    /// What it removes from that book.
    removals: Vec<Removal>,
    extends: bool,
}

fn with_parents(text: &str) -> Result<Merged<'_>, Mistake> {
    let mut own = DeTable::parse(text).map_err(|error| syntax_mistake(text, &error))?.into_inner();
    let format = own.remove("format");
    if format
        .as_ref()
        .and_then(|it| it.get_ref().as_integer())
        .is_none_or(|it| it.as_str() != FORMAT)
    {
        let cause = Cause::new("mistake-format").with("format", FORMAT);
        return Err(Mistake::at(text, format.map_or(0, |it| it.span().start), cause));
    }
    if let Some(span) = own.get("number").map(Spanned::span) {
        let is_series = Spanned::new(span.clone(), DeValue::Boolean(false));
        own.entry(Spanned::new(span, "series".into())).or_insert(is_series);
    }
    let Some(extends) = own.remove("extends") else {
        return Ok(Merged { table: own, removals: Vec::new(), extends: false });
    };
    let (id, at) = (extends.get_ref().as_str().unwrap_or_default(), extends.span().start);
    let parent = sources::text(id).ok_or_else(|| {
        Mistake::at(text, at, Cause::new("mistake-book").among(id, sources::ids()))
    })?;
    let (table, removals) = inherit(with_parents(parent)?.table, own, at);
    Ok(Merged { table, removals, extends: true })
}

/// Finds the line of a fault. One in an inherited entry names that entry, and is blamed on the line
/// that removed what the entry needs, if there is one.
fn located((path, cause): Fault, text: &str) -> Mistake {
    let Merged { mut table, removals, .. } = match with_parents(text) {
        Ok(merged) => merged,
        Err(mistake) => return mistake,
    };
    // A path is in the long form, unless it was found before `[fight]` was renamed.
    if !path.starts_with("fight.") {
        let _ = expand::expand(&mut table);
    }
    let Some(span) = value_at(&table, &path).map(Spanned::span) else {
        return Mistake::at(text, 0, cause);
    };
    if !span.is_empty() {
        return Mistake::at(text, span.start, cause);
    }
    let entry = path.split('.').take(if path.starts_with("luck") { 1 } else { 2 });
    let entry = entry.collect::<Vec<_>>().join(".").replace("fights.main", "fight");
    if let Some(Removal { id, offset }) =
        removals.iter().find(|it| cause.argument("id") == Some(&it.id))
    {
        let cause = Cause::new("mistake-removed").with("id", id).with("entry", entry);
        Mistake::at(text, *offset, cause)
    } else {
        let inherited = Cause::new("mistake-inherited").with("entry", entry);
        Mistake::at(text, span.start, inherited.because(Detail::Cause(cause)))
    }
}

/// The value at this path, or else its nearest parent.
fn value_at<'a, 'i>(table: &'a DeTable<'i>, path: &str) -> Option<&'a Spanned<DeValue<'i>>> {
    let mut steps = path.split('.');
    let first = steps.next().and_then(|key| table.get(key));
    let trail = std::iter::successors(first, |value| {
        let step = steps.next()?;
        value.get_ref().get(step).or_else(|| value.get_ref().get(step.parse::<usize>().ok()?))
    });
    trail.last()
}
