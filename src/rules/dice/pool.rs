//! One term of dice, such as `4d6kh3`, and how it is rolled.

use std::ops::RangeInclusive;

use super::Comparison;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Pool {
    pub count: u16,
    pub sides: u16,
    pub kind: Kind,
    pub reroll: Option<Reroll>,
    /// Whether a die that shows its highest face is rolled again, and added.
    pub explodes: bool,
    pub keep: Option<Keep>,
    /// If set, the total is how many faces meet this.
    pub success: Option<(Comparison, u16)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Plain,
    /// `R`, a random digit from 0 to 9.
    Digit,
    /// `dF`. Its faces 1, 2 and 3 count as −1, 0 and 1.
    Fudge,
    /// `d66`: two six-sided dice, of which the first counts tens.
    TensAndUnits,
}

/// `r1` or `ro1`: a die that first shows this face is rolled again, until it does not or just once.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Reroll {
    pub face: u16,
    pub once: bool,
}

/// A suffix that keeps or drops some dice, such as `kh3`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Keep {
    /// Whether `number` counts the dice dropped, rather than those kept.
    pub drops: bool,
    pub highest: bool,
    pub number: u16,
}

/// One face of a throw.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Die {
    /// The number that it shows.
    pub face: i32,
    pub sides: u16,
    /// Whether it counts for nothing: it was rerolled, not kept, or no success.
    pub is_dropped: bool,
    /// What it adds to its term.
    pub(super) worth: i64,
}

impl Pool {
    pub const fn of(count: u16, sides: u16, kind: Kind) -> Self {
        Self { count, sides, kind, reroll: None, explodes: false, keep: None, success: None }
    }

    /// How many dice count, and whether those are the highest.
    pub fn kept(self) -> (u16, bool) {
        match self.keep {
            None => (self.count, true),
            Some(Keep { drops: false, highest, number }) => (number.min(self.count), highest),
            Some(Keep { drops: true, highest, number }) => {
                (self.count.saturating_sub(number), !highest)
            }
        }
    }

    /// The faces that are rolled and stored.
    pub fn faces(self) -> RangeInclusive<u16> {
        if self.kind == Kind::Digit { 0..=9 } else { 1..=self.sides }
    }

    /// Whether each of its dice is a number from a plain range, and they are added up.
    pub fn is_sum_of_faces(self) -> bool {
        self.kind != Kind::TensAndUnits
            && self.reroll.is_none()
            && !self.explodes
            && self.success.is_none()
    }

    /// How often one die may explode. More often has a chance under 10⁻¹⁴, so play and odds both stop there.
    pub fn most_explosions(self) -> u32 {
        if self.explodes { 10u64.pow(14).ilog(self.sides.max(2).into()) + 1 } else { 0 }
    }

    fn shown(self, face: u16) -> i32 {
        i32::from(face) - if self.kind == Kind::Fudge { 2 } else { 0 }
    }

    /// What one face adds to the total.
    pub fn worth(self, face: u16) -> i64 {
        match self.success {
            Some((comparison, target)) => {
                comparison.holds(self.shown(face).into(), target.into()).into()
            }
            None => self.shown(face).into(),
        }
    }

    pub fn bounds(self) -> (i64, i64) {
        if self.kind == Kind::TensAndUnits {
            return (11, 66);
        }
        let worths = || self.die_chances().into_iter().map(|(worth, _)| worth);
        let (low, high) = if self.is_sum_of_faces() {
            (self.worth(*self.faces().start()), self.worth(*self.faces().end()))
        } else {
            (worths().min().unwrap_or(0), worths().max().unwrap_or(0))
        };
        let kept = i64::from(self.kept().0);
        (kept * low, kept * high)
    }

    /// What one die can be worth with its rerolls and explosions, from the lowest sum of faces up, and the chances.
    pub fn die_chances(self) -> Vec<(i64, f64)> {
        let share = 1.0 / f64::from(self.sides);
        let first = |face| match self.reroll {
            Some(Reroll { face: bad, once: true }) => share * (f64::from(face != bad) + share),
            Some(Reroll { face: bad, .. }) => f64::from(face != bad) / f64::from(self.sides - 1),
            None => share,
        };
        let (mut chances, mut so_far, mut reached) = (Vec::new(), 0, 1.0);
        for explosions in 0..=self.most_explosions() {
            let chance = |face| if explosions == 0 { first(face) } else { reached * share };
            let is_last = explosions == self.most_explosions();
            let stops = self.faces().filter(|face| is_last || *face != self.sides);
            chances.extend(stops.map(|face| (so_far + self.worth(face), chance(face))));
            (so_far, reached) = (so_far + self.worth(self.sides), chance(self.sides));
        }
        chances.retain(|(_, chance)| *chance > 0.0);
        chances
    }

    /// Rolls this term with the faces that `next` gives. Returns `None` if it runs out.
    pub fn roll(self, next: &mut impl FnMut(Self) -> Option<u16>) -> Option<Vec<Die>> {
        let mut dice: Vec<_> =
            (0..self.count).map(|_| self.roll_one(next)).collect::<Option<_>>()?;
        if self.kind == Kind::TensAndUnits {
            dice.iter_mut().take(1).flatten().for_each(|tens| tens.worth *= 10);
        }
        let (kept, highest) = self.kept();
        let mut best_first: Vec<_> = dice.iter_mut().collect();
        best_first.sort_by_key(|faces| {
            let sum: i32 = faces.iter().filter(|it| !it.is_dropped).map(|it| it.face).sum();
            if highest { -sum } else { sum }
        });
        best_first.into_iter().skip(kept.into()).flatten().for_each(|die| die.is_dropped = true);

        let mut dice = dice.concat();
        for die in &mut dice {
            die.is_dropped |= self.success.is_some() && die.worth == 0;
            die.worth *= i64::from(!die.is_dropped);
        }
        Some(dice)
    }

    /// The faces of one die: any that were rerolled, the one that stood, and any explosions.
    fn roll_one(self, next: &mut impl FnMut(Self) -> Option<u16>) -> Option<Vec<Die>> {
        let die = |face, is_dropped| Die {
            face: self.shown(face),
            sides: self.sides,
            is_dropped,
            worth: self.worth(face),
        };
        let (mut faces, mut face) = (Vec::new(), next(self)?);
        while self.reroll.is_some_and(|it| it.face == face && (faces.is_empty() || !it.once)) {
            faces.push(die(face, true));
            face = next(self)?;
        }
        for _ in 0..self.most_explosions() {
            if face != self.sides {
                break;
            }
            faces.push(die(face, false));
            face = next(self)?;
        }
        faces.push(die(face, false));
        Some(faces)
    }
}
