//! Validates imported states and journals, so that a file can hold only what play could have made.

mod character;
mod encounter;
mod events;
mod learner;

use std::ops::RangeInclusive;

use super::journal::{IdCounter, Journaled};
use super::trail::{Place, Visit};
use super::{InputError, Refusal, limits, typed};

/// What is wrong with an imported value, and the path to it, such as `items[3].name`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ValidationError {
    pub path: String,
    pub refusal: Refusal,
}

pub type Validated<T = ()> = Result<T, ValidationError>;

impl<E: Into<Refusal>> From<E> for ValidationError {
    fn from(error: E) -> Self {
        Self { path: String::new(), refusal: error.into() }
    }
}

/// Builds the path of an error as it is passed up through the levels of a file.
pub trait AtPath<T> {
    /// Puts `key` at the front of the error's path.
    fn at(self, key: impl std::fmt::Display) -> Validated<T>;
}

impl<T, E: Into<ValidationError>> AtPath<T> for Result<T, E> {
    fn at(self, key: impl std::fmt::Display) -> Validated<T> {
        self.map_err(|error| {
            let ValidationError { path, refusal } = error.into();
            ValidationError {
                path: if path.is_empty() { key.to_string() } else { format!("{key}.{path}") },
                refusal,
            }
        })
    }
}

/// Fails unless the number is in the range.
pub fn within(number: impl TryInto<i32>, range: RangeInclusive<i32>) -> Validated {
    let is_within = number.try_into().is_ok_and(|number| range.contains(&number));
    require(is_within, InputError::OutOfRange(range))
}

/// Fails with `otherwise` unless the condition holds.
pub fn require(holds: bool, otherwise: impl Into<Refusal>) -> Validated {
    if holds { Ok(()) } else { Err(ValidationError::from(otherwise)) }
}

/// Checks a name or an id that is displayed but never looked up.
fn check_label(text: &str) -> Validated {
    Ok(typed::check_note(text, limits::NAME_LENGTH)?)
}

/// Checks only the length of a name that a rulebook gave, since an older one could give any text.
fn check_length(name: &str, limit: usize) -> Validated {
    let length = name.chars().count();
    require(length <= limit, InputError::NameTooLong { limit, length })
}

/// Checks each element of a list, and puts `key[index]` in an error's path.
pub fn each<T, E: Into<ValidationError>>(
    key: &str,
    all: &[T],
    check: impl Fn(&T) -> Result<(), E>,
) -> Validated {
    all.iter().enumerate().try_for_each(|(place, it)| check(it).at(format_args!("{key}[{place}]")))
}

/// Fails unless the ids strictly increase. A duplicate would make a form's id ambiguous.
pub fn rising(mut ids: impl Iterator<Item = u64>) -> Validated {
    let last = ids.try_fold(0, |last, id| (id > last && id <= limits::HIGHEST_ID).then_some(id));
    require(last.is_some(), Refusal::Inconsistent)
}

/// A journaled state that can be validated.
pub trait Validate: Journaled + Clone + PartialEq {
    /// What it is validated against, such as its rulebook.
    type Rules: ?Sized;

    /// The visit to a section under which an import lists a step that has led to this state.
    fn visit(&self) -> Option<&Visit> {
        None
    }

    /// Where this change arrives, if it turns to a section. An import draws the map from these.
    fn arrival(_change: &Self::Change) -> Option<&Place> {
        None
    }

    fn check(&self, rules: &Self::Rules) -> Validated;

    /// Validates the parts of a change that applying it does not copy into the state.
    fn check_change(change: &Self::Change) -> Validated;

    /// Moves the id counter past every id in the state, and returns it.
    fn catch_up_ids(&mut self) -> &mut IdCounter;
}

/// Asserts that an import would take this state, and the step that led to it, once they are stored.
#[cfg(test)]
pub fn assert_importable<D>(state: &D, step: &[D::Change], rules: &D::Rules)
where
    D: Validate + serde::Serialize + serde::de::DeserializeOwned,
{
    let (state, step) =
        (serde_json::to_string(state).unwrap(), serde_json::to_string(step).unwrap());
    let fits = [&state, &step].map(|json| super::json::fits_in_store(json));
    assert_eq!(fits, [true, true], "{} and {}", state.len(), step.len());
    let state: D = serde_json::from_str(&state).unwrap();
    let changes: Vec<D::Change> = serde_json::from_str(&step).unwrap();
    assert_eq!(state.check(rules), Ok(()), "{step:.2000}");
    let check = |state: &D| state.check(rules);
    let mut replay = Replay::new(&state, &check);
    let replays = changes.is_empty() || (replay.try_undo(&changes) && replay.try_redo(&changes));
    assert!(replays, "{step:.2000}");
}

/// Replays an imported journal from the present state, backwards or forwards, to find which steps
/// can be trusted. A change is trusted if it gives a valid state, and reversing it gives back
/// exactly the state before.
pub struct Replay<'a, D: Validate> {
    check: &'a dyn Fn(&D) -> Validated,
    state: D,
    /// Where each change is tried first. It equals `state` between changes, which saves cloning the
    /// state for each one.
    trial: D,
}

impl<'a, D: Validate> Replay<'a, D> {
    /// `check` validates a state. It finds the rules itself, since a step can change a hero's.
    pub fn new(present: &D, check: &'a dyn Fn(&D) -> Validated) -> Self {
        Self { check, state: present.clone(), trial: present.clone() }
    }

    /// Undoes a step, and returns whether it can be trusted. The replay must stop after `false`.
    pub fn try_undo(&mut self, step: &[D::Change]) -> bool {
        !step.is_empty()
            && step.iter().rev().all(|change| self.try_change(change, D::revert, D::apply))
    }

    /// Redoes a step, and returns whether it can be trusted. The replay must stop after `false`.
    pub fn try_redo(&mut self, step: &[D::Change]) -> bool {
        !step.is_empty() && step.iter().all(|change| self.try_change(change, D::apply, D::revert))
    }

    pub fn state(&self) -> &D {
        &self.state
    }

    /// An id counter that is past every id met during the replay.
    pub fn ids(mut self) -> IdCounter {
        *self.state.catch_up_ids()
    }

    fn try_change(
        &mut self,
        change: &D::Change,
        advance: fn(&mut D, &D::Change),
        reverse: fn(&mut D, &D::Change),
    ) -> bool {
        advance(&mut self.trial, change);
        if D::check_change(change).and_then(|()| (self.check)(&self.trial)).is_err() {
            return false;
        }
        let ids = *self.trial.catch_up_ids();
        reverse(&mut self.trial, change);
        (*self.state.catch_up_ids(), *self.trial.catch_up_ids()) = (ids, ids);
        let is_reversible = self.trial == self.state;
        advance(&mut self.trial, change);
        advance(&mut self.state, change);
        is_reversible
    }
}
