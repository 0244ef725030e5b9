//! Opens the database file, creating and migrating it as needed.

use std::path::Path;
use std::time::Duration;

use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{ConnectOptions, Connection};
use tokio::task::JoinHandle;

use super::files::{self, Age, FileError};
use super::migrations::MIGRATOR;
use crate::store::{Store, Writer};

const READERS: u32 = 4;
/// After this long in line for a reader, a request is told that Harp is busy.
const READER_PATIENCE: Duration = Duration::from_secs(5);
const CLOSING_PATIENCE: Duration = Duration::from_millis(500);

impl Store {
    /// As [`Self::open`], but it creates the database, or copies and migrates one that is older.
    /// A file that it refuses is left as it was.
    pub async fn open_or_create(path: &Path) -> Result<(Self, JoinHandle<()>), FileError> {
        let age = if path.exists() { files::age_of(path).await? } else { Age::Empty };
        if age == Age::Older {
            let copy = files::beside(path, "before-upgrade");
            files::back_up(path, &copy).await.map_err(|error| FileError::NoCopy(error.into()))?;
        }
        if age != Age::Current {
            migrate(options(path)).await?;
        }
        // Players' notes are not for the machine's other users. Not every file system can do this.
        #[cfg(unix)]
        if age == Age::Empty {
            use std::os::unix::fs::PermissionsExt;
            drop(std::fs::set_permissions(path, PermissionsExt::from_mode(0o600)));
        }
        Self::connect(path).await
    }

    /// Opens a database that is up to date. Also returns the writer's task, for [`Store::close`].
    pub async fn open(path: &Path) -> Result<(Self, JoinHandle<()>), FileError> {
        if files::age_of(path).await? != Age::Current {
            return Err(FileError::Older);
        }
        Self::connect(path).await
    }

    async fn connect(path: &Path) -> Result<(Self, JoinHandle<()>), FileError> {
        let mut connection = options(path).connect().await?;
        // SQLite opens a file that it may not write to without a word.
        if let Err(error) = sqlx::query("BEGIN IMMEDIATE; DELETE FROM server WHERE 0; ROLLBACK")
            .execute(&mut connection)
            .await
        {
            drop(connection.close().await);
            return Err(error.into());
        }
        let (writer, task) = Writer::spawn(connection);
        let readers = SqlitePoolOptions::new()
            .max_connections(READERS)
            .acquire_timeout(READER_PATIENCE)
            .test_before_acquire(false)
            .connect_lazy_with(options(path).read_only(true));
        Ok((Self { readers, writer }, task))
    }

    /// Waits for the last write. The writer closes last, which folds the WAL
    /// back into the database file.
    pub async fn close(self, writer_task: JoinHandle<()>) {
        drop(tokio::time::timeout(CLOSING_PATIENCE, self.readers.close()).await);
        self.writer.stop().await;
        if let Err(error) = writer_task.await {
            tracing::error!(%error, "the writer did not stop cleanly");
        }
    }
}

fn options(path: &Path) -> SqliteConnectOptions {
    files::plain(path)
        .journal_mode(SqliteJournalMode::Wal)
        // What the screen shows as done must outlive a power cut.
        .synchronous(SqliteSynchronous::Full)
        // On macOS, a plain sync leaves it in the drive's cache.
        .pragma("fullfsync", "ON")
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
    connection.close().await?;
    migrated
}
