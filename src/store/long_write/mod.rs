//! Long writes: work that would keep the writer too long for one transaction, such as an import.
//!
//! It runs in [`slices`], and is still all or nothing to its player. They are locked until it ends,
//! so none of their requests sees half of it. Triggers keep an undo log of what it changes, which
//! rolls it back after a failure or a crash.

mod delete;
mod duplicate;
pub mod purge;
mod rollback;
pub mod slices;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::panic::AssertUnwindSafe;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tokio::runtime::Handle;
use tokio::sync::oneshot;

use super::db::chunks::{Children, UNDO_LOG};
use super::db::events::Event;
use super::db::quota::stored_bytes;
use super::db::scope::{ReadTransaction, Scope, find_player};
use super::{Author, Error, Owner, Result, Store, now};
use slices::Slices;

/// A long write that is under way.
pub struct LongWrite {
    id: i64,
    slices: Slices,
    /// The player whose rows its scopes may touch.
    pub player: Option<i64>,
    /// Each player that it has locked, with the bytes that they stored then.
    locked: Vec<(i64, u64)>,
    /// Whether a slice has been committed, so that there is something to roll back.
    has_committed: bool,
    /// See [`Self::bin`].
    bin: Option<i64>,
    needs_purge: bool,
    events: Vec<Event>,
}

type LongWork = Box<dyn for<'w> FnOnce(&'w mut LongWrite) -> BoxFuture<'w, Result<()>> + Send>;

impl Store {
    /// Like [`Self::write`], for work that may be long. The author must be a player already.
    pub(in crate::store) async fn long_write<T, F>(
        &self,
        author: &Author,
        work: F,
    ) -> Result<Option<T>>
    where
        T: Send + 'static,
        F: for<'w> FnOnce(&'w mut LongWrite) -> BoxFuture<'w, Result<T>> + Send + 'static,
    {
        let (author, (sender, mut value)) = (author.clone(), oneshot::channel());
        let write = self.run_long_write(Box::new(move |write| {
            Box::pin(async move {
                let player = write.lock_player_of(&author.owner).await?.ok_or(Error::NoPlayer)?;
                if write.same_scope().await?.is_repeat(&author).await? {
                    return Ok(());
                }
                drop(sender.send(work(write).await?));
                write.publish(Event { player, document: None, tab: author.page.tab.clone() });
                write.same_scope().await?.record_request(&author).await
            })
        }));
        write.await?;
        Ok(value.try_recv().ok())
    }

    /// Runs `work` on a thread of its own, where it may read files and parse at length. It goes on to
    /// its end even if its client hangs up.
    pub(in crate::store) async fn run_long_write(&self, work: LongWork) -> Result<()> {
        let (store, (reply, result)) = (self.clone(), oneshot::channel());
        let task = async move {
            let mut write = LongWrite::new(&store);
            let all = async {
                work(&mut write).await?;
                write.finish().await
            };
            let done = AssertUnwindSafe(all).catch_unwind().await.unwrap_or(Err(Error::NotSaved));
            let LongWrite { id, slices, has_committed, needs_purge, .. } = write;
            drop(slices);
            if done.is_err() && has_committed {
                return store.roll_back(id, || drop(reply.send(done))).await;
            }
            let is_done = done.is_ok();
            drop(reply.send(done));
            // What fails here is left to the next sweep.
            if is_done && needs_purge {
                drop(store.purge().await);
            } else if is_done {
                let mut slices = Slices::new(&store);
                if slices.delete_children(&UNDO_LOG, id).await.is_ok() {
                    drop(slices.commit().await);
                }
            }
        };
        tokio::task::spawn_blocking(|| Handle::current().block_on(task));
        result.await.map_err(|_| Error::NotSaved)?
    }
}

impl LongWrite {
    fn new(store: &Store) -> Self {
        Self {
            id: rand::random(),
            slices: Slices::new(store),
            player: None,
            locked: Vec::new(),
            has_committed: false,
            bin: None,
            needs_purge: false,
            events: Vec::new(),
        }
    }

