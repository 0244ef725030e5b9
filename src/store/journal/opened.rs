//! A document as a page shows it: its state, and a stretch of its journal.

use std::ops::RangeInclusive;

use uuid::Uuid;

use crate::store::documents::Row;
use crate::store::{Outcome, Owner, Result, Step, Store, WithJournal};

/// Which steps to read: `count` of them, leaving out the latest `skip`.
#[derive(Clone, Copy)]
pub struct StepRange {
    pub skip: u32,
    pub count: u32,
}

impl StepRange {
    /// Those shown beside the document itself.
    pub const RECENT: Self = Self { skip: 0, count: 6 };

    /// With one more on either side: proof of an older page, and the step to redo.
    pub(in crate::store) fn numbers(self, cursor: i64) -> RangeInclusive<i64> {
        let newest = cursor - i64::from(self.skip);
        newest - i64::from(self.count)..=newest + 1
    }
}

pub struct Opened<D: WithJournal> {
    pub state: D,
    /// The number of the latest step that stands.
    pub cursor: i64,
    /// Steps that stand, newest first.
    pub steps: Vec<Step<D::Change>>,
    /// Whether any older step is kept.
    pub has_older: bool,
    pub redo: Option<Step<D::Change>>,
    /// What a command has just done to it.
    pub outcome: Option<Outcome<D::Change>>,
    /// Where that command found the cursor. One action can make many steps, or extend the last.
    pub cursor_before: i64,
}

impl<D: WithJournal> Opened<D> {
    /// `steps` are those of [`StepRange::numbers`].
    pub(in crate::store) fn of(
        row: Row<D>,
        mut steps: Vec<Step<D::Change>>,
        step_range: StepRange,
    ) -> Self {
        let (older, newer) = step_range.numbers(row.cursor).into_inner();
        let has_older = steps.pop_if(|step| step.number == older).is_some();
        let has_newer = steps.first().is_some_and(|step| step.number == newer);
        let redo = has_newer.then(|| steps.remove(0)).filter(|step| step.number > row.cursor);
        let Row { state, cursor, .. } = row;
        Self { state, cursor, steps, has_older, redo, outcome: None, cursor_before: cursor }
    }
}

impl Store {
    pub async fn open_document<D: WithJournal>(
        &self,
        owner: &Owner,
        id: Uuid,
        step_range: StepRange,
    ) -> Result<Opened<D>> {
        let mut reading = self.read(owner).await?;
        let mut scope = reading.scope();
        let row = scope.load(id).await?;
        let steps = scope.steps(&row, step_range.numbers(row.cursor)).await?;
        Ok(Opened::of(row, steps, step_range))
    }
}
