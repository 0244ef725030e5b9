//! Reads and writes the rows of the `steps` table.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use serde::de::DeserializeOwned;

use crate::rules::limits;
use crate::store::db::columns::{from_json, id_column};
use crate::store::db::scope::Scope;
use crate::store::{Result, now};

/// An id and a label, by which the journal's page groups its steps. They are stored in the columns
/// `visit` and `section`, after what they mean for a hero.
pub type Heading = (u64, String);

/// The changes that one undo takes back.
pub struct Step<C> {
    pub number: i64,
    pub changes: Vec<C>,
    pub heading: Option<Heading>,
}

/// A step's number, its changes as JSON, and its heading's id and label.
type StepRow = (i64, String, Option<u64>, Option<String>);

impl Scope<'_> {
    pub async fn step<C: DeserializeOwned>(
        &mut self,
        document: i64,
        number: i64,
    ) -> Result<Option<Step<C>>> {
        Ok(self.steps(document, number..=number).await?.pop())
    }

    /// Returns the steps with these numbers, newest first.
    pub async fn steps<C: DeserializeOwned>(
        &mut self,
        document: i64,
        numbers: RangeInclusive<i64>,
    ) -> Result<Vec<Step<C>>> {
        // With an ORDER BY, SQLite would prepare this anew for every tap: see `docs/performance.md`.
        let mut rows: Vec<StepRow> = sqlx::query_as(
            "SELECT number, changes, visit, section FROM steps
             WHERE document_id = ? AND number BETWEEN ? AND ?",
        )
        .bind(document)
        .bind(numbers.start())
        .bind(numbers.end())
        .fetch_all(&mut *self.db)
        .await?;
        rows.sort_unstable_by_key(|(number, ..)| Reverse(*number));
        let steps = rows.into_iter().map(|(number, changes, id, label)| {
            Ok(Step { number, changes: from_json(&changes)?, heading: id.zip(label) })
        });
        steps.collect()
    }

    /// Stores a step as the journal's last, in place of any steps from that number on.
    /// `changes` is a JSON array.
    pub async fn put_step(
        &mut self,
        document: i64,
        number: i64,
        changes: &str,
        heading: Option<&Heading>,
    ) -> Result<()> {
        sqlx::query("DELETE FROM steps WHERE document_id = ? AND number >= ?")
            .bind(document)
            .bind(number)
            .execute(&mut *self.db)
            .await?;
        sqlx::query(
            "INSERT INTO steps (document_id, number, created_at, changes, visit, section)
             VALUES (?, ?, ?, ?, ?, ?)",
        )
        .bind(document)
        .bind(number)
        .bind(now())
        .bind(changes)
        .bind(heading.map(|(id, _)| id_column(*id)))
        .bind(heading.map(|(_, label)| label))
        .execute(&mut *self.db)
        .await?;
        Ok(())
    }

    /// Deletes the oldest steps of a journal that has grown past its limit.
    pub async fn trim_journal(&mut self, document: i64, cursor: i64) -> Result<()> {
        if cursor > limits::JOURNAL_STEPS {
            sqlx::query("DELETE FROM steps WHERE document_id = ? AND number <= ?")
                .bind(document)
                .bind(cursor - limits::JOURNAL_STEPS)
                .execute(&mut *self.db)
                .await?;
        }
        Ok(())
    }
}
