//! Plays a command on a document: an action, an undo or a redo.

use uuid::Uuid;

use super::hooks::{Direction, WithJournal};
use super::opened::{Opened, Outcome, StepRange};
use super::steps::blame_step;
use crate::rules::journal::{Journaled, can_resume};
use crate::rules::{Refusal, Seen};
use crate::store::db::columns::to_json;
use crate::store::db::scope::Scope;
use crate::store::documents::Row;
use crate::store::{Author, Error, PageState, Result, Store, now};

/// What the rules make of an action: the changes to apply, or a refusal.
pub type Decision<D> = Result<Vec<<D as Journaled>::Change>, Refusal>;

type Decider<D> = Box<dyn FnOnce(&D, &Seen) -> Result<Vec<<D as Journaled>::Change>> + Send>;

/// What to do to a document.
///
/// All but an action use optimistic concurrency: they are refused if the author's page has missed
/// another page's change. A caller may name the `step` that it saw, in place of a revision.
pub enum Command<D: WithJournal> {
    Act(Decider<D>),
    /// An action that puts back an earlier state.
    Rewind(Decider<D>),
    Undo {
        step: Option<i64>,
    },
    Redo {
        step: Option<i64>,
    },
    /// Takes back the request with this idempotency key, which may or may not have arrived.
    TakeBack {
        key: String,
    },
}

impl<D: WithJournal> Command<D> {
    /// An action that the rules decide, from the state as it stands inside the transaction, and
    /// from what the author's editor showed.
    pub fn act(decide: impl FnOnce(&D, &Seen) -> Decision<D> + Send + 'static) -> Self {
        Self::Act(Box::new(|state, seen| Ok(decide(state, seen)?)))
    }
}

impl Store {
    /// Plays one command. Returns the document and its recent steps, once they are on disk.
    pub async fn play<D: WithJournal>(
        &self,
        author: &Author,
        id: Uuid,
        command: Command<D>,
    ) -> Result<Opened<D>> {
        let page = author.page.clone();
        let write = self.edit(author, id, move |mut scope, row| {
            Box::pin(async move { scope.run_command(row, command, &page).await })
        });
        if let Some(opened) = write.await? {
            return Ok(opened);
        }
        // A repeated request changes nothing, and gets the document as it is.
        let opened = self.open_document(&author.owner, id, StepRange::RECENT).await?;
        Ok(Opened { outcome: Some(Outcome::Done(Vec::new())), ..opened })
    }
}

impl Scope<'_> {
    async fn run_command<D: WithJournal>(
        &mut self,
        mut row: Row<D>,
        command: Command<D>,
        page: &PageState,
    ) -> Result<Opened<D>> {
        let (cursor_before, revision_before) = (row.cursor, row.revision.number);
        let outcome = match command {
            Command::Rewind(_) | Command::Undo { .. } | Command::Redo { .. }
                if row.revision.is_ahead_of(page) =>
            {
                return Err(Error::JournalMoved);
            }
            Command::Undo { step } | Command::Redo { step }
                if step.is_some_and(|step| step != row.cursor) =>
            {
                return Err(Error::JournalMoved);
            }
            Command::Act(decide) | Command::Rewind(decide) => {
                let changes = decide(&row.state, &row.revision.seen_by(page))?;
                self.append(&mut row, &changes, Some(now())).await?;
                Outcome::Done(changes)
            }
            Command::Undo { .. } => Outcome::Undone(self.undo(&mut row).await?),
            Command::Redo { .. } => Outcome::Redone(self.redo(&mut row).await?),
            Command::TakeBack { key } if self.cancel_request(&key).await? => {
                Outcome::Done(Vec::new())
            }
            Command::TakeBack { key } if row.revision.is_made_by(&key) => {
                Outcome::Undone(self.undo(&mut row).await?)
            }
            Command::TakeBack { .. } => return Err(Error::SavedAlready),
        };
        // Read before the commit, so that a failure here cannot follow a change that was saved.
        let opened = self.open(row, StepRange::RECENT).await?;
        Ok(Opened { outcome: Some(outcome), cursor_before, revision_before, ..opened })
    }

    /// Applies an action's changes, and stores them and the new state. They usually make one step,
    /// but may make several, or extend the latest. `played_at` is as for [`Self::update`].
    pub async fn append<D: WithJournal>(
        &mut self,
        row: &mut Row<D>,
        changes: &[D::Change],
        played_at: Option<i64>,
    ) -> Result<()> {
        if changes.is_empty() {
            return Ok(());
        }
        let had_undone = self.drop_undone(row.id, row.cursor).await?;
        for step in changes.chunk_by(|_, next| !D::begins_step(next)) {
            let resumed = self.resumed_changes(row, step).await?;
            if resumed.is_empty() {
                row.cursor += 1;
            }
            row.state.apply_step(step);
            D::after_step(self, row, step, Direction::Forward).await?;
            let json = to_json(&resumed.iter().chain(step).collect::<Vec<_>>())?;
            self.put_step(row.id, row.cursor, &json, row.state.heading().as_ref()).await?;
        }
        if had_undone {
            // The gap keeps any that are left from being redone.
            self.delete_steps(row.id, row.cursor + 1..=row.cursor + 1).await?;
        }
        self.trim_journal(row.id, row.cursor).await?;
        self.update(row, played_at).await
    }

    /// Returns the latest step's changes if `step` continues it and it is not damaged, and otherwise none.
    async fn resumed_changes<D: WithJournal>(
        &mut self,
        row: &Row<D>,
        step: &[D::Change],
    ) -> Result<Vec<D::Change>> {
        if !step.first().is_some_and(D::resumes_step) {
            return Ok(Vec::new());
        }
        let latest = match self.step(row.id, row.cursor).await {
            Err(Error::Damaged(_)) => None,
            latest => latest?.map(|latest| latest.changes),
        };
        Ok(latest.filter(|changes| can_resume::<D>(changes)).unwrap_or_default())
    }

    async fn undo<D: WithJournal>(&mut self, row: &mut Row<D>) -> Result<Vec<D::Change>> {
        let Some(step) = self.step(row.id, row.cursor).await.map_err(blame_step)? else {
            return Ok(Vec::new());
        };
        row.state.revert_step(&step.changes);
        row.cursor -= 1;
        D::after_step(self, row, &step.changes, Direction::Backward).await?;
        self.update(row, Some(now())).await?;
        Ok(step.changes)
    }

    async fn redo<D: WithJournal>(&mut self, row: &mut Row<D>) -> Result<Vec<D::Change>> {
        let Some(step) = self.step(row.id, row.cursor + 1).await.map_err(blame_step)? else {
            return Ok(Vec::new());
        };
        row.state.apply_step(&step.changes);
        row.cursor += 1;
        D::after_step(self, row, &step.changes, Direction::Forward).await?;
        self.update(row, Some(now())).await?;
        Ok(step.changes)
    }
}
