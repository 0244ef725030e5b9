//! The journal engine: new steps, undo and redo, for any kind of document.

use uuid::Uuid;

use super::steps::StoredSteps;
use crate::rules::Refusal;
use crate::rules::journal::Journaled;
use crate::store::db::scope::Scope;
use crate::store::documents::Row;
use crate::store::{Author, Opened, Result, StepRange, Store, WithJournal, now};

/// The changes to make to the state as it stands inside the transaction.
pub type Decision<D> = Result<Vec<<D as Journaled>::Change>, Refusal>;

type Decider<D> = Box<dyn FnOnce(&D) -> Result<Vec<<D as Journaled>::Change>> + Send>;

pub enum Command<D: WithJournal> {
    Act(Decider<D>),
    /// `seen` is the cursor that the button's label was written for, if known.
    Undo {
        seen: Option<i64>,
    },
    Redo {
        seen: Option<i64>,
    },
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

/// What a command did. An empty list means that there was nothing to do.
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

impl Store {
    /// Plays one command, durably, and returns what its reply shows.
    pub async fn play<D: WithJournal>(
        &self,
        author: &Author,
        id: Uuid,
        command: Command<D>,
    ) -> Result<Opened<D>> {
        let write = self.edit(author, id, move |mut scope, mut row: Row<D>| {
            Box::pin(async move {
                let cursor_before = row.cursor;
                let (outcome, recent) = match command {
                    Command::Act(decide) => {
                        let changes = decide(&row.state)?;
                        let recent = scope.append(&mut row, &changes, Some(now())).await?;
                        (Outcome::Done(changes), recent)
                    }
                    Command::Undo { seen } | Command::Redo { seen }
                        if seen.is_some_and(|seen| seen != row.cursor) =>
                    {
                        return Err(Refusal::JournalMoved.into());
                    }
                    Command::Undo { .. } => (Outcome::Undone(scope.undo(&mut row).await?), None),
                    Command::Redo { .. } => (Outcome::Redone(scope.redo(&mut row).await?), None),
                };
                let recent = match recent {
                    Some(recent) => recent,
                    None => {
                        scope.stored_steps(row.id, StepRange::RECENT.numbers(row.cursor)).await?
                    }
                };
                Ok((row, recent, outcome, cursor_before))
            })
        });
        if let Some((row, recent, outcome, cursor_before)) = write.await? {
            let opened = Opened::of(row, recent.parse()?, StepRange::RECENT);
            return Ok(Opened { outcome: Some(outcome), cursor_before, ..opened });
        }
        // A repeated request does nothing, and is shown the present.
        let opened = self.open_document(&author.owner, id, StepRange::RECENT).await?;
        Ok(Opened { outcome: Some(Outcome::Done(Vec::new())), ..opened })
    }
}

impl Scope<'_> {
    /// Applies and stores the changes, most often as one new step, and returns the recent steps.
    /// With no changes it does neither. `played_at` is as for [`Self::update`].
    pub async fn append<D: WithJournal>(
        &mut self,
        row: &mut Row<D>,
        changes: &[D::Change],
        played_at: Option<i64>,
    ) -> Result<Option<StoredSteps>> {
        let mut recent = None;
        for step in changes.chunk_by(|_, next| !D::begins_step(next)) {
            let mut earlier = Vec::new();
            if step.first().is_some_and(D::resumes_step) {
                let latest = self.steps(row, row.cursor..=row.cursor).await?.pop();
                earlier = latest
                    .map(|it| it.changes)
                    .filter(|it| it.first().is_some_and(D::begins_step))
                    .unwrap_or_default();
            }
            row.state.apply_step(step);
            self.track_step(row, step, false).await?;
            row.cursor += i64::from(earlier.is_empty());
            let whole: Vec<_> = earlier.iter().chain(step).collect();
            recent = Some(self.write_step(row, &whole, played_at).await?);
        }
        Ok(recent)
    }

    async fn undo<D: WithJournal>(&mut self, row: &mut Row<D>) -> Result<Vec<D::Change>> {
        let Some(step) = self.steps(row, row.cursor..=row.cursor).await?.pop() else {
            return Ok(Vec::new());
        };
        row.state.revert_step(&step.changes);
        self.track_step(row, &step.changes, true).await?;
        row.cursor -= 1;
        self.update(row, Some(now())).await?;
        Ok(step.changes)
    }

    async fn redo<D: WithJournal>(&mut self, row: &mut Row<D>) -> Result<Vec<D::Change>> {
        let Some(step) = self.steps(row, row.cursor + 1..=row.cursor + 1).await?.pop() else {
            return Ok(Vec::new());
        };
        row.state.apply_step(&step.changes);
        self.track_step(row, &step.changes, false).await?;
        row.cursor += 1;
        self.update(row, Some(now())).await?;
        Ok(step.changes)
    }

    async fn track_step<D: WithJournal>(
        &mut self,
        row: &Row<D>,
        changes: &[D::Change],
        is_undone: bool,
    ) -> Result<()> {
        for change in changes {
            if let Some(map_change) = D::map_change(change) {
                self.track(row.id, map_change, is_undone).await?;
            }
        }
        Ok(())
    }
}
