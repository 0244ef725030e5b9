//! Throwing dice, and showing how they fell.

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use super::pool::Die;
use super::{Dice, Pool, TooCostly, spend};
use crate::rules::limits;

/// A throw with a smaller chance is left out of [`Dice::throws`], since a reroll can go on for ever.
const NEGLIGIBLE: f64 = 1e-18;

/// The result of throwing some dice.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Throw {
    pub dice: Dice,
    /// Every face, in the order rolled. Empty if the player gave only the total of real dice.
    #[serde(default)]
    pub faces: Vec<u16>,
    pub total: i64,
}

/// What a rule can ask about a roll besides its total, as in `attack.double`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RollPart {
    /// What the dice alone come to, without any number that is added to them.
    Natural,
    /// Whether at least two of the dice that count show the same face.
    Double,
    Highest,
    Lowest,
    /// One face, by its index.
    Die(usize),
}

impl RollPart {
    pub const ALL: [(&str, Self); 10] = [
        ("natural", Self::Natural),
        ("double", Self::Double),
        ("highest", Self::Highest),
        ("lowest", Self::Lowest),
        ("die1", Self::Die(0)),
        ("die2", Self::Die(1)),
        ("die3", Self::Die(2)),
        ("die4", Self::Die(3)),
        ("die5", Self::Die(4)),
        ("die6", Self::Die(5)),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|(known, _)| *known == name).map(|(_, part)| part)
    }
}

fn no_names(_: &str) -> i32 {
    0
}

impl Dice {
    pub fn throw(&self, rng: &mut impl Rng) -> Throw {
        let throw = self.throw_with(|pool| Some(rng.random_range(pool.faces())));
        throw.unwrap_or_else(|| self.typed(self.lowest()))
    }

    /// Throws with the faces that `next` gives for each term. Returns `None` if it runs out.
    pub(super) fn throw_with(&self, mut next: impl FnMut(Pool) -> Option<u16>) -> Option<Throw> {
        let (mut faces, mut is_whole) = (Vec::new(), true);
        let mut roll = |pool: Pool| {
            let mut noted = |pool| next(pool).inspect(|face| faces.push(*face));
            let dice = if is_whole { pool.roll(&mut noted) } else { None };
            is_whole = dice.is_some();
            dice.iter().flatten().map(|die| die.worth).sum()
        };
        let total = self.0.value(&mut roll, &no_names);
        is_whole.then(|| Throw { dice: self.clone(), faces, total })
    }

    /// A throw of the player's real dice, of which only the total is known.
    pub fn typed(&self, total: i64) -> Throw {
        Throw { dice: self.clone(), faces: Vec::new(), total }
    }

    /// Every way that the faces can fall, with its chance, for rules that look at single dice.
    pub fn throws(&self, budget: &mut usize) -> Result<Vec<(Throw, f64)>, TooCostly> {
        let (mut throws, mut begun) = (Vec::new(), vec![(Vec::new(), 1.0)]);
        while let Some((faces, chance)) = begun.pop() {
            spend(budget, 20 * (faces.len() + self.size()))?;
            let (mut given, mut wanted) = (faces.iter().copied(), None);
            let throw = self.throw_with(|pool| {
                wanted = Some(pool);
                given.next()
            });
            match (throw, wanted) {
                (Some(throw), _) => throws.push((throw, chance)),
                (None, Some(pool)) if chance > NEGLIGIBLE => {
                    spend(budget, usize::from(pool.sides) * (1 + faces.len()))?;
                    let chance = chance / f64::from(pool.sides);
                    begun.extend(pool.faces().map(|face| ([&faces[..], &[face]].concat(), chance)));
                }
                _ => {}
            }
        }
        Ok(throws)
    }
}

impl Throw {
    /// Whether the dice could have given these faces and this total.
    pub fn is_possible(&self) -> bool {
        let mut faces = self.faces.iter().copied();
        let again =
            self.dice.throw_with(|pool| faces.next().filter(|face| pool.faces().contains(face)));
        self.dice.spans(self.total) && (self.faces.is_empty() || again.as_ref() == Some(self))
    }

    pub fn each_die(&self) -> Vec<Die> {
        let mut faces = self.faces.iter().copied();
        let pools = self.dice.pools().into_iter();
        pools.filter_map(|pool| pool.roll(&mut |_| faces.next())).flatten().collect()
    }

    /// One of the things that a rule can ask about these dice.
    pub fn part(&self, part: RollPart) -> i32 {
        let dice = self.each_die();
        let mut faces: Vec<_> = dice.iter().filter(|it| !it.is_dropped).map(|it| it.face).collect();
        match part {
            RollPart::Natural => limits::clamped(dice.iter().map(|die| die.worth).sum()),
            RollPart::Double => {
                faces.sort_unstable();
                faces.chunk_by(|a, b| a == b).any(|same| same.len() > 1).into()
            }
            RollPart::Highest => faces.into_iter().max().unwrap_or(0),
            RollPart::Lowest => faces.into_iter().min().unwrap_or(0),
            RollPart::Die(index) => dice.get(index).map_or(0, |die| die.face),
        }
    }

    /// The sum before its total, such as `(3 + 4) × 2`. Dropped dice are left out.
    pub fn terms(&self) -> String {
        if self.faces.is_empty() {
            return Dice::number(self.total).to_string();
        }
        let mut faces = self.faces.iter().copied();
        self.dice.0.written(&mut |pool, is_enclosed| {
            let dice = pool.roll(&mut |_| faces.next()).unwrap_or_default();
            let mut kept: Vec<_> =
                dice.iter().filter(|die| !die.is_dropped).map(|die| die.worth).collect();
            if pool.success.is_some() {
                kept = vec![kept.iter().sum()];
            }
            let written: Vec<_> = kept.iter().map(|it| Dice::number(*it).to_string()).collect();
            let sum = written.join(" + ").replace("+ −", "− ");
            if is_enclosed && kept.len() > 1 { format!("({sum})") } else { sum }
        })
    }

    /// The arithmetic, such as `(3 + 4) × 2 = 14`, or just `5` for one die.
    pub fn working(&self) -> String {
        let (terms, total) = (self.terms(), Dice::number(self.total).to_string());
        if terms == total { total } else { format!("{terms} = {total}") }
    }
}
