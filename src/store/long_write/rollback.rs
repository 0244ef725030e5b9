//! Rolls back a long write that failed, or that a crash cut short.

use std::time::Duration;

use sqlx::AssertSqlSafe;

use super::slices::Slices;
use crate::store::db::columns::Lossy;
use crate::store::{Result, Store};

/// How long to wait after a rollback has failed, as on a full disk. Its players stay locked meanwhile.
const RETRY_DELAY: Duration = Duration::from_secs(2);

impl Store {
    /// Starts to roll back what was under way when Harp last stopped. Call it before any long write.
    pub(in crate::store) async fn roll_back_unfinished(&self) -> Result<()> {
        let find = sqlx::query_scalar(
            "SELECT DISTINCT long_write FROM players WHERE long_write IS NOT NULL",
        );
        for id in find.fetch_all(&self.readers).await? {
            let store = self.clone();
            tokio::spawn(async move { store.roll_back(id, || ()).await });
        }
        Ok(())
    }

    /// Tries until it succeeds. `after_first_try` lets a caller answer without waiting for ever.
    pub(super) async fn roll_back(&self, id: i64, after_first_try: impl FnOnce()) {
        let mut result = self.try_roll_back(id).await;
        after_first_try();
        while let Err(error) = result {
            tracing::error!(%error, "could not roll back a long write");
            tokio::time::sleep(RETRY_DELAY).await;
            result = self.try_roll_back(id).await;
        }
    }

    /// Each entry is deleted in the transaction that runs it, so this too can be cut short.
    async fn try_roll_back(&self, id: i64) -> Result<()> {
        let find = sqlx::query_scalar("SELECT id FROM players WHERE long_write = ?").bind(id);
        let players: Vec<i64> = find.fetch_all(&self.readers).await?;
        // A last commit that seemed to fail may have gone through.
        if players.is_empty() {
            return Ok(());
        }
        let mut slices = Slices::new(self);
        loop {
            let db = slices.db().await?;
            let newest = sqlx::query_as(
                "SELECT id, statement FROM undo_log WHERE long_write = ? ORDER BY id DESC LIMIT 1",
            );
            let newest: Option<(i64, Lossy)> = newest.bind(id).fetch_optional(&mut *db).await?;
            let Some((entry, Lossy(statement))) = newest else { break };
            let undo = sqlx::query(AssertSqlSafe(statement)).persistent(false);
            if undo.execute(&mut *db).await?.rows_affected() <= 1 {
                sqlx::query("DELETE FROM undo_log WHERE id = ?").bind(entry).execute(db).await?;
            }
        }
        slices.commit().await?;
        // What it added counts against the quota until it is purged.
        for player in players {
            self.purge_documents_of(player, Some(id)).await?;
        }
        let unlock = sqlx::query("UPDATE players SET long_write = NULL WHERE long_write = ?");
        unlock.bind(id).execute(slices.db().await?).await?;
        slices.commit().await?;
        self.locks.announce_release();
        Ok(())
    }
}
