//! Parses what a rulebook adds to dice notation: names, functions, comparisons and logic.

use super::{Parsed, Parser, fail, joined, without_dice};
use crate::rules::dice::operator::Rounding;
use crate::rules::dice::{Comparison, Dice, Expr, Name, Operator, SyntaxErrorKind};
use crate::rules::limits;

impl Parser {
    pub(super) fn alternatives(&mut self, depth: usize) -> Parsed<Expr> {
        self.chain("or", Operator::Or, |parser| {
            parser.chain("and", Operator::And, |parser| parser.negation(depth))
        })
    }

    fn chain(
        &mut self,
        word: &str,
        operator: Operator,
        part: impl Fn(&mut Self) -> Parsed<Expr>,
    ) -> Parsed<Expr> {
        let mut chain = part(self)?;
        while self.word() == word {
            let at = self.at;
            self.take(word);
            chain = without_dice(joined(chain, operator, part(self)?, at)?, at)?;
        }
        Ok(chain)
    }

    /// `not` is a name unless something follows for it to negate, since a book may have a stat of that id.
    fn negation(&mut self, depth: usize) -> Parsed<Expr> {
        let is_next = self.word() == "not";
        let at = self.at;
        if is_next && self.take("not") {
            if self.next_sign().is_some_and(|it| it.is_alphanumeric() || it == '(') {
                let inner = without_dice(self.negation(self.deeper(depth)?)?, at)?;
                return joined(inner, Operator::Compare(Comparison::AtMost), Expr::Number(0), at);
            }
            self.at = at;
        }
        let left = self.sum(depth)?;
        let at = self.at;
        let Some(comparison) = self.comparison() else { return Ok(left) };
        without_dice(joined(left, Operator::Compare(comparison), self.sum(depth)?, at)?, at)
    }

    /// The word that comes next, which stays untaken.
    fn word(&mut self) -> String {
        self.next_sign();
        let is_part = |c: &&char| c.is_ascii_alphanumeric() || matches!(c, '_' | '.' | 'é' | '%');
        self.chars.iter().skip(self.at).take_while(is_part).collect()
    }

    /// Takes a name, which is any word that is not dice. `df` is a name, so Fudge dice need their count.
    pub(super) fn name(&mut self) -> Option<String> {
        let word = self.word();
        let is_name = self.is_formula
            && word.starts_with(char::is_alphabetic)
            && (word.starts_with("df") || word.starts_with("wf") || word.parse::<Dice>().is_err());
        is_name.then(|| {
            self.at += word.chars().count();
            word
        })
    }

    pub(super) fn name_or_call(&mut self, name: String, at: usize, depth: usize) -> Parsed<Expr> {
        if !self.take("(") {
            return Ok(Expr::Name(Name { text: name, slot: 0 }));
        }
        let (opened, depth) = (self.at - 1, self.deeper(depth)?);
        let call = if let Ok(rounding) = name.parse() {
            self.division(rounding, depth)?
        } else {
            let mut arguments = vec![self.whole(depth)?];
            while self.take(",") {
                arguments.push(self.whole(depth)?);
            }
            call(name, arguments, at)?
        };
        self.close(opened).map(|()| call)
    }

    /// Both sides of the division are single products, so `floor(a + b / 2)` is refused and never misread.
    fn division(&mut self, rounding: Rounding, depth: usize) -> Parsed<Expr> {
        let dividend = self.product(depth)?;
        let at = self.at;
        if !self.take("/") {
            return fail(at, SyntaxErrorKind::Rounding);
        }
        let divisor = without_dice(self.signed(depth)?, at)?;
        let (low, high) = divisor.bounds_within(limits::NUMBER.into());
        if (low..=high).contains(&0) {
            return fail(at, SyntaxErrorKind::DivisionByZero);
        } else if self.next_sign().is_some_and(|sign| sign != ')') {
            return fail(self.at, SyntaxErrorKind::Rounding);
        }
        joined(dividend, Operator::Divide(rounding), divisor, at)
    }
}

/// A function of these arguments. Any name that is not one is taken for a table.
fn call(name: String, arguments: Vec<Expr>, at: usize) -> Parsed<Expr> {
    let mut arguments = arguments.into_iter();
    let (first, second) = (arguments.next(), arguments.next());
    match (name.as_str(), first, second, arguments.len()) {
        ("min" | "max", Some(first), Some(second), _) => {
            let operator = if name == "min" { Operator::Min } else { Operator::Max };
            [second].into_iter().chain(arguments).try_fold(first, |a, b| joined(a, operator, b, at))
        }
        ("if", Some(condition), Some(then), 1) => {
            let otherwise = arguments.next().unwrap_or(Expr::Number(0));
            Ok(Expr::If([without_dice(condition, at)?, then, otherwise].into()))
        }
        ("min" | "max" | "if", ..) | (.., 1..) => fail(at, SyntaxErrorKind::Arguments(name)),
        (_, row, column, _) => {
            without_dice(Expr::Lookup(name, row.into_iter().chain(column).collect()), at)
        }
    }
}
