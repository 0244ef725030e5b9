//! Reads money and items that a player has typed freely in another tool.

use super::builder::NewItem;
use crate::rules::{limits, typed};

const MONEY_WORDS: [&str; 13] =
    ["g", "gp", "gps", "p", "o", "po", "gold", "piece", "pieces", "coin", "coins", "d", "or"];

/// The amount of `30gp` or `12 gold pieces`. A text with anything else in it has none.
pub fn gold(text: &str) -> Option<i64> {
    if text.len() > limits::NOTE_LENGTH {
        return None;
    }
    let is_digit = |c: char| c.is_ascii_digit();
    let (before, rest) = text.split_at(text.find(is_digit)?);
    let (digits, after) = rest.split_at(rest.rfind(is_digit)? + 1);
    let is_plain = |text: &str| {
        !text.contains(['-', '−', '+'])
            && typed::words(text).iter().all(|it| MONEY_WORDS.contains(&it.as_str()))
    };
    // Only groups of three digits are thousands.
    let mut groups = digits.split([',', ' ', '\u{a0}', '\u{202f}']);
    let is_one_number =
        groups.clone().skip(1).all(|it| it.len() == 3) && groups.all(|it| it.chars().all(is_digit));
    digits
        .replace(|c| !is_digit(c), "")
        .parse()
        .ok()
        .filter(|_| is_one_number && is_plain(before) && is_plain(after))
}

/// The items of a text, which line ends separate, and commas and semicolons outside brackets.
pub fn items(text: &str) -> impl Iterator<Item = NewItem<'static>> {
    let mut depth = 0_usize;
    let is_separator = move |c| {
        depth = match c {
            '(' => depth + 1,
            ')' => depth.saturating_sub(1),
            '\n' => 0,
            _ => depth,
        };
        depth == 0 && matches!(c, '\n' | ',' | ';')
    };
    text.split(is_separator).map(item).filter(|item| !item.name.is_empty())
}

/// Reads `Rope`, `- Rope`, `2x Rope`, `Rope x2` or `Rope (×2)`.
pub fn item(text: &str) -> NewItem<'static> {
    let text = text.trim();
    let text = ["- ", "* ", "•"]
        .iter()
        .find_map(|bullet| text.strip_prefix(bullet))
        .unwrap_or(text)
        .trim();
    let count = |digits: &str| digits.trim().parse::<u16>().ok();
    let leading = || {
        let (digits, name) = text.split_once(['x', 'X', '×'])?;
        Some((count(digits)?, name.strip_prefix(' ')?))
    };
    let trailing = || {
        let (name, digits) = text.rsplit_once(['x', 'X', '×'])?;
        match digits.strip_suffix(')') {
            Some(digits) => Some((count(digits)?, name.strip_suffix('(')?)),
            None => Some((count(digits)?, name.strip_suffix(' ')?)),
        }
    };
    match leading().or_else(trailing).filter(|(_, name)| !name.trim().is_empty()) {
        Some((quantity, name)) => {
            NewItem { quantity: Some(quantity.into()), ..NewItem::named(name.trim()) }
        }
        None => NewItem::named(text),
    }
}
