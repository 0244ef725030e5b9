//! How much a player may store. Triggers keep each player's total: see `migrations/0009_storage.sql`.

use sqlx::SqliteConnection;

use super::disk::Disk;
use super::scope::{Player, player_of};
use crate::store::{Error, Owner, Result, Store};

/// More than one short write adds. If one did add more, the next would still be refused.
const SHORT_WRITE_BYTES: u64 = 16 << 20;

/// What limits a player: the quota, and the disk.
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

    /// Whether a short write could lack room, for a player who stores this much. Most taps are so spared a [`Self::check`].
    pub fn is_near(&self, stored: u64) -> bool {
        self.disk.is_full() || stored + SHORT_WRITE_BYTES > self.bytes()
    }

    /// Fails if the player stores more than the `before` bytes that they did, and has no room for it.
    /// A player who is over the quota can therefore still delete.
    pub async fn check(&self, db: &mut SqliteConnection, player: i64, before: u64) -> Result<()> {
        let after = stored_bytes(db, player).await?;
        if after <= before {
            Ok(())
        } else if after > self.bytes() {
            Err(Error::OverQuota(self.mib))
        } else {
            self.disk.has_room(db).await?.then_some(()).ok_or(Error::DiskFull)
        }
    }
}

pub async fn stored_bytes(db: &mut SqliteConnection, player: i64) -> sqlx::Result<u64> {
    sqlx::query_scalar("SELECT max(bytes, 0) FROM players WHERE id = ?")
        .bind(player)
        .fetch_one(db)
        .await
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
        let found = player_of(&mut *self.readers.acquire().await?, owner).await?;
        let Player { id: player, bytes, is_locked, .. } = found.unwrap_or_default();
        Ok(Usage { player, bytes, is_locked, quota_mib: self.quota.mib })
    }
}
