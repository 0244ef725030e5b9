//! Attempts: which hero plays which title, and how the attempts at a title are numbered.

use sqlx::sqlite::SqliteRow;
use sqlx::{FromRow, Row as _};
use uuid::Uuid;

use crate::rules::limits;
use crate::rules::player_data::QuotaError;
use crate::store::Result;
use crate::store::db::scope::Scope;

/// How many attempts a new one can push back, which bounds its work.
const MOST_RENUMBERED: u8 = 10;

/// One hero's play of one title. It only ever comes from a query that is scoped to the owner, so a
/// later query by its ids is too.
#[derive(Clone, Copy)]
pub struct Attempt {
    pub id: i64,
    pub title_id: i64,
    pub number: u32,
}

impl FromRow<'_, SqliteRow> for Attempt {
    fn from_row(row: &SqliteRow) -> sqlx::Result<Self> {
        Ok(Self {
            id: row.try_get("id")?,
            title_id: row.try_get("title_id")?,
            number: row.try_get("number")?,
        })
    }
}

impl Scope<'_> {
    pub async fn find_attempt(&mut self, document: i64, reading: u32) -> Result<Option<Attempt>> {
        let find = sqlx::query_as(
            "SELECT id, title_id, number FROM attempts WHERE document_id = ? AND reading = ?",
        );
        Ok(find.bind(document).bind(reading).fetch_optional(&mut *self.db).await?)
    }

    /// Returns the hero's number for a title, if they have been in it.
    pub async fn reading_of_title(&mut self, document: i64, title: i64) -> Result<Option<u32>> {
        let find = sqlx::query_scalar(
            "SELECT min(reading) FROM attempts WHERE document_id = ? AND title_id = ?",
        );
        Ok(find.bind(document).bind(title).fetch_one(&mut *self.db).await?)
    }

    /// Begins a hero's attempt at one more title, and returns their number for that title.
    pub async fn begin_reading(&mut self, document: i64, title: i64) -> Result<u32> {
        let find =
            sqlx::query_scalar("SELECT max(reading) + 1 FROM attempts WHERE document_id = ?");
        let unused: i64 = find.bind(document).fetch_one(&mut *self.db).await?;
        let reading = u32::try_from(unused).map_err(|_| QuotaError::Titles)?;
        self.begin_attempt(title, Some(document), reading).await.map(|_| reading)
    }

    pub async fn begin_attempt(
        &mut self,
        title: i64,
        document: Option<i64>,
        reading: u32,
    ) -> Result<Attempt> {
        let number = self.take_attempt_number(title).await?;
        let attempt =
            self.insert_attempt(title, Some(Uuid::new_v4()), number, document, reading).await?;
        self.check_attempts(title).await.map(|()| attempt)
    }

    pub async fn insert_attempt(
        &mut self,
        title: i64,
        uuid: Option<Uuid>,
        number: u32,
        document: Option<i64>,
        reading: u32,
    ) -> Result<Attempt> {
        let insert = sqlx::query_as(
            "INSERT INTO attempts (title_id, export_id, number, document_id, reading) VALUES (?, ?, ?, ?, ?)
             RETURNING id, title_id, number",
        );
        Ok(insert
            .bind(title)
            .bind(uuid)
            .bind(number)
            .bind(document)
            .bind(reading)
            .fetch_one(&mut *self.db)
            .await?)
    }

    /// Returns the number for a new attempt at a title. An attempt whose only step, the move to the
    /// title, was undone is kept for a redo but not counted: it is renumbered to come after this
    /// one.
    pub async fn take_attempt_number(&mut self, title: i64) -> Result<u32> {
        let find = sqlx::query_as(
            "SELECT number, reading = 0 OR EXISTS (SELECT 1 FROM visits WHERE attempt_id = attempts.id) OR EXISTS (
                 SELECT 1 FROM documents WHERE id = document_id AND iif(json_valid(state), reading = state ->> '$.place.reading', 0))
             FROM attempts WHERE title_id = ? ORDER BY number DESC LIMIT ?",
        );
        let latest: Vec<(u32, bool)> =
            find.bind(title).bind(MOST_RENUMBERED).fetch_all(&mut *self.db).await?;
        let has_more = latest.len() == usize::from(MOST_RENUMBERED);
        let last =
            latest.iter().find(|(_, counts)| *counts).or(latest.first().filter(|_| has_more));
        let number = last.map_or(1, |(number, _)| number + 1);
        let shift = sqlx::query(
            "UPDATE attempts SET number = number + 1 WHERE title_id = ? AND number >= ?",
        );
        shift.bind(title).bind(number).execute(&mut *self.db).await?;
        Ok(number)
    }

    /// Fails if a title has more attempts, or a higher number, than an import would take. That rolls the write back.
    pub async fn check_attempts(&mut self, title: i64) -> Result<()> {
        let find = sqlx::query_as(
            "SELECT count(*), coalesce(max(number), 0) FROM attempts WHERE title_id = ?",
        );
        let (count, highest): (u32, i32) = find.bind(title).fetch_one(&mut *self.db).await?;
        let fits = count as usize <= limits::ATTEMPTS && highest <= limits::NUMBER;
        if fits { Ok(()) } else { Err(QuotaError::Attempts.into()) }
    }

    pub async fn attempt_number(&mut self, attempt: i64) -> Result<u32> {
        let find = sqlx::query_scalar("SELECT number FROM attempts WHERE id = ?");
        Ok(find.bind(attempt).fetch_one(&mut *self.db).await?)
    }
}
