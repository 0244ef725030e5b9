//! A value of another tool's file, which is parsed one level at a time.
//!
//! What no importer asks for is only scanned, with no recursion and no copy. A file can therefore
//! be nested to any depth, and a part with the wrong type spoils only itself.

use std::cell::OnceCell;
use std::fmt;
use std::rc::Rc;

use indexmap::IndexMap;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::budget::Budget;

/// How many elements of one list or object are read, so that one list leaves a budget for the others.
const MOST_ELEMENTS: usize = 20_000;
/// How many bytes of one string are read. The longest notes fit, even if they are all escapes.
const LONGEST_TEXT: usize = 1200 * 1024;
/// How much of a key is read, and of a string once the budget is spent.
const SHORT_TEXT: usize = 256;
/// How many fields of an object the budget's reserve pays for.
const FEW_FIELDS: usize = 64;

/// What the budget pays for an element, for a field, and for a byte of text, with the copies made of them.
const ELEMENT_COST: usize = 250;
const FIELD_COST: usize = 100;
const BYTE_COST: usize = 6;

/// A value that may be missing or of any type. Its methods fail silently: read it through a
/// [`Log`](super::log::Log) wherever the player should hear of that.
#[derive(Clone, Default)]
pub struct Json<'a> {
    raw: &'a str,
    /// Where it is in the file, such as `items[3].name`.
    pub path: String,
    /// Those of an object, which are found when one is first asked for.
    fields: Option<Rc<OnceCell<Fields<'a>>>>,
    /// Whether it stands for a field of `raw`, which is not an object.
    is_stray: bool,
    budget: Rc<Budget>,
}

impl<'a> Json<'a> {
    pub fn root(raw: &'a RawValue) -> Self {
        Self::at(raw.get(), String::new(), Rc::default())
    }

    fn at(raw: &'a str, path: String, budget: Rc<Budget>) -> Self {
        let raw = raw.trim();
        Self { raw, path, fields: raw.starts_with('{').then(Rc::default), is_stray: false, budget }
    }

    /// The same value as a part with a budget of its own. Use it for a value that is read and then
    /// dropped, such as one creature of a list.
    pub fn as_part(&self) -> Self {
        let part = Self::at(self.raw, self.path.clone(), self.budget.for_next_part().into());
        Self { is_stray: self.is_stray, ..part }
    }

    /// The JSON that this string held, given as `inner`, or else the value itself.
    pub fn or_unquoted<'b>(&'b self, inner: Option<&'b RawValue>) -> Json<'b> {
        match inner {
            Some(inner) => Json::at(inner.get(), String::new(), self.budget.clone()),
            None => Json::at(self.raw, self.path.clone(), self.budget.clone()),
        }
    }

    /// Whether anything in its file has been too long to read whole.
    pub fn is_file_cut(&self) -> bool {
        self.budget.is_cut()
    }