    /// A scope for a few short statements. What came before may be committed first, so it must be
    /// something that `db/undo_log.sql` covers, or that is safe to leave half done.
    pub async fn scope(&mut self) -> Result<Scope<'_>> {
        if self.slices.is_due() {
            self.pause().await?;
        }
        self.same_scope().await
    }

    /// Like [`Self::scope`], but never commits. After the last call of that, the work may change anything.
    pub async fn same_scope(&mut self) -> Result<Scope<'_>> {
        let is_new = !self.slices.is_open();
        let db = self.slices.same_db().await?;
        if is_new {
            sqlx::query("INSERT INTO recording VALUES (?)").bind(self.id).execute(&mut *db).await?;
        }
        Ok(Scope { db, player: self.player })
    }

    /// Commits the open slice, so that others need not wait for what comes next.
    pub async fn pause(&mut self) -> Result<()> {
        if !self.slices.is_open() {
            return Ok(());
        }
        let quota = self.slices.store.quota.clone();
        let db = self.slices.same_db().await?;
        for (player, before) in &self.locked {
            quota.check(db, *player, *before).await?;
        }
        sqlx::query("DELETE FROM recording").execute(db).await?;
        self.has_committed = true;
        self.slices.commit().await
    }

    /// Pauses, and begins a read that may take as long as it needs.
    pub async fn read(&mut self) -> Result<ReadTransaction> {
        self.pause().await?;
        self.slices.store.read_as(self.player).await
    }

    /// Locks the player of this device, if it has one, and scopes the write to them.
    pub async fn lock_player_of(&mut self, owner: &Owner) -> Result<Option<i64>> {
        let store = self.slices.store.clone();
        let mut waiter = store.locks.waiter();
        loop {
            self.player = find_player(self.same_scope().await?.db, owner).await?;
            let Some(player) = self.player else { return Ok(None) };
            match self.lock(player).await {
                Err(Error::Locked) => self.pause().await?,
                locked => return locked.map(|()| Some(player)),
            }
            waiter.wait().await?;
        }
    }

    /// Fails at once if another long write has the player locked, or they have just been deleted.
    pub async fn lock(&mut self, player: i64) -> Result<()> {
        let update = sqlx::query(
            "UPDATE players SET long_write = ? WHERE id = ? AND long_write IS NULL AND NOT is_deleted",
        );
        let update = update.bind(self.id).bind(player);
        let db = self.same_scope().await?.db;
        if update.execute(&mut *db).await?.rows_affected() == 0 {
            return Err(Error::Locked);
        }
        let bytes = stored_bytes(db, player).await?;
        self.locked.push((player, bytes));
        Ok(())
    }

    /// Returns the id of a player who is deleted already. Giving them rows deletes those in a way
    /// that is quick, and can be rolled back.
    pub async fn bin(&mut self) -> Result<i64> {
        if let Some(bin) = self.bin {
            return Ok(bin);
        }
        let insert = sqlx::query(
            "INSERT INTO players (created_at, is_deleted, long_write) VALUES (?, 1, ?)",
        );
        let insert = insert.bind(now()).bind(self.id);
        let bin = insert.execute(self.same_scope().await?.db).await?.last_insert_rowid();
        self.purge_afterwards();
        Ok(*self.bin.insert(bin))
    }

    /// Says that the write deletes a player, whose rows need not wait for the next sweep.
    pub fn purge_afterwards(&mut self) {
        self.needs_purge = true;
    }

    /// Returns the keys of each chunk of the rows under one parent, in order.
    pub async fn chunks(
        &mut self,
        children: &Children,
        parent: i64,
    ) -> Result<Vec<RangeInclusive<i64>>> {
        let (mut chunks, mut after) = (Vec::new(), i64::MIN);
        while let Some(chunk) = self.scope().await?.next_chunk(children, parent, after).await? {
            after = *chunk.end();
            chunks.push(chunk);
        }
        Ok(chunks)
    }

    /// Publishes an event once all is committed.
    pub fn publish(&mut self, event: Event) {
        self.events.push(event);
    }

    /// Commits the last slice. Unlocking the players in it is what makes the whole write count.
    async fn finish(&mut self) -> Result<()> {
        let unlock = sqlx::query("UPDATE players SET long_write = NULL WHERE long_write = ?");
        unlock.bind(self.id).execute(self.same_scope().await?.db).await?;
        self.pause().await?;
        let store = &self.slices.store;
        store.locks.announce_release();
        self.events.drain(..).for_each(|event| store.events.publish(event));
        Ok(())
    }
}
