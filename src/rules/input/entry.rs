//! What is typed in the editor of a number: a change such as `+4` or `−1d6`, or a new value such as `9` or `=−2`.

use std::ops::RangeInclusive;

use super::{InputError, Seen, typed};
use crate::rules::dice::{Dice, DiceError};

/// The text of an entry, in which a leading sign marks a change.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry(String);

impl Entry {
    /// `sign` is that of the button which was pressed, if any. It makes a change of whatever was typed.
    pub fn new(typed: &str, sign: &str) -> Result<Self, InputError> {
        let text = typed::arithmetic(typed);
        let amount = text.trim_start_matches(['+', '-', ' ']);
        match typed::arithmetic(sign).as_str() {
            "" => Ok(Self(text)),
            "+" | "-" if amount.is_empty() => Err(InputError::NoAmount),
            sign @ ("+" | "-") => Ok(Self(format!("{sign}({amount})"))),
            _ => Err(InputError::NoAmount),
        }
    }

    /// How an editor shows a number. A negative one would read as a change, so it is `=-2`.
    pub fn showing(number: i32) -> String {
        if number < 0 { format!("={number}") } else { number.to_string() }
    }

    /// Merges an editor's `value` with what is stored. Returns `None` if nothing is left to do.
    ///
    /// A change applies to whatever is stored now, so it never conflicts. A sum that begins with the
    /// number which the editor showed, as in `50-8`, is a change too.
    pub fn merged(
        typed: &str,
        sign: &str,
        seen: &Seen,
        stored: i32,
    ) -> Result<Option<Self>, InputError> {
        let shown = seen.get("value");
        if shown == Some(typed) {
            // A sign pressed beside the untouched number must not take all of it away.
            return if sign.is_empty() { Ok(None) } else { Err(InputError::NoAmount) };
        }
        let entry = Self::new(typed, sign)?.after(shown);
        if entry.is_change() {
            return Ok((entry.0.len() > 1).then_some(entry));
        } else if typed::signed(entry.sum()) == Ok(stored) {
            return Ok(None);
        }
        Ok(seen.change("value", typed, Self::showing(stored))?.map(|_| entry))
    }

    /// Makes a change of a sum that begins with the number which the editor showed, as `50-8` does.
    pub fn after(self, shown: Option<&str>) -> Self {
        let rest = shown.and_then(|shown| self.0.strip_prefix(shown.trim()));
        let change = rest.map(|rest| Self(rest.trim().to_owned())).filter(Self::is_change);
        if self.is_change() { self } else { change.unwrap_or(self) }
    }

    pub fn is_change(&self) -> bool {
        self.0.starts_with(['+', '-'])
    }

    fn sum(&self) -> &str {
        self.0.strip_prefix('=').unwrap_or(&self.0)
    }

    /// The amount of the change, or the new value. `range` holds the values that the number can have.
    pub fn dice<E>(&self, range: RangeInclusive<i32>) -> Result<Dice, E>
    where
        E: From<InputError> + From<DiceError>,
    {
        let means_dice = typed::means_dice(&self.0);
        typed::dice(self.sum()).map_err(|error| {
            if means_dice { error.into() } else { InputError::NotANumberOrChange(range).into() }
        })
    }

    pub fn into_text(self) -> String {
        self.0
    }
}
