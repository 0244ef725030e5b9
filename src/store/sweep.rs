//! Deletes expired data, for all players at once.

use sqlx::SqliteConnection;

use super::accounts::passes::link_cutoff;
use super::db::events::Event;
use super::documents::trash_cutoff;
use super::{DAY, Result, Store, now};

/// How long an idempotency key is kept. A browser never resends an action that is older.
const REQUEST_KEY_DAYS: i64 = 30;
/// How long an untouched draft is kept, and a player who owns nothing.
const ABANDONED_DAYS: i64 = 30;
/// How long a signed-out token is remembered, which is as long as a browser keeps a cookie.
const SIGNED_OUT_DAYS: i64 = 400;

const DELETE_EMPTY_PLAYERS: &str = "DELETE FROM players WHERE created_at <= ?1
    AND NOT EXISTS (SELECT 1 FROM devices WHERE player_id = players.id AND seen_at > ?1)
    AND NOT EXISTS (SELECT 1 FROM documents WHERE player_id = players.id)
    AND NOT EXISTS (SELECT 1 FROM drafts WHERE player_id = players.id)
    AND NOT EXISTS (
        SELECT 1 FROM titles JOIN attempts ON title_id = titles.id
        JOIN visits ON attempt_id = attempts.id WHERE player_id = players.id)";
const DELETE_UNUSED_RULEBOOK_COPIES: &str = "DELETE FROM rulebook_copies WHERE NOT EXISTS (
    SELECT 1 FROM documents
    WHERE player_id = rulebook_copies.player_id AND kind = 'character'
      AND state ->> 'book' = rulebook_copies.id)";

impl Store {
    pub async fn sweep(&self) -> Result<()> {
        self.writer.run(Box::new(|db| Box::pin(delete_expired(db)))).await
    }
}

async fn delete_expired(db: &mut SqliteConnection) -> Result<Vec<Event>> {
    let abandoned = now() - ABANDONED_DAYS * DAY;
    for (delete, cutoff) in [
        ("DELETE FROM documents WHERE deleted_at <= ?", trash_cutoff()),
        ("DELETE FROM request_keys WHERE created_at <= ?", now() - REQUEST_KEY_DAYS * DAY),
        ("DELETE FROM passes WHERE kind != 'key' AND created_at <= ?", link_cutoff()),
        ("DELETE FROM signed_out WHERE created_at <= ?", now() - SIGNED_OUT_DAYS * DAY),
        ("DELETE FROM drafts WHERE played_at <= ?", abandoned),
        (DELETE_EMPTY_PLAYERS, abandoned),
    ] {
        sqlx::query(delete).bind(cutoff).execute(&mut *db).await?;
    }
    sqlx::query(DELETE_UNUSED_RULEBOOK_COPIES).execute(db).await?;
    Ok(Vec::new())
}
