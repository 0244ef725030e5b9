//! Opens the database file, creating and migrating it as needed.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{ConnectOptions, Connection};
use tokio::task::JoinHandle;

use super::disk::Disk;
use super::events::Events;
use super::files::{self, FileError, SchemaState};
use super::migrations::MIGRATOR;
use super::quota::Quota;
use crate::store::{Store, Writer};

/// Two transfers and two large pages can each hold one for seconds.
const READERS: u32 = 8;
/// A request that waits this long for a read connection is told that Harp is busy.
const READER_TIMEOUT: Duration = Duration::from_secs(5);
/// How long a shutdown waits for reads to finish.
const READERS_CLOSE_TIMEOUT: Duration = Duration::from_millis(500);
/// How long a shutdown waits for the writer, which another program's lock can hold up. A write that
/// is still queued then was never answered, so it can be dropped.
const WRITER_CLOSE_TIMEOUT: Duration = Duration::from_secs(3);

impl Store {
    /// Like [`Self::open`], but creates a missing database, and backs up and migrates an older one.
    /// A file that it cannot use is left unchanged.
    pub async fn open_or_create(path: &Path) -> Result<(Self, JoinHandle<()>), FileError> {
        let schema =
            if path.exists() { files::schema_state_of(path).await? } else { SchemaState::Empty };
        if schema == SchemaState::Older {
            let copy = files::dated_name(path, "before-upgrade");
            files::back_up(path, &copy).await.map_err(|error| FileError::NoCopy(error.into()))?;
        }
        if schema != SchemaState::Current {
            migrate(options(path)).await?;
        }
        // Keeps players' notes from the machine's other users, if the file system can.
        #[cfg(unix)]
        if schema == SchemaState::Empty {
            use std::os::unix::fs::PermissionsExt;
            drop(std::fs::set_permissions(path, PermissionsExt::from_mode(0o600)));
        }
        let (store, writer_task) = Self::connect(path).await?;
        let unfinished = async {
            store.roll_back_unfinished().await?;
            store.read_old_journals().await
        };
        unfinished.await.map_err(|error| FileError::Other(error.to_string()))?;
        Ok((store, writer_task))
    }

    /// Opens a database that is up to date. Also returns the writer's task, for [`Store::close`].
    pub async fn open(path: &Path) -> Result<(Self, JoinHandle<()>), FileError> {
        if files::schema_state_of(path).await? != SchemaState::Current {
            return Err(FileError::Older);
        }
        Self::connect(path).await
    }

    async fn connect(path: &Path) -> Result<(Self, JoinHandle<()>), FileError> {
        let mut connection = options(path).connect().await?;
        // SQLite silently opens a read-only file, so a write that changes nothing tests for that.
        if let Err(error) = sqlx::query("BEGIN IMMEDIATE; DELETE FROM server WHERE 0; ROLLBACK")
            .execute(&mut connection)
            .await
        {
            drop(connection.close().await);
            return Err(error.into());
        }
        sqlx::raw_sql(include_str!("undo_log.sql")).execute(&mut connection).await?;
        let (disk, events) = (Disk::of(path), Events::new());
        let (writer, task) = Writer::spawn(connection, disk.clone(), events.clone());
        let readers = SqlitePoolOptions::new()
            .max_connections(READERS)
            .acquire_timeout(READER_TIMEOUT)
            // Otherwise an overload would flood the log.
            .acquire_slow_threshold(2 * READER_TIMEOUT)
            .test_before_acquire(false)
            .connect_lazy_with(options(path).read_only(true));
        let (locks, quota) = (Arc::default(), Quota { disk, mib: 0 });
        Ok((Self { readers, writer, events, locks, quota }, task))
    }

    /// Finishes the queued writes, and closes the database. The writer closes last, so that
    /// SQLite checkpoints the WAL and removes it, unless [another connection is open](files::checkpoint).
    pub async fn close(self, writer_task: JoinHandle<()>) {
        drop(tokio::time::timeout(READERS_CLOSE_TIMEOUT, self.readers.close()).await);
        let stop = async {
            self.writer.stop().await;
            writer_task.await.map_err(std::io::Error::from)
        };
        let stopped = tokio::time::timeout(WRITER_CLOSE_TIMEOUT, stop).await;
        if let Err(error) = stopped.unwrap_or_else(|elapsed| Err(elapsed.into())) {
            tracing::error!(%error, "the writer did not stop cleanly");
        }
    }
}

fn options(path: &Path) -> SqliteConnectOptions {
    files::base_options(path)
        .journal_mode(SqliteJournalMode::Wal)
        // A change that is shown as saved must survive a power cut.
        .synchronous(SqliteSynchronous::Full)
        // Overwrites whatever is deleted or replaced, so that no text outlives its player.
        .pragma("secure_delete", "ON")
        // Checkpoints at 32 MB of WAL, not the default 4 MB, since writes wait during each one.
        .pragma("wal_autocheckpoint", "8000")
        // Otherwise the WAL stays as large as the largest import made it.
        .pragma("journal_size_limit", "40000000")
}

async fn migrate(options: SqliteConnectOptions) -> Result<(), FileError> {
    // With foreign keys on, a migration that rebuilds a table deletes its children.
    let mut connection = options.create_if_missing(true).foreign_keys(false).connect().await?;
    let migrated = async {
        MIGRATOR.run(&mut connection).await?;
        files::check_references(&mut connection).await
    };
    let migrated = migrated.await;
    // An older Harp left deleted text in free pages. The copy that this makes is too large for memory.
    let vacuum = sqlx::raw_sql("PRAGMA temp_store = FILE; VACUUM");
    if migrated.is_ok()
        && let Err(error) = vacuum.execute(&mut connection).await
    {
        tracing::warn!(%error, "could not clear the database's free pages");
    }
    connection.close().await?;
    migrated
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn closing_gives_up_on_a_writer_that_is_held_up() {
        let folder = tempfile::tempdir().unwrap();
        let (store, task) = Store::open_or_create(&folder.path().join("harp.db")).await.unwrap();
        let _never_committed = store.writer.slice().await.unwrap();
        assert!(tokio::time::timeout(20 * WRITER_CLOSE_TIMEOUT, store.close(task)).await.is_ok());
    }
}
