//! Documents: the rows that hold a hero, an encounter, a learner or a rulebook as one JSON state.
//!
//! The generic methods only convert to and from JSON, so that each query is compiled once.

use futures_util::future::BoxFuture;
use serde::Serialize;
use serde::de::DeserializeOwned;
use uuid::Uuid;

use super::db::columns::{from_json, to_json};
use super::db::scope::Scope;
use super::revision::Revision;
use super::{Author, DAY, Error, Owner, Result, Store, now};
use crate::rules::limits;
use crate::rules::player_data::QuotaError;

/// A state that is stored in the `documents` table.
pub trait Document: Serialize + DeserializeOwned + Send + Sync + Unpin + 'static {
    /// Tells this type's rows from those of other types.
    const KIND: &'static str;
    /// Stored with each state, so that a migration can tell its shape.
    const VERSION: i64;
    /// The error for one too many, which knows the limit.
    const QUOTA: QuotaError;
}

/// A document that belongs to the scope's player, and is not deleted.
///
/// A `Row` only ever comes from a query that names the player, so a later query by its `id` is
/// scoped to the owner too.
pub struct Row<D> {
    pub id: i64,
    pub state: D,
    /// The number of the latest step in the journal that has not been undone.
    pub cursor: i64,
    pub revision: Revision,
}

/// A document that was deleted before this time cannot be restored.
pub fn trash_cutoff() -> i64 {
    now() - limits::TRASH_DAYS * DAY
}

impl Store {
    pub async fn document<D: Document>(&self, owner: &Owner, id: Uuid) -> Result<D> {
        Ok(self.read(owner).await?.scope().load(id).await?.state)
    }

    /// Like [`Self::document`], with its revision.
    pub async fn versioned<D: Document>(&self, owner: &Owner, id: Uuid) -> Result<(D, i64)> {
        let row = self.read(owner).await?.scope().load(id).await?;
        Ok((row.state, row.revision.number))
    }

    /// Like [`Self::write`], but first loads one of the author's documents for `work`.
    pub(super) fn edit<D, T, F>(
        &self,
        author: &Author,
        id: Uuid,
        work: F,
    ) -> impl Future<Output = Result<Option<T>>>
    where
        D: Document,
        T: Send + 'static,
        F: for<'c> FnOnce(Scope<'c>, Row<D>) -> BoxFuture<'c, Result<T>> + Send + 'static,
    {
        let page = author.page.clone();
        self.write_to(author, Some(id), move |mut scope| {
            Box::pin(async move {
                let mut row = scope.load(id).await?;
                row.revision.begin_write(&page);
                work(scope, row).await
            })
        })
    }
}

impl Scope<'_> {
    pub async fn load<D: Document>(&mut self, uuid: Uuid) -> Result<Row<D>> {
        let Row { id, state, cursor, revision } = self.load_json(D::KIND, uuid).await?;
        Ok(Row { id, state: from_json(&state)?, cursor, revision })
    }

    async fn load_json(&mut self, kind: &str, uuid: Uuid) -> Result<Row<String>> {
        // Without the `+`, SQLite would plan this anew for every tap, to see whether the roster's partial indexes apply.
        let found = sqlx::query_as(
            "SELECT id, state, cursor, revision, tab, tab_since, latest_keys, deleted_at FROM documents
             WHERE uuid = ? AND player_id = ? AND +kind = ?",
        )
        .bind(uuid)
        .bind(self.player)
        .bind(kind)
        .fetch_optional(&mut *self.db)
        .await?;
        match found {
            Some((id, state, cursor, number, tab, tab_since, keys, None::<i64>)) => Ok(Row {
                id,
                state,
                cursor,
                revision: Revision { number, tab, tab_since, keys, next_keys: String::new() },
            }),
            Some((.., Some(deleted_at))) if deleted_at > trash_cutoff() => Err(Error::Deleted),
            _ => Err(self.not_found()),
        }
    }

    /// Stores a new document, unless the player has too many of its kind.
    pub async fn insert<D: Document>(&mut self, uuid: Uuid, state: D) -> Result<Row<D>> {
        let id = self.insert_json(D::KIND, D::VERSION, uuid, to_json(&state)?).await?;
        self.check_limit::<D>().await?;
        Ok(Row { id, state, cursor: 0, revision: Revision::default() })
    }

    pub async fn insert_json(
        &mut self,
        kind: &str,
        version: i64,
        uuid: Uuid,
        state: String,
    ) -> Result<i64> {
        let inserted = sqlx::query(
            "INSERT INTO documents (uuid, player_id, kind, version, state, created_at, played_at)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?6)",
        )
        .bind(uuid)
        .bind(self.player)
        .bind(kind)
        .bind(version)
        .bind(state)
        .bind(now())
        .execute(&mut *self.db)
        .await?;
        Ok(inserted.last_insert_rowid())
    }

    /// Stores the row's state and cursor as its next revision. Without `played_at`, the document
    /// keeps its place in the shelf's order.
    pub async fn update<D: Document>(
        &mut self,
        row: &mut Row<D>,
        played_at: Option<i64>,
    ) -> Result<()> {
        row.revision.advance();
        let (state, revision) = (to_json(&row.state)?, row.revision.clone());
        let row = Row { id: row.id, state, cursor: row.cursor, revision };
        self.update_json(D::VERSION, row, played_at).await
    }

    async fn update_json(
        &mut self,
        version: i64,
        row: Row<String>,
        played_at: Option<i64>,
    ) -> Result<()> {
        sqlx::query(
            "UPDATE documents SET state = ?, version = ?, cursor = ?, played_at = coalesce(?, played_at),
                 revision = ?, tab = ?, tab_since = ?, latest_keys = ?, import_digest = NULL
             WHERE id = ?",
        )
        .bind(row.state)
        .bind(version)
        .bind(row.cursor)
        .bind(played_at)
        .bind(row.revision.number)
        .bind(row.revision.tab)
        .bind(row.revision.tab_since)
        .bind(row.revision.keys)
        .bind(row.id)
        .execute(&mut *self.db)
        .await?;
        Ok(())
    }

    /// Records a change to what is stored beside a document, which leaves its revision as it is.
    pub async fn touch(&mut self, document: i64, played_at: Option<i64>) -> Result<()> {
        let update = sqlx::query(
            "UPDATE documents SET played_at = coalesce(?, played_at), import_digest = NULL WHERE id = ?",
        );
        update.bind(played_at).bind(document).execute(&mut *self.db).await?;
        Ok(())
    }

    /// Fails if the player has too many documents of this kind, which rolls the write back.
    pub async fn check_limit<D: Document>(&mut self) -> Result<()> {
        let count = self.count_documents(D::KIND).await?;
        if count <= D::QUOTA.limit() { Ok(()) } else { Err(D::QUOTA.into()) }
    }

    async fn count_documents(&mut self, kind: &str) -> Result<usize> {
        let count: i64 = sqlx::query_scalar(
            "SELECT count(*) FROM documents WHERE player_id = ? AND kind = ? AND deleted_at IS NULL",
        )
        .bind(self.player)
        .bind(kind)
        .fetch_one(&mut *self.db)
        .await?;
        Ok(usize::try_from(count).unwrap_or(usize::MAX))
    }
}
