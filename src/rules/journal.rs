//! The trait that gives a state undo and redo.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::limits;

/// A state that is altered only through reversible changes. A journal stores them in steps, and one
/// undo takes back one step.
pub trait Journaled {
    /// One difference. It holds the values before and after, and all that is needed to describe it.
    type Change: Serialize + DeserializeOwned + Send + Sync + Unpin + 'static;

    /// Whether this change starts a new step in the middle of an action, as each round of a fight
    /// does.
    fn begins_step(_change: &Self::Change) -> bool {
        false
    }

    /// Whether an action that starts with this change extends the latest step instead of adding
    /// one.
    fn resumes_step(_change: &Self::Change) -> bool {
        false
    }

    fn apply(&mut self, change: &Self::Change);

    fn revert(&mut self, change: &Self::Change);

    /// Applies a new step, or redoes one.
    fn apply_step(&mut self, changes: &[Self::Change]) {
        for change in changes {
            self.apply(change);
        }
    }

    /// Undoes the latest step.
    fn revert_step(&mut self, changes: &[Self::Change]) {
        for change in changes.iter().rev() {
            self.revert(change);
        }
    }
}

/// The length of a state or a step as it is stored.
pub fn json_bytes(value: &(impl Serialize + ?Sized)) -> usize {
    serde_json::to_vec(value).map_or(0, |json| json.len())
}

/// Whether a state has grown past this length. One that was past it already may still shrink, or
/// change its numbers.
pub fn has_outgrown<S: Serialize>(before: &S, after: &S, limit: usize) -> bool {
    /// What a few longer numbers add.
    const SLACK: usize = 16;
    let length = json_bytes(after);
    length > limit && {
        let earlier = json_bytes(before);
        earlier <= limit || length > earlier + SLACK
    }
}

/// Whether the rest of a round can extend this step, or must make a step of its own.
pub fn can_resume<D: Journaled>(step: &[D::Change]) -> bool {
    step.first().is_some_and(D::begins_step) && json_bytes(step) <= limits::RESUMED_STEP_BYTES
}

/// Hands out ids within one state. Undo never rewinds it, so an id in a stale tab cannot come to
/// mean something else.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, serde::Deserialize)]
#[serde(transparent)]
pub struct IdCounter(u64);

impl IdCounter {
    /// The id for the next new thing.
    pub fn next(self) -> u64 {
        self.0.saturating_add(1)
    }

    /// Moves past every id that `other` has handed out.
    pub fn catch_up(&mut self, other: Self) {
        self.mark_used(other.0);
    }

    pub fn mark_used(&mut self, id: u64) {
        self.0 = self.0.max(id);
    }
}
