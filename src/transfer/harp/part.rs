//! A JSON value in a file that may be too large for memory. A list or an object is split into its
//! parts one level at a time, and only a small part is ever parsed.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use crate::rules::json::{self, Scanner};
use crate::rules::limits;
use crate::transfer::lenient::read_lenient;
use crate::transfer::{Expected, Flaw, Rejection};

const BUFFER_BYTES: u64 = 64 << 10;
/// No key of ours is longer, nor any section's label, however it is escaped or indented.
const KEY_BYTES: u64 = 1000;

pub trait Source: Read + Seek {}

impl<T: Read + Seek> Source for T {}

/// One value of a file of valid JSON in UTF-8.
#[derive(Clone)]
pub struct Part<'a> {
    file: &'a RefCell<dyn Source + 'a>,
    bytes: Range<u64>,
}

/// The known keys of an object.
pub struct Object<'a>(HashMap<&'static str, Part<'a>>);

impl<'a> Part<'a> {
    pub fn new(file: &'a RefCell<dyn Source + 'a>, bytes: Range<u64>) -> Self {
        Self { file, bytes }
    }

    /// Parses it, as [`read_lenient`] does.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Rejection> {
        self.parse(read_lenient)
    }

    pub fn parse<T>(
        &self,
        parse: impl FnOnce(&RawValue) -> Result<T, Rejection>,
    ) -> Result<T, Rejection> {
        let end = self.bytes.end.min(self.bytes.start + limits::PART_BYTES as u64 + 1);
        let bytes = self.slice(self.bytes.start..end)?;
        if !json::fits_in_file(&bytes) {
            return Err(Flaw::TooLarge(limits::PART_BYTES >> 20).into());
        }
        let text = String::from_utf8_lossy(&bytes);
        parse(serde_json::from_str(&text).map_err(|_| Flaw::Unreadable)?)
    }

    /// Calls `each` with every element of a list.
    pub fn elements(
        &self,
        mut each: impl FnMut(Self) -> Result<(), Rejection>,
    ) -> Result<(), Rejection> {
        self.split(b'[', Expected::List, &mut |_, element| each(element))
    }

    /// Calls `each` with every key of an object, and its value.
    pub fn entries(
        &self,
        mut each: impl FnMut(String, Self) -> Result<(), Rejection>,
    ) -> Result<(), Rejection> {
        self.split(b'{', Expected::Object, &mut |key, value| {
            let key = self.slice(key.start..key.end.min(key.start + KEY_BYTES))?;
            each(serde_json::from_slice(&key).unwrap_or_default(), value)
        })
    }

    /// Finds these keys, which are separated by spaces. One whose value is `null` counts as missing.
    pub fn object(&self, keys: &'static str) -> Result<Object<'a>, Rejection> {
        let mut found = HashMap::new();
        self.entries(|key, value| {
            let Some(known) = keys.split(' ').find(|known| *known == key) else { return Ok(()) };
            let is_null = value.bytes.end - value.bytes.start == 4
                && value.slice(value.bytes.clone())? == b"null";
            if !is_null && found.insert(known, value).is_some() {
                return Err(Flaw::RepeatedField(key).into());
            }
            Ok(())
        })?;
        Ok(Object(found))
    }

    /// Calls `each` with each value of a list or an object, and where its key is.
    fn split(
        &self,
        opening: u8,
        expected: Expected,
        each: &mut dyn FnMut(Range<u64>, Self) -> Result<(), Rejection>,
    ) -> Result<(), Rejection> {
        let (mut scanner, mut depth, mut at) = (Scanner::default(), 0, self.bytes.start);
        // The text since the last punctuation of this level, without the spaces around it.
        let (mut key, mut text) = (0..0, None::<Range<u64>>);
        while at < self.bytes.end {
            for byte in self.slice(at..self.bytes.end.min(at + BUFFER_BYTES))? {
                let is_punctuation = scanner.is_punctuation(byte);
                at += 1;
                match byte {
                    _ if byte.is_ascii_whitespace() => {}
                    _ if depth == 0 && byte == opening => depth = 1,
                    _ if depth == 0 => return Err(Flaw::Expected(expected).into()),
                    b':' if is_punctuation && depth == 1 => key = text.take().unwrap_or(0..0),
                    b',' | b']' | b'}' if is_punctuation && depth == 1 => {
                        if let Some(bytes) = text.take() {
                            each(key.clone(), Self { file: self.file, bytes })?;
                        }
                    }
                    _ => {
                        depth += i64::from(is_punctuation) * nesting(byte);
                        text.get_or_insert(at - 1..at).end = at;
                    }
                }
            }
        }
        Ok(())
    }

    fn slice(&self, bytes: Range<u64>) -> io::Result<Vec<u8>> {
        let mut file = self.file.borrow_mut();
        let mut buffer = vec![0; usize::try_from(bytes.end - bytes.start).unwrap_or(0)];
        file.seek(SeekFrom::Start(bytes.start))?;
        file.read_exact(&mut buffer).map(|()| buffer)
    }
}

/// How a mark of punctuation changes the depth.
pub fn nesting(byte: u8) -> i64 {
    i64::from(matches!(byte, b'[' | b'{')) - i64::from(matches!(byte, b']' | b'}'))
}

impl<'a> Object<'a> {
    /// Runs `read` on the value of a key, if there is one, and puts that key in the path of any error.
    pub fn with<T>(
        &self,
        key: &str,
        read: impl FnOnce(&Part<'a>) -> Result<T, Rejection>,
    ) -> Result<Option<T>, Rejection> {
        self.0.get(key).map(read).transpose().map_err(|error| error.under(key))
    }

    pub fn optional<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>, Rejection> {
        self.with(key, Part::read)
    }

    pub fn or_default<T: DeserializeOwned + Default>(&self, key: &str) -> Result<T, Rejection> {
        self.optional(key).map(Option::unwrap_or_default)
    }

    pub fn required<T: DeserializeOwned>(&self, key: &str) -> Result<T, Rejection> {
        self.optional(key)?.ok_or_else(|| Flaw::MissingField(key.to_owned()).into())
    }

    /// Calls `each` with every element of the list under a key, and its index.
    pub fn each(
        &self,
        key: &str,
        mut each: impl FnMut(usize, Part<'a>) -> Result<(), Rejection>,
    ) -> Result<(), Rejection> {
        let mut count = 0;
        let each = |element| {
            count += 1;
            each(count - 1, element).map_err(|error| error.under(format_args!("[{}]", count - 1)))
        };
        self.with(key, |list| list.elements(each)).map(drop)
    }
}
