//! Solves states that can lead back to each other, as after a tie or a healing, by policy iteration.
//!
//! It picks the best exits under the chances so far, solves the linear equations that those picks
//! make, and repeats until no pick improves.

use crate::rules::dice::{TooCostly, spend};

/// A gain smaller than this is rounding.
const PRECISION: f64 = 1e-14;

/// The chance to win after an exit.
#[derive(Clone, Copy)]
pub enum Target {
    Known(f64),
    /// That of the equation of this index.
    Unknown(usize),
}

/// A state's chance: the sum, over its outcomes, of each one's chance times that of its best exit.
pub struct Equation<'a> {
    pub outcomes: &'a [(f64, Vec<usize>)],
    /// The index of its first exit among all the targets.
    pub first_target: usize,
}

/// Buffers that are used again for each set of equations, since most sets are tiny.
#[derive(Default)]
pub struct Workspace {
    targets: Vec<Target>,
    chances: Vec<f64>,
    /// A row for each equation: the chance to go to each unknown, to win outside them, and to leave them.
    matrix: Vec<f64>,
}

impl Workspace {
    pub fn solve<'a>(
        &mut self,
        equations: &(impl ExactSizeIterator<Item = Equation<'a>> + Clone),
        targets: impl Iterator<Item = Target>,
        budget: &mut usize,
    ) -> Result<&[f64], TooCostly> {
        let count = equations.len();
        let width = count + 2;
        self.targets.clear();
        self.targets.extend(targets);
        self.chances.clear();
        self.chances.resize(count, 0.0);
        let has_loop = self.targets.iter().any(|it| matches!(it, Target::Unknown(_)));
        loop {
            spend(budget, 8 * count.saturating_mul(width))?;
            self.matrix.clear();
            self.matrix.resize(count * width, 0.0);
            let (mut has_gained, mut has_picks) = (false, false);
            for (index, equation) in equations.clone().enumerate() {
                let (chance, work) = self.pick(&equation, index * width, count);
                spend(budget, 3 * work)?;
                has_picks |= work > equation.outcomes.len();
                has_gained |= self.raise(index, chance);
            }
            if has_loop && has_gained {
                self.eliminate(count, budget)?;
            }
            if !(has_loop && has_gained && has_picks) {
                return Ok(&self.chances);
            }
        }
    }

    /// Chances only rise, so a pick that loops for ever cannot undo a better one. Returns whether this one did rise.
    fn raise(&mut self, index: usize, to: f64) -> bool {
        self.chances.get_mut(index).is_some_and(|chance| {
            let has_risen = to > *chance * (1.0 + PRECISION);
            *chance = chance.max(to);
            has_risen
        })
    }

    /// Fills in an equation's row from its best exits. Returns its chance, and how many exits it tried.
    fn pick(&mut self, equation: &Equation<'_>, row: usize, count: usize) -> (f64, usize) {
        let targets = self.targets.get(equation.first_target..).unwrap_or_default();
        let (mut total, mut won, mut left, mut work) = (0.0, 0.0, 0.0, 0);
        for (chance, exits) in equation.outcomes {
            let mut best = (-1.0, Target::Known(0.0));
            for target in exits.iter().filter_map(|exit| targets.get(*exit)) {
                let value = match *target {
                    Target::Known(value) => value,
                    Target::Unknown(index) => self.chances.get(index).copied().unwrap_or(0.0),
                };
                if value > best.0 {
                    best = (value, *target);
                }
            }
            (total, work) = (total + chance * best.0, work + exits.len());
            match best.1 {
                Target::Known(value) => (won, left) = (won + chance * value, left + chance),
                Target::Unknown(index) => {
                    self.matrix.get_mut(row + index).into_iter().for_each(|it| *it += chance);
                }
            }
        }
        if let Some(ends) = self.matrix.get_mut(row + count..row + count + 2) {
            ends.copy_from_slice(&[won, left]);
        }
        (total, work)
    }

    /// Gaussian elimination in the form of Grassmann, Taksar and Heyman. It never subtracts, so states
    /// that cannot be left come to exactly 0.
    fn eliminate(&mut self, count: usize, budget: &mut usize) -> Result<(), TooCostly> {
        let width = count + 2;
        for index in 0..count {
            let (above, below) = self.matrix.split_at_mut((index + 1) * width);
            let Some([rest @ .., won, left]) = above.get_mut(index * width + index + 1..) else {
                continue;
            };
            let leaving = rest.iter().sum::<f64>() + *left;
            if leaving > 0.0 {
                rest.iter_mut().chain([won, left]).for_each(|it| *it /= leaving);
            } else {
                *left = 1.0;
            }
            let pivot = above.get(index * width + index + 1..).unwrap_or_default();
            for row in below.chunks_exact_mut(width) {
                if let Some([share, rest @ ..]) = row.get_mut(index..)
                    && *share > 0.0
                {
                    spend(budget, pivot.len())?;
                    rest.iter_mut().zip(pivot).for_each(|(it, other)| *it += *share * other);
                }
            }
        }
        for index in (0..count).rev() {
            let row = self.matrix.get(index * width + index + 1..(index + 1) * width - 1);
            let later = self.chances.iter().skip(index + 1).chain(&[1.0]);
            let chance = row.unwrap_or_default().iter().zip(later).map(|(a, b)| a * b).sum();
            self.raise(index, chance);
        }
        Ok(())
    }
}
