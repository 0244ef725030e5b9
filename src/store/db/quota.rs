//! How much a player may store. Triggers keep each player's total: see `migrations/0009_storage.sql`.

use sqlx::SqliteConnection;

use super::disk::Disk;
use crate::store::{Error, Owner, Result, Store};

#[derive(Clone)]
pub struct Quota {
    /// 0 means no quota.
    pub mib: u32,
    pub disk: Disk,
}

impl Quota {
    pub fn bytes(&self) -> u64 {
        if self.mib == 0 { u64::MAX } else { u64::from(self.mib) << 20 }
    }

    /// Fails if the player stores more than the `before` bytes that they did, and has no room for it.
    /// A player who is over the quota can therefore still delete.
    pub async fn check(&self, db: &mut SqliteConnection, player: i64, before: i64) -> Result<()> {
        let after = stored_bytes(db, player).await?;
        if after <= before {
            Ok(())
        } else if after.unsigned_abs() > self.bytes() {
            Err(Error::OverQuota(self.mib))
        } else {
            self.disk.has_room(db).await?.then_some(()).ok_or(Error::DiskFull)
        }
    }
}

pub async fn stored_bytes(db: &mut SqliteConnection, player: i64) -> sqlx::Result<i64> {
    sqlx::query_scalar("SELECT bytes FROM players WHERE id = ?").bind(player).fetch_one(db).await
}

/// What a player stores, and may.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// A number that only this player has.
    pub player: i64,
    pub bytes: u64,
    /// Whether a long write of theirs is under way.
    pub is_locked: bool,
    /// 0 means no quota.
    pub quota_mib: u32,
}

impl Usage {
    /// How much of the quota is used, up to 100, if there is one.
    pub fn percent(&self) -> Option<u64> {
        (self.bytes * 100).checked_div(u64::from(self.quota_mib) << 20).map(|it| it.min(100))
    }
}

impl Store {
    /// Limits each player to this many mebibytes. 0 means no limit.
    pub fn with_quota(mut self, mib: u32) -> Self {
        self.quota.mib = mib;
        self
    }

    pub fn quota_mib(&self) -> u32 {
        self.quota.mib
    }

    pub async fn usage(&self, owner: &Owner) -> Result<Usage> {
        let find = sqlx::query_as(
            "SELECT player_id, max(bytes, 0), long_write IS NOT NULL
             FROM devices JOIN players ON players.id = player_id WHERE token_hash = ?",
        );
        let found = find.bind(owner.token_hash.as_slice()).fetch_optional(&self.readers).await?;
        let (player, bytes, is_locked) = found.unwrap_or_default();
        Ok(Usage { player, bytes, is_locked, quota_mib: self.quota.mib })
    }
}
