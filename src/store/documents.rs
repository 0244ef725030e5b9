//! A document is one JSON state, most often with a journal: the row, whatever its kind.

use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::types::Json;
use uuid::Uuid;

use super::players::Scope;
use super::shelf::trash_horizon;
use super::{Error, Owner, Result, Step, Store, now};
use crate::rules::Refusal;
use crate::rules::journal::Journaled;

pub trait Document: Serialize + DeserializeOwned + Send + Sync + Unpin + 'static {
    const KIND: &'static str;
    /// Stored with each state, so that a migration can tell its shape.
    const VERSION: i64;
    /// How many a player may have, and the refusal for one more.
    const LIMIT: (usize, Refusal);
}

pub trait WithJournal: Document + Journaled {}

impl<D: Document + Journaled> WithJournal for D {}

/// A live document that belongs to the scope's player. Only [`Scope::load`]
/// and [`Scope::insert`] make one, so a query by its `id` keeps to the owner.
pub(super) struct Row<D> {
    pub id: i64,
    pub state: D,
    pub cursor: i64,
}

/// A document, with the part of its journal that a page shows.
pub struct Opened<D: WithJournal> {
    pub state: D,
    /// The number of the latest step that stands.
    pub cursor: i64,
    /// Steps that stand, newest first.
    pub steps: Vec<Step<D::Change>>,
    /// Whether any older step is kept.
    pub has_older: bool,
    pub redo: Option<Step<D::Change>>,
}

impl Store {
    pub async fn document<D: Document>(&self, owner: &Owner, id: Uuid) -> Result<D> {
        Ok(self.read(owner).await?.scope().load(id).await?.state)
    }

    /// A document with `count` of its steps, leaving out the latest `skip`.
    pub async fn open_document<D: WithJournal>(
        &self,
        owner: &Owner,
        id: Uuid,
        skip: u32,
        count: u32,
    ) -> Result<Opened<D>> {
        let mut reading = self.read(owner).await?;
        let mut scope = reading.scope();
        let row = scope.load::<D>(id).await?;

        // One more step on either side: the one to redo, and proof of an older page.
        let newest = row.cursor - i64::from(skip);
        let oldest = newest - i64::from(count) + 1;
        let mut steps = scope.steps(&row, oldest - 1..=newest + 1).await?;
        let has_older = steps.pop_if(|step| step.number < oldest).is_some();
        let has_newer = steps.first().is_some_and(|step| step.number > newest);
        let redo = has_newer.then(|| steps.remove(0)).filter(|step| step.number > row.cursor);
        Ok(Opened { state: row.state, cursor: row.cursor, steps, has_older, redo })
    }
}

impl Scope<'_> {
    pub async fn load<D: Document>(&mut self, uuid: Uuid) -> Result<Row<D>> {
        let found = sqlx::query_as(
            "SELECT id, state, cursor, deleted_at FROM documents
             WHERE uuid = ? AND player_id = ? AND kind = ?",
        )
        .bind(uuid)
        .bind(self.player)
        .bind(D::KIND)
        .fetch_optional(&mut *self.db)
        .await?;
        match found {
            Some((id, Json(state), cursor, None::<i64>)) => Ok(Row { id, state, cursor }),
            Some((.., Some(deleted_at))) if deleted_at > trash_horizon() => Err(Error::Deleted),
            _ => Err(Error::NotFound),
        }
    }

    pub async fn insert<D: Document>(&mut self, uuid: Uuid, state: D) -> Result<Row<D>> {
        let inserted = sqlx::query(
            "INSERT INTO documents (uuid, player_id, kind, version, state, created_at, played_at)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?6)",
        )
        .bind(uuid)
        .bind(self.player)
        .bind(D::KIND)
        .bind(D::VERSION)
        .bind(Json(&state))
        .bind(now())
        .execute(&mut *self.db)
        .await?;
        self.check_limit::<D>().await?;
        Ok(Row { id: inserted.last_insert_rowid(), state, cursor: 0 })
    }

    /// Stores the row's state and cursor. Without `played_at`, the document
    /// keeps its place on the shelf.
    pub async fn update<D: Document>(
        &mut self,
        row: &Row<D>,
        played_at: Option<i64>,
    ) -> Result<()> {
        sqlx::query(
            "UPDATE documents SET state = ?, version = ?, cursor = ?, played_at = coalesce(?, played_at)
             WHERE id = ?",
        )
        .bind(Json(&row.state))
        .bind(D::VERSION)
        .bind(row.cursor)
        .bind(played_at)
        .bind(row.id)
        .execute(&mut *self.db)
        .await?;
        Ok(())
    }

    /// Refuses, and so rolls back, a job that has added one too many.
    pub async fn check_limit<D: Document>(&mut self) -> Result<()> {
        let count: i64 = sqlx::query_scalar(
            "SELECT count(*) FROM documents WHERE player_id = ? AND kind = ? AND deleted_at IS NULL",
        )
        .bind(self.player)
        .bind(D::KIND)
        .fetch_one(&mut *self.db)
        .await?;
        let (limit, refusal) = D::LIMIT;
        if usize::try_from(count).is_ok_and(|count| count <= limit) {
            Ok(())
        } else {
            Err(refusal.into())
        }
    }
}
