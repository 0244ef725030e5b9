//! Odds and parsing can take a while, so they run on threads of their own.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::web::error::{Denial, Error, Result};

/// A queue for such work. However much waits in one, the others and all requests go on.
pub struct Workers {
    running: Arc<Semaphore>,
    places: Arc<Semaphore>,
}

/// A place in the queue, until it is dropped.
pub struct Ticket {
    running: Arc<Semaphore>,
    _place: OwnedSemaphorePermit,
}

impl Ticket {
    /// It lasts until it is dropped.
    pub async fn turn(&self) -> Option<OwnedSemaphorePermit> {
        self.running.clone().acquire_owned().await.ok()
    }
}

impl Workers {
    pub fn new(at_once: usize, places: usize) -> Self {
        Self {
            running: Arc::new(Semaphore::new(at_once)),
            places: Arc::new(Semaphore::new(places)),
        }
    }

    /// For work that also waits on the network or the store. A full queue refuses at once.
    pub fn join(&self) -> Result<Ticket> {
        let place = self.places.clone().try_acquire_owned().map_err(|_| Denial::Busy)?;
        Ok(Ticket { running: self.running.clone(), _place: place })
    }

    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let ticket = self.join()?;
        let turn = ticket.turn().await;
        // The turn goes with the work, which outlives a client that hangs up.
        tokio::task::spawn_blocking(move || (work(), turn).0).await.map_err(Error::Worker)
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
