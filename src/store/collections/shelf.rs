//! A player's documents as a collection: create, rename, duplicate, delete, restore.

use uuid::Uuid;

use crate::rules::Seen;
use crate::store::documents::{Row, trash_cutoff};
use crate::store::journal::commands::Decision;
use crate::store::{Author, Document, Error, Result, Store, WithJournal, now};

impl Store {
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
                if !deleted {
                    scope.check_restorable(id).await?;
                }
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
