//! Deleting for good, at a player's request. One short write puts the data out of reach, and the purge then removes it.

use uuid::Uuid;

use super::purge::mark_deleted;
use crate::rules::trail::TrailError;
use crate::store::{Author, Document, Error, Result, Store};

impl Store {
    /// Deletes a document that is in the trash, or with no `id` all those of its kind.
    pub async fn delete_for_good<D: Document>(
        &self,
        author: &Author,
        id: Option<Uuid>,
    ) -> Result<()> {
        self.expire(author, D::KIND, id).await
    }

    async fn expire(&self, author: &Author, kind: &'static str, id: Option<Uuid>) -> Result<()> {
        let write = self.long_write(author, move |write| {
            Box::pin(async move {
                let find = sqlx::query_scalar(
                    "SELECT id FROM documents WHERE player_id = ? AND kind = ? AND deleted_at IS NOT NULL AND uuid = coalesce(?, uuid)",
                );
                let find = find.bind(write.player).bind(kind).bind(id);
                let documents: Vec<i64> = find.fetch_all(write.same_scope().await?.db).await?;
                if id.is_some() && documents.is_empty() {
                    return Err(Error::NotFound);
                }
                for document in documents {
                    let expire = sqlx::query("UPDATE documents SET deleted_at = 0 WHERE id = ?");
                    expire.bind(document).execute(write.scope().await?.db).await?;
                }
                Ok(write.player)
            })
        });
        let Some(player) = write.await?.flatten() else { return Ok(()) };
        let store = self.clone();
        until_done(async move { store.purge_documents_of(player, None).await }).await;
        Ok(())
    }

    /// Deletes a title's map, unless a hero has been in it, even one in the trash.
    pub async fn delete_map(&self, author: &Author, id: Uuid) -> Result<()> {
        let write = self.long_write(author, move |write| {
            Box::pin(async move {
                let title = write.same_scope().await?.title(id).await?.id;
                let hero = sqlx::query(
                    "SELECT 1 FROM attempts WHERE title_id = ? AND document_id IS NOT NULL",
                );
                if hero.bind(title).fetch_optional(write.same_scope().await?.db).await?.is_some() {
                    return Err(TrailError::MapInUse.into());
                }
                let update = sqlx::query("UPDATE titles SET player_id = ? WHERE id = ?")
                    .bind(write.bin().await?);
                update.bind(title).execute(write.same_scope().await?.db).await?;
                Ok(())
            })
        });
        write.await.map(drop)
    }

    /// Deletes the player with all their devices and data. It returns once nothing of theirs is left
    /// in the database or its WAL.
    pub async fn delete_player(&self, author: &Author) -> Result<()> {
        let write = self.write(author, |scope| {
            Box::pin(
                async move { mark_deleted(scope.db, scope.player.ok_or(Error::NoPlayer)?).await },
            )
        });
        write.await?;
        let store = self.clone();
        until_done(async move { store.purge().await }).await;
        Ok(())
    }
}

/// Waits for a purge, which goes on even if the client hangs up. One that fails is left to the next sweep.
async fn until_done(purge: impl Future<Output = Result<()>> + Send + 'static) {
    if let Ok(Err(error)) = tokio::spawn(purge).await {
        tracing::error!(%error, "could not purge");
    }
}
