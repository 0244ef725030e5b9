//! Keeps the database working when its disk is nearly full.
//!
//! A commit needs room in the WAL, and a checkpoint needs room in the database. If the WAL took the
//! last of the disk, neither could happen again, not even for a deletion.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use sqlx::{AssertSqlSafe, SqliteConnection};

use super::files::suffixed;

const PAGE_BYTES: u64 = 4096;
/// The size of the ballast: a file that holds nothing, and is released when the disk fills up.
const BALLAST_BYTES: u64 = 2 << 20;
/// With less free than this, the disk counts as full.
const FULL_BYTES: u64 = 512 << 10;
/// With more free than this, the WAL fits however it grows.
const AMPLE_BYTES: u64 = 128 << 20;
/// How far a transaction can always grow the database, since even a deletion may need a new page.
const SPARE_PAGES: u64 = 32;

/// A database with no more pages in use than this is rebuilt in well under the time that a tap may wait.
const QUICK_VACUUM_PAGES: u64 = 2000;
/// That holds only if no more pages than this are free, since shortening the file takes time too.
const QUICK_VACUUM_FREE_PAGES: u64 = 25_000;

/// The disk that the database is on. It is cheap to clone.
#[derive(Clone)]
pub struct Disk {
    database: Arc<PathBuf>,
    is_full: Arc<AtomicBool>,
}

impl Disk {
    pub fn of(database: &Path) -> Self {
        Self { database: Arc::new(database.to_owned()), is_full: Arc::default() }
    }

    pub fn folder(&self) -> &Path {
        self.database.parent().unwrap_or(Path::new("."))
    }

    /// A file system that cannot say is taken to have room.
    pub fn free_bytes(&self) -> u64 {
        fs4::available_space(self.folder()).unwrap_or(u64::MAX)
    }

    pub fn is_ample(&self) -> bool {
        self.free_bytes() > AMPLE_BYTES
    }

    pub fn is_full(&self) -> bool {
        self.is_full.load(Relaxed)
    }

    /// Whether more can be stored: on the disk, or else in pages that deletions have freed.
    pub async fn has_room(&self, db: &mut SqliteConnection) -> sqlx::Result<bool> {
        if !self.is_full() {
            return Ok(true);
        }
        let free: u64 = sqlx::query_scalar("PRAGMA freelist_count").fetch_one(db).await?;
        Ok(free >= SPARE_PAGES)
    }

    fn file_bytes(&self, suffix: &str) -> u64 {
        fs::metadata(suffixed(&self.database, suffix)).map_or(0, |it| it.len())
    }
}

/// The writer's reserve of disk space.
pub struct Reserve {
    disk: Disk,
    ballast: Option<File>,
    /// Whether the connection has a limit on the database's size.
    is_limited: bool,
}

impl Reserve {
    pub fn new(disk: Disk) -> Self {
        Self { disk, ballast: None, is_limited: false }
    }

    /// Makes sure that the next transaction can be both committed and checkpointed.
    pub async fn prepare(&mut self, db: &mut SqliteConnection) -> sqlx::Result<()> {
        let is_ample = self.disk.is_ample();
        if is_ample && self.ballast.is_some() && !self.is_limited {
            return Ok(());
        }
        if self.disk.free_bytes() < FULL_BYTES {
            self.ballast = None;
        }
        if self.disk.file_bytes("-wal") > self.disk.free_bytes() / 4 {
            drop(truncate_wal(db).await);
        }
        if self.ballast.is_none() && self.disk.free_bytes() > BALLAST_BYTES + 2 * FULL_BYTES {
            self.ballast = self.new_ballast().ok();
        }
        self.disk.is_full.store(self.ballast.is_none(), Relaxed);

        // A new page is written twice: to the WAL, and then to the database.
        let growth = if self.ballast.is_some() { self.disk.free_bytes() / 2 } else { 0 };
        let pages = (self.disk.file_bytes("") + growth) / PAGE_BYTES + SPARE_PAGES;
        let limit = if is_ample { u64::from(u32::MAX - 1) } else { pages };
        self.is_limited = !is_ample;
        pragma(db, format!("PRAGMA max_page_count = {limit}")).await
    }

    /// Frees what space it can after a failed write, which may have filled the disk with the WAL.
    pub async fn recover(&mut self, db: &mut SqliteConnection) {
        self.ballast = None;
        drop(truncate_wal(db).await);
    }

    /// Rebuilds a small database. `secure_delete` misses the rare copy of a row that SQLite leaves
    /// behind in a page when it moves that row to another.
    pub async fn vacuum_if_quick(&self, db: &mut SqliteConnection) -> sqlx::Result<()> {
        let pages = sqlx::query_as(
            "SELECT page_count - freelist_count, freelist_count FROM pragma_page_count, pragma_freelist_count",
        );
        let (used, free): (u64, u64) = pages.fetch_one(&mut *db).await?;
        let is_quick = used <= QUICK_VACUUM_PAGES && free <= QUICK_VACUUM_FREE_PAGES;
        if is_quick && self.disk.free_bytes() > 4 * used * PAGE_BYTES {
            sqlx::raw_sql("VACUUM").execute(db).await?;
        }
        Ok(())
    }

    /// The file has no name, so it cannot outlive the process.
    fn new_ballast(&self) -> std::io::Result<File> {
        let mut file = tempfile::tempfile_in(self.disk.folder())?;
        std::io::copy(&mut std::io::Read::take(std::io::repeat(0), BALLAST_BYTES), &mut file)?;
        Ok(file)
    }
}

/// Checkpoints the WAL and empties its file. Returns `false` if a reader is still using it.
pub async fn truncate_wal(db: &mut SqliteConnection) -> sqlx::Result<bool> {
    // Every write waits for this, so it gives readers only a moment.
    pragma(db, "PRAGMA busy_timeout = 20".into()).await?;
    let checkpoint = sqlx::query_scalar::<_, bool>("PRAGMA wal_checkpoint(TRUNCATE)");
    let is_blocked = checkpoint.fetch_one(&mut *db).await;
    pragma(db, "PRAGMA busy_timeout = 5000".into()).await?;
    Ok(!is_blocked?)
}

/// A pragma can take effect as it is prepared, so it must not be a cached statement.
async fn pragma(db: &mut SqliteConnection, sql: String) -> sqlx::Result<()> {
    sqlx::query(AssertSqlSafe(sql)).persistent(false).execute(db).await.map(drop)
}

#[cfg(test)]
mod tests {
    use sqlx::Connection;

    use super::*;
    use crate::store::db::quota::Quota;

    #[test]
    fn on_a_full_disk_every_write_is_checked_even_with_no_quota() {
        let quota = Quota { mib: 0, disk: Disk::of(Path::new("harp.db")) };
        assert!(!quota.is_near(1 << 40));
        quota.disk.is_full.store(true, Relaxed);
        assert!(quota.is_near(0));
    }

    #[tokio::test]
    async fn a_database_is_not_rebuilt_if_that_would_cut_much_off_its_file() {
        for (megabytes, is_rebuilt) in [(1, true), (110, false)] {
            let mut db = SqliteConnection::connect("sqlite::memory:").await.unwrap();
            let sql = format!("CREATE TABLE t AS SELECT zeroblob({megabytes}000000); DROP TABLE t");
            sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut db).await.unwrap();
            Reserve::new(Disk::of(Path::new("./harp.db"))).vacuum_if_quick(&mut db).await.unwrap();
            let free = sqlx::query_scalar::<_, u64>("PRAGMA freelist_count").fetch_one(&mut db);
            assert_eq!(free.await.unwrap() == 0, is_rebuilt);
        }
    }
}
