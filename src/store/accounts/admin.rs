//! Queries for the server's administrator, who uses the command line and sees all players.

use jiff::Timestamp;

use super::passes::new_secret;
use crate::store::db::scope::Scope;
use crate::store::{Error, PassKind, Result, Store, timestamp};

/// One line of `harp players`. Its heroes and learners are names, separated by commas.
pub struct PlayerSummary {
    pub id: i64,
    pub seen_at: Timestamp,
    /// How much they store, as the quota counts it.
    pub bytes: u64,
    pub heroes: String,
    pub learners: String,
}

impl Store {
    /// Returns every player, the most recently seen first.
    pub async fn players(&self) -> Result<Vec<PlayerSummary>> {
        let rows = sqlx::query_as(
            "SELECT players.id,
                    max(players.created_at, coalesce(max(played_at), 0),
                        coalesce((SELECT max(seen_at) FROM devices WHERE player_id = players.id), 0)) AS seen_at,
                    max(bytes, 0),
                    coalesce(group_concat(iif(json_valid(state), state ->> 'name', '?'), ', ') FILTER (WHERE kind = 'character'), ''),
                    coalesce(group_concat(iif(json_valid(state), state ->> 'name', '?'), ', ') FILTER (WHERE kind = 'learner'), '')
             FROM players LEFT JOIN documents ON player_id = players.id AND deleted_at IS NULL
             WHERE NOT is_deleted GROUP BY players.id ORDER BY seen_at DESC",
        );
        let summary = |(id, seen_at, bytes, heroes, learners)| PlayerSummary {
            id,
            seen_at: timestamp(seen_at),
            bytes,
            heroes,
            learners,
        };
        Ok(rows.fetch_all(&self.readers).await?.into_iter().map(summary).collect())
    }

    /// Makes a sign-in link for any player, and returns its secret.
    pub async fn issue_link_for(&self, player: i64) -> Result<String> {
        let (secret, pass) = new_secret(PassKind::Link);
        let job = self.writer.run(Box::new(move |db| {
            Box::pin(async move {
                let find = sqlx::query("SELECT 1 FROM players WHERE id = ? AND NOT is_deleted")
                    .bind(player);
                find.fetch_optional(&mut *db).await?.ok_or(Error::NotFound)?;
                Scope { db, player: Some(player) }.insert_pass(PassKind::Link, pass).await?;
                Ok(Vec::new())
            })
        }));
        job.await.map(|()| secret)
    }

    /// Returns the URL at which Harp last served, for `harp link` to print.
    pub async fn last_address(&self) -> Result<Option<String>> {
        Ok(sqlx::query_scalar("SELECT address FROM server").fetch_optional(&self.readers).await?)
    }

    pub async fn save_address(&self, address: String) -> Result<()> {
        let job = self.writer.run(Box::new(move |db| {
            Box::pin(async move {
                sqlx::query("REPLACE INTO server (id, address) VALUES (1, ?)")
                    .bind(address)
                    .execute(db)
                    .await?;
                Ok(Vec::new())
            })
        }));
        job.await
    }
}
