//! The exact chance of every total, within a budget of work.

use std::collections::BTreeMap;
use std::iter::repeat_n;

use super::pool::Kind;
use super::{Dice, Expr, Operator, Pool};

const MOST_TOTALS: usize = 120_000;

/// A calculation would take more than its budget of work.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TooCostly;

/// Adds up the chances of the outcomes that count, where `None` is one that does not.
/// Rounding never makes the sum exactly 0 or 1.
pub fn chance_of(outcomes: impl ExactSizeIterator<Item = Option<f64>>) -> f64 {
    let all = outcomes.len();
    match outcomes.flatten().fold((0, 0.0), |(count, sum), chance| (count + 1, sum + chance)) {
        (0, _) => 0.0,
        (count, _) if count == all => 1.0,
        (_, sum) => f64::clamp(sum, f64::MIN_POSITIVE, 1.0 - f64::EPSILON),
    }
}

/// Every possible total with its chance, from the lowest up.
#[derive(Debug, Clone, PartialEq)]
pub struct Distribution(pub Vec<(i64, f64)>);

impl Distribution {
    /// The chance of a total that `counts` accepts.
    pub fn chance(&self, counts: impl Fn(i64) -> bool) -> f64 {
        chance_of(self.0.iter().map(|(total, chance)| counts(*total).then_some(*chance)))
    }

    #[expect(clippy::cast_precision_loss, reason = "no total is past 2^53")]
    pub fn mean(&self) -> f64 {
        self.0.iter().map(|(total, chance)| *total as f64 * chance).sum()
    }
}

impl Dice {
    /// Computes the chance of every total. `budget` counts arithmetic steps, and is checked before
    /// each part of the work.
    pub fn distribution(&self, mut budget: usize) -> Result<Distribution, TooCostly> {
        self.distribution_within(&mut budget)
    }

    /// The same, as a part of some larger work.
    pub fn distribution_within(&self, budget: &mut usize) -> Result<Distribution, TooCostly> {
        self.0.distribution(budget).map(Distribution)
    }
}

/// Takes work that is about to be done out of a budget.
pub fn spend(budget: &mut usize, steps: usize) -> Result<(), TooCostly> {
    budget.checked_sub(steps).map(|left| *budget = left).ok_or(TooCostly)
}

impl Expr {
    fn distribution(&self, budget: &mut usize) -> Result<Vec<(i64, f64)>, TooCostly> {
        match self {
            Self::Pool(pool) if pool.is_sum_of_faces() => {
                Ok((self.bounds().0..).zip(pool.chances(budget)?).collect())
            }
            Self::Pool(pool) => pool.uneven_chances(budget),
            Self::Negative(inner) => Ok(inner
                .distribution(budget)?
                .into_iter()
                .rev()
                .map(|(total, chance)| (-total, chance))
                .collect()),
            Self::Binary(left, operator, right) => {
                let (left, right) = (left.distribution(budget)?, right.distribution(budget)?);
                combined(&left, *operator, &right, self.bounds(), budget)
            }
            // Only dice that have been filled in are asked for odds, so this is a number.
            _ => Ok(vec![(self.bounds().0, 1.0)]),
        }
    }
}

/// Convolves two distributions under an operator.
fn combined(
    left: &[(i64, f64)],
    operator: Operator,
    right: &[(i64, f64)],
    (lowest, highest): (i64, i64),
    budget: &mut usize,
) -> Result<Vec<(i64, f64)>, TooCostly> {
    // A possible total must not underflow to a chance of 0.
    let pairs = left.iter().flat_map(|(a, p)| {
        right.iter().map(move |(b, q)| (operator.apply(*a, *b), (p * q).max(f64::MIN_POSITIVE)))
    });
    let count = left.len().saturating_mul(right.len());
    let span = usize::try_from(highest - lowest + 1).unwrap_or(usize::MAX);
    let mut totals: Vec<(i64, f64)>;
    if span <= count.min(MOST_TOTALS) {
        spend(budget, count)?;
        totals = (lowest..=highest).map(|total| (total, 0.0)).collect();
        pairs.for_each(|(total, chance)| {
            if let Some((_, sum)) =
                usize::try_from(total - lowest).ok().and_then(|at| totals.get_mut(at))
            {
                *sum += chance;
            }
        });
        totals.retain(|(_, chance)| *chance > 0.0);
    } else {
        // Sorting costs about this many steps a pair.
        spend(budget, count.saturating_mul(40))?;
        let mut pairs: Vec<_> = pairs.collect();
        pairs.sort_unstable_by_key(|(total, _)| *total);
        let same = pairs.chunk_by(|a, b| a.0 == b.0);
        totals = same
            .filter_map(|it| Some((it.first()?.0, it.iter().map(|(_, chance)| chance).sum())))
            .collect();
    }
    if totals.len() > MOST_TOTALS { Err(TooCostly) } else { Ok(totals) }
}

