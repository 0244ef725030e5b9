//! Reads and writes the rows of the `steps` table.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use serde::de::DeserializeOwned;

use crate::rules::limits;
use crate::store::db::bounded::{Budget, parse};
use crate::store::db::chunks::STEPS;
use crate::store::db::columns::{from_json, id_column};
use crate::store::db::scope::Scope;
use crate::store::{Error, Result, now};

/// How much of a journal one page reads.
const PAGE_BYTES: i64 = 4 * 1024 * 1024;
/// A page reads no step larger than this, which takes many times its size to parse.
const SHOWN_STEP_BYTES: i64 = 1536 * 1024;

/// An id and a label, by which the journal's page groups its steps. They are stored in the columns
/// `visit` and `section`, after what they mean for a hero.
pub type Heading = (u64, String);

/// The changes that one undo takes back.
pub struct Step<C> {
    pub number: i64,
    pub changes: Vec<C>,
    pub heading: Option<Heading>,
    /// Why it has no changes, in a step that was read for a page.
    pub left_out: Option<LeftOut>,
}

/// Why a page cannot put a step into words.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LeftOut {
    Damaged,
    TooLarge,
}

/// A step's number, its changes as JSON, and its heading's id and label.
type StepRow = (i64, String, Option<u64>, Option<String>);

/// The same with the size of its changes, which are there only if they are small.
type SizedStepRow = (i64, i64, Option<Vec<u8>>, Option<u64>, Option<String>);

/// Tells a damaged step from a damaged document, for a caller that was about to play the step.
pub fn blame_step(error: Error) -> Error {
    if matches!(error, Error::Damaged(_)) { Error::DamagedStep } else { error }
}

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
            Ok(Step {
                number,
                changes: from_json(&changes)?,
                heading: id.zip(label),
                left_out: None,
            })
        });
        steps.collect()
    }

    /// Like [`Self::steps`], for a page: one that is damaged, or that there is no room for, is
    /// marked as left out.
    pub(super) async fn steps_to_show<C: DeserializeOwned>(
        &mut self,
        document: i64,
        numbers: RangeInclusive<i64>,
    ) -> Result<Vec<Step<C>>> {
        let count = (numbers.end() - numbers.start() + 1).max(1);
        let find = sqlx::query_as(
            "SELECT number, octet_length(changes), iif(octet_length(changes) <= ?, changes, NULL), visit, section
             FROM steps WHERE document_id = ? AND number BETWEEN ? AND ?",
        );
        let find = find.bind(PAGE_BYTES / 2 / count).bind(document);
        let mut rows: Vec<SizedStepRow> =
            find.bind(numbers.start()).bind(numbers.end()).fetch_all(&mut *self.db).await?;
        rows.sort_unstable_by_key(|(number, ..)| Reverse(*number));

        let small = rows.iter().filter_map(|(_, bytes, json, ..)| json.as_ref().map(|_| bytes));
        let mut budget = Budget::of(PAGE_BYTES - small.sum::<i64>());
        let mut steps = Vec::new();
        for (number, bytes, mut json, id, label) in rows {
            if json.is_none() && bytes <= SHOWN_STEP_BYTES && budget.spend(bytes) {
                let find = sqlx::query_scalar(
                    "SELECT changes FROM steps WHERE document_id = ? AND number = ?",
                );
                json = find.bind(document).bind(number).fetch_optional(&mut *self.db).await?;
            }
            let changes =
                json.ok_or(LeftOut::TooLarge).and_then(|it| parse(&it).ok_or(LeftOut::Damaged));
            let left_out = changes.as_ref().err().copied();
            let changes = changes.unwrap_or_default();
            steps.push(Step { number, changes, heading: id.zip(label), left_out });
        }
        Ok(steps)
    }

    /// Deletes the first chunk of steps past the cursor. Returns whether there were any.
    pub(super) async fn drop_undone(&mut self, document: i64, cursor: i64) -> Result<bool> {
        // Most taps have none, and this query is much quicker than finding a chunk.
        let find = sqlx::query("SELECT 1 FROM steps WHERE document_id = ? AND number > ? LIMIT 1");
        let any = find.bind(document).bind(cursor).fetch_optional(&mut *self.db).await?.is_some();
        if any && let Some(chunk) = self.next_chunk(&STEPS, document, cursor).await? {
            self.delete_steps(document, chunk).await?;
        }
        Ok(any)
    }

    pub(super) async fn delete_steps(
        &mut self,
        document: i64,
        numbers: RangeInclusive<i64>,
    ) -> Result<()> {
        let delete =
            sqlx::query("DELETE FROM steps WHERE document_id = ? AND number BETWEEN ? AND ?");
        let delete = delete.bind(document).bind(numbers.start()).bind(numbers.end());
        delete.execute(&mut *self.db).await?;
        Ok(())
    }

    /// Stores a step, in place of any with that number. `changes` is a JSON array.
    pub async fn put_step(
        &mut self,
        document: i64,
        number: i64,
        changes: &str,
        heading: Option<&Heading>,
    ) -> Result<()> {
        sqlx::query(
            "INSERT INTO steps (document_id, number, created_at, changes, visit, section)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6)
             ON CONFLICT DO UPDATE SET created_at = ?3, changes = ?4, visit = ?5, section = ?6",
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
            self.delete_steps(document, 0..=cursor - limits::JOURNAL_STEPS).await?;
        }
        Ok(())
    }
}
