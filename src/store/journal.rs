//! The journal engine: new steps, undo and redo, for any kind of document.

use std::ops::RangeInclusive;

use sqlx::types::Json;
use uuid::Uuid;

use super::columns::id_column;
use super::documents::Row;
use super::players::Scope;
use super::{Author, Result, Store, WithJournal, now};
use crate::rules::journal::Journaled;
use crate::rules::trail::Section;
use crate::rules::{Refusal, limits};

/// All the changes of one action.
pub struct Step<C> {
    pub number: i64,
    pub changes: Vec<C>,
    /// The visit that it left its hero in, and that section.
    pub heading: Option<(u64, Section)>,
}

/// The changes to make to the state as it stands inside the transaction.
pub type Decision<D> = std::result::Result<Vec<<D as Journaled>::Change>, Refusal>;

type Decider<D> = Box<dyn FnOnce(&D) -> Decision<D> + Send>;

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
    pub fn act(decide: impl FnOnce(&D) -> Decision<D> + Send + 'static) -> Self {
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
    /// Plays one command, durably.
    pub async fn play<D: WithJournal>(
        &self,
        author: &Author,
        id: Uuid,
        command: Command<D>,
    ) -> Result<Outcome<D::Change>> {
        let write = self.write(author, move |mut scope| {
            Box::pin(async move {
                let mut row = scope.load::<D>(id).await?;
                let outcome = match command {
                    Command::Act(decide) => {
                        let changes = decide(&row.state)?;
                        scope.append(&mut row, &changes).await?;
                        Outcome::Done(changes)
                    }
                    Command::Undo { seen } | Command::Redo { seen }
                        if seen.is_some_and(|seen| seen != row.cursor) =>
                    {
                        return Err(Refusal::JournalMoved.into());
                    }
                    Command::Undo { .. } => Outcome::Undone(scope.undo(&mut row).await?),
                    Command::Redo { .. } => Outcome::Redone(scope.redo(&mut row).await?),
                };
                if !outcome.changes().is_empty() {
                    scope.update(&row, Some(now())).await?;
                }
                Ok(outcome)
            })
        });
        Ok(write.await?.unwrap_or(Outcome::Done(Vec::new())))
    }
}

impl Scope<'_> {
    /// The steps with these numbers, newest first.
    pub async fn steps<D: WithJournal>(
        &mut self,
        row: &Row<D>,
        numbers: RangeInclusive<i64>,
    ) -> Result<Vec<Step<D::Change>>> {
        let steps = sqlx::query_as(
            "SELECT number, changes, visit, section FROM steps
             WHERE document_id = ? AND number BETWEEN ? AND ? ORDER BY number DESC",
        )
        .bind(row.id)
        .bind(numbers.start())
        .bind(numbers.end())
        .fetch_all(&mut *self.db)
        .await?;
        let step = |(number, Json(changes), visit, section)| Step {
            number,
            changes,
            heading: Option::zip(visit, section),
        };
        Ok(steps.into_iter().map(step).collect())
    }

    /// Applies the changes, if any: most often as one new step.
    pub async fn append<D: WithJournal>(
        &mut self,
        row: &mut Row<D>,
        changes: &[D::Change],
    ) -> Result<()> {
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
            self.write_step(row, &earlier.iter().chain(step).collect::<Vec<_>>()).await?;
        }
        Ok(())
    }

    /// It replaces whatever could have been redone, and past the limit pushes out the oldest step.
    async fn write_step<D: WithJournal>(
        &mut self,
        row: &Row<D>,
        changes: &[&D::Change],
    ) -> Result<()> {
        sqlx::query(
            "DELETE FROM steps WHERE document_id = ?1 AND number >= ?2;
             DELETE FROM steps WHERE document_id = ?1 AND number <= ?2 - ?3;
             INSERT INTO steps (document_id, number, created_at, changes, visit, section)
             VALUES (?1, ?2, ?4, ?5, ?6, ?7)",
        )
        .bind(row.id)
        .bind(row.cursor)
        .bind(limits::JOURNAL_STEPS)
        .bind(now())
        .bind(Json(changes))
        .bind(row.state.visit().map(|visit| id_column(visit.id)))
        .bind(row.state.visit().map(|visit| visit.section.as_str()))
        .execute(&mut *self.db)
        .await?;
        Ok(())
    }

    async fn undo<D: WithJournal>(&mut self, row: &mut Row<D>) -> Result<Vec<D::Change>> {
        let Some(step) = self.steps(row, row.cursor..=row.cursor).await?.pop() else {
            return Ok(Vec::new());
        };
        row.state.revert_step(&step.changes);
        self.track_step(row, &step.changes, true).await?;
        row.cursor -= 1;
        Ok(step.changes)
    }

    async fn redo<D: WithJournal>(&mut self, row: &mut Row<D>) -> Result<Vec<D::Change>> {
        let Some(step) = self.steps(row, row.cursor + 1..=row.cursor + 1).await?.pop() else {
            return Ok(Vec::new());
        };
        row.state.apply_step(&step.changes);
        self.track_step(row, &step.changes, false).await?;
        row.cursor += 1;
        Ok(step.changes)
    }

    async fn track_step<D: WithJournal>(
        &mut self,
        row: &Row<D>,
        changes: &[D::Change],
        is_undone: bool,
    ) -> Result<()> {
        for change in changes {
            if let Some(footprint) = D::footprint(change) {
                self.track(row.id, footprint, is_undone).await?;
            }
        }
        Ok(())
    }
}
