//! A document as a page shows it: its state, and a range of its journal's steps.

use uuid::Uuid;

use super::hooks::WithJournal;
use super::steps::Step;
use crate::store::db::scope::Scope;
use crate::store::documents::Row;
use crate::store::{Owner, Result, Store};

/// Which steps to read: `count` of them, leaving out the latest `skip`.
#[derive(Clone, Copy)]
pub struct StepRange {
    pub skip: u32,
    pub count: u32,
}

impl StepRange {
    /// The steps that are shown on the document's own page.
    pub const RECENT: Self = Self { skip: 0, count: 6 };
}

/// The changes that a command made, undid or redid. With none, there was nothing to do.
pub enum Outcome<C> {
    Done(Vec<C>),
    Undone(Vec<C>),
    Redone(Vec<C>),
}

impl<C> Outcome<C> {
    pub fn changes(&self) -> &[C] {
        let (Self::Done(changes) | Self::Undone(changes) | Self::Redone(changes)) = self;
        changes
    }
}

/// A document, with the part of its journal that a page shows.
pub struct Opened<D: WithJournal> {
    pub state: D,
    /// The number of the latest step that has not been undone.
    pub cursor: i64,
    pub revision: i64,
    /// The idempotency keys of some of the latest writes.
    pub latest_keys: String,
    /// The steps in the range that was asked for, newest first.
    pub steps: Vec<Step<D::Change>>,
    /// Whether the journal has steps older than those.
    pub has_older: bool,
    /// The step that a redo would play.
    pub redo: Option<Step<D::Change>>,
    /// What a command has just done, if this is the reply to one.
    pub outcome: Option<Outcome<D::Change>>,
    /// The cursor before that command, which may have made many steps, or extended the last.
    pub cursor_before: i64,
    pub revision_before: i64,
}

impl Store {
    pub async fn open_document<D: WithJournal>(
        &self,
        owner: &Owner,
        id: Uuid,
        range: StepRange,
    ) -> Result<Opened<D>> {
        let mut transaction = self.read(owner).await?;
        let mut scope = transaction.scope();
        let row = scope.load(id).await?;
        scope.open(row, range).await
    }
}

impl Scope<'_> {
    /// Reads a range of steps for a document that is already loaded.
    pub(super) async fn open<D: WithJournal>(
        &mut self,
        Row { id, state, cursor, revision }: Row<D>,
        range: StepRange,
    ) -> Result<Opened<D>> {
        // One step more on each side tells whether there is an older page, and what to redo.
        let newest = cursor - i64::from(range.skip);
        let (older, newer) = (newest - i64::from(range.count), newest + 1);
        let mut steps = self.steps_to_show(id, older..=newer).await?;
        let has_older = steps.pop_if(|step| step.number == older).is_some();
        let has_newer = steps.first().is_some_and(|step| step.number == newer);
        let redo = has_newer.then(|| steps.remove(0)).filter(|step| step.number > cursor);
        Ok(Opened {
            state,
            cursor,
            revision: revision.number,
            latest_keys: revision.keys,
            steps,
            has_older,
            redo,
            outcome: None,
            cursor_before: cursor,
            revision_before: revision.number,
        })
    }
}
