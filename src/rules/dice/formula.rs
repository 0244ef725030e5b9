//! The names in an expression: giving them values, and taking a formula apart to put it into words.

use super::{Comparison, Dice, DiceError, Expr, Operator, Pool, Table};
use crate::rules::limits;

/// A name in a formula, such as `skill` or `foe.armour`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Name {
    pub text: String,
    /// Where a fight keeps its value. It saves the odds from comparing texts.
    pub slot: usize,
}

/// What gives a formula's names their values. A closure can be one, if it needs no tables.
pub trait Scope {
    fn value(&self, name: &Name) -> i32;

    fn table(&self, _name: &str) -> Option<&Table> {
        None
    }
}

impl<F: Fn(&str) -> i32> Scope for F {
    fn value(&self, name: &Name) -> i32 {
        self(&name.text)
    }
}

impl Expr {
    /// The same expression, with what `change` makes of each of its parts.
    fn mapped<E>(&self, mut change: impl FnMut(&Self) -> Result<Self, E>) -> Result<Self, E> {
        let mut three = |[a, b, c]: &[Self; 3]| Ok(Box::new([change(a)?, change(b)?, change(c)?]));
        Ok(match self {
            Self::Number(_) | Self::Pool(_) | Self::Name(_) => self.clone(),
            Self::If(parts) => Self::If(three(parts)?),
            Self::Computed(pool, parts) => Self::Computed(*pool, three(parts)?),
            Self::Negative(inner) => Self::Negative(change(inner)?.into()),
            Self::Binary(left, operator, right) => {
                Self::Binary(change(left)?.into(), *operator, change(right)?.into())
            }
            Self::Lookup(name, keys) => {
                Self::Lookup(name.clone(), keys.iter().map(change).collect::<Result<_, _>>()?)
            }
        })
    }

    fn replaced<E>(&self, with: &mut impl FnMut(&Name) -> Result<Self, E>) -> Result<Self, E> {
        match self {
            Self::Name(name) => with(name),
            _ => self.mapped(|part| part.replaced(with)),
        }
    }

    fn with_dice(&self, dice: &Self) -> Self {
        match self {
            Self::Binary(left, operator, right) if left.has_dice() => {
                Self::Binary(left.with_dice(dice).into(), *operator, right.clone())
            }
            Self::Binary(left, operator, right) => {
                Self::Binary(left.clone(), *operator, right.with_dice(dice).into())
            }
            _ => dice.clone(),
        }
    }

    fn plain_value(&self, scope: &impl Scope) -> i64 {
        self.value(&mut |pool| pool.bounds().0, scope)
    }

    fn filled(&self, scope: &impl Scope) -> Result<Self, DiceError> {
        match self {
            Self::If(parts) => {
                let [condition, then, otherwise] = &**parts;
                if condition.plain_value(scope) > 0 { then } else { otherwise }.filled(scope)
            }
            Self::Computed(pool, parts) => {
                computed(*pool, parts.each_ref().map(|part| part.plain_value(scope)))
            }
            Self::Negative(_)
            | Self::Binary(_, Operator::Plus | Operator::Minus | Operator::Times, _) => {
                self.mapped(|part| part.filled(scope))
            }
            _ if self.has_dice() => self.mapped(|part| part.filled(scope)),
            _ => Ok(Self::Number(limits::clamped(self.plain_value(scope)).into())),
        }
    }

    fn terms<'a>(&'a self, is_negative: bool, terms: &mut Vec<(bool, &'a Self)>) {
        match self {
            Self::Negative(inner) => inner.terms(!is_negative, terms),
            Self::Binary(left, operator @ (Operator::Plus | Operator::Minus), right) => {
                left.terms(is_negative, terms);
                right.terms(is_negative != (*operator == Operator::Minus), terms);
            }
            _ => terms.push((is_negative, self)),
        }
    }
}

/// A term of dice with these numbers. With no dice, or no sides, it comes to 0.
fn computed(pool: Pool, [count, sides, target]: [i64; 3]) -> Result<Expr, DiceError> {
    if count < 1 || sides < 1 {
        return Ok(Expr::Number(0));
    }
    let within = |number, most| u16::try_from(number).ok().filter(|number| *number <= most);
    let (Some(count), Some(sides)) =
        (within(count, limits::DICE_IN_A_TERM), within(sides, limits::DIE_SIDES))
    else {
        return Err(DiceError::TooManyDice(format!("{count}d{sides}")));
    };
    let target = within(target.max(0), limits::DIE_SIDES).unwrap_or(limits::DIE_SIDES + 1);
    let pool = Pool {
        count,
        sides,
        reroll: pool.reroll.filter(|it| sides > 1 && it.face <= sides),
        explodes: pool.explodes && sides > 1,
        keep: pool.keep.filter(|keep| keep.drops || keep.number < count),
        success: pool.success.map(|(comparison, _)| (comparison, target)),
        ..pool
    };
    Ok(if pool.kept().0 == 0 { Expr::Number(0) } else { Expr::Pool(pool) })
}

/// Adds up terms, each of which may be taken away.
fn sum<'a>(terms: impl Iterator<Item = (bool, &'a Expr)>) -> Dice {
    let sum = terms.fold(None, |sum: Option<Expr>, (is_negative, term)| {
        let operator = if is_negative { Operator::Minus } else { Operator::Plus };
        Some(match sum {
            Some(sum) => Expr::Binary(sum.into(), operator, term.clone().into()),
            None if is_negative => Expr::Negative(term.clone().into()),
            None => term.clone(),
        })
    });
    Dice(sum.unwrap_or(Expr::Number(0)))
}

