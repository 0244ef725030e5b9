//! A document is one JSON state, most often with a journal: the row, whatever its kind.

use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::Row as _;
use sqlx::sqlite::SqliteRow;
use sqlx::types::Json;
use uuid::Uuid;

use super::collections::shelf::trash_horizon;
use super::db::scope::Scope;
use super::{Error, Owner, Result, Store, now};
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

/// A live document that belongs to the scope's player. Only a query that names
/// the player makes one, so a query by its `id` keeps to the owner.
pub(super) struct Row<D> {
    pub id: i64,
    pub state: D,
    pub cursor: i64,
}

impl<D: Document> Row<D> {
    /// From the columns of `documents`, which are NULL if a join has found none.
    pub fn of(found: Option<SqliteRow>) -> Result<Self> {
        let found = found.ok_or(Error::NotFound)?;
        match (found.try_get("id")?, found.try_get::<Option<i64>, _>("deleted_at")?) {
            (Some(id), None) => {
                let Json(state) = found.try_get("state")?;
                Ok(Self { id, state, cursor: found.try_get("cursor")? })
            }
            (_, Some(deleted_at)) if deleted_at > trash_horizon() => Err(Error::Deleted),
            _ => Err(Error::NotFound),
        }
    }
}

impl Store {
    pub async fn document<D: Document>(&self, owner: &Owner, id: Uuid) -> Result<D> {
        Ok(self.read(owner).await?.scope().load(id).await?.state)
    }
}

impl Scope<'_> {
    pub async fn load<D: Document>(&mut self, uuid: Uuid) -> Result<Row<D>> {
        let find = sqlx::query(
            "SELECT id, state, cursor, deleted_at FROM documents
             WHERE uuid = ? AND player_id = ? AND kind = ?",
        );
        Row::of(
            find.bind(uuid).bind(self.player).bind(D::KIND).fetch_optional(&mut *self.db).await?,
        )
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
