//! Whose data it is. Every query starts from a [`Scope`].

use sha2::{Digest, Sha256};
use sqlx::{Sqlite, SqliteConnection, Transaction};
use uuid::Uuid;

use crate::store::{Result, Store, now};

/// A browser, known by the hash of its token. It has no player until it writes.
#[derive(Clone)]
pub struct Owner {
    pub(in crate::store) token_hash: [u8; 32],
    /// Whether it may use only Arithmancy.
    pub is_child: bool,
}

impl Owner {
    pub fn new(token: &str, is_child: bool) -> Self {
        Self { token_hash: Sha256::digest(token).into(), is_child }
    }
}

/// A connection, and the player to whom its queries must keep.
pub struct Scope<'c> {
    pub db: &'c mut SqliteConnection,
    /// `None` for a newcomer. It binds as NULL, which matches no row.
    pub player: Option<i64>,
}

/// One consistent view of the database, for one player.
pub(in crate::store) struct Reading {
    transaction: Transaction<'static, Sqlite>,
    player: Option<i64>,
}

impl Reading {
    pub fn scope(&mut self) -> Scope<'_> {
        Scope { db: &mut self.transaction, player: self.player }
    }
}

impl Store {
    pub(in crate::store) async fn read(&self, owner: &Owner) -> Result<Reading> {
        let mut transaction = self.readers.begin().await?;
        let player = find_player(&mut transaction, owner).await?;
        Ok(Reading { transaction, player })
    }

    pub async fn knows(&self, owner: &Owner) -> Result<bool> {
        Ok(find_player(&mut *self.readers.acquire().await?, owner).await?.is_some())
    }
}

pub(in crate::store) async fn find_player(
    db: &mut SqliteConnection,
    owner: &Owner,
) -> sqlx::Result<Option<i64>> {
    let find = sqlx::query_scalar("SELECT player_id FROM devices WHERE token_hash = ?");
    find.bind(owner.token_hash.as_slice()).fetch_optional(db).await
}

pub(in crate::store) async fn add_device(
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
