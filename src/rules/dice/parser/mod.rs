//! Parses dice as people type them, or paste them from a PDF.
//!
//! This is a recursive descent parser, written by hand so that every error has its own cause and
//! position. This file has the arithmetic. `pool.rs` has a term of dice, and `formula.rs` has what
//! only a rulebook may write.

mod formula;
mod pool;

use std::str::FromStr;

use super::{Dice, Expr, LARGEST_TOTAL, Operator, SyntaxError, SyntaxErrorKind};
use crate::rules::limits::{self, DICE_DEPTH, DICE_LENGTH, FORMULA_LENGTH};

type Parsed<T> = Result<T, SyntaxError>;

impl FromStr for Dice {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Parsed<Self> {
        Parser::read(text, false, DICE_LENGTH)
    }
}

impl Dice {
    /// Like `parse`, but with names, functions, comparisons and logic.
    pub fn formula(text: &str) -> Parsed<Self> {
        Parser::read(text, true, FORMULA_LENGTH)
    }

    /// Parses dice that Harp wrote. Canonical notation can be almost three times as long as what
    /// was typed (`d%+` becomes `1d100 + `), so the limit on length is higher. There still is one,
    /// because imports come this way and a long sum makes a deep tree.
    pub fn stored(text: &str) -> Parsed<Self> {
        Parser::read(text, true, 3 * DICE_LENGTH)
    }
}

struct Parser {
    /// The text, normalised one character at a time so that an error's position stays true.
    chars: Vec<char>,
    at: usize,
    is_formula: bool,
}

/// Maps a typographic variant of a sign or a space to its plain form, and a letter to lower case.
fn plain(typed: char) -> char {
    match typed {
        '−' | '–' | '—' | '‐' | '‑' | '‒' | '﹣' | '－' => '-',
        '×' | '✕' | '·' | '⋅' | '∗' => '*',
        '＋' => '+',
        '÷' => '/',
        'É' => 'é',
        '\u{200b}' | '\u{2060}' | '\u{feff}' | '\u{ad}' => ' ',
        _ if typed.is_whitespace() => ' ',
        _ => typed.to_ascii_lowercase(),
    }
}

fn fail<T>(at: usize, kind: SyntaxErrorKind) -> Parsed<T> {
    Err(SyntaxError { position: at + 1, kind })
}

impl Parser {
    fn read(text: &str, is_formula: bool, longest: usize) -> Parsed<Dice> {
        let mut parser = Self { chars: text.chars().map(plain).collect(), at: 0, is_formula };
        if parser.chars.len() > longest {
            return fail(longest, SyntaxErrorKind::TooLong(longest));
        }
        let read = parser.whole(0).and_then(|expr| parser.end().map(|()| Dice(expr)));
        read.map_err(|error| match error.kind {
            SyntaxErrorKind::Leftover(_) => {
                let rest: String = text.chars().skip(error.position - 1).take(20).collect();
                SyntaxError { kind: SyntaxErrorKind::Leftover(rest.trim_end().to_owned()), ..error }
            }
            _ => error,
        })
    }

    fn end(&mut self) -> Parsed<()> {
        match self.next_sign() {
            None => Ok(()),
            Some('/') if self.is_formula => fail(self.at, SyntaxErrorKind::Rounding),
            Some(_) => fail(self.at, SyntaxErrorKind::Leftover(String::new())),
        }
    }

    /// Takes the `)` of the parenthesis that opened at `opened`.
    fn close(&mut self, opened: usize) -> Parsed<()> {
        if self.take(")") {
            Ok(())
        } else {
            self.end().and(fail(opened, SyntaxErrorKind::Unclosed))
        }
    }

    fn peek(&self, ahead: usize) -> Option<char> {
        self.chars.get(self.at + ahead).copied()
    }

    fn next_sign(&mut self) -> Option<char> {
        while self.peek(0) == Some(' ') {
            self.at += 1;
        }
        self.peek(0)
    }

