//! Parses and validates the names, notes and numbers that a person types.

use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;

use super::InputError;
use crate::rules::dice::{Dice, DiceError};
use crate::rules::limits;

/// A text as one trimmed line.
pub fn line(typed: &str) -> String {
    let line = typed.replace(char::is_control, " ");
    line.trim_matches(|c: char| c.is_whitespace() || is_invisible(c)).to_owned()
}

/// Reads a name: one trimmed line of at most `limit` characters, which is not empty.
pub fn name(typed: &str, limit: usize) -> Result<String, InputError> {
    let name = line(typed);
    match name.chars().count() {
        0 => Err(InputError::EmptyName),
        length if length > limit => Err(InputError::NameTooLong { limit, length }),
        _ => Ok(name),
    }
}

/// The first `length` characters of a text.
pub fn truncated(text: &str, length: usize) -> String {
    text.chars().take(length).collect()
}

/// Zero-width spaces and byte-order marks come along with pasted text.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{200b}' | '\u{2060}' | '\u{feff}')
}

/// Whether this is a hyphen, a dash or a minus sign, which people use alike.
pub fn is_minus(c: char) -> bool {
    matches!(c, '-' | '−' | '\u{2010}'..='\u{2014}')
}

/// A number or a sum, with plain digits, signs and spaces, and without a closing full stop.
pub fn arithmetic(typed: &str) -> String {
    let visible = typed.nfkc().filter(|c| !is_invisible(*c));
    let plain: String = visible.map(|c| if is_minus(c) { '-' } else { c }).collect();
    plain.trim().trim_end_matches('.').to_owned()
}

/// Reads a whole number within `range`. Its sign may be typographic, and have a space after it.
pub fn number(typed: &str, range: RangeInclusive<i32>) -> Result<i32, InputError> {
    let text = arithmetic(typed);
    let (sign, digits) = text.split_at(usize::from(text.starts_with(['+', '-'])));
    match format!("{sign}{}", digits.trim_start()).parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => Err(InputError::OutOfRange(range)),
    }
}

/// Like [`name`], for one that may be left empty.
pub fn optional_name(typed: &str, limit: usize) -> Result<String, InputError> {
    name(typed, limit).or_else(|error| {
        if error == InputError::EmptyName { Ok(String::new()) } else { Err(error) }
    })
}

/// Like [`optional_name`], but the error for too long a text calls it a note.
pub fn note(typed: &str, limit: usize) -> Result<String, InputError> {
    let note = line(typed);
    check_note(&note, limit).map(|()| note)
}

/// Ends every line with `\n`. A browser posts CRLF, which would make an untouched text seem changed.
pub fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Reads a trimmed text of several lines, of at most `limit` characters. Each line ends with `\n`, however it was sent.
pub fn lines(typed: &str, limit: usize) -> Result<String, InputError> {
    let text = with_line_feeds(typed)
        .replace(|c: char| c.is_control() && c != '\n', " ")
        .trim()
        .to_owned();
    match text.chars().count() {
        length if length > limit => Err(InputError::NoteTooLong { limit, length }),
        _ => Ok(text),
    }
}

/// Checks that an imported name is one that [`name`] could have returned.
pub fn check_name(name: &str, limit: usize) -> Result<(), InputError> {
    match name.chars().count() {
        _ if name.trim().is_empty() => Err(InputError::EmptyName),
        length if length > limit => Err(InputError::NameTooLong { limit, length }),
        _ => check_note(name, limit),
    }
}

/// Checks that an imported note is one that [`note`] could have returned.
pub fn check_note(note: &str, limit: usize) -> Result<(), InputError> {
    match note.chars().count() {
        length if length > limit => Err(InputError::NoteTooLong { limit, length }),
        _ if note.contains(char::is_control) => Err(InputError::NotOneLine),
        _ => Ok(()),
    }
}

pub fn dice(typed: &str) -> Result<Dice, DiceError> {
    typed.parse().map_err(DiceError::Syntax)
}

/// Whether a text was meant as dice, so that an error should be about them.
pub fn means_dice(typed: &str) -> bool {
    typed.contains(['d', 'D']) && typed.contains(char::is_numeric)
}

/// Reads an amount that may be negative.
pub fn signed(typed: &str) -> Result<i32, InputError> {
    number(typed, limits::SIGNED)
}

/// Reads an amount of damage or healing.
pub fn amount(typed: &str) -> Result<i32, InputError> {
    number(typed, 0..=limits::NUMBER)
}

/// Like [`number`], for a field that may be left empty.
pub fn optional_number(typed: &str, range: RangeInclusive<i32>) -> Result<Option<i32>, InputError> {
    if typed.trim().is_empty() {
        return Ok(None);
    }
    number(typed, range).map(Some)
}

/// The words of a name, in lower case and without accents or punctuation.
pub fn words(text: &str) -> Vec<String> {
    slug::slugify(text).split('-').filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// A key for comparing names, which ignores case, accents, punctuation, spaces and a leading article.
pub fn key(text: &str) -> String {
    let words = words(text);
    match words.split_first() {
        Some((first, rest @ [_, ..])) if ["the", "le", "la", "les", "l"].contains(&&**first) => {
            rest.concat()
        }
        _ => words.concat(),
    }
}
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_one_trimmed_line() {
        assert_eq!(name("\u{feff} Old\nrope\0\t", 60).unwrap(), "Old rope");
        assert_eq!(name(" \u{a0}\u{200b}\r\n", 60), Err(InputError::EmptyName));
    }

    #[test]
    fn length_counts_characters_not_bytes() {
        assert_eq!(name(&"é".repeat(60), 60).unwrap().len(), 120);
        let error = InputError::NameTooLong { limit: 60, length: 61 };
        assert_eq!(name(&"🎻".repeat(61), 60), Err(error));
    }

    #[test]
    fn numbers_are_read_as_people_type_them() {
        for (typed, expected) in [(" 7 ", 7), ("+7", 7), ("007", 7), ("−3", -3), ("— ９.", -9)]
        {
            assert_eq!(number(typed, -9..=9), Ok(expected), "{typed}");
        }
        assert_eq!(optional_number(" ", 0..=9), Ok(None));
    }

    #[test]
    fn anything_else_is_refused_with_the_range() {
        for typed in ["", "10", "-1", "1.5", "1e0", "2 3", "abc", "99999999999999999999"] {
            assert_eq!(number(typed, 0..=9), Err(InputError::OutOfRange(0..=9)), "{typed}");
        }
    }
}
