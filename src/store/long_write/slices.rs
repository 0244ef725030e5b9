//! Splits long work into short transactions, between which other players' writes go on.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use sqlx::{AssertSqlSafe, SqliteConnection};

use crate::store::db::chunks::Children;
use crate::store::db::scope::Scope;
use crate::store::db::writer::Slice;
use crate::store::{Result, Store};

/// How long a slice goes on taking more work. Its last statement and its commit come on top.
const SLICE_TIME: Duration = Duration::from_millis(20);

/// A series of slices. Dropping it rolls back only the one that is open.
pub struct Slices {
    pub store: Store,
    /// The open slice, and when it should end.
    open: Option<(Slice, Instant)>,
}

impl Slices {
    pub fn new(store: &Store) -> Self {
        Self { store: store.clone(), open: None }
    }

    /// Whether the next call of [`Self::db`] would begin a slice.
    pub fn is_due(&self) -> bool {
        self.open.as_ref().is_none_or(|(_, end)| Instant::now() >= *end)
    }

    /// The connection, for a few short statements. If the open slice has had its time, it is committed first.
    pub async fn db(&mut self) -> Result<&mut SqliteConnection> {
        if self.is_due() {
            self.commit().await?;
        }
        self.same_db().await
    }

    /// Like [`Self::db`], but never commits.
    pub async fn same_db(&mut self) -> Result<&mut SqliteConnection> {
        let open = if let Some(open) = self.open.take() {
            open
        } else {
            let slice = self.store.writer.slice().await?;
            // On a disk that is nearly full, the WAL has room for only one chunk at a time.
            let time = if self.store.quota.disk.is_ample() { SLICE_TIME } else { Duration::ZERO };
            (slice, Instant::now() + time)
        };
        Ok(&mut self.open.insert(open).0.db)
    }

    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub async fn commit(&mut self) -> Result<()> {
        match self.open.take() {
            Some((slice, _)) => slice.commit().await,
            None => Ok(()),
        }
    }

    /// Deletes all the rows under one parent.
    pub async fn delete_children(&mut self, children: &Children, parent_id: i64) -> Result<()> {
        let Children { table, parent, key, .. } = children;
        while let Some(chunk) = self.first_chunk(children, parent_id).await? {
            let sql = format!("DELETE FROM {table} WHERE {parent} = ? AND {key} <= ?");
            let delete = sqlx::query(AssertSqlSafe(sql)).bind(parent_id).bind(chunk.end());
            delete.execute(self.same_db().await?).await?;
        }
        Ok(())
    }

    async fn first_chunk(
        &mut self,
        children: &Children,
        parent: i64,
    ) -> Result<Option<RangeInclusive<i64>>> {
        Scope { db: self.db().await?, player: None }.next_chunk(children, parent, i64::MIN).await
    }
}
