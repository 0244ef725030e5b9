//! Dice notation: one parser for the roller, the rulebooks and the odds.

mod distribution;
mod error;
mod notation;
mod parser;
#[cfg(test)]
mod tests;
mod throw;

use std::ops::RangeInclusive;

pub use distribution::{Distribution, TooCostly, spend};
pub use error::DiceError;
pub use parser::{SyntaxError, SyntaxErrorKind};
pub use throw::Throw;

/// No total or subtotal is further from zero than this, so that JSON holds it exactly.
const LARGEST_TOTAL: i64 = 1 << 53;

/// A parsed expression, such as `2d6 + 1`. In a rulebook it may hold names, and need not hold dice.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Dice(Expr);

#[derive(Debug, Clone, PartialEq, Eq)]
enum Expr {
    Number(i64),
    Pool(Pool),
    Name(String),
    Negative(Box<Expr>),
    Binary(Box<Expr>, Operator, Box<Expr>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Operator {
    Plus,
    Minus,
    Times,
}

/// One term, such as `4d6kh3`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Pool {
    count: u16,
    sides: u16,
    /// 1, or 0 for the random digit `R`.
    lowest_face: u16,
    keep: Option<Keep>,
}

/// A suffix that keeps or drops some dice, such as `kh3`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Keep {
    /// Whether `number` counts the dice dropped, rather than those kept.
    drops: bool,
    highest: bool,
    number: u16,
}

impl Pool {
    /// How many dice count, and whether those are the highest.
    fn kept(self) -> (u16, bool) {
        match self.keep {
            None => (self.count, true),
            Some(Keep { drops: false, highest, number }) => (number, highest),
            Some(Keep { drops: true, highest, number }) => (self.count - number, !highest),
        }
    }

    fn faces(self) -> RangeInclusive<u16> {
        self.lowest_face..=self.lowest_face + self.sides - 1
    }
}

impl Operator {
    fn apply(self, left: i64, right: i64) -> i64 {
        match self {
            Self::Plus => left.saturating_add(right),
            Self::Minus => left.saturating_sub(right),
            Self::Times => left.saturating_mul(right),
        }
    }
}

impl Expr {
    /// Evaluates the expression. `pools` is called for each term of dice, from left to right.
    fn value(&self, pools: &mut impl FnMut(Pool) -> i64, names: &impl Fn(&str) -> i64) -> i64 {
        match self {
            Self::Number(number) => *number,
            Self::Pool(pool) => pools(*pool),
            Self::Name(name) => names(name),
            Self::Negative(inner) => inner.value(pools, names).saturating_neg(),
            Self::Binary(left, operator, right) => {
                operator.apply(left.value(pools, names), right.value(pools, names))
            }
        }
    }

    /// Its lowest and highest totals, with every name as 0.
    fn bounds(&self) -> (i64, i64) {
        match self {
            Self::Number(number) => (*number, *number),
            Self::Pool(pool) => {
                let (kept, faces) = (i64::from(pool.kept().0), pool.faces());
                (kept * i64::from(*faces.start()), kept * i64::from(*faces.end()))
            }
            Self::Name(_) => (0, 0),
            Self::Negative(inner) => {
                let (low, high) = inner.bounds();
                (high.saturating_neg(), low.saturating_neg())
            }
            Self::Binary(left, operator, right) => {
                let ((a, b), (c, d)) = (left.bounds(), right.bounds());
                let corners = [(a, c), (a, d), (b, c), (b, d)].map(|(x, y)| operator.apply(x, y));
                corners
                    .iter()
                    .fold((i64::MAX, i64::MIN), |(low, high), it| (low.min(*it), high.max(*it)))
            }
        }
    }

    fn leaves(&self) -> Vec<&Self> {
        match self {
            Self::Negative(inner) => inner.leaves(),
            Self::Binary(left, _, right) => [left.leaves(), right.leaves()].concat(),
            leaf => vec![leaf],
        }
    }
}

impl Dice {
    pub fn lowest(&self) -> i64 {
        self.0.bounds().0
    }

    pub fn highest(&self) -> i64 {
        self.0.bounds().1
    }

    pub fn has_dice(&self) -> bool {
        self.0.leaves().iter().any(|leaf| matches!(leaf, Expr::Pool(_)))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.leaves().into_iter().filter_map(|leaf| match leaf {
            Expr::Name(name) => Some(name.as_str()),
            _ => None,
        })
    }

    /// Evaluates a formula with these values for its names. Any die shows its lowest face.
    pub fn value_with(&self, names: impl Fn(&str) -> i32) -> i64 {
        let mut lowest = |pool| Expr::Pool(pool).bounds().0;
        self.0.value(&mut lowest, &|name| names(name).into())
    }

    /// The same expression, with a number in place of each name.
    pub fn filled(&self, names: impl Fn(&str) -> i32) -> Self {
        fn fill(expr: &Expr, names: &dyn Fn(&str) -> i32) -> Expr {
            match expr {
                Expr::Name(name) => Expr::Number(names(name).into()),
                Expr::Negative(inner) => Expr::Negative(fill(inner, names).into()),
                Expr::Binary(left, operator, right) => {
                    Expr::Binary(fill(left, names).into(), *operator, fill(right, names).into())
                }
                leaf => leaf.clone(),
            }
        }
        Self(fill(&self.0, &names))
    }
}
