//! Holding what comes from a file to the limits of what can be typed.

mod character;
mod encounter;
mod learner;

use std::ops::RangeInclusive;

use super::journal::{IdCounter, Journaled};
use super::{Refusal, limits};

/// What is wrong, and where, such as `items[3].name`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Flaw {
    pub path: String,
    pub refusal: Refusal,
}

pub type Checked<T = ()> = Result<T, Flaw>;

impl From<Refusal> for Flaw {
    fn from(refusal: Refusal) -> Self {
        Self { path: String::new(), refusal }
    }
}

pub trait At<T> {
    /// Puts a failure under this key.
    fn at(self, key: impl std::fmt::Display) -> Checked<T>;
}

impl<T, E: Into<Flaw>> At<T> for Result<T, E> {
    fn at(self, key: impl std::fmt::Display) -> Checked<T> {
        self.map_err(|error| {
            let Flaw { path, refusal } = error.into();
            Flaw {
                path: if path.is_empty() { key.to_string() } else { format!("{key}.{path}") },
                refusal,
            }
        })
    }
}

pub fn within(number: impl TryInto<i32>, range: RangeInclusive<i32>) -> Result<(), Refusal> {
    let is_within = number.try_into().is_ok_and(|number| range.contains(&number));
    if is_within { Ok(()) } else { Err(Refusal::OutOfRange(range)) }
}

pub fn require(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise) }
}

pub fn each<T, E: Into<Flaw>>(
    key: &str,
    all: &[T],
    check: impl Fn(&T) -> Result<(), E>,
) -> Checked {
    all.iter().enumerate().try_for_each(|(place, it)| check(it).at(format_args!("{key}[{place}]")))
}

/// Ids must rise, or two things could answer to one form.
pub fn rising(mut ids: impl Iterator<Item = u64>) -> Result<(), Refusal> {
    let last = ids.try_fold(0, |last, id| (id > last && id <= limits::HIGHEST_ID).then_some(id));
    last.map(drop).ok_or(Refusal::Inconsistent)
}

/// A state that can be checked against the rules that it is played by.
pub trait Checkable: Journaled + Clone + PartialEq {
    type Rules: ?Sized;

    fn check(&self, rules: &Self::Rules) -> Checked;

    /// Of what a change holds that never reaches the state.
    fn check_change(change: &Self::Change) -> Checked;

    /// Moves its counter past every id that it holds.
    fn catch_up_ids(&mut self) -> &mut IdCounter;
}

/// Walks a journal outward from the present, for as long as its steps chain to it.
pub struct Chain<'a, D: Checkable> {
    rules: &'a D::Rules,
    reached: D,
    /// Equal to `reached` between changes. Two states spare a copy for each change.
    scout: D,
}

impl<'a, D: Checkable> Chain<'a, D> {
    pub fn from(present: &D, rules: &'a D::Rules) -> Self {
        Self { rules, reached: present.clone(), scout: present.clone() }
    }

    /// Whether this step leads from a valid state to the one reached.
    pub fn goes_back(&mut self, step: &[D::Change]) -> bool {
        !step.is_empty() && step.iter().rev().all(|change| self.goes(change, D::revert, D::apply))
    }

    pub fn goes_on(&mut self, step: &[D::Change]) -> bool {
        !step.is_empty() && step.iter().all(|change| self.goes(change, D::apply, D::revert))
    }

    pub fn reached(&self) -> &D {
        &self.reached
    }

    /// Past every id that was met on the way.
    pub fn ids(mut self) -> IdCounter {
        *self.reached.catch_up_ids()
    }

    fn goes(
        &mut self,
        change: &D::Change,
        out: fn(&mut D, &D::Change),
        back: fn(&mut D, &D::Change),
    ) -> bool {
        out(&mut self.scout, change);
        if D::check_change(change).and_then(|()| self.scout.check(self.rules)).is_err() {
            return false;
        }
        let ids = *self.scout.catch_up_ids();
        back(&mut self.scout, change);
        (*self.reached.catch_up_ids(), *self.scout.catch_up_ids()) = (ids, ids);
        let is_chained = self.scout == self.reached;
        out(&mut self.scout, change);
        out(&mut self.reached, change);
        is_chained
    }
}
