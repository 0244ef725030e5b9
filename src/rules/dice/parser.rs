//! Parses dice as people type them, or paste them from a PDF.
//!
//! This is a recursive descent parser, written by hand so that every error has its own cause and
//! position.

use std::str::FromStr;

use super::{Dice, Expr, Keep, LARGEST_TOTAL, Operator, Pool};
use crate::rules::limits::{self, DICE_DEPTH, DICE_IN_A_TERM, DICE_LENGTH, DIE_SIDES};

/// A syntax error in dice notation.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("at character {position}: {kind}")]
pub struct SyntaxError {
    /// In characters, from 1.
    pub position: usize,
    pub kind: SyntaxErrorKind,
}

/// The cause of a syntax error.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SyntaxErrorKind {
    #[error("a roll has at most {DICE_LENGTH} characters")]
    TooLong,
    #[error("a number, or dice such as 2d6, is missing")]
    Missing,
    #[error("`{0}` is not part of a roll")]
    Leftover(String),
    #[error("this parenthesis is never closed")]
    Unclosed,
    #[error("a term has 1 to {DICE_IN_A_TERM} dice")]
    Count,
    #[error("a die has 1 to {DIE_SIDES} sides")]
    Sides,
    #[error("1 to {0} of these dice can count")]
    Kept(u16),
    #[error("parentheses and signs nest at most {DICE_DEPTH} deep")]
    TooDeep,
    #[error("a number is at most {}", limits::NUMBER)]
    LargeNumber,
    #[error("the total could be too large to count")]
    Overflow,
}

type Parsed<T> = Result<T, SyntaxError>;

impl FromStr for Dice {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Parsed<Self> {
        Parser::read(text, false, DICE_LENGTH)
    }
}

impl Dice {
    /// Like `parse`, but names are allowed.
    pub fn formula(text: &str) -> Parsed<Self> {
        Parser::read(text, true, DICE_LENGTH)
    }

    /// Parses dice that Harp wrote. Canonical notation can be almost three times as long as what
    /// was typed (`d%+` becomes `1d100 + `), so the limit on length is higher. There still is one,
    /// because imports come this way and a long sum makes a deep tree.
    pub(super) fn stored(text: &str) -> Parsed<Self> {
        Parser::read(text, true, 3 * DICE_LENGTH)
    }
}

struct Parser {
    /// The text, normalised one character at a time so that an error's position stays true.
    chars: Vec<char>,
    at: usize,
    allows_names: bool,
}

/// Maps a typographic variant of a sign or a space to its plain form, and a letter to lower case.
fn plain(typed: char) -> char {
    match typed {
        '−' | '–' | '—' | '‐' | '‑' | '‒' | '﹣' | '－' => '-',
        '×' | '✕' | '·' | '⋅' | '∗' => '*',
        '＋' => '+',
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
    fn read(text: &str, allows_names: bool, longest: usize) -> Parsed<Dice> {
        let mut parser = Self { chars: text.chars().map(plain).collect(), at: 0, allows_names };
        if parser.chars.len() > longest {
            return fail(longest, SyntaxErrorKind::TooLong);
        }
        let read = parser.sum(0).and_then(|expr| parser.end().map(|()| Dice(expr)));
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
            Some(_) => fail(self.at, SyntaxErrorKind::Leftover(String::new())),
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
        let Some(sign @ ('-' | '+' | '(')) = self.next_sign() else { return self.term() };
        let at = self.at;
        if depth >= DICE_DEPTH {
            return fail(at, SyntaxErrorKind::TooDeep);
        }
        self.at += 1;
        match sign {
            '-' => Ok(Expr::Negative(self.signed(depth + 1)?.into())),
            '+' => self.signed(depth + 1),
            _ => {
                let inner = self.sum(depth + 1)?;
                if self.take(")") {
                    Ok(inner)
                } else {
                    self.end().and(fail(at, SyntaxErrorKind::Unclosed))
                }
            }
        }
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

    fn term(&mut self) -> Parsed<Expr> {
        let start = self.at;
        if let Some(name) = self.name() {
            return Ok(Expr::Name(name));
        }
        if self.take("r") {
            return Ok(Expr::Pool(Pool { count: 1, sides: 10, lowest_face: 0, keep: None }));
        }
        let number = self.digits();
        // The last two spell é with a combining accent.
        let is_french = ["dés", "dé", "de\u{301}s", "de\u{301}"].iter().any(|word| self.take(word));
        if is_french || self.take("d") || self.take("w") {
            let count = within(number.unwrap_or(1), DICE_IN_A_TERM)
                .map_or_else(|| fail(start, SyntaxErrorKind::Count), Ok)?;
            let sides = if is_french { 6 } else { self.sides()? };
            return Ok(Expr::Pool(Pool { count, sides, lowest_face: 1, keep: self.keep(count)? }));
        }
        match number {
            Some(number) if number > limits::NUMBER.into() => {
                fail(start, SyntaxErrorKind::LargeNumber)
            }
            Some(number) => Ok(Expr::Number(number)),
            None if self.peek(0).is_none_or(|c| ")*".contains(c)) => {
                fail(start, SyntaxErrorKind::Missing)
            }
            None => fail(start, SyntaxErrorKind::Leftover(String::new())),
        }
    }

    /// Takes a name, which is any word that does not parse as dice.
    fn name(&mut self) -> Option<String> {
        let is_part = |c: &&char| c.is_ascii_alphanumeric() || matches!(c, '_' | 'é' | '%');
        let word: String = self.chars.iter().skip(self.at).take_while(is_part).collect();
        let is_name = self.allows_names
            && word.starts_with(char::is_alphabetic)
            && word.parse::<Dice>().is_err();
        is_name.then(|| {
            self.at += word.chars().count();
            word
        })
    }

    fn sides(&mut self) -> Parsed<u16> {
        if self.take("%") {
            return Ok(100);
        }
        let at = self.at;
        self.digits()
            .and_then(|sides| within(sides, DIE_SIDES))
            .map_or_else(|| fail(at, SyntaxErrorKind::Sides), Ok)
    }

    fn keep(&mut self, count: u16) -> Parsed<Option<Keep>> {
        let suffixes =
            [("kh", false, true), ("kl", false, false), ("dh", true, true), ("dl", true, false)];
        let Some((_, drops, highest)) = suffixes.into_iter().find(|(word, ..)| self.take(word))
        else {
            return Ok(None);
        };
        let at = self.at - 2;
        let number = u16::try_from(self.digits().unwrap_or(1)).unwrap_or(u16::MAX);
        let kept = if drops { count.saturating_sub(number) } else { number };
        if !(1..=count).contains(&kept) {
            return fail(at, SyntaxErrorKind::Kept(count));
        }
        Ok(Some(Keep { drops, highest, number }))
    }
}

fn within(number: i64, most: u16) -> Option<u16> {
    u16::try_from(number).ok().filter(|number| (1..=most).contains(number))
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
