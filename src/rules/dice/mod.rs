//! Dice notation and formulas: one parser for the roller, the rulebooks and the odds.

mod distribution;
mod error;
mod formula;
mod notation;
mod operator;
mod parser;
mod pool;
mod real;
mod table;
#[cfg(test)]
mod tests;
mod throw;

pub use distribution::{Distribution, TooCostly, chance_of, spend};
pub use error::{DiceError, SyntaxError, SyntaxErrorKind};
pub use formula::{Name, Scope};
pub use operator::Comparison;
pub use real::RealDice;
pub use table::{Table, TableRow};
pub use throw::{RollPart, Throw};

use operator::Operator;
use pool::Pool;

/// No total or subtotal is further from zero than this, so that JSON holds it exactly.
const LARGEST_TOTAL: i64 = 1 << 53;

/// A parsed expression, such as `2d6 + 1`. In a rulebook it may hold names, and need not hold dice.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Dice(Expr);

#[derive(Debug, Clone, PartialEq, Eq)]
enum Expr {
    Number(i64),
    Pool(Pool),
    Name(Name),
    Negative(Box<Expr>),
    Binary(Box<Expr>, Operator, Box<Expr>),
    /// `if(condition, then, else)`.
    If(Box<[Expr; 3]>),
    /// A cell of the table of this name, by its row and perhaps its column.
    Lookup(String, Vec<Expr>),
    /// A term of dice with a count, sides and a target for successes that formulas give.
    Computed(Pool, Box<[Expr; 3]>),
}

impl Expr {
    fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Number(_) | Self::Pool(_) | Self::Name(_) => Vec::new(),
            Self::Negative(inner) => vec![inner],
            Self::Binary(left, _, right) => vec![left, right],
            Self::If(parts) | Self::Computed(_, parts) => parts.iter().collect(),
            Self::Lookup(_, keys) => keys.iter().collect(),
        }
    }

    /// This expression and all within it, from left to right.
    fn nodes(&self) -> Vec<&Self> {
        let (mut nodes, mut waiting) = (Vec::new(), vec![self]);
        while let Some(node) = waiting.pop() {
            nodes.push(node);
            waiting.extend(node.parts().into_iter().rev());
        }
        nodes
    }

    fn has_dice(&self) -> bool {
        self.nodes().iter().any(|node| matches!(node, Self::Pool(_) | Self::Computed(..)))
    }

    /// Evaluates the expression. `pools` is called for each term of dice, from left to right.
    fn value(&self, pools: &mut impl FnMut(Pool) -> i64, scope: &impl Scope) -> i64 {
        match self {
            Self::Number(number) => *number,
            Self::Pool(pool) | Self::Computed(pool, _) => pools(*pool),
            Self::Name(name) => scope.value(name).into(),
            Self::Negative(inner) => inner.value(pools, scope).saturating_neg(),
            Self::Binary(left, operator, right) => {
                operator.apply(left.value(pools, scope), right.value(pools, scope))
            }
            Self::If(parts) => {
                let [condition, then, otherwise] = &**parts;
                if condition.value(pools, scope) > 0 { then } else { otherwise }.value(pools, scope)
            }
            Self::Lookup(name, keys) => {
                let mut keys = keys.iter().map(|key| key.value(pools, scope));
                let (row, column) = (keys.next().unwrap_or(0), keys.next().unwrap_or(0));
                scope.table(name).map_or(0, |table| table.cell(row, column).into())
            }
        }
    }

    /// Its lowest and highest totals, if no name or table is further from zero than `unknown`.
    fn bounds_within(&self, unknown: i64) -> (i64, i64) {
        match self {
            Self::Number(number) => (*number, *number),
            Self::Pool(pool) => pool.bounds(),
            Self::Name(_) | Self::Lookup(..) | Self::Computed(..) => (-unknown, unknown),
            Self::Negative(inner) => {
                let (low, high) = inner.bounds_within(unknown);
                (high.saturating_neg(), low.saturating_neg())
            }
            Self::Binary(left, operator, right) => {
                operator.bounds(left.bounds_within(unknown), right.bounds_within(unknown))
            }
            Self::If(parts) => {
                let [_, then, otherwise] = &**parts;
                let (then, otherwise) =
                    (then.bounds_within(unknown), otherwise.bounds_within(unknown));
                (then.0.min(otherwise.0), then.1.max(otherwise.1))
            }
        }
    }

    /// Its lowest and highest totals, with every name as 0.
    fn bounds(&self) -> (i64, i64) {
        self.bounds_within(0)
    }
}

impl Dice {
    pub fn number(number: i64) -> Self {
        Self(Expr::Number(number))
    }

    pub fn lowest(&self) -> i64 {
        self.0.bounds().0
    }

    /// The highest total. For dice that explode, it is the highest that Harp rolls.
    pub fn highest(&self) -> i64 {
        self.0.bounds().1
    }

    /// Whether a total lies between the lowest and the highest.
    pub fn spans(&self, total: i64) -> bool {
        let (lowest, highest) = self.0.bounds();
        (lowest..=highest).contains(&total)
    }

    pub fn has_dice(&self) -> bool {
        self.0.has_dice()
    }

    /// Whether a die explodes, so that the totals have a long tail of tiny chances.
    pub fn is_endless(&self) -> bool {
        self.pools().iter().any(|pool| pool.explodes)
    }

    fn pools(&self) -> Vec<Pool> {
        let pool = |node: &Expr| if let Expr::Pool(pool) = node { Some(*pool) } else { None };
        self.0.nodes().into_iter().filter_map(pool).collect()
    }
}
