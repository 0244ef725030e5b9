//! Why a typed name, note or number is refused.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{self:?}")]
pub enum InputError {
    /// It is not a whole number, or is outside this range.
    OutOfRange(RangeInclusive<i32>),
    /// The same, for the field of this name in a form that has several.
    FieldOutOfRange(String, RangeInclusive<i32>),
    /// It is neither a number of this range nor a change to one.
    NotANumberOrChange(RangeInclusive<i32>),
    /// − or + was pressed with no amount typed.
    NoAmount,
    /// What looks like a change was typed in the field of this name, which only sets a number.
    Signed(String),
    EmptyName,
    NameTooLong {
        limit: usize,
        length: usize,
    },
    NoteTooLong {
        limit: usize,
        length: usize,
    },
    /// A hero's notes, which have a much higher limit than other text.
    NotesTooLong {
        length: usize,
    },
    NotOneLine,
    /// Another device has changed the same fields, to these values.
    Conflict(BTreeMap<String, String>),
}
