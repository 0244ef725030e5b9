//! Removes what is deleted for good, in slices. No query sees those rows any longer, so a purge that
//! is cut short leaves nothing half done, and the next one finishes it.

use std::time::Duration;

use sqlx::{AssertSqlSafe, SqliteConnection};
use uuid::Uuid;

use super::slices::Slices;
use crate::store::db::chunks::{BOOKMARKS, STEPS, UNDO_LOG, VISITS};
use crate::store::documents::trash_cutoff;
use crate::store::{Result, Store};

/// How often, and how far apart, to try emptying the WAL while a long read is using it.
const WAL_TRIES: u32 = 100;
const WAL_DELAY: Duration = Duration::from_millis(300);

/// Cuts every way to a player's data, and leaves the rest to the purge.
pub async fn mark_deleted(db: &mut SqliteConnection, player: i64) -> Result<()> {
    for sql in [
        "UPDATE players SET is_deleted = 1 WHERE id = ?",
        "DELETE FROM devices WHERE player_id = ?",
        "DELETE FROM passes WHERE player_id = ?",
        "DELETE FROM signed_out WHERE player_id = ?",
        "DELETE FROM shared_views WHERE document_id IN (SELECT id FROM documents WHERE player_id = ?)",
    ] {
        sqlx::query(sql).bind(player).execute(&mut *db).await?;
    }
    Ok(())
}

impl Store {
    /// Removes deleted players, and the undo logs of finished writes. Then it empties the WAL, which
    /// holds old versions of their pages.
    pub(in crate::store) async fn purge(&self) -> Result<()> {
        let only_purge = self.locks.purge.lock().await;
        let finished = "SELECT DISTINCT long_write FROM undo_log
                        WHERE NOT EXISTS (SELECT 1 FROM players WHERE long_write = undo_log.long_write)";
        let finished: Vec<i64> = sqlx::query_scalar(finished).fetch_all(&self.readers).await?;
        let deleted = "SELECT id FROM players WHERE is_deleted AND long_write IS NULL";
        let deleted: Vec<i64> = sqlx::query_scalar(deleted).fetch_all(&self.readers).await?;

        let mut slices = Slices::new(self);
        for id in finished {
            slices.delete_children(&UNDO_LOG, id).await?;
        }
        for player in &deleted {
            slices.delete_player(*player).await?;
        }
        slices.commit().await?;
        drop(only_purge);
        if !deleted.is_empty() {
            self.writer.vacuum_if_quick().await?;
        }
        for _ in 0..WAL_TRIES {
            if self.writer.truncate_wal().await? {
                break;
            }
            tokio::time::sleep(WAL_DELAY).await;
        }
        Ok(())
    }

    /// Removes a player's documents that can no longer be restored, and the copies of rulebooks that no
    /// hero needs. It does nothing unless the player's lock is `lock`, since a long write may yet be rolled back.
    pub(in crate::store) async fn purge_documents_of(
        &self,
        player: i64,
        lock: Option<i64>,
    ) -> Result<()> {
        let _only_purge = self.locks.purge.lock().await;
        let find = sqlx::query_scalar(
            "SELECT documents.id FROM documents JOIN players ON players.id = player_id
             WHERE player_id = ? AND long_write IS ? AND deleted_at <= ?",
        );
        let expired =
            find.bind(player).bind(lock).bind(trash_cutoff()).fetch_all(&self.readers).await?;
        let mut slices = Slices::new(self);
        for document in expired {
            slices.delete_document(document).await?;
        }
        slices.commit().await?;
        self.purge_rulebook_copies(player, lock).await
    }

    /// Finding the unused copies reads every hero, so a reader does it. A copy is then deleted only
    /// if the player's heroes are still the same. A hero whose book cannot be read keeps them all.
    async fn purge_rulebook_copies(&self, player: i64, lock: Option<i64>) -> Result<()> {
        const HEROES: &str =
            "SELECT uuid FROM documents WHERE player_id = ? AND kind = 'character' ORDER BY id";
        let mut transaction = self.readers.begin().await?;
        let unused: Vec<String> = sqlx::query_scalar(
            "SELECT id FROM rulebook_copies WHERE player_id = ?1 AND id NOT IN (
                 SELECT iif(json_valid(state), state ->> 'book', NULL) FROM documents
                 WHERE player_id = ?1 AND kind = 'character')",
        )
        .bind(player)
        .fetch_all(&mut *transaction)
        .await?;
        let heroes: Vec<Uuid> =
            sqlx::query_scalar(HEROES).bind(player).fetch_all(&mut *transaction).await?;
        drop(transaction);

        let mut slices = Slices::new(self);
        for copy in unused {
            let db = slices.db().await?;
            if sqlx::query_scalar::<_, Uuid>(HEROES).bind(player).fetch_all(&mut *db).await?
                != heroes
            {
                break;
            }
            let delete = sqlx::query(
                "DELETE FROM rulebook_copies WHERE player_id = ?1 AND id = ?2
                 AND (SELECT long_write FROM players WHERE id = ?1) IS ?3",
            );
            delete.bind(player).bind(copy).bind(lock).execute(db).await?;
        }
        slices.commit().await
    }
}

impl Slices {
    async fn delete_document(&mut self, document: i64) -> Result<()> {
        self.delete_children(&STEPS, document).await?;
        self.delete_children(&BOOKMARKS, document).await?;
        self.delete_row("documents", document).await
    }

    async fn delete_player(&mut self, player: i64) -> Result<()> {
        while let Some(title) = self.first("titles", "player_id", player).await? {
            while let Some(attempt) = self.first("attempts", "title_id", title).await? {
                self.delete_children(&VISITS, attempt).await?;
                self.delete_row("attempts", attempt).await?;
            }
            let notes = "DELETE FROM lore WHERE title_id = ?1 AND section = (SELECT section FROM lore WHERE title_id = ?1)";
            self.delete_all(notes, title).await?;
            self.delete_row("titles", title).await?;
        }
        while let Some(document) = self.first("documents", "player_id", player).await? {
            self.delete_document(document).await?;
        }
        for delete in [
            "DELETE FROM rulebook_copies WHERE rowid = (SELECT rowid FROM rulebook_copies WHERE player_id = ?1)",
            "DELETE FROM request_keys WHERE player_id = ?1
             AND key_hash IN (SELECT key_hash FROM request_keys WHERE player_id = ?1 LIMIT 1000)",
        ] {
            self.delete_all(delete, player).await?;
        }
        self.delete_row("players", player).await
    }

    /// Returns the id of any row under this parent.
    async fn first(
        &mut self,
        table: &'static str,
        parent: &'static str,
        id: i64,
    ) -> Result<Option<i64>> {
        let find = AssertSqlSafe(format!("SELECT id FROM {table} WHERE {parent} = ? LIMIT 1"));
        Ok(sqlx::query_scalar(find).bind(id).fetch_optional(self.db().await?).await?)
    }

    /// It must run only once, since another player's next row can take the id.
    async fn delete_row(&mut self, table: &'static str, id: i64) -> Result<()> {
        let delete = sqlx::query(AssertSqlSafe(format!("DELETE FROM {table} WHERE id = ?")));
        Ok(delete.bind(id).execute(self.db().await?).await.map(drop)?)
    }

    /// Runs a deletion again until it finds nothing.
    async fn delete_all(&mut self, sql: &'static str, id: i64) -> Result<()> {
        while sqlx::query(sql).bind(id).execute(self.db().await?).await?.rows_affected() > 0 {}
        Ok(())
    }
}
