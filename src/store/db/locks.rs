//! Waiting for a player who is locked by a long write. The lock itself is `players.long_write`, so
//! that it is part of each snapshot, and survives a crash.

use std::time::Duration;

use tokio::sync::{Mutex, Semaphore, watch};
use tokio::time::{Instant, timeout_at};

use crate::store::{Error, Result};

/// How long a request waits for its player's lock.
const LOCK_TIMEOUT: Duration = Duration::from_secs(10);
/// How many may wait at once, so that one locked player cannot tie up every request.
const MAX_WAITERS: usize = 64;

pub struct Locks {
    released: watch::Sender<()>,
    waiters: Semaphore,
    /// Held by the purge. As nothing else deletes its rows, the ids that it has read stay valid.
    pub purge: Mutex<()>,
}

impl Default for Locks {
    fn default() -> Self {
        let waiters = Semaphore::new(MAX_WAITERS);
        Self { released: watch::Sender::new(()), waiters, purge: Mutex::default() }
    }
}

impl Locks {
    /// Call this before looking at the lock, so that no release is missed.
    pub fn waiter(&self) -> Waiter<'_> {
        let (released, deadline) = (self.released.subscribe(), Instant::now() + LOCK_TIMEOUT);
        Waiter { released, waiters: &self.waiters, deadline }
    }

    pub fn announce_release(&self) {
        self.released.send_replace(());
    }
}

pub struct Waiter<'a> {
    released: watch::Receiver<()>,
    waiters: &'a Semaphore,
    deadline: Instant,
}

impl Waiter<'_> {
    /// Returns when any lock has been released, or fails once it has waited too long.
    pub async fn wait(&mut self) -> Result<()> {
        let _place = self.waiters.try_acquire().map_err(|_| Error::Locked)?;
        let released = timeout_at(self.deadline, self.released.changed()).await;
        released.map(drop).map_err(|_| Error::Locked)
    }
}