impl Dice {
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.0.nodes().into_iter().filter_map(|node| match node {
            Expr::Name(name) => Some(name),
            _ => None,
        })
    }

    /// The name of each table that it looks up, with how many numbers it gives it.
    pub fn lookups(&self) -> impl Iterator<Item = (&str, usize)> {
        self.0.nodes().into_iter().filter_map(|node| match node {
            Expr::Lookup(name, keys) => Some((name.as_str(), keys.len())),
            _ => None,
        })
    }

    /// Whether it can be rolled as it is, with nothing to fill in.
    pub fn is_plain(&self) -> bool {
        let is_open = |node: &&Expr| {
            matches!(node, Expr::Name(_) | Expr::If(_) | Expr::Lookup(..) | Expr::Computed(..))
        };
        !self.0.nodes().iter().any(is_open)
    }

    /// How many numbers, names and signs it has, as a measure of the work to evaluate it.
    pub fn size(&self) -> usize {
        self.0.nodes().len()
    }

    /// Evaluates a formula. Any die shows its lowest face.
    pub fn value_in(&self, scope: &impl Scope) -> i64 {
        self.0.plain_value(scope)
    }

    /// The same expression as plain dice, with a number in place of each name, table and `if`.
    pub fn filled(&self, scope: &impl Scope) -> Result<Self, DiceError> {
        self.0.filled(scope).map(Self)
    }

    /// Refuses filled dice that could not be read back from a stored throw, as when the numbers of
    /// their names make them too long or too large.
    pub fn if_storable(self) -> Result<Self, DiceError> {
        let text = self.to_string();
        match Self::stored(&text) {
            Ok(_) => Ok(self),
            Err(_) => Err(DiceError::TooManyDice(text.chars().take(limits::NAME_LENGTH).collect())),
        }
    }

    /// The same expression, with what `with` gives in place of each name.
    pub fn replaced<E>(&self, mut with: impl FnMut(&str) -> Result<Self, E>) -> Result<Self, E> {
        self.0.replaced(&mut |name| with(&name.text).map(|it| it.0)).map(Self)
    }

    pub fn name(text: &str, slot: usize) -> Self {
        Self(Expr::Name(Name { text: text.to_owned(), slot }))
    }

    #[must_use]
    pub fn plus(self, number: i64) -> Self {
        Self(Expr::Binary(self.0.into(), Operator::Plus, Expr::Number(number).into()))
    }

    /// What it adds up, each with whether it is taken away.
    pub fn terms(&self) -> Vec<(bool, Self)> {
        let mut terms = Vec::new();
        self.0.terms(false, &mut terms);
        terms.into_iter().map(|(is_negative, term)| (is_negative, Self(term.clone()))).collect()
    }

    /// What it takes away, if it adds nothing: `1d6 + 2` for `−1d6 − 2`.
    pub fn taken_away(&self) -> Option<Self> {
        let mut terms = Vec::new();
        self.0.terms(true, &mut terms);
        terms.iter().all(|(is_negative, _)| !is_negative).then(|| sum(terms.into_iter()))
    }

    /// Splits `2d6 + 1 + skill` into the dice with their plain numbers, and what names add to them.
    pub fn split_from_names(&self) -> (Self, Self) {
        let mut terms = Vec::new();
        self.0.terms(false, &mut terms);
        let is_named = |term: &Expr| !term.has_dice() && !Self(term.clone()).is_plain();
        let part = |named| sum(terms.iter().copied().filter(|(_, term)| is_named(term) == named));
        (part(false), part(true))
    }

    /// The same with other dice. Whatever multiplies, divides or bounds the old ones applies to the new.
    #[must_use]
    pub fn with_dice(&self, dice: &Self) -> Self {
        let is_worked_on =
            |(_, term): &(bool, Self)| matches!(term.0, Expr::Binary(..)) && term.has_dice();
        if self.terms().iter().any(is_worked_on) {
            Self(self.0.with_dice(&dice.0))
        } else {
            dice.clone()
        }
    }

    /// The same without the plain numbers that are added to it: `2d6` for `2d6 + 1`.
    #[must_use]
    pub fn without_numbers(&self) -> Self {
        let mut terms = Vec::new();
        self.0.terms(false, &mut terms);
        sum(terms.into_iter().filter(|(_, term)| term.has_dice()))
    }

    /// The name that gives this formula its value, if one does: itself, or the winner of a `min`, `max` or `if`.
    pub fn deciding_name(&self, scope: &impl Scope) -> Option<&Name> {
        let mut expr = &self.0;
        loop {
            expr = match expr {
                Expr::Name(name) => return Some(name),
                Expr::Binary(left, Operator::Min | Operator::Max, right) => {
                    if left.plain_value(scope) == expr.plain_value(scope) { left } else { right }
                }
                Expr::If(parts) => {
                    let [condition, then, otherwise] = &**parts;
                    if condition.plain_value(scope) > 0 { then } else { otherwise }
                }
                _ => return None,
            };
        }
    }

    /// Its two sides, if it is a product.
    pub fn factors(&self) -> Option<[Self; 2]> {
        let Expr::Binary(left, Operator::Times, right) = &self.0 else { return None };
        Some([left, right].map(|side| Self(Expr::clone(side))))
    }

    /// Every comparison in it, with its two sides.
    pub fn comparisons(&self) -> impl Iterator<Item = (Self, Comparison, Self)> {
        self.0.nodes().into_iter().filter_map(|node| match node {
            Expr::Binary(left, Operator::Compare(comparison), right) => {
                Some((Self(Expr::clone(left)), *comparison, Self(Expr::clone(right))))
            }
            _ => None,
        })
    }
}
