//! What a player has written about the sections of a title.

use sqlx::types::Json;
use uuid::Uuid;

use super::players::Scope;
use super::{Author, Error, Result, Store};
use crate::rules::Fields;
use crate::rules::character::Character;
use crate::rules::trail::{Lore, Section};

/// Whose sections are meant.
#[derive(Clone, Copy)]
pub enum LoreOf {
    /// The title that a hero calls this reading.
    Hero(Uuid, u32),
    /// What is written counts for this hero's attempt, or else for the latest.
    Title(Uuid, Option<Uuid>),
}

impl Store {
    /// See [`Lore::edit`].
    pub async fn edit_lore(
        &self,
        author: &Author,
        of: LoreOf,
        section: Section,
        typed: Fields,
        seen: Option<Fields>,
    ) -> Result<()> {
        let write = self.write(author, move |mut scope| {
            Box::pin(async move {
                let (title, number) = match of {
                    LoreOf::Title(id, hero) => {
                        let title = scope.title(id).await?.id;
                        let find = sqlx::query_scalar(
                            "SELECT number FROM attempts LEFT JOIN documents ON documents.id = document_id
                             WHERE title_id = ? ORDER BY uuid = ? DESC, number DESC",
                        );
                        (title, find.bind(title).bind(hero).fetch_optional(&mut *scope.db).await?.unwrap_or(1))
                    }
                    LoreOf::Hero(id, reading) => {
                        let row = scope.load::<Character>(id).await?;
                        scope.attempt(row.id, row.state.place.reading).await?;
                        let attempt =
                            scope.find_attempt(row.id, reading).await?.ok_or(Error::NotFound)?;
                        (attempt.title_id, attempt.number)
                    }
                };
                let mut lore = scope.lore(title, &section).await?;
                lore.edit(&typed, seen.as_ref(), number)?;
                scope.put_lore(title, &section, &lore).await
            })
        });
        write.await.map(drop)
    }
}

impl Scope<'_> {
    pub async fn lore(&mut self, title: i64, section: &Section) -> Result<Lore> {
        let find = sqlx::query_scalar("SELECT state FROM lore WHERE title_id = ? AND section = ?");
        let found = find.bind(title).bind(section.as_str()).fetch_optional(&mut *self.db).await?;
        Ok(found.map(|Json(lore)| lore).unwrap_or_default())
    }

    pub async fn all_lore(&mut self, title: i64) -> Result<Vec<(Section, Lore)>> {
        let find = sqlx::query_as("SELECT section, state FROM lore WHERE title_id = ?");
        let rows = find.bind(title).fetch_all(&mut *self.db).await?;
        Ok(rows.into_iter().map(|(section, Json(lore))| (section, lore)).collect())
    }

    /// See [`Lore::absorb`].
    pub async fn add_lore(
        &mut self,
        title: i64,
        section: &Section,
        more: Lore,
        number: impl Fn(u32) -> u32,
    ) -> Result<()> {
        let mut lore = self.lore(title, section).await?;
        lore.absorb(more, number);
        lore.check()?;
        self.put_lore(title, section, &lore).await
    }

    pub async fn put_lore(&mut self, title: i64, section: &Section, lore: &Lore) -> Result<()> {
        sqlx::query(
            "DELETE FROM lore WHERE title_id = ?1 AND section = ?2;
             INSERT INTO lore (title_id, section, state) SELECT ?1, ?2, ?3 WHERE ?3 IS NOT NULL",
        )
        .bind(title)
        .bind(section.as_str())
        .bind((!lore.is_empty()).then_some(Json(lore)))
        .execute(&mut *self.db)
        .await?;
        Ok(())
    }
}
