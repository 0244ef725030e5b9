//! A player's account: listing devices, signing one out, and deleting everything.

use jiff::Timestamp;
use uuid::Uuid;

use crate::rules::InputError;
use crate::store::db::scope::Scope;
use crate::store::{AccountError, Author, Error, Owner, Result, Store, now, timestamp};

/// What the page of devices shows.
#[derive(Default)]
pub struct Account {
    /// The device that asks comes first.
    pub devices: Vec<Device>,
    /// When the recovery key was made, if there is one.
    pub key_made_at: Option<Timestamp>,
}

pub struct Device {
    pub id: Uuid,
    pub label: String,
    pub is_child: bool,
    /// Whether it is the device that asks.
    pub is_this: bool,
    pub linked_at: Timestamp,
    pub seen_at: Timestamp,
}

/// What to tell a visitor about recovery keys.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum RecoveryHint {
    /// The visitor has no saved data, and so may be a player on a new device.
    Newcomer,
    /// The player has saved data, and no recovery key.
    NeedsKey,
    /// Nothing: the player has a key, has declined one, or is a child.
    #[default]
    NotNeeded,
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
            return Ok(RecoveryHint::NotNeeded);
        }
        let find = sqlx::query_scalar(
            "SELECT declines_key OR EXISTS (SELECT 1 FROM passes WHERE player_id = players.id AND kind = 'key')
             FROM devices JOIN players ON players.id = player_id
             WHERE token_hash = ? AND EXISTS (SELECT 1 FROM documents WHERE player_id = players.id)",
        );
        Ok(match find.bind(owner.token_hash.as_slice()).fetch_optional(&self.readers).await? {
            None => RecoveryHint::Newcomer,
            Some(false) => RecoveryHint::NeedsKey,
            Some(true) => RecoveryHint::NotNeeded,
        })
    }

    /// Stops reminding the player to make a recovery key.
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

    /// Names a device. `rename` is given its label, and returns the new one or `None` to leave it.
    pub async fn rename_device(
        &self,
        author: &Author,
        device: Uuid,
        rename: impl FnOnce(&str) -> Result<Option<String>, InputError> + Send + 'static,
    ) -> Result<()> {
        let write = self.write(author, move |scope| {
            Box::pin(async move {
                let find = sqlx::query_scalar(
                    "SELECT label FROM devices WHERE uuid = ? AND player_id = ?",
                );
                let found = find.bind(device).bind(scope.player).fetch_optional(&mut *scope.db);
                let label: String = found.await?.ok_or(Error::NotFound)?;
                let update =
                    sqlx::query("UPDATE devices SET label = ? WHERE uuid = ? AND player_id = ?");
                let label = rename(&label)?.unwrap_or(label);
                update.bind(label).bind(device).bind(scope.player).execute(scope.db).await?;
                Ok(())
            })
        });
        write.await.map(drop)
    }

    /// Removes a device. The player's unused links go too, since that device may have made them.
    pub async fn sign_out(&self, author: &Author, device: Uuid) -> Result<()> {
        let write = self.write(author, move |mut scope| {
            Box::pin(async move {
                let remember = sqlx::query(
                    "REPLACE INTO signed_out (token_hash, player_id, created_at)
                     SELECT token_hash, player_id, ? FROM devices WHERE uuid = ? AND player_id = ?",
                );
                remember
                    .bind(now())
                    .bind(device)
                    .bind(scope.player)
                    .execute(&mut *scope.db)
                    .await?;
                let delete = sqlx::query("DELETE FROM devices WHERE uuid = ? AND player_id = ?");
                let deleted =
                    delete.bind(device).bind(scope.player).execute(&mut *scope.db).await?;
                if deleted.rows_affected() == 0 {
                    return Err(Error::NotFound);
                }
                let delete =
                    sqlx::query("DELETE FROM passes WHERE player_id = ? AND kind != 'key'");
                delete.bind(scope.player).execute(&mut *scope.db).await?;
                scope.check_not_locked_out().await
            })
        });
        write.await.map(drop)
    }
}

impl Scope<'_> {
    /// Whether the player has a recovery key, or an adult's device other than `except`.
    pub async fn can_sign_in(&mut self, except: Option<&Owner>) -> Result<bool> {
        let find = sqlx::query_scalar(
            "SELECT EXISTS (SELECT 1 FROM devices WHERE player_id = ?1 AND NOT is_child AND token_hash IS NOT ?2)
                 OR EXISTS (SELECT 1 FROM passes WHERE player_id = ?1 AND kind = 'key')",
        );
        Ok(find
            .bind(self.player)
            .bind(except.map(|it| it.token_hash.as_slice()))
            .fetch_one(&mut *self.db)
            .await?)
    }

    /// Fails if the player has no way left to sign in, which rolls the write back.
    pub async fn check_not_locked_out(&mut self) -> Result<()> {
        if self.can_sign_in(None).await? { Ok(()) } else { Err(AccountError::LastWayIn.into()) }
    }
}
