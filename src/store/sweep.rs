//! Forgets what has passed its date, for all players at once.

use sqlx::AssertSqlSafe;

use super::accounts::passes::link_horizon;
use super::collections::shelf::trash_horizon;
use super::db::open::WRITER_CACHE_KIB;
use super::{DAY, Result, Store, now};

/// A browser sends no waiting action that is older than this.
const REQUEST_KEY_DAYS: i64 = 30;
/// For a draft, and for a player who has nothing.
const ABANDONED_DAYS: i64 = 30;

const EMPTY_PLAYERS: &str = "DELETE FROM players WHERE created_at <= ?1
    AND NOT EXISTS (SELECT 1 FROM devices WHERE player_id = players.id AND seen_at > ?1)
    AND NOT EXISTS (SELECT 1 FROM documents WHERE player_id = players.id)
    AND NOT EXISTS (SELECT 1 FROM drafts WHERE player_id = players.id)
    AND NOT EXISTS (
        SELECT 1 FROM titles JOIN attempts ON title_id = titles.id
        JOIN visits ON attempt_id = attempts.id WHERE player_id = players.id)";
const UNUSED_RULEBOOK_COPIES: &str = "DELETE FROM rulebook_copies WHERE NOT EXISTS (
    SELECT 1 FROM documents
    WHERE player_id = rulebook_copies.player_id AND kind = 'character'
      AND state ->> 'book' = rulebook_copies.id)";

impl Store {
    pub async fn sweep(&self) -> Result<()> {
        let job = self.writer.run(|db| {
            Box::pin(async move {
                // The scans would fill the cache with pages that nobody is waiting for.
                sqlx::query("PRAGMA cache_size = -500").execute(&mut *db).await?;
                let abandoned = now() - ABANDONED_DAYS * DAY;
                // Not one query: across statements that skip a number, sqlx stops binding.
                for (delete, horizon) in [
                    ("DELETE FROM documents WHERE deleted_at <= ?", trash_horizon()),
                    (
                        "DELETE FROM request_keys WHERE created_at <= ?",
                        now() - REQUEST_KEY_DAYS * DAY,
                    ),
                    ("DELETE FROM passes WHERE kind != 'key' AND created_at <= ?", link_horizon()),
                    ("DELETE FROM drafts WHERE played_at <= ?", abandoned),
                    (EMPTY_PLAYERS, abandoned),
                ] {
                    sqlx::query(delete).bind(horizon).execute(&mut *db).await?;
                }
                sqlx::query(UNUSED_RULEBOOK_COPIES).execute(&mut *db).await?;
                let restore = format!("PRAGMA cache_size = -{WRITER_CACHE_KIB}");
                sqlx::query(AssertSqlSafe(restore)).execute(db).await?;
                Ok(())
            })
        });
        job.await
    }
}
