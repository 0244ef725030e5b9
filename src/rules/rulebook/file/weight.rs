//! Estimates the memory that a rulebook takes, since a short text can stand for a large structure.
//! The figures are in bytes, and err on the high side.

use toml::de::{DeTable, DeValue};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use crate::rules::limits;
use crate::rules::rulebook::Rulebook;
use crate::rules::rulebook::fight::{Branch, Fight, Step};
use crate::rules::rulebook::mistake::{Cause, Valid};

/// The parser holds every token, and an event for each.
const TOKEN: usize = 56;
/// A value or a key in the parser's tree, with the spare room of its list.
const PARSED_VALUE: usize = 140;
const PARSED_TABLE: usize = 640;

/// A key or a value once it has been read into a rulebook.
const VALUE: usize = 48;
const TABLE: usize = 320;
/// A sign in a formula, with the number or the name after it.
const OPERATION: usize = 160;

/// What parsing this text would take. Finding that out allocates nothing.
pub fn of_parsing(text: &str) -> usize {
    let (mut total, mut line_start) = (0, 0);
    let (mut header, mut previous_header) = (None, "");
    for token in Source::new(text).lex() {
        let line = text.get(line_start..token.span().end()).unwrap_or_default();
        total += TOKEN;
        match token.kind() {
            TokenKind::Newline => {
                previous_header = header.take().unwrap_or(previous_header);
                line_start = token.span().end();
            }
            TokenKind::LeftSquareBracket if matches!(line, "[" | "[[") => header = Some(line),
            TokenKind::RightSquareBracket if header.is_some() => {
                total += if line.ends_with("]]") { 0 } else { PARSED_TABLE };
                header = Some(line);
            }
            // A header makes no new table where it follows the way of the one before.
            TokenKind::Dot if header.is_some() && starts_alike(previous_header, line) => {}
            TokenKind::Dot | TokenKind::LeftCurlyBracket => {
                total += PARSED_TABLE;
                header = header.filter(|_| token.kind() == TokenKind::Dot);
            }
            TokenKind::LeftSquareBracket => total += PARSED_TABLE,
            TokenKind::Comma | TokenKind::Equals => total += PARSED_VALUE,
            _ => {}
        }
    }
    total
}

fn starts_alike(header: &str, start: &str) -> bool {
    /// Longer than any header of a valid book, so that comparing stays quick.
    const LONGEST: usize = 300;
    start.len() <= LONGEST
        && header.trim_start_matches('[').starts_with(start.trim_start_matches('['))
}

/// What a table would take once it has been read into a rulebook.
pub fn of_table(table: &DeTable<'_>) -> usize {
    let entries = table.iter().map(|(key, value)| {
        let (key, value) = (key.get_ref().as_ref(), value.get_ref());
        // A text in several languages takes more than other tables do.
        let texts = value.as_array().filter(|_| matches!(key, "aliases" | "words"));
        key.len() + of_value(value) + texts.map_or(0, |texts| texts.len() * TABLE)
    });
    TABLE + entries.sum::<usize>()
}

fn of_value(value: &DeValue<'_>) -> usize {
    match value {
        DeValue::Table(table) => of_table(table),
        DeValue::Array(values) => {
            VALUE + values.iter().map(|it| of_value(it.get_ref())).sum::<usize>()
        }
        DeValue::String(text) => {
            let signs = text.matches(['+', '-', '−', '*', '×', '/', '(', '<', '>', '=']).count();
            let joins = text.matches("or").count() + text.matches("and").count();
            2 * VALUE + text.len() + (signs + joins) * OPERATION
        }
        _ => VALUE,
    }
}

/// What loading adds to a book's tables: the chances of dice, and the names and checks of companions.
pub fn of_derived_parts(book: &Rulebook) -> usize {
    let of_items = book.items.iter().flat_map(|item| &item.damage);
    let of_choices = book.choices.iter().flat_map(|it| it.roll.iter().chain(&it.points));
    let chances: usize = of_items.chain(of_choices).map(|dice| dice.chances.0.len()).sum();
    let tested: usize = book.checks.iter().map(|check| check.other_stats.len()).sum();
    let adopted = book.stats.iter().filter(|rule| rule.companion.is_some());
    let names: usize = adopted.flat_map(|it| it.name.all()).map(|name| TABLE + name.len()).sum();
    size_of::<Rulebook>() + 4 * TABLE + chances * VALUE / 2 + tested * 2 * VALUE + names
}

/// What a compiled fight takes. It has a step's effects once for each of its cases.
pub fn of_fight(fight: &Fight) -> usize {
    let of_step = |step: &Step| {
        size_of::<Step>() + 2 * step.branches.len() * size_of::<Branch>() + step.size() * OPERATION
    };
    let named = fight.slots.len() + fight.tables.len() + fight.names.len();
    size_of::<Fight>()
        + fight.shorthand.len()
        + named * TABLE / 2
        + fight.steps.iter().map(of_step).sum::<usize>()
}

/// Refuses a book that has grown to this weight.
pub fn check(weight: usize, path: &str) -> Valid {
    Cause::new("mistake-heavy").unless(weight <= limits::RULEBOOK_MEMORY, path)
}
