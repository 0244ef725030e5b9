//! Parses one term of dice, with its suffixes.

use super::{Parsed, Parser, fail, without_dice};
use crate::rules::dice::pool::{Keep, Kind, Pool, Reroll};
use crate::rules::dice::{Comparison, Expr, SyntaxErrorKind};
use crate::rules::limits::{DICE_IN_A_TERM, DIE_SIDES};

/// Words for six-sided dice. The last two spell é with a combining accent.
const FRENCH: [&str; 4] = ["dés", "dé", "de\u{301}s", "de\u{301}"];
const ENGLISH: [&str; 2] = ["dice", "die"];

impl Parser {
    /// Takes the dice that follow a count in parentheses, as in `(rank + 1)d6`, if there are any.
    pub(super) fn dice_counted_by(&mut self, count: Expr, at: usize, depth: usize) -> Parsed<Expr> {
        Ok(self.dice(Some(count.clone()), at, depth)?.unwrap_or(count))
    }

    /// Takes the rest of a term of dice, if one comes after this count.
    pub(super) fn dice(
        &mut self,
        count: Option<Expr>,
        start: usize,
        depth: usize,
    ) -> Parsed<Option<Expr>> {
        if count.is_none() && self.take("r") {
            return Ok(Some(Expr::Pool(Pool::of(1, 10, Kind::Digit))));
        }
        let is_word = FRENCH.iter().any(|word| self.take(word))
            || (count.is_some() && ENGLISH.iter().any(|word| self.take(word)));
        if !(is_word || self.take("d") || self.take("w")) {
            return Ok(None);
        }
        let is_bare = count.is_none();
        let count = without_dice(count.unwrap_or(Expr::Number(1)), start)?;
        let most = within(&count, DICE_IN_A_TERM, start, SyntaxErrorKind::Count)?;

        let at = self.at;
        let (sides, kind) = match () {
            () if is_word => (Expr::Number(6), Kind::Plain),
            () if self.take("%") => (Expr::Number(100), Kind::Plain),
            () if self.take("f") => (Expr::Number(3), Kind::Fudge),
            () => (self.operand(depth)?.unwrap_or(Expr::Number(0)), Kind::Plain),
        };
        if is_bare && sides == Expr::Number(66) {
            return Ok(Some(Expr::Pool(Pool::of(2, 6, Kind::TensAndUnits))));
        }
        let mut pool = Pool::of(most, within(&sides, DIE_SIDES, at, SyntaxErrorKind::Sides)?, kind);
        let target = self.suffixes(&mut pool, depth)?;
        let parts = [count, sides, target];
        Ok(Some(if parts.iter().all(|part| matches!(part, Expr::Number(_))) {
            Expr::Pool(pool)
        } else {
            Expr::Computed(pool, parts.into())
        }))
    }

    /// Takes digits, or in a formula anything in parentheses.
    fn operand(&mut self, depth: usize) -> Parsed<Option<Expr>> {
        if !(self.is_formula && self.take("(")) {
            return Ok(self.digits().map(Expr::Number));
        }
        let (opened, deeper) = (self.at - 1, self.deeper(depth)?);
        let inner = self.whole(deeper)?;
        self.close(opened)?;
        without_dice(inner, opened).map(Some)
    }

    /// Takes the suffixes, in any order but with successes last. Returns the target of those.
    fn suffixes(&mut self, pool: &mut Pool, depth: usize) -> Parsed<Expr> {
        loop {
            self.next_sign();
            let (at, is_plain) = (self.at, pool.kind == Kind::Plain);
            if is_plain && pool.reroll.is_none() && self.take("r") {
                let once = self.take("o");
                let face = self.digits().map_or(Expr::Number(1), Expr::Number);
                let face = within(&face, pool.sides, at, SyntaxErrorKind::Reroll)?;
                pool.reroll = Some(Reroll { face, once });
            } else if is_plain && !pool.explodes && self.peek(1) != Some('=') && self.take("!") {
                pool.explodes = true;
            } else if pool.keep.is_none()
                && let Some(keep) = self.keep(pool.count)?
            {
                pool.keep = Some(keep);
            } else {
                return self.successes(pool, depth);
            }
            if pool.sides == 1 && (pool.explodes || pool.reroll.is_some()) {
                return fail(at, SyntaxErrorKind::Reroll);
            }
        }
    }

    fn keep(&mut self, count: u16) -> Parsed<Option<Keep>> {
        let at = self.at;
        let suffixes = [
            ("kh", false, true),
            ("kl", false, false),
            ("k", false, true),
            ("dh", true, true),
            ("dl", true, false),
        ];
        let Some((_, drops, highest)) = suffixes.into_iter().find(|(word, ..)| self.take(word))
        else {
            return Ok(None);
        };
        let number = u16::try_from(self.digits().unwrap_or(1)).unwrap_or(u16::MAX);
        let kept = if drops { count.saturating_sub(number) } else { number };
        if !(1..=count).contains(&kept) {
            return fail(at, SyntaxErrorKind::Kept(count));
        }
        Ok(Some(Keep { drops, highest, number }))
    }

    fn successes(&mut self, pool: &mut Pool, depth: usize) -> Parsed<Expr> {
        let at = self.at;
        let comparison = self.comparison().filter(|it| *it != Comparison::Unequal);
        let target = if comparison.is_some() { self.operand(depth)? } else { None };
        let (Some(comparison), Some(target)) = (comparison, target) else {
            self.at = at;
            return Ok(Expr::Number(0));
        };
        let face = match target {
            Expr::Number(face) => u16::try_from(face).unwrap_or(u16::MAX),
            _ => 1,
        };
        pool.success = Some((comparison, face));
        Ok(target)
    }

    pub(super) fn comparison(&mut self) -> Option<Comparison> {
        Comparison::SIGNS.into_iter().find(|(sign, _)| self.take(sign)).map(|(_, it)| it)
    }
}

/// A number from 1 to `most`. A formula counts as `most`, since it is checked when it has a value.
fn within(number: &Expr, most: u16, at: usize, fault: SyntaxErrorKind) -> Parsed<u16> {
    let Expr::Number(number) = number else { return Ok(most) };
    let number = u16::try_from(*number).ok().filter(|number| (1..=most).contains(number));
    number.map_or_else(|| fail(at, fault), Ok)
}
