use std::fmt;

use serde::Deserialize;

use super::Text;
use crate::rules::dice::Dice;
use crate::rules::{limits, typed};

/// What a book says about one number on the sheet.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StatRule {
    pub id: String,
    pub role: Option<Role>,
    pub icon: String,
    pub name: Text,
    pub help: Text,
    pub start: Start,
    /// Whether the starting value is also a maximum.
    #[serde(default)]
    pub capped: bool,
}

/// The HP bar, death and the purse follow these, never a stat's name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Health,
    Money,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum Start {
    Fixed(i32),
    Rolled(Dice),
}

impl Start {
    pub fn fixed(self) -> Option<i32> {
        match self {
            Self::Fixed(value) => Some(value),
            Self::Rolled(_) => None,
        }
    }

    pub fn lowest(self) -> i32 {
        match self {
            Self::Fixed(value) => value,
            Self::Rolled(dice) => dice.lowest(),
        }
    }
}

impl TryFrom<String> for Start {
    type Error = <Dice as TryFrom<String>>::Error;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        match typed::number(&text, 0..=limits::NUMBER) {
            Ok(value) => Ok(Self::Fixed(value)),
            Err(_) => text.parse().map(Self::Rolled),
        }
    }
}

impl fmt::Display for Start {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(value) => value.fmt(f),
            Self::Rolled(dice) => dice.fmt(f),
        }
    }
}
