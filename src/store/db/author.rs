//! How a player's write begins: it finds or creates the player, and claims its idempotency key.

use std::sync::Arc;

use futures_util::future::BoxFuture;
use sha2::{Digest, Sha256};
use sqlx::sqlite::{SqliteArguments, SqliteRow};
use sqlx::{Arguments, FromRow, SqliteConnection};
use uuid::Uuid;

use super::scope::{Scope, add_device};
use super::writer::Opening;
use crate::store::documents::Row;
use crate::store::{Document, Error, MINUTE, Owner, Result, Store, now};

/// How stale a device's `seen_at` may grow, so that most writes need not touch it.
const SEEN_WITHIN: i64 = 5 * MINUTE;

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

impl Store {
    /// Runs `work` as one job of the writer. Returns `None`, without running
    /// it, if the author's key shows that it has been done before.
    pub(in crate::store) async fn write<T, F>(&self, author: &Author, work: F) -> Result<Option<T>>
    where
        T: Send + 'static,
        F: for<'c> FnOnce(Scope<'c>) -> BoxFuture<'c, Result<T>> + Send + 'static,
    {
        self.check_in(author, None, |scope, _| work(scope)).await
    }

    /// As [`Self::write`], to one of the author's documents.
    pub(in crate::store) async fn edit<D, T, F>(
        &self,
        author: &Author,
        id: Uuid,
        work: F,
    ) -> Result<Option<T>>
    where
        D: Document,
        T: Send + 'static,
        F: for<'c> FnOnce(Scope<'c>, Row<D>) -> BoxFuture<'c, Result<T>> + Send + 'static,
    {
        let job = self.check_in(author, Some((id, D::KIND)), |scope, found| {
            Box::pin(async move { work(scope, Row::of(found)?).await })
        });
        job.await
    }

    async fn check_in<T, F>(&self, author: &Author, wanted: Wanted, work: F) -> Result<Option<T>>
    where
        T: Send + 'static,
        F: for<'c> FnOnce(Scope<'c>, Option<SqliteRow>) -> BoxFuture<'c, Result<T>>
            + Send
            + 'static,
    {
        let author = author.clone();
        let job = self.writer.run_after(arrival(&author, wanted)?, move |db, found| {
            Box::pin(async move {
                let known: Option<(i64, i64, bool)> =
                    found.as_ref().map(FromRow::from_row).transpose()?;
                let player = match known {
                    Some((_, _, true)) => return Ok(None),
                    Some((player, seen_at, _)) if now() - seen_at < SEEN_WITHIN => player,
                    Some((player, ..)) => note_seen(db, &author.owner).await.map(|()| player)?,
                    None => create_player(db, &author).await?,
                };
                let done = work(Scope { db, player: Some(player) }, found).await?;
                // Last, so that a refused write counts against nobody.
                if known.is_some() || (author.admit)() {
                    Ok(Some(done))
                } else {
                    Err(Error::TooManyNewPlayers)
                }
            })
        });
        job.await
    }

    /// Makes the author a player, with nothing yet.
    pub async fn enrol(&self, author: &Author) -> Result<()> {
        self.write(author, |_| Box::pin(async { Ok(()) })).await.map(drop)
    }
}

/// A document's id and kind.
type Wanted = Option<(Uuid, &'static str)>;

/// Claims the key for a known device, and gives its player, when it was last seen, whether the
/// key was claimed before, and the wanted document. A key is kept only if the write that it guards is.
fn arrival(author: &Author, wanted: Wanted) -> sqlx::Result<Opening> {
    let sql = "INSERT OR IGNORE INTO request_keys (player_id, key_hash, created_at)
         SELECT player_id, ?2, ?3 FROM devices WHERE token_hash = ?1 AND ?2 IS NOT NULL;
         SELECT devices.player_id, seen_at, ?2 IS NOT NULL AND changes() = 0, id, state, cursor, deleted_at
         FROM devices LEFT JOIN documents
           ON documents.uuid = ?4 AND documents.player_id = devices.player_id AND kind = ?5
         WHERE token_hash = ?1";
    let (id, kind) = wanted.unzip();
    let mut arguments = SqliteArguments::default();
    arguments.add(author.owner.token_hash.as_slice()).map_err(sqlx::Error::Encode)?;
    arguments.add(author.key_hash.map(Vec::from)).map_err(sqlx::Error::Encode)?;
    arguments.add(now()).map_err(sqlx::Error::Encode)?;
    arguments.add(id).map_err(sqlx::Error::Encode)?;
    arguments.add(kind).map_err(sqlx::Error::Encode)?;
    Ok(Opening { sql, arguments })
}

async fn note_seen(db: &mut SqliteConnection, owner: &Owner) -> sqlx::Result<()> {
    let update = sqlx::query("UPDATE devices SET seen_at = ? WHERE token_hash = ?");
    update.bind(now()).bind(owner.token_hash.as_slice()).execute(db).await.map(drop)
}

/// With the author's device, and its key.
async fn create_player(db: &mut SqliteConnection, author: &Author) -> sqlx::Result<i64> {
    let insert = sqlx::query("INSERT INTO players (created_at) VALUES (?)").bind(now());
    let player = insert.execute(&mut *db).await?.last_insert_rowid();
    add_device(db, player, &author.owner, &author.label).await?;
    let Opening { sql, arguments } = arrival(author, None)?;
    sqlx::query_with(sql, arguments).execute(db).await.map(|_| player)
}
