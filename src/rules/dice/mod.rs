//! Dice: their notation, a throw, and the exact chance of a total.

mod notation;

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

/// `count` dice with `sides` sides, their sum multiplied by `factor`, plus `bonus`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Dice {
    count: u8,
    sides: u16,
    factor: u16,
    bonus: u16,
}

/// How some dice fell.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Throw {
    pub dice: Dice,
    pub faces: Vec<u16>,
    pub total: i32,
}

impl Dice {
    pub fn sides(self) -> u16 {
        self.sides
    }

    pub fn factor(self) -> u16 {
        self.factor
    }

    pub fn bonus(self) -> u16 {
        self.bonus
    }

    pub fn lowest(self) -> i32 {
        self.total_of(self.count.into())
    }

    pub fn highest(self) -> i32 {
        self.total_of(i32::from(self.count) * i32::from(self.sides))
    }

    fn total_of(self, sum: i32) -> i32 {
        sum.saturating_mul(self.factor.into()).saturating_add(self.bonus.into())
    }

    pub fn throw(self, rng: &mut impl Rng) -> Throw {
        let faces: Vec<u16> = (0..self.count).map(|_| rng.random_range(1..=self.sides)).collect();
        let sum: i32 = faces.iter().copied().map(i32::from).sum();
        Throw { dice: self, faces, total: self.total_of(sum) }
    }

    /// The exact chance that the total is `target` or less.
    pub fn chance_at_most(self, target: i32) -> f64 {
        if target >= self.highest() {
            return 1.0;
        }
        let totals = (self.lowest()..=target).step_by(usize::from(self.factor));
        totals.zip(self.distribution()).fold(0.0, |sum, (_, chance)| sum + chance)
    }

    /// The chance of each total, from the lowest up.
    fn distribution(self) -> Vec<f64> {
        let sides = usize::from(self.sides);
        (0..self.count).fold(vec![1.0], |before, _| {
            let mut after = vec![0.0; before.len() + sides - 1];
            for (sum, chance) in before.into_iter().enumerate() {
                for slot in after.iter_mut().skip(sum).take(sides) {
                    *slot += chance / f64::from(self.sides);
                }
            }
            after
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use rand::SeedableRng;
    use rand::rngs::StdRng;

    use super::*;

    #[test]
    fn chances_match_an_independent_calculation() {
        #[derive(Deserialize)]
        struct Oracle {
            distributions: BTreeMap<String, BTreeMap<i32, f64>>,
        }
        let oracle: Oracle =
            serde_json::from_str(include_str!("../../../tests/data/dice.json")).unwrap();
        assert!(oracle.distributions.contains_key("2d6*4"));
        for (notation, distribution) in oracle.distributions {
            let dice: Dice = notation.parse().unwrap();
            for target in -1..=dice.highest() + 1 {
                let expected: f64 = distribution.range(..=target).map(|(_, chance)| chance).sum();
                let error = (dice.chance_at_most(target) - expected).abs();
                assert!(error < 1e-12, "{notation} at most {target}");
            }
        }
    }

    #[test]
    fn throws_fall_as_often_as_their_chances_say() {
        let dice: Dice = "2d6*4".parse().unwrap();
        let mut rng = StdRng::seed_from_u64(4);
        let throws: Vec<Throw> = (0..20_000).map(|_| dice.throw(&mut rng)).collect();
        for throw in &throws {
            assert!(throw.faces.iter().all(|face| (1..=6).contains(face)));
            assert_eq!(throw.total, 4 * i32::from(throw.faces[0] + throw.faces[1]));
        }
        for target in 7..=48 {
            let seen: f64 = throws.iter().filter(|throw| throw.total <= target).map(|_| 1.0).sum();
            assert!((seen / 20_000.0 - dice.chance_at_most(target)).abs() < 0.01, "{target}");
        }
    }
}
