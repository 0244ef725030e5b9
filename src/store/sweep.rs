//! Finds expired data, for all players, and has it purged.

use sqlx::AssertSqlSafe;

use super::accounts::passes::link_cutoff;
use super::documents::trash_cutoff;
use super::long_write::purge::mark_deleted;
use super::long_write::slices::Slices;
use super::{DAY, Result, Store, now};

/// How long an idempotency key is kept. A browser never resends an action that is older.
const REQUEST_KEY_DAYS: i64 = 30;
/// How long an untouched draft is kept, and a player who owns nothing.
const ABANDONED_DAYS: i64 = 30;
/// How long a signed-out token is remembered, which is as long as a browser keeps a cookie.
const SIGNED_OUT_DAYS: i64 = 400;
/// How many rows one statement deletes.
const ROWS: u64 = 500;

const IS_EMPTY_PLAYER: &str = "created_at <= ?1 AND long_write IS NULL AND NOT is_deleted
    AND NOT EXISTS (SELECT 1 FROM devices WHERE player_id = players.id AND seen_at > ?1)
    AND NOT EXISTS (SELECT 1 FROM documents WHERE player_id = players.id)
    AND NOT EXISTS (SELECT 1 FROM drafts WHERE player_id = players.id)
    AND NOT EXISTS (SELECT 1 FROM titles JOIN lore ON title_id = titles.id WHERE player_id = players.id)
    AND NOT EXISTS (
        SELECT 1 FROM titles JOIN attempts ON title_id = titles.id
        JOIN visits ON attempt_id = attempts.id WHERE player_id = players.id)";

impl Store {
    /// Readers find whose data has expired, since that takes a scan of whole tables.
    pub async fn sweep(&self) -> Result<()> {
        let owners = "SELECT player_id FROM documents WHERE deleted_at <= ?
                      UNION SELECT player_id FROM rulebook_copies";
        for player in
            sqlx::query_scalar(owners).bind(trash_cutoff()).fetch_all(&self.readers).await?
        {
            self.purge_documents_of(player, None).await?;
        }
        let abandoned = now() - ABANDONED_DAYS * DAY;
        for (table, key, is_expired, cutoff) in [
            ("request_keys", "key_hash", "created_at <= ?1", now() - REQUEST_KEY_DAYS * DAY),
            ("passes", "secret_hash", "kind != 'key' AND created_at <= ?1", link_cutoff()),
            ("signed_out", "token_hash", "created_at <= ?1", now() - SIGNED_OUT_DAYS * DAY),
            ("drafts", "book", "played_at <= ?1", abandoned),
        ] {
            self.delete_expired(table, key, is_expired, cutoff).await?;
        }
        self.delete_empty_players(abandoned).await?;
        self.purge().await
    }

    async fn delete_expired(
        &self,
        table: &'static str,
        key: &'static str,
        is_expired: &'static str,
        cutoff: i64,
    ) -> Result<()> {
        let find = format!("SELECT DISTINCT player_id FROM {table} WHERE {is_expired}");
        let find = sqlx::query_scalar(AssertSqlSafe(find)).bind(cutoff);
        let players: Vec<i64> = find.fetch_all(&self.readers).await?;
        let delete = format!(
            "DELETE FROM {table} WHERE player_id = ?2
             AND {key} IN (SELECT {key} FROM {table} WHERE player_id = ?2 AND {is_expired} LIMIT {ROWS})"
        );
        let mut slices = Slices::new(self);
        for player in players {
            loop {
                let delete = sqlx::query(AssertSqlSafe(delete.as_str())).bind(cutoff).bind(player);
                if delete.execute(slices.db().await?).await?.rows_affected() < ROWS {
                    break;
                }
            }
        }
        slices.commit().await
    }

    async fn delete_empty_players(&self, cutoff: i64) -> Result<()> {
        let find = AssertSqlSafe(format!("SELECT id FROM players WHERE {IS_EMPTY_PLAYER}"));
        let players: Vec<i64> =
            sqlx::query_scalar(find).bind(cutoff).fetch_all(&self.readers).await?;
        let mut slices = Slices::new(self);
        for player in players {
            let db = slices.db().await?;
            // The player may have come back since they were found.
            let find =
                AssertSqlSafe(format!("SELECT 1 FROM players WHERE id = ?2 AND {IS_EMPTY_PLAYER}"));
            if sqlx::query(find).bind(cutoff).bind(player).fetch_optional(&mut *db).await?.is_some()
            {
                mark_deleted(db, player).await?;
            }
        }
        slices.commit().await
    }
}
