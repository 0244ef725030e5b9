//! What a kind of document can add to the journal: a heading for each step, and hooks for its other tables.

use super::steps::Heading;
use crate::rules::journal::Journaled;
use crate::store::db::scope::Scope;
use crate::store::documents::Row;
use crate::store::{Document, Result};

/// Which way a step has just been played.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    /// The step was made or redone.
    Forward,
    /// The step was undone.
    Backward,
}

/// A document that has a journal.
pub trait WithJournal: Document + Journaled {
    /// The heading under which to list a step that has led to this state.
    fn heading(&self) -> Option<Heading> {
        None
    }

    /// Runs after a step is made, undone or redone, to keep other tables consistent with the
    /// document. It runs in the same transaction, before the new state, which is in `row`, is stored.
    fn after_step(
        _scope: &mut Scope<'_>,
        _row: &Row<Self>,
        _changes: &[Self::Change],
        _direction: Direction,
    ) -> impl Future<Output = Result<()>> + Send {
        async { Ok(()) }
    }
}
