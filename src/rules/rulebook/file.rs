//! The one way from a file's bytes to a [`Rulebook`].

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use serde::Deserialize;
use sha2::{Digest, Sha256};
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::mistake::{reworded, unknown};
use super::{Formula, Library, ListRule, Mistake, Rulebook, library, validate};
use crate::rules::dice::Dice;
use crate::rules::limits;

const FORMAT: &str = "1";

pub struct Loaded {
    pub book: Rulebook,
    /// The same book as a file that extends nothing.
    pub resolved: String,
}

impl Loaded {
    /// The id of a hero's copy of it: its family, `_`, and a digest of its text.
    pub fn copy_id(&self, family: uuid::Uuid) -> String {
        let digest = Sha256::digest(&self.resolved);
        let digest = digest.iter().take(16).fold(0u128, |all, byte| all << 8 | u128::from(*byte));
        format!("{family}_{digest:032x}")
    }
}

/// The text of a file as any common editor saves it, with plain line ends.
pub fn decode(bytes: &[u8]) -> String {
    let guess: &Encoding = match bytes {
        [_, 0, ..] => UTF_16LE,
        [0, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    // A byte-order mark overrules the guess.
    guess.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

pub fn load(text: &str) -> Result<Loaded, Mistake> {
    if text.len() > limits::RULEBOOK_BYTES {
        let cause = format!("a rulebook has at most {} KiB", limits::RULEBOOK_BYTES / 1024);
        return Err(Mistake::at(text, limits::RULEBOOK_BYTES, cause));
    }
    let table = with_parents(text)?;
    let read = || Deserializer::from(Spanned::new(0..0, table.clone()));
    let mut book = Rulebook::deserialize(read()).map_err(|error| of_toml(text, &error))?;
    validate::check(&book)
        .map_err(|(path, cause)| Mistake::at(text, offset_of(&table, &path), cause))?;
    if book.lists.is_empty() {
        // No id of a book begins so.
        book.lists.0.push(ListRule { id: "_".into(), ..ListRule::default() });
    }
    if book.dice.rolls.is_empty() {
        book.dice.rolls =
            ["1d6", "2d6"].iter().flat_map(|text| text.parse::<Dice>()).map(Formula).collect();
    }
    let resolved = toml::Table::deserialize(read()).map_err(|error| of_toml(text, &error))?;
    Ok(Loaded { book, resolved: format!("format = {FORMAT}\n{resolved}") })
}

fn of_toml(text: &str, error: &toml::de::Error) -> Mistake {
    Mistake::at(text, error.span().map_or(0, |span| span.start), reworded(error.message()))
}

/// What comes along with pasted text is hard to see, so it is named.
fn of_syntax(text: &str, error: &toml::de::Error) -> Mistake {
    let mistake = of_toml(text, error);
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

/// The file's table, merged over the book that it extends. Everything
/// inherited seems to stand on the line of `extends`.
fn with_parents(text: &str) -> Result<DeTable<'_>, Mistake> {
    let mut own = DeTable::parse(text).map_err(|error| of_syntax(text, &error))?.into_inner();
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
    let parent = Library::source(id)
        .ok_or_else(|| Mistake::at(text, at, unknown("built-in book", id, library::ids())))?;
    let mut merged = moved(with_parents(parent)?, at);
    merge(&mut merged, own);
    Ok(merged)
}

fn moved(table: DeTable<'_>, to: usize) -> DeTable<'_> {
    fn moved_value(value: Spanned<DeValue<'_>>, to: usize) -> Spanned<DeValue<'_>> {
        let value = match value.into_inner() {
            DeValue::Table(table) => DeValue::Table(moved(table, to)),
            DeValue::Array(values) => {
                DeValue::Array(values.into_iter().map(|it| moved_value(it, to)).collect())
            }
            plain => plain,
        };
        Spanned::new(to..to, value)
    }
    table
        .into_iter()
        .map(|(key, value)| (Spanned::new(to..to, key.into_inner()), moved_value(value, to)))
        .collect()
}

fn merge<'i>(inherited: &mut DeTable<'i>, own: DeTable<'i>) {
    for (key, value) in own {
        let is_text = ["title", "premise", "default_name", "name", "prompt", "help"]
            .contains(&key.get_ref().as_ref());
        let span = value.span();
        match (inherited.get_mut(&key).map(Spanned::get_mut), value.into_inner()) {
            (Some(DeValue::Table(under)), DeValue::Table(over)) if !is_text => merge(under, over),
            (Some(under), DeValue::Boolean(false)) if !under.is_bool() => {
                drop(inherited.remove(&key));
            }
            (_, value) => drop(inherited.insert(key, Spanned::new(span, value))),
        }
    }
}

/// Where the value at this path stands, or else the nearest that holds it.
fn offset_of(table: &DeTable<'_>, path: &str) -> usize {
    let mut steps = path.split('.');
    let first = steps.next().and_then(|key| table.get(key));
    let trail = std::iter::successors(first, |value| {
        let step = steps.next()?;
        value.get_ref().get(step).or_else(|| value.get_ref().get(step.parse::<usize>().ok()?))
    });
    trail.last().map_or(0, |value| value.span().start)
}
