//! Who is reading or writing. Every query starts from a [`Scope`].

use futures_util::future::BoxFuture;
use sha2::{Digest, Sha256};
use sqlx::{Sqlite, SqliteConnection, Transaction};

use super::{Result, Store, now};

/// A browser, known by the hash of its token. It has no player until it writes.
#[derive(Clone)]
pub struct Owner([u8; 32]);

impl Owner {
    pub fn from_token(token: &str) -> Self {
        Self(Sha256::digest(token).into())
    }
}

/// The owner behind one write, and that write's `Idempotency-Key`.
pub struct Author {
    pub owner: Owner,
    key_hash: Option<[u8; 32]>,
}

impl Author {
    pub fn new(owner: Owner, key: Option<&[u8]>) -> Self {
        Self { owner, key_hash: key.map(|key| Sha256::digest(key).into()) }
    }
}

/// A connection, and the player to whom its queries must keep.
pub(super) struct Scope<'c> {
    pub db: &'c mut SqliteConnection,
    /// `None` for a newcomer. It binds as NULL, which matches no row.
    pub player: Option<i64>,
}

/// One consistent view of the database, for one player.
pub(super) struct Reading {
    transaction: Transaction<'static, Sqlite>,
    player: Option<i64>,
}

impl Reading {
    pub fn scope(&mut self) -> Scope<'_> {
        Scope { db: &mut self.transaction, player: self.player }
    }
}

impl Store {
    pub(super) async fn read(&self, owner: &Owner) -> Result<Reading> {
        let mut transaction = self.readers.begin().await?;
        let player = find_player(&mut transaction, owner).await?;
        Ok(Reading { transaction, player })
    }

    /// Runs `work` as one job of the writer. Returns `None`, without running
    /// it, if the author's key shows that it has been done before.
    pub(super) async fn write<T, F>(&self, author: &Author, work: F) -> Result<Option<T>>
    where
        T: Send + 'static,
        F: for<'c> FnOnce(Scope<'c>) -> BoxFuture<'c, Result<T>> + Send + 'static,
    {
        let (owner, key_hash) = (author.owner.clone(), author.key_hash);
        let job = self.writer.run(move |db| {
            Box::pin(async move {
                let player = match find_player(db, &owner).await? {
                    Some(player) => player,
                    None => create_player(db, &owner).await?,
                };
                if let Some(key_hash) = key_hash
                    && !claim_key(db, player, &key_hash).await?
                {
                    return Ok(None);
                }
                work(Scope { db, player: Some(player) }).await.map(Some)
            })
        });
        job.await
    }
}

async fn find_player(db: &mut SqliteConnection, owner: &Owner) -> sqlx::Result<Option<i64>> {
    sqlx::query_scalar("SELECT player_id FROM devices WHERE token_hash = ?")
        .bind(owner.0.as_slice())
        .fetch_optional(db)
        .await
}

async fn create_player(db: &mut SqliteConnection, owner: &Owner) -> sqlx::Result<i64> {
    let insert = sqlx::query("INSERT INTO players (created_at) VALUES (?)").bind(now());
    let player = insert.execute(&mut *db).await?.last_insert_rowid();
    sqlx::query("INSERT INTO devices (token_hash, player_id, created_at) VALUES (?, ?, ?)")
        .bind(owner.0.as_slice())
        .bind(player)
        .bind(now())
        .execute(db)
        .await?;
    Ok(player)
}

/// Whether the key is new. It is kept only if the write that it guards is.
async fn claim_key(db: &mut SqliteConnection, player: i64, key_hash: &[u8]) -> sqlx::Result<bool> {
    let insert =
        "INSERT OR IGNORE INTO request_keys (player_id, key_hash, created_at) VALUES (?, ?, ?)";
    let done = sqlx::query(insert).bind(player).bind(key_hash).bind(now()).execute(db).await?;
    Ok(done.rows_affected() == 1)
}
