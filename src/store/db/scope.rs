//! Scopes queries to one player: a query gets its connection from a [`Scope`], which carries the
//! player's id.

use sha2::{Digest, Sha256};
use sqlx::{Sqlite, SqliteConnection, Transaction};
use uuid::Uuid;

use crate::store::{Error, Result, Store, now};

/// The device that makes a request, known by the hash of the token in its cookie. It has no player
/// until its first write.
#[derive(Clone)]
pub struct Owner {
    pub(in crate::store) token_hash: [u8; 32],
    /// Whether it is a child's device, which may use only Arithmancy.
    pub is_child: bool,
}

impl Owner {
    pub fn new(token: &str, is_child: bool) -> Self {
        Self { token_hash: Sha256::digest(token).into(), is_child }
    }
}

/// A connection, and the player whose rows its queries may touch.
pub struct Scope<'c> {
    pub db: &'c mut SqliteConnection,
    /// `None` if the device has no player yet. It binds as NULL, which matches no row.
    pub player: Option<i64>,
}

impl Scope<'_> {
    /// The error for something that a query did not find.
    pub fn not_found(&self) -> Error {
        if self.player.is_some() { Error::NotFound } else { Error::NoPlayer }
    }
}

/// A consistent snapshot of the database, for one player.
pub struct ReadTransaction {
    transaction: Transaction<'static, Sqlite>,
    player: Option<i64>,
}

impl ReadTransaction {
    pub fn scope(&mut self) -> Scope<'_> {
        Scope { db: &mut self.transaction, player: self.player }
    }
}

impl Store {
    /// Begins a read-only transaction for the player of this device, once no long write has them locked.
    pub(in crate::store) async fn read(&self, owner: &Owner) -> Result<ReadTransaction> {
        let mut waiter = self.locks.waiter();
        loop {
            let mut transaction = self.readers.begin().await?;
            let player = player_of(&mut transaction, owner).await?;
            if !player.is_some_and(|it| it.is_locked) {
                return Ok(ReadTransaction { transaction, player: player.map(|it| it.id) });
            }
            drop(transaction);
            waiter.wait().await?;
        }
    }

    pub async fn until_unlocked(&self, owner: &Owner) -> Result<()> {
        self.read(owner).await.map(drop)
    }

    /// Like [`Self::read`], for work that holds the player's lock or needs none.
    pub(in crate::store) async fn read_as(&self, player: Option<i64>) -> Result<ReadTransaction> {
        Ok(ReadTransaction { transaction: self.readers.begin().await?, player })
    }

    /// Whether this device has a player.
    pub async fn knows(&self, owner: &Owner) -> Result<bool> {
        Ok(find_player(&mut *self.readers.acquire().await?, owner).await?.is_some())
    }
}

/// The player of a device.
#[derive(Clone, Copy, Default)]
pub struct Player {
    pub id: i64,
    /// How much they store.
    pub bytes: u64,
    /// Whether a long write of theirs is under way.
    pub is_locked: bool,
    /// When this device last wrote.
    pub seen_at: i64,
}

pub async fn player_of(db: &mut SqliteConnection, owner: &Owner) -> sqlx::Result<Option<Player>> {
    let find = sqlx::query_as(
        "SELECT player_id, max(bytes, 0), long_write IS NOT NULL, seen_at
         FROM devices JOIN players ON players.id = player_id WHERE token_hash = ?",
    );
    let found = find.bind(owner.token_hash.as_slice()).fetch_optional(db).await?;
    Ok(found.map(|(id, bytes, is_locked, seen_at)| Player { id, bytes, is_locked, seen_at }))
}

pub async fn find_player(db: &mut SqliteConnection, owner: &Owner) -> sqlx::Result<Option<i64>> {
    Ok(player_of(db, owner).await?.map(|player| player.id))
}

pub async fn add_device(
    db: &mut SqliteConnection,
    player: i64,
    owner: &Owner,
    label: &str,
) -> sqlx::Result<()> {
    sqlx::query(
        "INSERT INTO devices (token_hash, player_id, uuid, label, is_child, created_at, seen_at)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?6)",
    )
    .bind(owner.token_hash.as_slice())
    .bind(player)
    .bind(Uuid::new_v4())
    .bind(label)
    .bind(owner.is_child)
    .bind(now())
    .execute(db)
    .await
    .map(drop)
}
