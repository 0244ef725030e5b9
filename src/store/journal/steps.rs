//! The rows of a journal.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use serde::de::DeserializeOwned;
use sqlx::AssertSqlSafe;
use sqlx::types::Json;

use crate::rules::limits;
use crate::rules::trail::Section;
use crate::store::db::columns::id_column;
use crate::store::db::scope::Scope;
use crate::store::documents::Row;
use crate::store::{Result, StepRange, WithJournal, now};

/// All the changes of one action.
#[derive(serde::Deserialize)]
pub struct Step<C> {
    pub number: i64,
    pub changes: Vec<C>,
    /// The visit that it left its hero in, and that section.
    pub heading: Option<(u64, Section)>,
}

/// Steps as they are stored. A tap parses them after its turn in the writer.
pub struct StoredSteps(String);

impl sqlx::FromRow<'_, sqlx::sqlite::SqliteRow> for StoredSteps {
    fn from_row(row: &sqlx::sqlite::SqliteRow) -> sqlx::Result<Self> {
        use sqlx::Row as _;
        Ok(Self(row.try_get(0)?))
    }
}

impl StoredSteps {
    /// Newest first.
    pub fn parse<C: DeserializeOwned>(&self) -> Result<Vec<Step<C>>> {
        let mut steps: Vec<Step<C>> =
            serde_json::from_str(&self.0).map_err(|error| sqlx::Error::Decode(error.into()))?;
        steps.sort_unstable_by_key(|step| Reverse(step.number));
        Ok(steps)
    }
}

/// Steps `?3` to `?2` of document `?1`, as one value: sqlx sends each row across threads.
const SELECT_STEPS: &str = "SELECT json_group_array(json_object(
        'number', number, 'changes', json(changes), 'heading', iif(visit IS NULL, NULL, json_array(visit, section))
    )) FROM steps WHERE document_id = ?1 AND number BETWEEN ?3 AND ?2";

impl Scope<'_> {
    /// The steps with these numbers, newest first.
    pub async fn steps<D: WithJournal>(
        &mut self,
        row: &Row<D>,
        numbers: RangeInclusive<i64>,
    ) -> Result<Vec<Step<D::Change>>> {
        self.stored_steps(row.id, numbers).await?.parse()
    }

    pub async fn stored_steps(
        &mut self,
        document: i64,
        numbers: RangeInclusive<i64>,
    ) -> Result<StoredSteps> {
        let find =
            sqlx::query_as(SELECT_STEPS).bind(document).bind(numbers.end()).bind(numbers.start());
        Ok(find.fetch_one(&mut *self.db).await?)
    }

    /// Stores the step at the row's cursor, in place of whatever could have been redone. The
    /// same round trip stores the row, and reads the recent steps for the reply.
    pub async fn write_step<D: WithJournal>(
        &mut self,
        row: &Row<D>,
        changes: &[&D::Change],
        played_at: Option<i64>,
    ) -> Result<StoredSteps> {
        let recent = sqlx::query_as(AssertSqlSafe(format!(
            "DELETE FROM steps WHERE document_id = ?1 AND number >= ?2;
             INSERT INTO steps (document_id, number, created_at, changes, visit, section)
             VALUES (?1, ?2, ?4, ?5, ?6, ?7);
             UPDATE documents SET cursor = ?2, state = ?8, version = ?9, played_at = coalesce(?10, played_at)
             WHERE id = ?1;
             {SELECT_STEPS}"
        )))
        .bind(row.id)
        .bind(row.cursor)
        .bind(StepRange::RECENT.numbers(row.cursor).start())
        .bind(now())
        .bind(Json(changes))
        .bind(row.state.visit().map(|visit| id_column(visit.id)))
        .bind(row.state.visit().map(|visit| visit.section.as_str()))
        .bind(Json(&row.state))
        .bind(D::VERSION)
        .bind(played_at)
        .fetch_one(&mut *self.db)
        .await?;
        if row.cursor > limits::JOURNAL_STEPS {
            let forget = sqlx::query("DELETE FROM steps WHERE document_id = ? AND number <= ?");
            forget
                .bind(row.id)
                .bind(row.cursor - limits::JOURNAL_STEPS)
                .execute(&mut *self.db)
                .await?;
        }
        Ok(recent)
    }
}
