//! Deleting for good, at a player's request. One short write puts the data out of reach, and the purge then removes it.

use jiff::Timestamp;
use uuid::Uuid;

use super::LongWrite;
use super::purge::mark_deleted;
use crate::store::{Author, Error, Result, Store};

impl Store {
    /// Deletes a document that is in the trash, or a map that no hero has been in.
    pub async fn delete_for_good(&self, author: &Author, id: Uuid) -> Result<()> {
        let write = self.long_write(author, move |write| {
            Box::pin(async move {
                let find = sqlx::query_as(
                    "SELECT id, 0, deleted_at IS NULL FROM documents WHERE player_id = ?1 AND uuid = ?2
                     UNION ALL
                     SELECT id, 1, EXISTS (SELECT 1 FROM attempts WHERE title_id = titles.id AND document_id IS NOT NULL)
                     FROM titles WHERE player_id = ?1 AND uuid = ?2",
                );
                let found = find.bind(write.player).bind(id).fetch_optional(write.scope().await?.db);
                match found.await?.ok_or(Error::NotFound)? {
                    (_, _, true) => Err(Error::InUse),
                    (title, true, _) => write.discard_title(title).await.map(|()| None),
                    (document, false, _) => write.expire(document).await.map(|()| write.player),
                }
            })
        });
        self.purge_expired(write.await?.flatten()).await
    }

    /// Deletes all that went in the trash `before` this time.
    pub async fn empty_trash(&self, author: &Author, before: Timestamp) -> Result<()> {
        let write = self.long_write(author, move |write| {
            Box::pin(async move {
                let find = sqlx::query_scalar(
                    "SELECT id FROM documents WHERE player_id = ? AND deleted_at <= ?",
                );
                let find = find.bind(write.player).bind(before.as_microsecond());
                let documents = find.fetch_all(write.read().await?.scope().db).await?;
                for document in documents {
                    write.expire(document).await?;
                }
                Ok(write.player)
            })
        });
        self.purge_expired(write.await?.flatten()).await
    }

    async fn purge_expired(&self, player: Option<i64>) -> Result<()> {
        if let Some((player, store)) = player.map(|player| (player, self.clone())) {
            until_done(async move { store.purge_documents_of(player, None).await }).await;
        }
        Ok(())
    }

    /// Deletes the player with all their devices and data. It returns once nothing of theirs is left
    /// in the database or its WAL, unless a long read makes it leave the WAL to the next sweep.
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

impl LongWrite {
    /// Makes a document too old to restore.
    async fn expire(&mut self, document: i64) -> Result<()> {
        let expire = sqlx::query("UPDATE documents SET deleted_at = 0 WHERE id = ?").bind(document);
        Ok(expire.execute(self.scope().await?.db).await.map(drop)?)
    }

    async fn discard_title(&mut self, title: i64) -> Result<()> {
        let update =
            sqlx::query("UPDATE titles SET player_id = ? WHERE id = ?").bind(self.bin().await?);
        Ok(update.bind(title).execute(self.scope().await?.db).await.map(drop)?)
    }
}

/// Waits for a purge, which goes on even if the client hangs up. One that fails is left to the next sweep.
async fn until_done(purge: impl Future<Output = Result<()>> + Send + 'static) {
    if let Ok(Err(error)) = tokio::spawn(purge).await {
        tracing::error!(%error, "could not purge");
    }
}
