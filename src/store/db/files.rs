//! Works on the database as a whole file: checks it, checkpoints it, backs it up, and restores it.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use sqlx::migrate::MigrateError;
use sqlx::sqlite::{SqliteConnectOptions, SqliteLockingMode};
use sqlx::{ConnectOptions, Connection, SqliteConnection};
use tempfile::TempPath;

use super::migrations::MIGRATOR;

/// A backup's file name starts with this until the backup is verified.
pub const UNFINISHED_PREFIX: &str = ".harp-unfinished-";
/// How long [`checkpoint`] waits for other connections. A whole shutdown must fit in the 10 seconds that Docker allows.
const CHECKPOINT_TIMEOUT: Duration = Duration::from_secs(2);

/// Why a database file cannot be used. Each message completes a sentence about that file.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("there is no such file")]
    Missing,
    #[error("there is no such folder")]
    NoFolder,
    #[error("it is not a database")]
    NotADatabase,
    #[error("it is not a database of Harp's")]
    Foreign,
    #[error("it was written by a newer Harp; upgrade Harp to open it")]
    Newer,
    #[error("it is from an older Harp; start this Harp once to upgrade it")]
    Older,
    #[error("it is damaged ({0}); use a sound backup instead")]
    Damaged(String),
    #[error("Harp may not write to it, or to its folder")]
    Unwritable,
    #[error("it is in use; stop Harp first, and any other program that has it open")]
    InUse,
    #[error("{} exists already", .0.display())]
    Exists(PathBuf),
    #[error("no copy could be made before upgrading it: {0}")]
    NoCopy(Box<Self>),
    #[error(transparent)]
    Migration(#[from] MigrateError),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("{0}")]
    Other(String),
}

impl From<sqlx::Error> for FileError {
    fn from(error: sqlx::Error) -> Self {
        let Some(error) = error.as_database_error() else { return Self::Other(error.to_string()) };
        // The low byte is SQLite's primary result code: BUSY, READONLY or CANTOPEN, CORRUPT,
        // NOTADB.
        match error.code().and_then(|code| code.parse::<u32>().ok()).map(|code| code & 0xff) {
            Some(5) => Self::InUse,
            Some(8 | 14) => Self::Unwritable,
            Some(11) => Self::Damaged(error.message().to_owned()),
            Some(26) => Self::NotADatabase,
            _ => Self::Other(error.message().to_owned()),
        }
    }
}

type Result<T> = std::result::Result<T, FileError>;

/// How a database's schema compares with this Harp's migrations.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SchemaState {
    Empty,
    Older,
    Current,
}

/// Connection options that change nothing in the file, not even its journal mode.
pub(in crate::store) fn base_options(path: &Path) -> SqliteConnectOptions {
    SqliteConnectOptions::new()
        .filename(path)
        // A container may have no temporary folder.
        .pragma("temp_store", "MEMORY")
        // On macOS, a plain fsync leaves the data in the drive's cache.
        .pragma("fullfsync", "ON")
        .disable_statement_logging()
}

/// Runs `work` on a new connection, and always closes it, since the last to close removes the `-wal` and `-shm`
/// files. Dropping the future interrupts the statement that is running.
pub(in crate::store) async fn with_connection<T>(
    options: SqliteConnectOptions,
    work: impl AsyncFnOnce(&mut SqliteConnection) -> Result<T>,
) -> Result<T> {
    if !options.get_filename().is_file() {
        return Err(if options.get_filename().exists() {
            FileError::NotADatabase
        } else {
            FileError::Missing
        });
    }
    let mut db = options.connect().await?;
    // SQLite interrupts a statement once `alive` is dropped. Otherwise an abandoned backup would
    // run on in sqlx's thread, and block checkpoints.
    let alive = Arc::new(());
    let weak = Arc::downgrade(&alive);
    db.lock_handle().await?.set_progress_handler(1000, move || weak.strong_count() > 0);
    let done = work(&mut db).await;
    db.close().await?;
    done
}

