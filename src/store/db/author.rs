//! How a player's write begins: it finds or creates the player, and claims the idempotency key.

use std::sync::{Arc, Mutex};

use futures_util::future::BoxFuture;
use sha2::{Digest, Sha256};
use sqlx::SqliteConnection;
use tokio::sync::oneshot;
use uuid::Uuid;

use super::events::Event;
use super::quota::Quota;
use super::scope::{Owner, Player, Scope, add_device, player_of};
use super::writer::Work;
use crate::rules::Seen;
use crate::store::{Error, MINUTE, Result, Store, now};

/// How stale a device's `seen_at` may grow, so that most writes need not update it.
const SEEN_AT_PRECISION: i64 = 5 * MINUTE;

/// What a write says about the page that it was made on, which may be out of date.
#[derive(Clone, Default)]
pub struct PageState {
    /// A random id for one load of one browser tab. A page without JavaScript has none.
    pub tab: Option<String>,
    /// The revision of the document that the page showed.
    pub revision: Option<i64>,
    /// The write's idempotency key, if it is short enough to be stored as it is.
    pub key: Option<String>,
    pub seen: Seen,
}

/// Who makes one write, and under which idempotency key.
#[derive(Clone)]
pub struct Author {
    pub owner: Owner,
    /// The device's name in the list of devices.
    pub label: String,
    pub page: PageState,
    /// The hash of the request's `Idempotency-Key`, if it has one.
    key_hash: Option<[u8; 32]>,
    /// The rate limit on new players. It is called once for each, and may turn them away.
    allow_new_player: Arc<dyn Fn() -> bool + Send + Sync>,
}

impl Author {
    pub fn new(
        owner: Owner,
        label: String,
        page: PageState,
        key: Option<&[u8]>,
        allow_new_player: impl Fn() -> bool + Send + Sync + 'static,
    ) -> Self {
        Self {
            owner,
            label,
            page,
            key_hash: key.map(|key| Sha256::digest(key).into()),
            allow_new_player: Arc::new(allow_new_player),
        }
    }
}

/// The queries of one write, scoped to its author's player.
type ScopedWork = Box<dyn for<'c> FnOnce(Scope<'c>) -> BoxFuture<'c, Result<()>> + Send>;

impl Store {
    /// Runs `work` as one job of the writer, and returns its value once that is committed.
    /// Returns `None`, without running it, if the author's idempotency key was used before.
    pub(in crate::store) fn write<T, F>(
        &self,
        author: &Author,
        work: F,
    ) -> impl Future<Output = Result<Option<T>>>
    where
        T: Send + 'static,
        F: for<'c> FnOnce(Scope<'c>) -> BoxFuture<'c, Result<T>> + Send + 'static,
    {
        self.write_to(author, None, work)
    }

    /// Like [`Self::write`]. If the work is for one `document`, the pages of others need not hear of it.
    pub(in crate::store) async fn write_to<T, F>(
        &self,
        author: &Author,
        document: Option<Uuid>,
        work: F,
    ) -> Result<Option<T>>
    where
        T: Send + 'static,
        F: for<'c> FnOnce(Scope<'c>) -> BoxFuture<'c, Result<T>> + Send + 'static,
    {
        // The value comes back by a channel, so that everything below is compiled only once.
        let (sender, mut value) = oneshot::channel();
        let work: ScopedWork = Box::new(|scope| {
            Box::pin(async { work(scope).await.map(|value| drop(sender.send(value))) })
        });
        self.write_boxed(author.clone(), document, work).await?;
        Ok(value.try_recv().ok())
    }

    async fn write_boxed(
        &self,
        author: Author,
        document: Option<Uuid>,
        work: ScopedWork,
    ) -> Result<()> {
        // A job that finds its player locked leaves the work here, for the next try.
        let (work, mut waiter) = (Arc::new(Mutex::new(Some(work))), self.locks.waiter());
        loop {
            let (author, work, quota) = (author.clone(), work.clone(), self.quota.clone());
            let job: Work = Box::new(move |db| Box::pin(run_as(db, author, document, work, quota)));
            match self.writer.run(job).await {
                Err(Error::Locked) => waiter.wait().await?,
                done => return done,
            }
        }
    }

    /// Makes the author a player, who owns nothing yet.
    pub async fn register_player(&self, author: &Author) -> Result<()> {
        let author = Author { key_hash: None, ..author.clone() };
        self.write_boxed(author, None, Box::new(|_| Box::pin(async { Ok(()) }))).await
    }
}

