//! Throwing dice, and showing how they fell.

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use super::{Dice, Pool};

/// The result of throwing some dice.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Throw {
    pub dice: Dice,
    /// The face of every die, from left to right. Empty if the player rolled real dice.
    #[serde(default)]
    pub faces: Vec<u16>,
    pub total: i64,
}

/// One die of a throw.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Die {
    pub face: u16,
    pub sides: u16,
    pub is_dropped: bool,
}

impl Pool {
    /// Takes this term's dice from `faces`, and marks those that it drops.
    fn dice(self, faces: impl Iterator<Item = u16>) -> Vec<Die> {
        let kept_die = |face| Die { face, sides: self.sides, is_dropped: false };
        let mut dice: Vec<_> = faces.take(self.count.into()).map(kept_die).collect();
        let (kept, highest) = self.kept();
        let mut best_first: Vec<_> = dice.iter_mut().collect();
        best_first.sort_by_key(|die| i32::from(die.face) * if highest { -1 } else { 1 });
        best_first.into_iter().skip(kept.into()).for_each(|die| die.is_dropped = true);
        dice
    }
}

impl Dice {
    pub fn throw(&self, rng: &mut impl Rng) -> Throw {
        let mut faces = Vec::new();
        let mut roll = |pool: Pool| {
            let dice = pool.dice(std::iter::repeat_with(|| rng.random_range(pool.faces())));
            faces.extend(dice.iter().map(|die| die.face));
            dice.iter().filter(|die| !die.is_dropped).map(|die| i64::from(die.face)).sum()
        };
        let total = self.0.value(&mut roll, &|_| 0);
        Throw { dice: self.clone(), faces, total }
    }

    /// A throw of the player's real dice, of which only the total is known.
    pub fn typed(&self, total: i64) -> Throw {
        Throw { dice: self.clone(), faces: Vec::new(), total }
    }
}

impl Throw {
    /// Whether the dice could have given these faces and this total.
    pub fn is_possible(&self) -> bool {
        let (mut faces, mut are_faces_real) = (self.faces.iter().copied(), true);
        let mut sum = |pool: Pool| {
            let dice = pool.dice(&mut faces);
            are_faces_real &= dice.len() == usize::from(pool.count)
                && dice.iter().all(|die| pool.faces().contains(&die.face));
            dice.iter().filter(|die| !die.is_dropped).map(|die| i64::from(die.face)).sum()
        };
        let adds_up = self.dice.0.value(&mut sum, &|_| 0) == self.total;
        (self.dice.lowest()..=self.dice.highest()).contains(&self.total)
            && (self.faces.is_empty() || (adds_up && are_faces_real && faces.next().is_none()))
    }

    pub fn each_die(&self) -> Vec<Die> {
        let (mut faces, mut dice) = (self.faces.iter().copied(), Vec::new());
        let mut collect = |pool: Pool| {
            dice.extend(pool.dice(&mut faces));
            0
        };
        self.dice.0.value(&mut collect, &|_| 0);
        dice
    }

    /// The arithmetic, such as `(3 + 4) × 2 = 14`, or just `5` for one die. Dropped dice are left
    /// out.
    pub fn working(&self) -> String {
        let mut faces = self.faces.iter().copied();
        let terms = self.dice.0.written(&mut |pool, is_enclosed| {
            let kept = pool.dice(&mut faces).into_iter().filter(|die| !die.is_dropped);
            let kept: Vec<_> = kept.map(|die| die.face.to_string()).collect();
            if is_enclosed && kept.len() > 1 {
                format!("({})", kept.join(" + "))
            } else {
                kept.join(" + ")
            }
        });
        let total = self.total.to_string().replace('-', "−");
        if self.faces.is_empty() || terms == total { total } else { format!("{terms} = {total}") }
    }
}