/// Checkpoints a WAL that is left once Harp has closed the database. SQLite does that by itself only
/// when the last connection closes, and only if that one can write.
pub async fn checkpoint(path: &Path) -> Result<()> {
    if !suffixed(path, "-wal").exists() {
        return Ok(());
    }
    with_connection(base_options(path).busy_timeout(CHECKPOINT_TIMEOUT), async |db| {
        let (_is_blocked, frames, copied): (bool, i64, i64) =
            sqlx::query_as("PRAGMA wal_checkpoint(TRUNCATE)").fetch_one(db).await?;
        // A checkpoint that is blocked may still have copied everything. Both are -1 if it could not begin.
        if frames >= 0 && copied == frames { Ok(()) } else { Err(FileError::InUse) }
    })
    .await
}

pub(super) async fn schema_state_of(path: &Path) -> Result<SchemaState> {
    with_connection(base_options(path), schema_state).await
}

async fn schema_state(db: &mut SqliteConnection) -> Result<SchemaState> {
    let tables: Vec<String> =
        sqlx::query_scalar("SELECT name FROM sqlite_schema WHERE type = 'table'")
            .fetch_all(&mut *db)
            .await?;
    if tables.iter().all(|name| name == "_sqlx_migrations") {
        return Ok(SchemaState::Empty);
    }
    let has_table = |wanted| tables.iter().any(|name| name == wanted);
    if !["_sqlx_migrations", "players", "documents"].into_iter().all(has_table) {
        return Err(FileError::Foreign);
    }
    let applied: Vec<i64> =
        sqlx::query_scalar("SELECT version FROM _sqlx_migrations").fetch_all(db).await?;
    if !applied.iter().all(|version| MIGRATOR.version_exists(*version)) {
        return Err(FileError::Newer);
    }
    Ok(if applied.len() < MIGRATOR.iter().count() {
        SchemaState::Older
    } else {
        SchemaState::Current
    })
}

/// Checks the file's structure, and returns how many players it holds. A damaged record passes, so
/// that it cannot stop a backup of the rest.
pub async fn verify(path: &Path) -> Result<i64> {
    with_connection(base_options(path), async |db| {
        if schema_state(db).await? == SchemaState::Empty {
            return Err(FileError::Foreign);
        }
        let verdict: String =
            sqlx::query_scalar("PRAGMA integrity_check(1)").fetch_one(&mut *db).await?;
        if verdict != "ok" {
            return Err(FileError::Damaged(verdict.replace('\n', " ")));
        }
        check_references(db).await?;
        Ok(sqlx::query_scalar("SELECT count(*) FROM players").fetch_one(db).await?)
    })
    .await
}

pub(super) async fn check_references(db: &mut SqliteConnection) -> Result<()> {
    let broken = sqlx::query("PRAGMA foreign_key_check").fetch_optional(db).await?;
    broken.map_or(Ok(()), |_| Err(FileError::Damaged("it holds rows that point at nothing".into())))
}

/// Copies `source` to a temporary file in `target`'s folder, and verifies that. It uses
/// `VACUUM INTO`, because copying the file itself would miss what is in the WAL.
async fn verified_copy(source: &Path, target: &Path) -> Result<TempPath> {
    let folder = target.parent().unwrap_or(Path::new("."));
    let copy = tempfile::Builder::new().prefix(UNFINISHED_PREFIX).tempfile_in(folder);
    let copy = copy.map_err(|error| match error.kind() {
        ErrorKind::NotFound => FileError::NoFolder,
        ErrorKind::PermissionDenied => FileError::Unwritable,
        _ => error.into(),
    });
    let copy = copy?.into_temp_path();
    let name = copy.to_string_lossy().into_owned();
    with_connection(base_options(source), async |db| {
        Ok(sqlx::query("VACUUM INTO ?").bind(name).execute(db).await?)
    })
    .await?;
    verify(&copy).await?;
    File::options().write(true).open(&copy)?.sync_all()?;
    Ok(copy)
}

fn move_into_place(copy: TempPath, target: &Path) -> Result<()> {
    copy.persist(target).map_err(|failure| failure.error)?;
    // Syncs the folder, where the system can, so that the new name survives a power cut.
    drop(target.parent().map(|folder| File::open(folder)?.sync_all()));
    Ok(())
}