impl Scope<'_> {
    /// Uses up another request's idempotency key, so that it will do nothing. Returns `false` if it has arrived already.
    pub(in crate::store) async fn cancel_request(&mut self, key: &str) -> Result<bool> {
        let player = self.player.ok_or(Error::NoPlayer)?;
        Ok(claim_key(self.db, player, &Sha256::digest(key)).await?)
    }

    /// Whether the author's idempotency key was used before.
    pub(in crate::store) async fn is_repeat(&mut self, author: &Author) -> Result<bool> {
        let find = sqlx::query("SELECT 1 FROM request_keys WHERE player_id = ? AND key_hash = ?");
        let find = find.bind(self.player).bind(author.key_hash.as_ref().map(<[_; 32]>::as_slice));
        Ok(find.fetch_optional(&mut *self.db).await?.is_some())
    }

    /// Uses up the author's idempotency key, and records that the device has been seen.
    pub(in crate::store) async fn record_request(&mut self, author: &Author) -> Result<()> {
        touch_device(self.db, &author.owner).await?;
        if let Some((player, key_hash)) = self.player.zip(author.key_hash) {
            claim_key(self.db, player, &key_hash).await?;
        }
        Ok(())
    }
}

/// Runs `work` for the author's player, unless the request is a repeat. A new player and the
/// idempotency key are stored in the same savepoint, so they are kept only if the work is.
async fn run_as(
    db: &mut SqliteConnection,
    author: Author,
    document: Option<Uuid>,
    work: Arc<Mutex<Option<ScopedWork>>>,
    quota: Quota,
) -> Result<Vec<Event>> {
    let existing = touch_device(db, &author.owner).await?;
    let (player, bytes) = match existing {
        Some(Player { is_locked: true, .. }) => return Err(Error::Locked),
        Some(Player { id, bytes, .. }) => (id, bytes),
        None => (create_player(db, &author).await?, 0),
    };
    let work = work.lock().ok().and_then(|mut work| work.take()).ok_or(Error::NotSaved)?;
    if let Some(key_hash) = author.key_hash
        && !claim_key(db, player, &key_hash).await?
    {
        return Ok(Vec::new());
    }
    match work(Scope { db, player: Some(player) }).await {
        Err(Error::NotFound) if existing.is_none() => return Err(Error::NoPlayer),
        result => result?,
    }
    if quota.is_near(bytes) {
        quota.check(db, player, bytes).await?;
    }
    // Checked last, so that a refused write does not count against the limit.
    if existing.is_none() && !(author.allow_new_player)() {
        return Err(Error::TooManyNewPlayers);
    }
    Ok(vec![Event { player, document, tab: author.page.tab }])
}

/// Records that the device has been seen, and returns its player if it has one.
async fn touch_device(db: &mut SqliteConnection, owner: &Owner) -> sqlx::Result<Option<Player>> {
    let player = player_of(db, owner).await?;
    if player.is_some_and(|it| now() - it.seen_at >= SEEN_AT_PRECISION) {
        let update = sqlx::query("UPDATE devices SET seen_at = ? WHERE token_hash = ?");
        update.bind(now()).bind(owner.token_hash.as_slice()).execute(db).await?;
    }
    Ok(player)
}

/// Creates a player whose one device is the author's.
async fn create_player(db: &mut SqliteConnection, author: &Author) -> sqlx::Result<i64> {
    let insert = sqlx::query(
        "INSERT INTO players (created_at, public_ids) VALUES (?, lower(hex(randomblob(8))))",
    );
    let player = insert.bind(now()).execute(&mut *db).await?.last_insert_rowid();
    add_device(db, player, &author.owner, &author.label).await?;
    Ok(player)
}

/// Stores an idempotency key. Returns `false` if the player has used it before.
async fn claim_key(db: &mut SqliteConnection, player: i64, key_hash: &[u8]) -> sqlx::Result<bool> {
    let insert = sqlx::query(
        "INSERT OR IGNORE INTO request_keys (player_id, key_hash, created_at) VALUES (?, ?, ?)",
    );
    Ok(insert.bind(player).bind(key_hash).bind(now()).execute(db).await?.rows_affected() == 1)
}
