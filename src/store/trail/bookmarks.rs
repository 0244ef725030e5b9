//! A hero's earlier states: those saved as bookmarks, and those found by walking the journal back.

use jiff::Timestamp;
use sqlx::types::Json;
use uuid::Uuid;

use crate::rules::character::Character;
use crate::rules::journal::Journaled;
use crate::rules::limits;
use crate::rules::player_data::Bookmark;
use crate::rules::player_data::QuotaError;
use crate::rules::trail::{Section, TrailError};
use crate::store::db::bounded::{INLINE_BYTES, parse};
use crate::store::db::chunks::STEPS;
use crate::store::db::columns::id_column;
use crate::store::db::scope::Scope;
use crate::store::documents::Row;
use crate::store::journal::steps::blame_step;
use crate::store::{Author, Owner, Result, Store, timestamp};

/// What a sheet shows of a bookmark.
pub struct BookmarkSummary {
    pub id: i64,
    pub name: String,
    pub at: Timestamp,
    pub section: Option<Section>,
    /// What the caller had to say of its hero, or `None` if it is damaged.
    pub description: Option<String>,
}

impl Store {
    pub async fn add_bookmark(&self, author: &Author, id: Uuid, name: String) -> Result<()> {
        let write = self.edit(author, id, move |mut scope, row: Row<Character>| {
            Box::pin(async move {
                let bookmark = Bookmark { name, at: Timestamp::now(), state: row.state };
                scope.insert_bookmark(row.id, &bookmark).await?;
                scope.touch(row.id, None).await
            })
        });
        write.await.map(drop)
    }

    /// Deletes a bookmark. It succeeds if the bookmark is gone already.
    pub async fn remove_bookmark(&self, author: &Author, id: Uuid, bookmark: i64) -> Result<()> {
        let write = self.edit(author, id, move |mut scope, row: Row<Character>| {
            Box::pin(async move {
                let delete = sqlx::query("DELETE FROM bookmarks WHERE id = ? AND document_id = ?");
                delete.bind(bookmark).bind(row.id).execute(&mut *scope.db).await?;
                scope.touch(row.id, None).await
            })
        });
        write.await.map(drop)
    }

    pub async fn bookmark(&self, owner: &Owner, id: Uuid, bookmark: i64) -> Result<Bookmark> {
        let mut transaction = self.read(owner).await?;
        let mut scope = transaction.scope();
        let row = scope.load::<Character>(id).await?;
        let find = sqlx::query_as(
            "SELECT name, created_at, state FROM bookmarks WHERE id = ? AND document_id = ?",
        );
        let found = find.bind(bookmark).bind(row.id).fetch_optional(scope.db).await?;
        let (name, at, json): (_, _, Vec<u8>) = found.ok_or(TrailError::BookmarkGone)?;
        let state = hero_in(&json).ok_or(TrailError::BookmarkDamaged)?;
        Ok(Bookmark { name, at: timestamp(at), state })
    }

    /// Returns the hero as they were at the start of a visit. This undoes steps in memory, on a
    /// read connection, so that no write waits for a long journal.
    pub async fn hero_at_visit(&self, owner: &Owner, id: Uuid, visit: u64) -> Result<Character> {
        let mut transaction = self.read(owner).await?;
        let mut scope = transaction.scope();
        let mut row = scope.load::<Character>(id).await?;
        let find = sqlx::query_scalar(
            "SELECT min(number) FROM steps WHERE document_id = ? AND visit = ? AND number <= ?",
        );
        let first_step: Option<i64> = find
            .bind(row.id)
            .bind(id_column(visit))
            .bind(row.cursor)
            .fetch_one(&mut *scope.db)
            .await?;
        let (mut chunks, mut after) = (Vec::new(), first_step.ok_or(TrailError::VisitGone)?);
        while after < row.cursor
            && let Some(chunk) = scope.next_chunk(&STEPS, row.id, after).await?
        {
            after = row.cursor.min(*chunk.end());
            chunks.push(*chunk.start()..=after);
        }
        for chunk in chunks.into_iter().rev() {
            for step in scope.steps(row.id, chunk).await.map_err(blame_step)? {
                row.state.revert_step(&step.changes);
            }
        }
        Ok(row.state)
    }
}

/// The hero that a bookmark holds, unless it is damaged. Any JSON object parses as one with no book.
fn hero_in(json: &[u8]) -> Option<Character> {
    parse(json).filter(|hero: &Character| !hero.book.is_empty())
}

impl Scope<'_> {
    /// Sums up a hero's bookmarks, oldest first. Only one of their states is in memory at a time.
    pub async fn bookmark_summaries(
        &mut self,
        document: i64,
        describe: impl Fn(&Character) -> String,
    ) -> Result<Vec<BookmarkSummary>> {
        let find = sqlx::query_as(
            "SELECT id, name, created_at, iif(octet_length(state) <= ?, state, NULL) FROM bookmarks
             WHERE document_id = ? ORDER BY id",
        );
        let rows: Vec<(i64, String, i64, Option<Vec<u8>>)> =
            find.bind(INLINE_BYTES).bind(document).fetch_all(&mut *self.db).await?;
        let mut summaries = Vec::new();
        for (id, name, at, mut json) in rows {
            if json.is_none() {
                let find = sqlx::query_scalar("SELECT state FROM bookmarks WHERE id = ?");
                json = find.bind(id).fetch_optional(&mut *self.db).await?;
            }
            let hero = json.and_then(|json| hero_in(&json));
            let section = hero.as_ref().and_then(|hero| hero.place.section().cloned());
            let description = hero.as_ref().map(&describe);
            summaries.push(BookmarkSummary { id, name, at: timestamp(at), section, description });
        }
        Ok(summaries)
    }

    pub async fn insert_bookmark(&mut self, document: i64, bookmark: &Bookmark) -> Result<()> {
        let done = sqlx::query(
            "INSERT INTO bookmarks (document_id, name, created_at, state) SELECT ?1, ?2, ?3, ?4
             WHERE (SELECT count(*) FROM bookmarks WHERE document_id = ?1) < ?5",
        )
        .bind(document)
        .bind(&bookmark.name)
        .bind(bookmark.at.as_microsecond())
        .bind(Json(&bookmark.state))
        .bind(limits::BOOKMARKS)
        .execute(&mut *self.db)
        .await?;
        if done.rows_affected() == 1 { Ok(()) } else { Err(QuotaError::Bookmarks.into()) }
    }
}
