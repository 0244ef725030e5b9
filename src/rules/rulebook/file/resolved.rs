//! Writes a merged book as the text that its heroes keep. A copy's id is a digest of that text, so
//! the same book must always be written the same way.

use std::fmt::Write;

use toml::Table;

use super::FORMAT;
use crate::rules::limits;

/// The book with a header for each table. If those make it longer than a file may be, each
/// top-level key has one line, with inline tables.
pub fn write(book: &Table) -> String {
    let ordinary = format!("format = {FORMAT}\n{book}");
    if ordinary.len() <= limits::RULEBOOK_BYTES {
        return ordinary;
    }
    // A valid book's top-level keys need no quotes.
    book.iter().fold(format!("format = {FORMAT}\n"), |mut text, (key, value)| {
        let _ = writeln!(text, "{key} = {value}");
        text
    })
}
