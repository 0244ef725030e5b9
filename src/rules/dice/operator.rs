//! What joins two expressions: arithmetic, comparisons and logic.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Operator {
    Plus,
    Minus,
    Times,
    Divide(Rounding),
    Min,
    Max,
    /// Gives 1 if it holds, and else 0. So do `And` and `Or`, for which above 0 is true.
    Compare(Comparison),
    And,
    Or,
}

/// Each is written as a function around its division: `floor(a / b)`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Rounding {
    Floor,
    Ceil,
    /// To the nearest, with a half going up.
    Round,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
pub enum Comparison {
    #[serde(rename = "<")]
    #[strum(serialize = "<")]
    Under,
    #[serde(rename = "<=", alias = "≤")]
    #[strum(serialize = "≤")]
    AtMost,
    #[serde(rename = "=", alias = "==")]
    #[strum(serialize = "=")]
    Equal,
    #[serde(rename = "!=", alias = "≠")]
    #[strum(serialize = "≠")]
    Unequal,
    #[serde(rename = ">=", alias = "≥")]
    #[strum(serialize = "≥")]
    AtLeast,
    #[serde(rename = ">")]
    #[strum(serialize = ">")]
    Over,
}

impl Comparison {
    /// Each spelling, before any that it starts with.
    pub(super) const SIGNS: [(&str, Self); 10] = [
        ("!=", Self::Unequal),
        ("≠", Self::Unequal),
        ("≤", Self::AtMost),
        ("≥", Self::AtLeast),
        ("<=", Self::AtMost),
        (">=", Self::AtLeast),
        ("==", Self::Equal),
        ("=", Self::Equal),
        ("<", Self::Under),
        (">", Self::Over),
    ];

    pub fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Self::Under => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::Unequal => left != right,
            Self::AtLeast => left >= right,
            Self::Over => left > right,
        }
    }
}

impl Rounding {
    /// The parser refuses any divisor that could be 0.
    fn divide(self, dividend: i64, divisor: i64) -> i64 {
        let (top, bottom) =
            (i128::from(dividend) * i128::from(divisor.signum()), i128::from(divisor).abs().max(1));
        let quotient = match self {
            Self::Floor => top.div_euclid(bottom),
            Self::Ceil => (top + bottom - 1).div_euclid(bottom),
            Self::Round => (2 * top + bottom).div_euclid(2 * bottom),
        };
        i64::try_from(quotient).unwrap_or(i64::MAX)
    }
}

impl Operator {
    pub fn apply(self, left: i64, right: i64) -> i64 {
        match self {
            Self::Plus => left.saturating_add(right),
            Self::Minus => left.saturating_sub(right),
            Self::Times => left.saturating_mul(right),
            Self::Divide(rounding) => rounding.divide(left, right),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
            Self::Compare(comparison) => comparison.holds(left, right).into(),
            Self::And => (left > 0 && right > 0).into(),
            Self::Or => (left > 0 || right > 0).into(),
        }
    }

    /// The lowest and highest results, from those of its two sides.
    pub fn bounds(self, (a, b): (i64, i64), (c, d): (i64, i64)) -> (i64, i64) {
        if matches!(self, Self::Compare(_) | Self::And | Self::Or) {
            return (0, 1);
        }
        let corners = [(a, c), (a, d), (b, c), (b, d)].map(|(x, y)| self.apply(x, y));
        corners.iter().fold((i64::MAX, i64::MIN), |(low, high), it| (low.min(*it), high.max(*it)))
    }
}
