//! The ways that a rulebook uses dice notation: formulas, small dice, conditions and tables.

use std::ops::Deref;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::mistake::{Cause, Detail};
use crate::rules::dice::{Dice, DiceError, Distribution, Scope, SyntaxErrorKind, Table, TableRow};
use crate::rules::typed::truncated;
use crate::rules::{limits, typed};

/// A loss that nobody survives. A table writes it as `K`.
pub const LETHAL: i32 = limits::NUMBER;

#[derive(Deserialize)]
#[serde(untagged, expecting = "a formula")]
enum RawFormula {
    Number(i64),
    Text(String),
}

/// A number, or dice notation that may hold names.
#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "RawFormula")]
pub struct Formula(pub Dice);

impl TryFrom<RawFormula> for Formula {
    type Error = Cause;

    fn try_from(written: RawFormula) -> Result<Self, Cause> {
        match written {
            RawFormula::Number(number) => parsed(&number.to_string()),
            RawFormula::Text(text) => parsed(&text),
        }
    }
}

fn parsed(text: &str) -> Result<Formula, Cause> {
    let shown = truncated(text, 60);
    let cause = Cause::new("mistake-formula").with("text", &shown);
    let formula = Dice::formula(text).map_err(|error| match &error.kind {
        SyntaxErrorKind::Leftover(rest) if rest.starts_with(['&', '|', '<', '>']) => {
            Cause::new("mistake-join").with("text", &shown)
        }
        _ => cause.because(Detail::Syntax(error)),
    })?;
    // A throw is stored with its dice in canonical notation, which must read back.
    let filled = formula.filled(&|_: &str| 1).ok().filter(Dice::has_dice);
    match filled.map(|dice| Dice::stored(&dice.to_string())) {
        Some(Err(_)) => Err(Cause::new("mistake-long-dice").with("text", shown)),
        _ => Ok(Formula(formula)),
    }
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
    type Error = Cause;

    fn try_from(Formula(dice): Formula) -> Result<Self, Cause> {
        if !dice.is_plain() {
            return Err(Cause::new("mistake-not-plain").with("dice", dice));
        }
        // The endless tail of dice that explode is not counted.
        let least = if dice.is_endless() { 1e-6 } else { 0.0 };
        let is_small = |chances: &Distribution| {
            chances.0.iter().filter(|it| it.1 >= least).count() <= limits::SMALL_DICE_RESULTS
                && dice.highest().max(-dice.lowest()) <= limits::NUMBER.into()
        };
        match dice.distribution(limits::SMALL_DICE_STEPS).ok().filter(is_small) {
            Some(chances) => Ok(Self { dice, chances }),
            None => Err(Cause::new("mistake-large-dice")
                .with("dice", dice)
                .with("limit", limits::SMALL_DICE_RESULTS)),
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
    /// Reads dice that a player typed for damage, or `None` from an empty field.
    pub fn typed(text: &str) -> Result<Option<Self>, DiceError> {
        if text.trim().is_empty() {
            return Ok(None);
        }
        // Dice are stored in canonical notation, which can be longer than what was typed, and must
        // still parse.
        let dice = Some(typed::dice(text)?)
            .filter(|dice| dice.to_string().chars().count() <= limits::DICE_LENGTH);
        dice.and_then(|dice| Formula(dice).try_into().ok()).map(Some).ok_or(DiceError::TooLarge)
    }

    /// Every possible total, from the lowest up.
    pub fn results(&self) -> impl Iterator<Item = i32> {
        self.chances.0.iter().map(|(total, _)| limits::clamped(*total))
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a condition")]
enum OneOrMore {
    One(String),
    More(Vec<String>),
}

/// Formulas that must all be above 0. An empty condition always holds.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(try_from = "OneOrMore")]
pub struct Condition(pub Vec<Formula>);

impl TryFrom<OneOrMore> for Condition {
    type Error = Cause;

    fn try_from(written: OneOrMore) -> Result<Self, Cause> {
        match written {
            OneOrMore::One(text) => parsed(&text).map(|one| Self(vec![one])),
            OneOrMore::More(texts) => {
                texts.iter().map(|text| parsed(text)).collect::<Result<_, _>>().map(Self)
            }
        }
    }
}

impl Condition {
    pub fn holds(&self, scope: &impl Scope) -> bool {
        self.0.iter().all(|formula| formula.value_in(scope) > 0)
    }
}

/// Tables to look up, by id.
pub type Tables = IndexMap<String, LookupTable>;

#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "RawTable")]
pub struct LookupTable(pub std::sync::Arc<Table>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RawTable {
    #[serde(default)]
    columns: Vec<i64>,
    rows: toml::Table,
}

impl TryFrom<RawTable> for LookupTable {
    type Error = Cause;

    fn try_from(RawTable { columns, rows }: RawTable) -> Result<Self, Cause> {
        let width = columns.len().max(1);
        let cell = |value: &toml::Value| match value {
            toml::Value::String(text) if text.eq_ignore_ascii_case("k") => Some(LETHAL),
            _ => i32::try_from(value.as_integer()?).ok().filter(|it| limits::SIGNED.contains(it)),
        };
        let row = |(key, value): (&String, &toml::Value)| {
            let cells = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
            let cells = cells.iter().map(cell).collect::<Option<Vec<_>>>();
            let row = key.parse().ok().zip(cells.filter(|cells| cells.len() == width));
            row.map(|(from, cells)| TableRow { from, cells }).ok_or_else(|| {
                Cause::new("mistake-table-row").with("row", key).with("cells", width)
            })
        };
        let mut rows = rows.iter().map(row).collect::<Result<Vec<_>, _>>()?;
        rows.sort_by_key(|row| row.from);
        if !columns.is_sorted_by(|a, b| a < b) {
            return Err(Cause::new("mistake-columns"));
        }
        Ok(Self(Table { columns, rows }.into()))
    }
}
