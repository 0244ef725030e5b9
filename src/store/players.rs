//! Who is reading or writing. Every query starts from a [`Scope`].

use std::sync::Arc;

use futures_util::future::BoxFuture;
use sha2::{Digest, Sha256};
use sqlx::sqlite::SqliteArguments;
use sqlx::{Arguments, FromRow, Sqlite, SqliteConnection, Transaction};
use uuid::Uuid;

use super::writer::Opening;
use super::{Error, MINUTE, Result, Store, now};

/// How stale a device's `seen_at` may grow, so that most writes need not touch it.
const SEEN_WITHIN: i64 = 5 * MINUTE;

/// A browser, known by the hash of its token. It has no player until it writes.
#[derive(Clone)]
pub struct Owner {
    pub(super) token_hash: [u8; 32],
    /// Whether it may use only Arithmancy.
    pub is_child: bool,
}

impl Owner {
    pub fn new(token: &str, is_child: bool) -> Self {
        Self { token_hash: Sha256::digest(token).into(), is_child }
    }
}

/// The owner behind one write.
#[derive(Clone)]
pub struct Author {
    pub owner: Owner,
    /// What a list of devices would call it.
    pub label: String,
    /// Of the write's `Idempotency-Key`.
    key_hash: Option<[u8; 32]>,
    /// Asked once for each new player, whom it may turn away.
    admit: Arc<dyn Fn() -> bool + Send + Sync>,
}

impl Author {
    pub fn new(
        owner: Owner,
        label: String,
        key: Option<&[u8]>,
        admit: impl Fn() -> bool + Send + Sync + 'static,
    ) -> Self {
        Self {
            owner,
            label,
            key_hash: key.map(|key| Sha256::digest(key).into()),
            admit: Arc::new(admit),
        }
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
        let Author { owner, label, key_hash, admit } = author.clone();
        let job = self.writer.run_after(check_in(&owner, key_hash)?, move |db, known| {
            Box::pin(async move {
                let known: Option<(i64, i64, bool)> =
                    known.as_ref().map(FromRow::from_row).transpose()?;
                let player = match known {
                    Some((_, _, true)) => return Ok(None),
                    Some((player, seen_at, _)) if now() - seen_at < SEEN_WITHIN => player,
                    Some((player, ..)) => note_seen(db, &owner).await.map(|()| player)?,
                    None => {
                        let player = create_player(db, &owner, &label).await?;
                        let Opening { sql, arguments } = check_in(&owner, key_hash)?;
                        sqlx::query_with(sql, arguments).execute(&mut *db).await.map(|_| player)?
                    }
                };
                let done = work(Scope { db, player: Some(player) }).await?;
                // Last, so that a refused write counts against nobody.
                if known.is_some() || admit() {
                    Ok(Some(done))
                } else {
                    Err(Error::TooManyNewPlayers)
                }
            })
        });
        job.await
    }

    pub async fn knows(&self, owner: &Owner) -> Result<bool> {
        Ok(find_player(&mut *self.readers.acquire().await?, owner).await?.is_some())
    }

    /// Makes the author a player, with nothing yet.
    pub async fn enrol(&self, author: &Author) -> Result<()> {
        self.write(author, |_| Box::pin(async { Ok(()) })).await.map(drop)
    }
}

pub(super) async fn find_player(
    db: &mut SqliteConnection,
    owner: &Owner,
) -> sqlx::Result<Option<i64>> {
    let find = sqlx::query_scalar("SELECT player_id FROM devices WHERE token_hash = ?");
    find.bind(owner.token_hash.as_slice()).fetch_optional(db).await
}

/// Claims the key for a known device, and gives its player, when it was last seen, and whether
/// the key was claimed before. A key is kept only if the write that it guards is.
fn check_in(owner: &Owner, key_hash: Option<[u8; 32]>) -> sqlx::Result<Opening> {
    let sql = "INSERT OR IGNORE INTO request_keys (player_id, key_hash, created_at)
         SELECT player_id, ?2, ?3 FROM devices WHERE token_hash = ?1 AND ?2 IS NOT NULL;
         SELECT player_id, seen_at, ?2 IS NOT NULL AND changes() = 0 FROM devices WHERE token_hash = ?1";
    let mut arguments = SqliteArguments::default();
    arguments.add(owner.token_hash.as_slice()).map_err(sqlx::Error::Encode)?;
    arguments.add(key_hash.map(Vec::from)).map_err(sqlx::Error::Encode)?;
    arguments.add(now()).map_err(sqlx::Error::Encode)?;
    Ok(Opening { sql, arguments })
}

async fn note_seen(db: &mut SqliteConnection, owner: &Owner) -> sqlx::Result<()> {
    let update = sqlx::query("UPDATE devices SET seen_at = ? WHERE token_hash = ?");
    update.bind(now()).bind(owner.token_hash.as_slice()).execute(db).await.map(drop)
}

async fn create_player(db: &mut SqliteConnection, owner: &Owner, label: &str) -> sqlx::Result<i64> {
    let insert = sqlx::query("INSERT INTO players (created_at) VALUES (?)").bind(now());
    let player = insert.execute(&mut *db).await?.last_insert_rowid();
    add_device(db, player, owner, label).await.map(|()| player)
}

pub(super) async fn add_device(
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
