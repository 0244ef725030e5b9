//! Queues for slow computations, such as odds and parsing, which must not block Tokio's async threads.

use std::sync::Arc;

use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::spawn_blocking;

use crate::web::error::{Error, RequestError, Result};

/// A bounded queue. However much work waits in one, the other queues and all other requests go on.
pub struct Workers {
    running: Arc<Semaphore>,
    places: Arc<Semaphore>,
}

/// A place in a queue, held until it is dropped.
pub struct Ticket {
    running: Arc<Semaphore>,
    _place: OwnedSemaphorePermit,
}

impl Ticket {
    /// Waits until the work may run. The turn lasts until the permit is dropped.
    pub(super) async fn wait_for_turn(&self) -> Option<OwnedSemaphorePermit> {
        self.running.clone().acquire_owned().await.ok()
    }

    /// Runs `work` on a blocking thread when its turn comes. It may both compute at length and wait for the store.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl Future<Output = T> + Send + 'static,
    ) -> Result<T> {
        let turn = self.wait_for_turn().await;
        // The thread holds the turn, since it goes on working even if the client hangs up.
        spawn_blocking(move || (Handle::current().block_on(work), turn).0)
            .await
            .map_err(Error::Worker)
    }
}

impl Workers {
    /// A queue that runs `at_once` jobs together, and holds `places` in all.
    pub fn new(at_once: usize, places: usize) -> Self {
        Self {
            running: Arc::new(Semaphore::new(at_once)),
            places: Arc::new(Semaphore::new(places)),
        }
    }

    /// Takes a place, for work that also waits on the network or the store. A full queue refuses at once.
    pub fn enqueue(&self) -> Result<Ticket> {
        let place = self.places.clone().try_acquire_owned().map_err(|_| RequestError::Busy)?;
        Ok(Ticket { running: self.running.clone(), _place: place })
    }

    /// Runs `work` on a blocking thread, when its turn comes.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        self.enqueue()?.run(async { work() }).await
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn stuck_work_holds_up_only_its_own_queue() {
        let (busy, other) = (Workers::new(1, 1), Workers::new(1, 1));
        let (release, wait) = std::sync::mpsc::channel();
        let (stuck, free) =
            tokio::join!(busy.run(move || wait.recv()), other.run(move || release.send(7)));
        assert_eq!((stuck.unwrap(), free.unwrap()), (Ok(7), Ok(())));
    }
}