    /// Takes `word` if it comes next.
    fn take(&mut self, word: &str) -> bool {
        self.next_sign();
        let is_next = word.chars().enumerate().all(|(ahead, c)| self.peek(ahead) == Some(c));
        self.at += if is_next { word.chars().count() } else { 0 };
        is_next
    }

    fn whole(&mut self, depth: usize) -> Parsed<Expr> {
        if self.is_formula { self.alternatives(depth) } else { self.sum(depth) }
    }

    fn sum(&mut self, depth: usize) -> Parsed<Expr> {
        let mut sum = self.product(depth)?;
        loop {
            let operator = match self.next_sign() {
                Some('+') => Operator::Plus,
                Some('-') => Operator::Minus,
                _ => return Ok(sum),
            };
            let at = self.at;
            self.at += 1;
            sum = joined(sum, operator, self.product(depth)?, at)?;
        }
    }

    fn product(&mut self, depth: usize) -> Parsed<Expr> {
        let mut product = self.signed(depth)?;
        while self.take("*") || self.take("x") {
            let at = self.at - 1;
            product = joined(product, Operator::Times, self.signed(depth)?, at)?;
        }
        Ok(product)
    }

    fn signed(&mut self, depth: usize) -> Parsed<Expr> {
        let Some(sign @ ('-' | '+' | '(')) = self.next_sign() else { return self.term(depth) };
        let (at, deeper) = (self.at, self.deeper(depth)?);
        self.at += 1;
        match sign {
            '-' => Ok(Expr::Negative(self.signed(deeper)?.into())),
            '+' => self.signed(deeper),
            _ => {
                let inner = self.whole(deeper)?;
                self.close(at)?;
                if self.is_formula { self.dice_counted_by(inner, at, depth) } else { Ok(inner) }
            }
        }
    }

    fn deeper(&self, depth: usize) -> Parsed<usize> {
        if depth < DICE_DEPTH { Ok(depth + 1) } else { fail(self.at, SyntaxErrorKind::TooDeep) }
    }

    fn digits(&mut self) -> Option<i64> {
        self.next_sign();
        let mut number = None;
        while let Some(digit) = self.peek(0).and_then(|c| c.to_digit(10)) {
            number = Some(number.unwrap_or(0i64).saturating_mul(10).saturating_add(digit.into()));
            self.at += 1;
        }
        number
    }

    fn term(&mut self, depth: usize) -> Parsed<Expr> {
        let start = self.at;
        if let Some(name) = self.name() {
            return self.name_or_call(name, start, depth);
        }
        let number = self.digits();
        if let Some(dice) = self.dice(number.map(Expr::Number), start, depth)? {
            return Ok(dice);
        }
        match number {
            Some(number) if number > limits::NUMBER.into() => {
                fail(start, SyntaxErrorKind::LargeNumber)
            }
            Some(number) => Ok(Expr::Number(number)),
            None if self.peek(0).is_none_or(|c| ")*,".contains(c)) => {
                fail(start, SyntaxErrorKind::Missing)
            }
            None => fail(start, SyntaxErrorKind::Leftover(String::new())),
        }
    }
}

/// Joins two expressions. Fails if the total could be too large.
fn joined(left: Expr, operator: Operator, right: Expr, at: usize) -> Parsed<Expr> {
    let joined = Expr::Binary(left.into(), operator, right.into());
    let (low, high) = joined.bounds();
    if low < -LARGEST_TOTAL || high > LARGEST_TOTAL {
        fail(at, SyntaxErrorKind::Overflow)
    } else {
        Ok(joined)
    }
}

/// Passes on an expression that must be a plain number.
fn without_dice(expr: Expr, at: usize) -> Parsed<Expr> {
    if expr.has_dice() { fail(at, SyntaxErrorKind::MisplacedDice) } else { Ok(expr) }
}
