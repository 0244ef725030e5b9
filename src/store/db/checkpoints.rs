//! Copies the WAL back into the database file while the writer goes on.
//!
//! SQLite does so by itself when the WAL is full, but every write waits for that. With
//! most pages copied and synced here beforehand, little is left for it.

use std::fs::File;
use std::io;

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection};
use tokio::task::{JoinHandle, spawn_blocking};

/// About a sixth of what fills the WAL.
const WRITES_BETWEEN: usize = 400;

pub struct Checkpoints {
    options: SqliteConnectOptions,
    file: &'static File,
    writes: usize,
    latest: Option<JoinHandle<()>>,
}

impl Checkpoints {
    pub fn new(options: SqliteConnectOptions) -> io::Result<Self> {
        let file = File::options().write(true).open(options.get_filename())?;
        // Never closed: that would release all of this process's locks on it, SQLite's included.
        let file = Box::leak(Box::new(file));
        Ok(Self { options, file, writes: 0, latest: None })
    }

    /// Begins a copy whenever enough writes have been counted.
    pub fn count(&mut self, writes: usize) {
        self.writes += writes;
        if self.writes < WRITES_BETWEEN || self.latest.as_ref().is_some_and(|it| !it.is_finished())
        {
            return;
        }
        let copy = copy_back(self.options.clone(), self.file);
        self.writes = 0;
        self.latest = Some(tokio::spawn(async {
            if let Err(error) = copy.await {
                tracing::warn!(%error, "could not copy the WAL back");
            }
        }));
    }

    pub async fn finish(&mut self) {
        if let Some(latest) = self.latest.take() {
            drop(latest.await);
        }
    }
}

async fn copy_back(options: SqliteConnectOptions, file: &'static File) -> sqlx::Result<()> {
    let mut connection = options.connect().await?;
    let copied = sqlx::query("PRAGMA wal_checkpoint(PASSIVE)").execute(&mut connection).await;
    connection.close().await?;
    copied?;
    // SQLite syncs only a copy that has caught up, so a busy writer would be left all of it.
    Ok(spawn_blocking(move || file.sync_data()).await.map_err(io::Error::from)??)
}
