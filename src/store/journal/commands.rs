//! Plays a command on a document: an action, an undo or a redo.

use uuid::Uuid;

use super::hooks::{Direction, WithJournal};
use super::opened::{Opened, Outcome, StepRange};
use crate::rules::Refusal;
use crate::rules::journal::Journaled;
use crate::store::db::columns::to_json;
use crate::store::db::scope::Scope;
use crate::store::documents::Row;
use crate::store::{Author, Error, Result, Store, now};

/// What the rules make of an action: the changes to apply, or a refusal.
pub type Decision<D> = Result<Vec<<D as Journaled>::Change>, Refusal>;

type Decider<D> = Box<dyn FnOnce(&D) -> Result<Vec<<D as Journaled>::Change>> + Send>;

/// What to do to a document.
///
/// Undo and redo use optimistic concurrency: `seen` is the cursor that the player's page showed, if
/// that is known, and the command is refused if the journal has moved since.
pub enum Command<D: WithJournal> {
    Act(Decider<D>),
    Undo { seen: Option<i64> },
    Redo { seen: Option<i64> },
}

impl<D: WithJournal> Command<D> {
    /// An action that the rules decide, from the state as it stands inside the transaction.
    pub fn act(decide: impl FnOnce(&D) -> Decision<D> + Send + 'static) -> Self {
        Self::try_act(|state| Ok(decide(state)?))
    }

    /// Like [`Self::act`], for a closure that can fail with any of the store's errors.
    pub fn try_act(decide: impl FnOnce(&D) -> Result<Vec<D::Change>> + Send + 'static) -> Self {
        Self::Act(Box::new(decide))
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
        let write = self.edit(author, id, move |mut scope, row| {
            Box::pin(async move { scope.run_command(row, command).await })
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
    ) -> Result<Opened<D>> {
        let cursor_before = row.cursor;
        let outcome = match command {
            Command::Act(decide) => {
                let changes = decide(&row.state)?;
                self.append(&mut row, &changes, Some(now())).await?;
                Outcome::Done(changes)
            }
            Command::Undo { seen } | Command::Redo { seen }
                if seen.is_some_and(|seen| seen != row.cursor) =>
            {
                return Err(Error::JournalMoved);
            }
            Command::Undo { .. } => Outcome::Undone(self.undo(&mut row).await?),
            Command::Redo { .. } => Outcome::Redone(self.redo(&mut row).await?),
        };
        // Read before the commit, so that a failure here cannot follow a change that was saved.
        let opened = self.open(row, StepRange::RECENT).await?;
        Ok(Opened { outcome: Some(outcome), cursor_before, ..opened })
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
        for step in changes.chunk_by(|_, next| !D::begins_step(next)) {
            let resumed = self.resumed_changes(row, step).await?;
            if resumed.is_empty() {
                row.cursor += 1;
            }
            row.state.apply_step(step);
            D::after_step(self, row.id, step, Direction::Forward).await?;
            let json = to_json(&resumed.iter().chain(step).collect::<Vec<_>>())?;
            self.put_step(row.id, row.cursor, &json, row.state.heading().as_ref()).await?;
        }
        self.trim_journal(row.id, row.cursor).await?;
        self.update(row, played_at).await
    }

    /// Returns the latest step's changes if `step` continues it, and otherwise none.
    async fn resumed_changes<D: WithJournal>(
        &mut self,
        row: &Row<D>,
        step: &[D::Change],
    ) -> Result<Vec<D::Change>> {
        if !step.first().is_some_and(D::resumes_step) {
            return Ok(Vec::new());
        }
        let latest = self.step(row.id, row.cursor).await?.map(|latest| latest.changes);
        Ok(latest.filter(|changes| changes.first().is_some_and(D::begins_step)).unwrap_or_default())
    }

    async fn undo<D: WithJournal>(&mut self, row: &mut Row<D>) -> Result<Vec<D::Change>> {
        let Some(step) = self.step(row.id, row.cursor).await? else { return Ok(Vec::new()) };
        row.state.revert_step(&step.changes);
        row.cursor -= 1;
        D::after_step(self, row.id, &step.changes, Direction::Backward).await?;
        self.update(row, Some(now())).await?;
        Ok(step.changes)
    }

    async fn redo<D: WithJournal>(&mut self, row: &mut Row<D>) -> Result<Vec<D::Change>> {
        let Some(step) = self.step(row.id, row.cursor + 1).await? else { return Ok(Vec::new()) };
        row.state.apply_step(&step.changes);
        row.cursor += 1;
        D::after_step(self, row.id, &step.changes, Direction::Forward).await?;
        self.update(row, Some(now())).await?;
        Ok(step.changes)
    }
}
