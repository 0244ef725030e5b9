//! Splits the rows under one parent into chunks, each small enough to hold in memory or to write at once.

use std::ops::RangeInclusive;

use sqlx::AssertSqlSafe;

use super::scope::Scope;
use crate::store::Result;

pub const CHUNK_ROWS: usize = 500;
/// A chunk ends with the row that takes it past this size.
pub const CHUNK_BYTES: usize = 128 << 10;

/// A table that can have very many rows, or very large ones, under one parent.
pub struct Children {
    pub table: &'static str,
    pub parent: &'static str,
    /// The integer column that orders the rows.
    pub key: &'static str,
    /// The column that can be large.
    text: &'static str,
}

pub const STEPS: Children =
    Children { table: "steps", parent: "document_id", key: "number", text: "changes" };
pub const BOOKMARKS: Children =
    Children { table: "bookmarks", parent: "document_id", key: "id", text: "state" };
pub const VISITS: Children =
    Children { table: "visits", parent: "attempt_id", key: "id", text: "events" };
pub const UNDO_LOG: Children =
    Children { table: "undo_log", parent: "long_write", key: "id", text: "statement" };

impl Scope<'_> {
    /// Returns the keys of the first chunk after the key `after`, if any row is left.
    pub async fn next_chunk(
        &mut self,
        Children { table, parent, key, text }: &Children,
        parent_id: i64,
        after: i64,
    ) -> Result<Option<RangeInclusive<i64>>> {
        let find = sqlx::query_as(AssertSqlSafe(format!(
            "SELECT min(key), max(key) FROM (
                 SELECT key, sum(size) OVER (ORDER BY key) - size AS before FROM (
                     SELECT {key} AS key, coalesce(octet_length({text}), 0) AS size FROM {table}
                     WHERE {parent} = ? AND {key} > ? ORDER BY {key} LIMIT {CHUNK_ROWS}))
             WHERE before < {CHUNK_BYTES}"
        )));
        let (first, last): (Option<i64>, Option<i64>) =
            find.bind(parent_id).bind(after).fetch_one(&mut *self.db).await?;
        Ok(first.zip(last).map(|(first, last)| first..=last))
    }
}

/// Gathers rows that are about to be inserted into chunks.
pub struct Batch<T> {
    rows: Vec<T>,
    bytes: usize,
}

impl<T> Default for Batch<T> {
    fn default() -> Self {
        Self { rows: Vec::new(), bytes: 0 }
    }
}

impl<T> Batch<T> {
    /// Adds a row of this size, and returns the chunk if that fills it.
    pub fn push(&mut self, row: T, bytes: usize) -> Option<Vec<T>> {
        self.rows.push(row);
        self.bytes += bytes;
        (self.rows.len() >= CHUNK_ROWS || self.bytes >= CHUNK_BYTES).then(|| self.take())
    }

    pub fn take(&mut self) -> Vec<T> {
        std::mem::take(self).rows
    }
}
