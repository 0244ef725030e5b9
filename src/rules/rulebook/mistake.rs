//! What is wrong with a rulebook. The web layer puts it into its author's language.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::rules::dice::SyntaxError;
use crate::rules::typed::truncated;

/// Why a file does not load.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct Mistake {
    /// Counted from 1.
    pub line: usize,
    pub cause: Cause,
}

/// The key of a message in `locales/*/mistakes.ftl`, with its arguments.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cause {
    pub key: String,
    pub arguments: Vec<(String, String)>,
    /// Another message, which is this one's `$detail`.
    pub detail: Option<Box<Detail>>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Detail {
    Cause(Cause),
    Syntax(SyntaxError),
}

/// A cause, and the path of the value at fault, such as `stats.hp.max`.
pub type Fault = (String, Cause);
pub type Valid<T = ()> = Result<T, Fault>;

impl Mistake {
    /// An error at this byte offset of `text`.
    pub(super) fn at(text: &str, offset: usize, cause: Cause) -> Self {
        Self { line: text.bytes().take(offset).filter(|byte| *byte == b'\n').count() + 1, cause }
    }
}

impl Cause {
    pub(super) fn new(key: &str) -> Self {
        Self { key: key.to_owned(), ..Self::default() }
    }

    pub(super) fn with(mut self, name: &str, value: impl fmt::Display) -> Self {
        let text = truncated(&value.to_string().replace(char::is_control, " "), 300);
        self.arguments.push((name.to_owned(), text));
        self
    }

    pub(super) fn because(self, detail: Detail) -> Self {
        Self { detail: Some(detail.into()), ..self }
    }

    pub(super) fn argument(&self, name: &str) -> Option<&str> {
        self.arguments.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    pub(super) fn at(self, path: &str) -> Fault {
        (path.to_owned(), self)
    }

    /// Fails with this cause unless something `holds`.
    pub(super) fn unless(self, holds: bool, path: &str) -> Valid {
        if holds { Ok(()) } else { Err(self.at(path)) }
    }

    /// Fails if the list or table at `path` has more than `limit` entries.
    pub(super) fn at_most(limit: usize, count: usize, path: &str) -> Valid {
        Cause::new("mistake-many-entries").with("limit", limit).unless(count <= limit, path)
    }

    /// Makes this the cause for an unknown id. It suggests the closest known id, or else lists them all.
    pub(super) fn among(self, id: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let id = truncated(id, 60);
        let known: Vec<_> = known.into_iter().map(|it| it.as_ref().to_owned()).collect();
        let likeness =
            |other: &str| strsim::normalized_damerau_levenshtein(&id.to_lowercase(), other);
        let hint = match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
            Some(it) if likeness(it) >= 0.6 => Cause::new("hint-closest").with("id", it),
            Some(_) => {
                let first: Vec<_> = known.iter().take(20).map(String::as_str).collect();
                Cause::new("hint-known").with("ids", first.join("`, `"))
            }
            None => Cause::new("hint-none"),
        };
        self.with("id", id).because(Detail::Cause(hint))
    }

    /// Reads the message of a serde error: a cause of our own, or else one of serde's.
    pub(super) fn from_serde(message: &str) -> Self {
        let mut quoted = message.split('`').skip(1).step_by(2);
        let first = quoted.next().unwrap_or_default();
        let expected = message.rsplit("expected ").next().unwrap_or_default();
        let starts = |words: &str| message.starts_with(words);
        serde_json::from_str(message).unwrap_or_else(|_| match expected {
            _ if starts("unknown field") => Cause::new("mistake-key").among(first, quoted),
            _ if starts("unknown variant") => Cause::new("mistake-value").among(first, quoted),
            _ if starts("missing field") => Cause::new("mistake-missing-key").with("key", first),
            "a formula" => Cause::new("mistake-not-formula"),
            "a condition" => Cause::new("mistake-not-condition"),
            "a text" => Cause::new("mistake-not-text"),
            "a string" | "a step" => Cause::new("mistake-not-string"),
            "a boolean" => Cause::new("mistake-not-boolean"),
            "a sequence" => Cause::new("mistake-not-array"),
            "i16" | "i32" | "i64" | "u8" | "u16" => Cause::new("mistake-not-number"),
            _ if expected.starts_with("an array of length 2") => Cause::new("mistake-not-pair"),
            _ if expected == "a map" || expected.starts_with("struct") => {
                Cause::new("mistake-not-table")
            }
            _ => Cause::new("mistake-toml").with("message", message),
        })
    }
}

/// As JSON, because serde carries an error only as text. [`Cause::from_serde`] reads it back.
impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).unwrap_or_default())
    }
}
