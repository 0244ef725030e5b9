//! A player's documents as a collection: list, create, rename, duplicate, delete, restore.

use jiff::Timestamp;
use sqlx::types::Json;
use uuid::Uuid;

use crate::rules::Seen;
use crate::store::documents::{Row, trash_cutoff};
use crate::store::journal::commands::Decision;
use crate::store::{
    Author, DAY, Document, Error, Owner, Result, Store, WithJournal, now, timestamp,
};

/// A player's documents of one kind. The most recently played come first, and a copy comes right
/// after its original.
pub struct Shelf<D> {
    pub live: Vec<Listed<D>>,
    pub deleted: Vec<Listed<D>>,
}

/// One document on the shelf.
pub struct Listed<D> {
    pub id: Uuid,
    pub state: D,
    pub played_at: Timestamp,
    /// For one that is deleted, the days left in which to restore it.
    pub days_left: i64,
}

/// A document's `uuid`, `state`, `played_at` and `deleted_at`.
type ListedRow<D> = (Uuid, Json<D>, i64, Option<i64>);

impl<D> Listed<D> {
    pub(super) fn of_row((id, Json(state), played_at, deleted_at): ListedRow<D>) -> Self {
        let days_left = deleted_at.map_or(0, |at| (at - trash_cutoff() + DAY - 1) / DAY);
        Self { id, state, played_at: timestamp(played_at), days_left }
    }
}

impl Store {
    pub async fn shelf<D: Document>(&self, owner: &Owner) -> Result<Shelf<D>> {
        let mut transaction = self.read(owner).await?;
        let scope = transaction.scope();
        let rows: Vec<ListedRow<D>> = sqlx::query_as(
            "SELECT uuid, state, played_at, deleted_at FROM documents
             WHERE player_id = ? AND kind = ? AND (deleted_at IS NULL OR deleted_at > ?)
             ORDER BY deleted_at DESC, played_at DESC, id",
        )
        .bind(scope.player)
        .bind(D::KIND)
        .bind(trash_cutoff())
        .fetch_all(scope.db)
        .await?;

        let (mut live, mut deleted) = (Vec::new(), Vec::new());
        for row @ (.., deleted_at) in rows {
            let list = if deleted_at.is_some() { &mut deleted } else { &mut live };
            list.push(Listed::of_row(row));
        }
        Ok(Shelf { live, deleted })
    }

    /// Returns the new document's id, or `None` if the idempotency key was used before.
    pub async fn create<D: Document>(&self, author: &Author, state: D) -> Result<Option<Uuid>> {
        let id = Uuid::new_v4();
        self.write(author, move |mut scope| {
            Box::pin(async move { scope.insert(id, state).await.map(|_| id) })
        })
        .await
    }

    /// Adds a step that does not count as play, so the shelf keeps its order.
    pub async fn amend<D: WithJournal>(
        &self,
        author: &Author,
        id: Uuid,
        decide: impl FnOnce(&D, &Seen) -> Decision<D> + Send + 'static,
    ) -> Result<()> {
        let seen = author.page.seen.clone();
        let write = self.edit(author, id, move |mut scope, mut row: Row<D>| {
            Box::pin(async move {
                let changes = decide(&row.state, &seen)?;
                scope.append(&mut row, &changes, None).await
            })
        });
        write.await.map(drop)
    }

    /// Moves a document to the trash, or back. It succeeds if the document is there already.
    pub async fn set_deleted<D: Document>(
        &self,
        author: &Author,
        id: Uuid,
        deleted: bool,
    ) -> Result<()> {
        let write = self.write(author, move |mut scope| {
            Box::pin(async move {
                let done = sqlx::query(
                    "UPDATE documents SET deleted_at = iif(?, coalesce(deleted_at, ?), NULL)
                     WHERE uuid = ? AND player_id = ? AND kind = ?
                       AND (deleted_at IS NULL OR deleted_at > ?)",
                )
                .bind(deleted)
                .bind(now())
                .bind(id)
                .bind(scope.player)
                .bind(D::KIND)
                .bind(trash_cutoff())
                .execute(&mut *scope.db)
                .await?;
                match (done.rows_affected(), deleted) {
                    (0, _) => Err(Error::NotFound),
                    (_, true) => Ok(()),
                    (_, false) => scope.check_limit::<D>().await,
                }
            })
        });
        write.await.map(drop)
    }
}
