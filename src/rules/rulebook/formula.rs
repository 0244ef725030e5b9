//! The three ways that a rulebook uses dice notation: formulas, small dice and conditions.

use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::ops::Deref;

use serde::{Deserialize, Serialize};

use crate::rules::dice::{Dice, DiceError, Distribution, Throw};
use crate::rules::{limits, typed};

#[derive(Deserialize)]
#[serde(untagged, expecting = "a whole number, or a formula in quotes such as \"2d6 + 1\"")]
enum RawFormula {
    Number(i64),
    Text(String),
}

/// A number, or dice notation that may hold names.
#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "RawFormula")]
pub struct Formula(pub Dice);

impl TryFrom<RawFormula> for Formula {
    type Error = String;

    fn try_from(written: RawFormula) -> Result<Self, String> {
        match written {
            RawFormula::Number(number) => parsed(&number.to_string()),
            RawFormula::Text(text) => parsed(&text),
        }
    }
}

fn parsed(text: &str) -> Result<Formula, String> {
    let shown: String = text.chars().take(40).collect();
    Dice::formula(text).map(Formula).map_err(|error| format!("in `{shown}`, {error}"))
}

impl Deref for Formula {
    type Target = Dice;

    fn deref(&self) -> &Dice {
        &self.0
    }
}

/// Dice with so few possible totals that their distribution is computed once, when they are parsed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Formula", into = "Dice")]
pub struct SmallDice {
    dice: Dice,
    pub chances: Distribution,
}

impl TryFrom<Formula> for SmallDice {
    type Error = String;

    fn try_from(Formula(dice): Formula) -> Result<Self, String> {
        if let Some(name) = dice.names().next() {
            return Err(format!("`{name}` is not dice: no name can stand here"));
        }
        let is_small = |chances: &Distribution| {
            chances.0.len() <= limits::SMALL_DICE_RESULTS
                && dice.highest().max(-dice.lowest()) <= limits::NUMBER.into()
        };
        match dice.distribution(100_000).ok().filter(is_small) {
            Some(chances) => Ok(Self { dice, chances }),
            None => Err(format!(
                "`{dice}` has more than {} results, or too large ones",
                limits::SMALL_DICE_RESULTS
            )),
        }
    }
}

impl From<SmallDice> for Dice {
    fn from(small: SmallDice) -> Self {
        small.dice
    }
}

impl Deref for SmallDice {
    type Target = Dice;

    fn deref(&self) -> &Dice {
        &self.dice
    }
}

impl SmallDice {
    /// Every possible total, from the lowest up.
    pub fn results(&self) -> impl Iterator<Item = i32> {
        self.chances.0.iter().map(|(total, _)| limits::clamped(*total))
    }

    /// Reads the total that the player threw with real dice. Fails if these dice cannot show it.
    pub fn real_throw(&self, text: &str) -> Result<Throw, DiceError> {
        typed::number(text, self.range())
            .ok()
            .filter(|total| self.results().any(|it| it == *total))
            .map(|total| self.typed(total.into()))
            .ok_or_else(|| DiceError::NotOnTheDice(self.to_string(), self.range()))
    }

    pub fn range(&self) -> std::ops::RangeInclusive<i32> {
        limits::clamped(self.lowest())..=limits::clamped(self.highest())
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a condition in quotes such as \"gold >= 5\", or an array of them")]
enum OneOrMore {
    One(String),
    More(Vec<String>),
}

/// Comparisons that must all hold. An empty condition always holds.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(try_from = "OneOrMore")]
pub struct Condition(Vec<(Formula, &'static [Ordering], Formula)>);

impl TryFrom<OneOrMore> for Condition {
    type Error = String;

    fn try_from(written: OneOrMore) -> Result<Self, String> {
        const SIGNS: [(&str, &[Ordering]); 10] = [
            ("!=", &[Less, Greater]),
            ("≠", &[Less, Greater]),
            ("≤", &[Less, Equal]),
            ("≥", &[Greater, Equal]),
            ("<=", &[Less, Equal]),
            (">=", &[Greater, Equal]),
            ("==", &[Equal]),
            ("=", &[Equal]),
            ("<", &[Less]),
            (">", &[Greater]),
        ];
        let read = |text: &String| {
            let split =
                SIGNS.iter().find_map(|(sign, holds)| Some((text.split_once(sign)?, *holds)));
            let ((left, right), holds) = split.unwrap_or(((text, "0"), &[Greater]));
            let sides = parsed(left).and_then(|left| Ok((left, holds, parsed(right)?)));
            sides.map_err(|error| format!("{error}; a condition compares with one of < <= = != >= >, and several go in an array"))
        };
        match written {
            OneOrMore::One(text) => read(&text).map(|one| Self(vec![one])),
            OneOrMore::More(texts) => texts.iter().map(read).collect::<Result<_, _>>().map(Self),
        }
    }
}

impl Condition {
    pub fn holds(&self, names: impl Fn(&str) -> i32) -> bool {
        self.0.iter().all(|(left, holds, right)| {
            holds.contains(&left.value_with(&names).cmp(&right.value_with(&names)))
        })
    }

    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        self.0.iter().flat_map(|(left, _, right)| [left, right])
    }
}
