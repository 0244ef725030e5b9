//! What a state must offer to be kept in a journal, with undo and redo.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::trail::{MapChange, Visit};

/// A state that moves only by changes, each of which can be taken back.
pub trait Journaled {
    /// Holds both its before and its after, and all that is needed to word it.
    type Change: Serialize + DeserializeOwned + Send + Sync + Unpin + 'static;

    /// Whether a new step begins here, even within one action.
    fn begins_step(_change: &Self::Change) -> bool {
        false
    }

    /// Whether an action that starts with this carries on such a step, if that is the latest.
    fn resumes_step(_change: &Self::Change) -> bool {
        false
    }

    /// Where in a book it stands. The journal is grouped by this.
    fn visit(&self) -> Option<&Visit> {
        None
    }

    fn map_change(_change: &Self::Change) -> Option<MapChange<'_>> {
        None
    }

    fn apply(&mut self, change: &Self::Change);

    fn revert(&mut self, change: &Self::Change);

    /// Makes, or redoes, one step.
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

/// Hands out ids within one state. Undo never rewinds it, so an id seen in a
/// stale tab can never come to mean something else.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, serde::Deserialize)]
#[serde(transparent)]
pub struct IdCounter(u64);

impl IdCounter {
    /// The id for the next new thing.
    pub fn next(self) -> u64 {
        self.0.saturating_add(1)
    }

    pub fn catch_up(&mut self, other: Self) {
        self.mark_used(other.0);
    }

    pub fn mark_used(&mut self, id: u64) {
        self.0 = self.0.max(id);
    }
}
