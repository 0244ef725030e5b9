//! A player's devices, and the player as a whole.

use jiff::Timestamp;
use uuid::Uuid;

use crate::rules::Refusal;
use crate::store::db::scope::Scope;
use crate::store::{Author, Error, Owner, Result, Store, timestamp};

#[derive(Default)]
pub struct Account {
    /// The asking one first.
    pub devices: Vec<Device>,
    pub key_made_at: Option<Timestamp>,
}

pub struct Device {
    pub id: Uuid,
    pub label: String,
    pub is_child: bool,
    pub is_this: bool,
    pub linked_at: Timestamp,
    pub seen_at: Timestamp,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum RecoveryHint {
    /// Has nothing here, and so may be a player on a new device.
    Newcomer,
    /// Has something to lose, and no recovery key.
    AtRisk,
    #[default]
    Settled,
}

impl Store {
    pub async fn account(&self, owner: &Owner) -> Result<Account> {
        let mut transaction = self.read(owner).await?;
        let scope = transaction.scope();
        let find = sqlx::query_as(
            "SELECT uuid, label, is_child, token_hash = ? AS is_this, created_at, seen_at FROM devices
             WHERE player_id = ? ORDER BY is_this DESC, created_at",
        );
        let rows = find
            .bind(owner.token_hash.as_slice())
            .bind(scope.player)
            .fetch_all(&mut *scope.db)
            .await?;
        let device = |(id, label, is_child, is_this, linked_at, seen_at)| Device {
            id,
            label,
            is_child,
            is_this,
            linked_at: timestamp(linked_at),
            seen_at: timestamp(seen_at),
        };
        let key = sqlx::query_scalar(
            "SELECT max(created_at) FROM passes WHERE player_id = ? AND kind = 'key'",
        );
        let key_made_at: Option<i64> = key.bind(scope.player).fetch_one(scope.db).await?;
        Ok(Account {
            devices: rows.into_iter().map(device).collect(),
            key_made_at: key_made_at.map(timestamp),
        })
    }

    pub async fn recovery_hint(&self, owner: &Owner) -> Result<RecoveryHint> {
        if owner.is_child {
            return Ok(RecoveryHint::Settled);
        }
        let find = sqlx::query_scalar(
            "SELECT declines_key OR EXISTS (SELECT 1 FROM passes WHERE player_id = players.id AND kind = 'key')
             FROM devices JOIN players ON players.id = player_id
             WHERE token_hash = ? AND EXISTS (SELECT 1 FROM documents WHERE player_id = players.id)",
        );
        Ok(match find.bind(owner.token_hash.as_slice()).fetch_optional(&self.readers).await? {
            None => RecoveryHint::Newcomer,
            Some(false) => RecoveryHint::AtRisk,
            Some(true) => RecoveryHint::Settled,
        })
    }

    pub async fn decline_key(&self, author: &Author) -> Result<()> {
        let write = self.write(author, |scope| {
            Box::pin(async move {
                sqlx::query("UPDATE players SET declines_key = 1 WHERE id = ?")
                    .bind(scope.player)
                    .execute(scope.db)
                    .await?;
                Ok(())
            })
        });
        write.await.map(drop)
    }

    /// Open links go too, since that device may have made them.
    pub async fn sign_out(&self, author: &Author, device: Uuid) -> Result<()> {
        let write = self.write(author, move |mut scope| {
            Box::pin(async move {
                let delete = sqlx::query("DELETE FROM devices WHERE uuid = ? AND player_id = ?");
                if delete
                    .bind(device)
                    .bind(scope.player)
                    .execute(&mut *scope.db)
                    .await?
                    .rows_affected()
                    == 0
                {
                    return Err(Error::NotFound);
                }
                let delete =
                    sqlx::query("DELETE FROM passes WHERE player_id = ? AND kind != 'key'");
                delete.bind(scope.player).execute(&mut *scope.db).await?;
                scope.require_way_in().await
            })
        });
        write.await.map(drop)
    }

    /// With every device and all that they own. The freed pages are overwritten.
    pub async fn delete_player(&self, author: &Author) -> Result<()> {
        let write = self.write(author, |scope| {
            Box::pin(async move {
                // A pragma takes effect as it is prepared, so it must not be a cached statement.
                let pragma = |sql: &'static str| sqlx::query(sql).persistent(false);
                pragma("PRAGMA secure_delete = ON").execute(&mut *scope.db).await?;
                let delete = sqlx::query("DELETE FROM players WHERE id = ?").bind(scope.player);
                delete.execute(&mut *scope.db).await?;
                pragma("PRAGMA secure_delete = OFF").execute(scope.db).await?;
                Ok(())
            })
        });
        write.await.map(drop)
    }
}

impl Scope<'_> {
    /// Whether a key, or a device that is not a child's nor `besides`, leads to this player.
    pub async fn has_way_in(&mut self, besides: Option<&Owner>) -> Result<bool> {
        let find = sqlx::query_scalar(
            "SELECT EXISTS (SELECT 1 FROM devices WHERE player_id = ?1 AND NOT is_child AND token_hash IS NOT ?2)
                 OR EXISTS (SELECT 1 FROM passes WHERE player_id = ?1 AND kind = 'key')",
        );
        Ok(find
            .bind(self.player)
            .bind(besides.map(|it| it.token_hash.as_slice()))
            .fetch_one(&mut *self.db)
            .await?)
    }

    /// Refuses, and so rolls back, a job that has locked the player out.
    pub async fn require_way_in(&mut self) -> Result<()> {
        if self.has_way_in(None).await? { Ok(()) } else { Err(Refusal::LastWayIn.into()) }
    }
}
