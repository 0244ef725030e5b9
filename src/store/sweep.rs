//! Forgets what has passed its date, for all players at once.

use super::shelf::trash_horizon;
use super::{DAY, Result, Store, now};

const REQUEST_KEY_DAYS: i64 = 30;

impl Store {
    pub async fn sweep(&self) -> Result<()> {
        let job = self.writer.run(|db| {
            Box::pin(async move {
                sqlx::query(
                    "DELETE FROM documents WHERE deleted_at <= ?1;
                     DELETE FROM request_keys WHERE created_at <= ?2;
                     DELETE FROM rulebook_copies WHERE NOT EXISTS (
                         SELECT 1 FROM documents
                         WHERE player_id = rulebook_copies.player_id AND kind = 'character'
                           AND state ->> 'book' = rulebook_copies.id)",
                )
                .bind(trash_horizon())
                .bind(now() - REQUEST_KEY_DAYS * DAY)
                .execute(db)
                .await?;
                Ok(())
            })
        });
        job.await
    }
}