    fn fields(&self) -> Option<&Fields<'a>> {
        Some(self.fields.as_ref()?.get_or_init(|| {
            let mut parser = serde_json::Deserializer::from_str(self.raw);
            parser.deserialize_map(FieldReader(&self.budget)).unwrap_or_default()
        }))
    }

    /// A field of an object. That of any other value is unreadable, and has that value's path.
    pub fn get(&self, key: &str) -> Self {
        let path = || format!("{}.{key}", self.path).trim_start_matches('.').to_owned();
        match self.fields().map(|fields| fields.by_key.get(key)) {
            None if !self.is_missing() => Self { is_stray: true, ..self.clone() },
            found => {
                let raw = found.flatten().map_or("", |raw| raw.get());
                Self::at(raw, path(), self.budget.clone())
            }
        }
    }

    /// Whether it is an object with this key, whatever the value.
    pub fn has(&self, key: &str) -> bool {
        self.fields().is_some_and(|fields| fields.by_key.contains_key(key))
    }

    /// Whether it is absent, `null` or an empty string.
    pub fn is_missing(&self) -> bool {
        matches!(self.raw, "" | "null" | "\"\"")
    }

    pub fn is_object(&self) -> bool {
        self.fields.is_some()
    }

    pub fn is_list(&self) -> bool {
        !self.is_stray && self.raw.starts_with('[')
    }

    /// Its JSON, as the file has it.
    pub fn raw(&self) -> &'a str {
        self.raw
    }

    /// A string, or the digits of a number.
    pub fn text(&self) -> Option<String> {
        match self.raw.chars().next().filter(|_| !self.is_stray)? {
            '"' => {
                let cost = self.raw.len().min(LONGEST_TEXT) * BYTE_COST;
                let limit = if self.budget.spend(cost) { LONGEST_TEXT } else { SHORT_TEXT };
                string(self.raw, limit, &self.budget)
            }
            '-' | '0'..='9' if self.raw.len() <= SHORT_TEXT => {
                Some(self.raw.strip_suffix(".0").unwrap_or(self.raw).to_owned())
            }
            _ => None,
        }
    }

    /// A whole number, which may be in quotes.
    pub fn integer(&self) -> Option<i64> {
        crate::transfer::lenient::whole_number(&self.text()?)
    }

    /// `true` or `false`, which may be in quotes, or be 1 or 0.
    pub fn flag(&self) -> Option<bool> {
        let word = Some(self.raw.trim_matches('"')).filter(|word| word.len() <= SHORT_TEXT)?;
        match word.to_ascii_lowercase().as_str() {
            "true" | "1" if !self.is_stray => Some(true),
            "false" | "0" if !self.is_stray => Some(false),
            _ => None,
        }
    }

    /// The elements of a list, and how many more it has than are read.
    pub fn elements(&self) -> (impl Iterator<Item = Self> + use<'a>, usize) {
        let list = serde_json::from_str::<Elements>(self.raw).ok().filter(|_| !self.is_stray);
        let (Elements { first, more }, path) = (list.unwrap_or_default(), self.path.clone());
        let budget = self.budget.clone();
        let element = move |(index, raw): (usize, &'a RawValue)| {
            if !budget.spend(ELEMENT_COST + path.len()) {
                budget.note_cut();
                return None;
            }
            Some(Self::at(raw.get(), format!("{path}[{index}]"), budget.clone()))
        };
        (first.into_iter().enumerate().map_while(element), more)
    }

    /// The keys of an object in the file's order, and how many more it has than are read.
    pub fn keys(&self) -> (Vec<String>, usize) {
        let Some(Fields { by_key, more }) = self.fields() else { return (Vec::new(), 0) };
        let is_paid = |key: &&String| self.budget.spend(ELEMENT_COST + key.len() * BYTE_COST);
        let keys: Vec<_> = by_key.keys().take_while(is_paid).cloned().collect();
        let unread = by_key.len() - keys.len();
        if unread > 0 {
            self.budget.note_cut();
        }
        (keys, more + unread)
    }
}

/// Reads a string from about the first `limit` bytes of its JSON.
fn string(raw: &str, limit: usize, budget: &Budget) -> Option<String> {
    /// The length of two escapes, which together can make one character.
    const ESCAPES: usize = 12;
    let read = |json: &str| serde_json::from_str(json).ok().map(|Lossy(text)| text);
    if raw.len() <= limit {
        return read(raw);
    }
    budget.note_cut();
    (limit - ESCAPES..limit).rev().find_map(|end| read(&format!("{}\"", raw.get(..end)?)))
}

/// A string in which half an emoji, which JavaScript can write, becomes U+FFFD.
struct Lossy(String);

#[derive(Default)]
struct Elements<'a> {
    first: Vec<&'a RawValue>,
    more: usize,
}

#[derive(Default)]
struct Fields<'a> {
    by_key: IndexMap<String, &'a RawValue>,
    more: usize,
}

impl<'de> Deserialize<'de> for Lossy {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_bytes(Self(String::new()))
    }
}

impl Visitor<'_> for Lossy {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Self, E> {
        Ok(Self(String::from_utf8_lossy(bytes).into_owned()))
    }
}

impl<'de> Deserialize<'de> for Elements<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::default())
    }
}

impl<'de> Visitor<'de> for Elements<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(element) = list.next_element()? {
            if self.first.len() < MOST_ELEMENTS {
                self.first.push(element);
            } else {
                self.more += 1;
            }
        }
        Ok(self)
    }
}

struct FieldReader<'b>(&'b Budget);

impl<'de> Visitor<'de> for FieldReader<'_> {
    type Value = Fields<'de>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Fields<'de>, A::Error> {
        let (Self(budget), mut fields) = (self, Fields::default());
        while let Some((key, value)) = object.next_entry::<&RawValue, &RawValue>()? {
            let (count, cost) = (fields.by_key.len(), FIELD_COST + key.get().len().min(SHORT_TEXT));
            let pay = || budget.spend(cost) || (count < FEW_FIELDS && budget.spend_reserve(cost));
            if count < MOST_ELEMENTS && pay() {
                let key = string(key.get(), SHORT_TEXT, budget).unwrap_or_default();
                fields.by_key.insert(key, value);
            } else {
                budget.note_cut();
                fields.more += 1;
            }
        }
        Ok(fields)
    }
}