/// Writes a verified copy, even while Harp runs. It overwrites only an empty file.
pub async fn back_up(source: &Path, target: &Path) -> Result<()> {
    if fs::metadata(target).is_ok_and(|it| it.len() > 0) {
        return Err(FileError::Exists(target.to_owned()));
    }
    move_into_place(verified_copy(source, target).await?, target)
}

/// Puts a copy of `backup` at `path`. Returns the new path of the database that it replaces.
pub async fn restore(backup: &Path, path: &Path) -> Result<Option<PathBuf>> {
    let copy = verified_copy(backup, path).await?;
    // An exclusive lock fails if any other connection is open, even an idle one.
    let exclusive =
        base_options(path).locking_mode(SqliteLockingMode::Exclusive).busy_timeout(Duration::ZERO);
    let lock = with_connection(exclusive, async |db| {
        Ok(sqlx::query("BEGIN EXCLUSIVE; ROLLBACK").execute(db).await?)
    })
    .await;
    if let Err(error @ FileError::InUse) = lock {
        return Err(error);
    }
    let old = fs::metadata(path).ok();
    if let Some(old) = &old {
        if !old.is_file() {
            return Err(FileError::NotADatabase);
        }
        fs::set_permissions(&copy, old.permissions())?;
        // If root restores it, the server's own user must still be able to open it.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, chown};
            drop(chown(&copy, Some(old.uid()), Some(old.gid())));
        }
    }
    // A leftover WAL belongs to the old file, and would spoil the new one.
    let kept = dated_name(path, "replaced");
    drop(fs::remove_file(suffixed(path, "-shm")));
    for suffix in ["", "-wal", "-journal"] {
        if suffixed(path, suffix).exists() {
            fs::rename(suffixed(path, suffix), suffixed(&kept, suffix))?;
        }
    }
    move_into_place(copy, path).map(|()| old.map(|_| kept))
}

/// Returns an unused path next to `path`, such as `harp.db.replaced-20300131-235959`.
pub(super) fn dated_name(path: &Path, label: &str) -> PathBuf {
    let mut name =
        suffixed(path, &format!(".{label}-{}", jiff::Timestamp::now().strftime("%Y%m%d-%H%M%S")));
    while name.exists() {
        name = suffixed(&name, "+");
    }
    name
}

pub(super) fn suffixed(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    async fn with_one_row(path: &Path) -> SqliteConnection {
        let mut db = base_options(path).create_if_missing(true).connect().await.unwrap();
        let create = "PRAGMA journal_mode = WAL; CREATE TABLE t AS SELECT 1";
        sqlx::raw_sql(create).execute(&mut db).await.unwrap();
        db
    }

    #[tokio::test]
    async fn an_abandoned_read_does_not_block_a_checkpoint() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("harp.db");
        let mut writer = with_one_row(&path).await;
        let (abandon, is_abandoned) = tokio::sync::oneshot::channel();
        let endless = with_connection(base_options(&path), async |db| {
            sqlx::raw_sql("BEGIN; SELECT * FROM t").execute(&mut *db).await?;
            let count = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n";
            let pause = async {
                tokio::time::sleep(Duration::from_millis(100)).await;
                abandon.send(())
            };
            Ok(tokio::join!(sqlx::raw_sql(count).execute(db), pause).0?)
        });
        tokio::select! {
            ended = endless => panic!("{ended:?}"),
            _ = is_abandoned => {}
        }
        sqlx::raw_sql("INSERT INTO t VALUES (2)").execute(&mut writer).await.unwrap();
        checkpoint(&path).await.unwrap();
    }

    #[tokio::test]
    async fn a_read_fails_a_checkpoint_only_if_it_began_before_the_last_write() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("harp.db");
        let mut writer = with_one_row(&path).await;
        let mut reader = base_options(&path).connect().await.unwrap();
        sqlx::raw_sql("BEGIN; SELECT * FROM t").execute(&mut reader).await.unwrap();
        checkpoint(&path).await.unwrap();
        sqlx::raw_sql("INSERT INTO t VALUES (2)").execute(&mut writer).await.unwrap();
        assert!(matches!(checkpoint(&path).await, Err(FileError::InUse)));
    }
}