impl Pool {
    /// The chance of each total, from the lowest up.
    fn chances(self, budget: &mut usize) -> Result<Vec<f64>, TooCostly> {
        let (kept, highest) = self.kept();
        let steps = usize::from(kept).pow(2) * usize::from(self.sides);
        if kept == self.count {
            spend(budget, steps / 2)?;
            return Ok((0..kept).fold(vec![1.0], |sums, _| with_one_more(&sums, self.sides)));
        }
        spend(
            budget,
            steps.saturating_mul(self.sides.into()) / 4
                + usize::from(self.count) * usize::from(kept) * usize::from(self.sides),
        )?;
        let mut chances = highest_of(self.count, self.sides, kept);
        if !highest {
            chances.reverse();
        }
        Ok(chances)
    }

    /// Each total with its chance, for dice whose results are not all as likely.
    fn uneven_chances(self, budget: &mut usize) -> Result<Vec<(i64, f64)>, TooCostly> {
        if self.kind == Kind::TensAndUnits {
            let pairs = (1..=6).flat_map(|tens| (1..=6).map(move |units| 10 * tens + units));
            return Ok(pairs.map(|total| (total, 1.0 / 36.0)).collect());
        }
        let (mut die, (kept, highest)) = (self.die_chances(), self.kept());
        if kept < self.count {
            if highest {
                die.reverse();
            }
            return best_of(self.count, kept, &die, budget);
        }
        let (low, high) = Self { count: 1, keep: None, ..self }.bounds();
        (1..=i64::from(kept)).try_fold(vec![(0, 1.0)], |sums, dice| {
            combined(&sums, Operator::Plus, &die, (dice * low, dice * high), budget)
        })
    }
}

/// The sum of the `kept` best of `count` dice, each of which has these results, the best first. It
/// goes through the results, and for each through how many of the dice that are left show it.
fn best_of(
    count: u16,
    kept: u16,
    die: &[(i64, f64)],
    budget: &mut usize,
) -> Result<Vec<(i64, f64)>, TooCostly> {
    // The chance that so many dice have had a better result, and that they have this sum.
    let mut open = BTreeMap::from([((0, 0), 1.0)]);
    let mut totals = BTreeMap::new();
    for (place, (worth, chance)) in die.iter().enumerate() {
        let share = chance / die.iter().skip(place).map(|(_, chance)| chance).sum::<f64>();
        spend(budget, die.len() + 30 * open.len() * usize::from(count))?;
        for ((placed, sum), reached) in std::mem::take(&mut open) {
            for (showing, chance) in (0..).zip(binomial(count - placed, share)) {
                let sum = sum + worth * i64::from(u16::min(showing, kept - placed));
                if placed + showing >= kept {
                    *totals.entry(sum).or_default() += reached * chance;
                } else {
                    *open.entry((placed + showing, sum)).or_default() += reached * chance;
                }
            }
        }
    }
    Ok(totals.into_iter().map(|(sum, chance)| (sum, f64::max(chance, f64::MIN_POSITIVE))).collect())
}

/// Adds a die to a sum of like dice. The result is symmetric, and only its
/// rising half is computed: a sliding sum would lose the small chances on the way down.
fn with_one_more(sums: &[f64], sides: u16) -> Vec<f64> {
    let length = sums.len() + usize::from(sides) - 1;
    let entering = sums.iter().copied().chain(repeat_n(0.0, sides.into()));
    let leaving = repeat_n(0.0, sides.into()).chain(sums.iter().copied());
    let (mut window, share) = (0.0, 1.0 / f64::from(sides));
    let mut result = Vec::with_capacity(length);
    result.extend(entering.zip(leaving).take(length.div_ceil(2)).map(|(enters, leaves)| {
        window += enters - leaves;
        window * share
    }));
    let falling: Vec<_> = result.iter().take(length / 2).rev().copied().collect();
    result.extend(falling);
    result
}

/// The sum of the `kept` highest of `count` dice, by cases: the lowest kept die
/// shows `floor`, and `above` of them show more. Those are plain dice with fewer sides.
fn highest_of(count: u16, sides: u16, kept: u16) -> Vec<f64> {
    let mut chances = vec![0.0; usize::from(kept) * usize::from(sides - 1) + 1];
    for floor in 1..=sides {
        let how_many_above = binomial(count, f64::from(sides - floor) / f64::from(sides));
        let mut sums = vec![1.0];
        for (above, chance) in (0..kept).zip(how_many_above) {
            // The rest show `floor` or less, and enough must show just that.
            let on_floor = binomial(count - above, 1.0 / f64::from(floor));
            let weight = chance * on_floor.iter().skip((kept - above).into()).sum::<f64>();
            let start = usize::from(kept) * usize::from(floor - 1) + usize::from(above);
            for (slot, sum) in chances.iter_mut().skip(start).zip(&sums) {
                *slot += weight * sum;
            }
            if floor == sides {
                break;
            }
            sums = with_one_more(&sums, sides - floor);
        }
    }
    chances
}

/// The chance of each number of successes in so many tries.
fn binomial(tries: u16, chance: f64) -> Vec<f64> {
    let mut ways = 1.0;
    let exactly = |hits: u16| {
        let result = ways * chance.powi(hits.into()) * (1.0 - chance).powi((tries - hits).into());
        ways *= f64::from(tries - hits) / f64::from(hits + 1);
        result
    };
    (0..=tries).map(exactly).collect()
}
