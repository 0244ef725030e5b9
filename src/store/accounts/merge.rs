//! Merges one player into another.

use uuid::Uuid;

use crate::rules::arithmancy::Learner;
use crate::rules::character::Character;
use crate::rules::encounter::Encounter;
use crate::rules::player_data::OwnRulebook;
use crate::store::long_write::LongWrite;
use crate::store::long_write::purge::mark_deleted;
use crate::store::{Result, RosterEntry};

/// How many idempotency keys one statement copies.
const KEYS_PER_INSERT: u32 = 1000;

impl LongWrite {
    /// Gives the write's player another's data, devices and key, and deletes that one. Both must be
    /// locked. The last slice stays open, since it cannot be rolled back.
    pub(super) async fn merge_player(&mut self, old: i64) -> Result<()> {
        let player = self.player;
        self.merge_titles_of(old).await?;
        let documents =
            sqlx::query_scalar("SELECT uuid FROM documents WHERE player_id = ?").bind(old);
        let documents: Vec<Uuid> = documents.fetch_all(self.read().await?.scope().db).await?;
        for id in documents {
            let update = sqlx::query("UPDATE documents SET player_id = ? WHERE uuid = ?");
            update.bind(player).bind(id).execute(self.scope().await?.db).await?;
        }
        let copies =
            sqlx::query_scalar("SELECT id FROM rulebook_copies WHERE player_id = ?").bind(old);
        let copies: Vec<String> = copies.fetch_all(self.scope().await?.db).await?;
        for id in copies {
            let insert = sqlx::query(
                "INSERT OR IGNORE INTO rulebook_copies SELECT ?, id, text FROM rulebook_copies WHERE player_id = ? AND id = ?",
            );
            insert.bind(player).bind(old).bind(id).execute(self.scope().await?.db).await?;
        }
        self.copy_request_keys(old).await?;

        let mut scope = self.scope().await?;
        scope.check_limit::<Character>().await?;
        scope.check_limit::<Encounter>().await?;
        scope.check_limit::<RosterEntry>().await?;
        scope.check_limit::<Learner>().await?;
        scope.check_limit::<OwnRulebook>().await?;
        for sql in [
            "UPDATE devices SET player_id = ?1 WHERE player_id = ?2",
            "UPDATE passes SET player_id = ?1 WHERE player_id = ?2 AND kind = 'key'",
            "UPDATE signed_out SET player_id = ?1 WHERE player_id = ?2",
            // 339 characters are 20 ids, which bounds the header that lists them.
            "UPDATE players SET public_ids = substr(
                 public_ids || ' ' || (SELECT public_ids FROM players WHERE id = ?2), 1, 339)
             WHERE id = ?1",
            "UPDATE OR IGNORE drafts SET player_id = ?1 WHERE player_id = ?2",
            "UPDATE OR IGNORE recent_conditions SET player_id = ?1 WHERE player_id = ?2",
        ] {
            sqlx::query(sql).bind(player).bind(old).execute(&mut *scope.db).await?;
        }
        mark_deleted(scope.db, old).await?;
        self.purge_afterwards();
        Ok(())
    }

    /// The copies do no harm if the merge is rolled back, so the undo log leaves them out.
    async fn copy_request_keys(&mut self, old: i64) -> Result<()> {
        let (player, mut after) = (self.player, Vec::new());
        let next = "SELECT max(key_hash) FROM (
            SELECT key_hash FROM request_keys WHERE player_id = ? AND key_hash > ? ORDER BY key_hash LIMIT ?)";
        loop {
            let db = self.scope().await?.db;
            let last = sqlx::query_scalar(next).bind(old).bind(&after).bind(KEYS_PER_INSERT);
            let Some::<Vec<u8>>(last) = last.fetch_one(&mut *db).await? else { return Ok(()) };
            let copy = sqlx::query(
                "INSERT OR IGNORE INTO request_keys SELECT ?, key_hash, created_at FROM request_keys
                 WHERE player_id = ? AND key_hash > ? AND key_hash <= ?",
            );
            copy.bind(player).bind(old).bind(after).bind(&last).execute(db).await?;
            after = last;
        }
    }
}
