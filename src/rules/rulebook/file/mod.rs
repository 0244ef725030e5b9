//! Loads a [`Rulebook`] from the text of its file.

mod expand;
mod extends;
pub(super) mod sources;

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

/// Parses a file, merges it over the book that it extends, and validates it.
pub fn load(text: &str) -> Result<Loaded, Mistake> {
    if text.len() > limits::RULEBOOK_BYTES {
        let cause = Cause::new("mistake-large-file").with("limit", limits::RULEBOOK_BYTES / 1024);
        return Err(Mistake::at(text, limits::RULEBOOK_BYTES, cause));
    }
    let (merged, removals) = with_parents(text)?;
    let mut table = merged.clone();
    let expanded = expand::expand(&mut table);
    let locate = |fault| located(fault, text, &table, &removals);
    expanded.map_err(locate)?;
    let read = |table| Deserializer::from(Spanned::new(0..0, table));
    let mut book =
        Rulebook::deserialize(read(table.clone())).map_err(|error| toml_mistake(text, &error))?;
    book.adopt_companions();
    validate::check(&book).map_err(locate)?;
    let written = std::mem::take(&mut book.written_fights).0.into_iter();
    let fights = written.map(|written| fight::compile(written, &book));
    book.fights = fights.collect::<Result<_, _>>().map_err(locate)?;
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
    let resolved =
        toml::Table::deserialize(read(merged)).map_err(|error| toml_mistake(text, &error))?;
    Ok(Loaded { book, resolved: format!("format = {FORMAT}\n{resolved}") })
}

/// Like [`load`], for a text that a player has stored or exported, perhaps under an older Harp.
pub fn load_stored(text: &str) -> Result<Loaded, Mistake> {
    load(text)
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

/// The file's table, merged over the book that it extends, and what it removes from that.
fn with_parents(text: &str) -> Result<(DeTable<'_>, Vec<Removal>), Mistake> {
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
    let Some(extends) = own.remove("extends") else { return Ok((own, Vec::new())) };
    let (id, at) = (extends.get_ref().as_str().unwrap_or_default(), extends.span().start);
    let parent = sources::text(id).ok_or_else(|| {
        Mistake::at(text, at, Cause::new("mistake-book").among(id, sources::ids()))
    })?;
    Ok(inherit(with_parents(parent)?.0, own, at))
}

/// Finds the line of a fault. One in an inherited entry names that entry, and is blamed on the line
/// that removed what the entry needs, if there is one.
fn located((path, cause): Fault, text: &str, table: &DeTable<'_>, removals: &[Removal]) -> Mistake {
    let Some(span) = value_at(table, &path).map(Spanned::span) else {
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
