//! Opens the database file, creating and migrating it as needed.

use std::path::Path;

use sqlx::migrate::MigrateError;
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{ConnectOptions, Connection};
use tokio::task::JoinHandle;

use super::{Store, Writer};

const READERS: u32 = 4;

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("it was written by a newer Harp; upgrade Harp to open it")]
    Newer,
    #[error("it holds rows that point at nothing; restore it from a backup")]
    BrokenReferences,
    #[error(transparent)]
    Migration(MigrateError),
    #[error(transparent)]
    Database(#[from] sqlx::Error),
}

impl Store {
    /// Also returns the writer's task, for [`Store::close`].
    pub async fn open(path: &Path) -> Result<(Self, JoinHandle<()>), OpenError> {
        let options = SqliteConnectOptions::new()
            .filename(path)
            .journal_mode(SqliteJournalMode::Wal)
            // What the screen shows as done must outlive a power cut.
            .synchronous(SqliteSynchronous::Full)
            // A container may have no temporary folder.
            .pragma("temp_store", "MEMORY")
            .disable_statement_logging();
        migrate(options.clone()).await?;

        let (writer, task) = Writer::spawn(options.connect().await?);
        let readers = SqlitePoolOptions::new()
            .max_connections(READERS)
            .test_before_acquire(false)
            .connect_lazy_with(options.read_only(true));
        Ok((Self { readers, writer }, task))
    }

    /// Waits for the last write. The writer closes last, which folds the WAL
    /// back into the database file.
    pub async fn close(self, writer_task: JoinHandle<()>) {
        self.readers.close().await;
        self.writer.stop().await;
        if let Err(error) = writer_task.await {
            tracing::error!(%error, "the writer did not stop cleanly");
        }
    }
}

async fn migrate(options: SqliteConnectOptions) -> Result<(), OpenError> {
    // With foreign keys on, a migration that rebuilds a table deletes its children.
    let mut connection = options.create_if_missing(true).foreign_keys(false).connect().await?;
    let schema_version = || sqlx::query_scalar::<_, i64>("PRAGMA schema_version");
    let before = schema_version().fetch_one(&mut connection).await?;
    sqlx::migrate!().run(&mut connection).await.map_err(|error| match error {
        MigrateError::VersionMissing(_) => OpenError::Newer,
        other => OpenError::Migration(other),
    })?;
    // The check reads every row, so it runs only after a change.
    if schema_version().fetch_one(&mut connection).await? != before {
        let broken =
            sqlx::query("PRAGMA foreign_key_check").fetch_optional(&mut connection).await?;
        if broken.is_some() {
            return Err(OpenError::BrokenReferences);
        }
    }
    Ok(connection.close().await?)
}
