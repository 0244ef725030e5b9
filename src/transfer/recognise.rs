//! Finds out what format a file is in, and calls its reader.

use std::io::{BufRead, BufReader, Cursor, Read, SeekFrom};

use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::foreign::{self, Json, STORAGE_KEYS};
use super::harp::{self, Source, is_harps, nesting};
use super::{Context, Rejection, Report};
use crate::rules::json::Scanner;
use crate::rules::player_data::Sink;
use crate::rules::{decode, encoding_of, limits};

/// How much of a file shows what kind it is.
pub const START_BYTES: usize = 4096;
/// A value from localStorage may be a string inside an object inside a string.
const MOST_WRAPPINGS: u8 = 3;
/// The size of a text that is unwrapped, which takes copies of it. No browser stores as much.
const WRAPPED_BYTES: usize = 16 << 20;
/// serde needs a byte for each level that it skips.
const MOST_DEPTH: i64 = 1_000_000;

/// Reads a file in any known format, and gives its contents to `sink`. Returns what had to be changed
/// or left out. One of Harp's own files in UTF-8 is read in place, and any other into memory.
pub fn read(
    mut file: impl Source,
    context: &Context,
    sink: &mut dyn Sink,
) -> Result<Report, Rejection> {
    let (size, mut start) = (file.seek(SeekFrom::End(0))?, Vec::new());
    rewound(&mut file, 0)?.take(START_BYTES as u64).read_to_end(&mut start)?;
    if start.starts_with(b"PK\x03\x04") {
        return Err(Rejection::Zip);
    } else if trimmed(&decode(&start)).starts_with(|c| !"{[\"'`".contains(c)) {
        return Err(Rejection::Foreign);
    }

    let (encoding, mut report) = (encoding_of(rewound(&mut file, 0)?)?, Report::default());
    if encoding == encoding_rs::UTF_8 && is_harps(&start) && size > START_BYTES as u64 {
        let first = start.iter().position(|byte| *byte == b'{').unwrap_or(0) as u64;
        check_depth(rewound(&mut file, first)?)?;
        let json = BufReader::new(rewound(&mut file, first)?);
        serde_json::from_reader::<_, IgnoredAny>(json).map_err(syntax_error)?;
        harp::read(file, first..size, context, &mut report.omissions, sink)?;
        return Ok(report);
    }
    let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new();
    let decoder = decoder.encoding(Some(encoding)).bom_override(true).build(rewound(&mut file, 0)?);
    // Decoding can triple a text. Room is made for that now, since a `Vec` that grows would double.
    let room = usize::try_from(size * 3).unwrap_or(usize::MAX).min(limits::FOREIGN_BYTES + 1);
    let mut text = Vec::with_capacity(room);
    if decoder.take(limits::FOREIGN_BYTES as u64 + 1).read_to_end(&mut text)?
        > limits::FOREIGN_BYTES
    {
        return Err(Rejection::TooLarge(limits::FOREIGN_BYTES >> 20));
    }
    recognise(&String::from_utf8_lossy(&text), context, &mut report, sink, 0)?;
    Ok(report)
}

fn rewound<S: Source>(file: &mut S, position: u64) -> std::io::Result<&mut S> {
    file.seek(SeekFrom::Start(position)).map(|_| file)
}

/// Calls the reader of a text's format, after unwrapping any JSON that is inside a string.
fn recognise(
    text: &str,
    context: &Context,
    report: &mut Report,
    sink: &mut dyn Sink,
    wrappings: u8,
) -> Result<(), Rejection> {
    let text = strip_code_fence(text);
    if text.is_empty() {
        return Err(Rejection::Empty);
    } else if wrappings > MOST_WRAPPINGS || !text.starts_with(['{', '[', '"', '\'']) {
        return Err(Rejection::Foreign);
    } else if text.starts_with(['"', '\'']) && text.len() > WRAPPED_BYTES {
        return Err(Rejection::TooLarge(WRAPPED_BYTES >> 20));
    } else if let Some(quoted) = text.strip_prefix('\'') {
        // A browser's console prints a string in single quotes, escaping only quotes and
        // backslashes.
        let parts = quoted.strip_suffix('\'').ok_or(Rejection::CutOff)?.split("\\\\");
        let inner: String =
            parts.flat_map(|part| ["\\".to_owned(), part.replace("\\'", "'")]).skip(1).collect();
        return recognise(&inner, context, report, sink, wrappings + 1);
    }
    check_depth(text.as_bytes())?;
    let json: &RawValue = serde_json::from_str(text).map_err(syntax_error)?;
    if let Ok(inner) = serde_json::from_str::<String>(text) {
        return recognise(&inner, context, report, sink, wrappings + 1);
    }
    let file = Json::root(json);
    if file.has("format") {
        return harp::read(
            Cursor::new(text),
            0..text.len() as u64,
            context,
            &mut report.omissions,
            sink,
        );
    }
    match STORAGE_KEYS
        .iter()
        .map(|key| file.get(key))
        .find(|it| file.is_object() && !it.is_missing())
    {
        Some(value) => recognise(value.raw(), context, report, sink, wrappings + 1),
        None => Ok(foreign::read(&file, context, report)?.send(sink)?),
    }
}

fn check_depth(json: impl Read) -> Result<(), Rejection> {
    let (mut json, mut scanner, mut depth) = (BufReader::new(json), Scanner::default(), 0);
    while let bytes @ [_, ..] = json.fill_buf()? {
        let length = bytes.len();
        depth += bytes
            .iter()
            .filter(|it| scanner.is_punctuation(**it))
            .map(|it| nesting(*it))
            .sum::<i64>();
        if depth > MOST_DEPTH {
            return Err(Rejection::Foreign);
        }
        json.consume(length);
    }
    Ok(())
}

fn syntax_error(error: serde_json::Error) -> Rejection {
    match error.classify() {
        serde_json::error::Category::Io => std::io::Error::from(error).into(),
        serde_json::error::Category::Eof => Rejection::CutOff,
        _ => Rejection::NotJson { line: error.line(), column: error.column() },
    }
}

fn trimmed(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
}

/// Strips the code fence that a chat or a forum puts around pasted text.
fn strip_code_fence(text: &str) -> &str {
    // A file that is cut off in the middle of a character ends with a replacement character.
    let text = trimmed(text).trim_end_matches(char::REPLACEMENT_CHARACTER);
    let inner =
        text.strip_prefix("```").and_then(|it| it.strip_suffix("```")?.split_once(['\n', '\r']));
    inner.map_or(text, |(_language, inner)| inner.trim())
}
