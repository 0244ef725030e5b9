//! Reads what the player's real dice showed.

use std::collections::VecDeque;

use super::{Dice, DiceError, Expr, Operator, Pool, Throw};
use crate::rules::limits;

/// Typed results, which are used up roll by roll.
#[derive(Debug, Default)]
pub struct RealDice {
    words: VecDeque<String>,
    /// How the player has written several dice so far. It settles whether `12` is a 1 and a 2.
    style: Option<Style>,
    has_begun: bool,
    /// Whether the player was asked for one number for each roll.
    are_sums: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Style {
    /// `3 4`
    Apart,
    /// `34`, since a phone's numeric keypad may have no space.
    Together,
    /// `7`
    Totals,
}

impl RealDice {
    /// Reads faces, or totals where the first number can be no face. One run of digits is single faces.
    pub fn of(text: &str) -> Self {
        let words = text.split(|c: char| c.is_whitespace() || ",;./+".contains(c));
        Self {
            words: words.filter(|it| !it.is_empty()).map(str::to_owned).collect(),
            ..Self::default()
        }
    }

    /// Results that have one number for each roll: what its dice came to, without what is added to them.
    pub fn sums(text: &str) -> Self {
        Self { style: Some(Style::Totals), has_begun: true, are_sums: true, ..Self::of(text) }
    }

    /// Results that can only be faces, so that `12` is a 1 and a 2.
    pub fn faces_only(text: &str) -> Self {
        Self { style: Some(Style::Together), ..Self::of(text) }
    }

    /// What has not been used.
    pub fn rest(&self) -> String {
        Vec::from(self.words.clone()).join(" ")
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// Takes the faces of these dice, and adds the rest. Several dice may be given as their sum,
    /// unless the rules need `each` face.
    pub fn faces(&mut self, dice: &Dice, each: bool) -> Result<Throw, DiceError> {
        let first = self.words.front().cloned().unwrap_or_default();
        // Among sums, a number that only the whole roll can come to is its total.
        if self.are_sums
            && !each
            && dice.without_numbers().real_total(&first).is_err()
            && let Ok(throw) = dice.real_total(&first)
        {
            self.words.pop_front();
            return Ok(throw);
        }
        let is_total = match dice.pools()[..] {
            [pool]
                if pool.count == 1
                    && pool.is_sum_of_faces()
                    && dice.without_numbers().size() == 1 =>
            {
                false
            }
            [pool] if self.style != Some(Style::Totals) => self.is_total(pool, &first)?,
            _ => self.style == Some(Style::Totals),
        };
        if is_total && each {
            return Err(DiceError::FacesNeeded(dice.wanted()));
        } else if is_total {
            self.has_begun = true;
            let alone = dice.without_numbers();
            let total = alone.real_total(&self.words.pop_front().unwrap_or_default())?.total;
            return Ok(dice.typed(total + dice.lowest() - alone.lowest()));
        }
        let mut typed = None;
        let throw = dice.throw_with(|pool| {
            typed = self.words.front().cloned();
            self.face(pool)
        });
        throw.ok_or_else(|| match typed {
            Some(typed) => DiceError::NotAFace { typed, dice: dice.wanted() },
            None => DiceError::TooFewFaces(dice.wanted()),
        })
    }

    /// Whether this word is the sum of several dice, rather than the first of their faces.
    fn is_total(&mut self, pool: Pool, word: &str) -> Result<bool, DiceError> {
        if word.is_empty() || pool.count == 1 || !pool.is_sum_of_faces() {
            return Ok(false);
        }
        let (low, high) = pool.bounds();
        let is_sum = word.parse().is_ok_and(|sum: i64| (low..=high).contains(&sum));
        let is_face = |text: &str| text.parse().is_ok_and(|face| pool.faces().contains(&face));
        let are_faces = word.chars().all(|digit| is_face(&digit.to_string()));
        let is_alone = self.words.len() == 1;
        let style = match self.style {
            Some(style) => style,
            None if is_face(word) => Style::Apart,
            None if is_alone && self.has_begun => Style::Totals,
            None if is_alone && (are_faces || !is_sum) => Style::Together,
            None if is_sum => Style::Totals,
            None => Style::Apart,
        };
        self.style = Some(style);
        if style == Style::Apart && !is_face(word) && is_sum {
            return Err(DiceError::AmbiguousFaces(word.to_owned()));
        }
        Ok(style == Style::Totals)
    }

    /// Takes one face: the next word or, from a run of digits that stands alone, as many as still make a face.
    fn face(&mut self, pool: Pool) -> Option<u16> {
        let is_run =
            self.words.len() == 1 && (!self.has_begun || self.style == Some(Style::Together));
        let word = self.words.pop_front()?;
        self.has_begun = true;
        let longest = pool.faces().end().to_string().len().min(word.len());
        let lengths = if is_run { 1..=longest } else { word.len()..=word.len() };
        let (face, rest) = lengths.rev().find_map(|length| {
            let (face, rest) = word.split_at_checked(length)?;
            Some((face.parse().ok().filter(|face| pool.faces().contains(face))?, rest))
        })?;
        if !rest.is_empty() {
            self.style = Some(Style::Together);
            self.words.push_front(rest.to_owned());
        }
        Some(face)
    }
}

impl Dice {
    /// Reads what these dice came to, with all that they add.
    pub fn real_total(&self, typed: &str) -> Result<Throw, DiceError> {
        let range = limits::clamped(self.lowest())..=limits::clamped(self.highest());
        let total = typed.trim().replace(['−', '–'], "-").parse().ok();
        let throw = total.filter(|total| self.totals()(*total)).map(|total| self.typed(total));
        throw.ok_or_else(|| DiceError::NotOnTheDice(self.to_string(), range))
    }

    /// Reads the face of every one of these dice, and nothing more.
    pub fn real_faces(&self, typed: &str) -> Result<Throw, DiceError> {
        let mut real = RealDice::faces_only(typed);
        let throw = real.faces(self, true)?;
        if real.is_empty() { Ok(throw) } else { Err(DiceError::TooManyFaces(self.wanted())) }
    }

    /// The dice to pick up for this roll, such as `2d6`, without what is added to them.
    pub fn wanted(&self) -> String {
        self.pools().iter().map(Pool::to_string).collect::<Vec<_>>().join(" + ")
    }

    /// A test of whether a total can come up. Dice too large for odds are held only to their bounds.
    pub fn totals(&self) -> impl Fn(i64) -> bool + use<> {
        let has_gaps = |node: &&Expr| match node {
            Expr::Pool(pool) => !pool.is_sum_of_faces(),
            Expr::Binary(_, operator, _) => !matches!(operator, Operator::Plus | Operator::Minus),
            _ => false,
        };
        let has_gaps = self.0.nodes().iter().any(has_gaps);
        let chances =
            has_gaps.then(|| self.distribution(limits::SMALL_DICE_STEPS / 10).ok()).flatten();
        let bounds = self.lowest()..=self.highest();
        move |total| {
            bounds.contains(&total)
                && chances.iter().all(|all| all.0.iter().any(|it| it.0 == total))
        }
    }
}
