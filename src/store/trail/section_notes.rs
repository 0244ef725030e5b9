//! What a player has written about the sections of a title.

use sqlx::types::Json;
use uuid::Uuid;

use crate::rules::Fields;
use crate::rules::character::Character;
use crate::rules::trail::{Section, SectionNotes};
use crate::store::db::scope::Scope;
use crate::store::{Author, Error, Result, Store};

/// Whose sections are meant.
#[derive(Clone, Copy)]
pub enum SectionOf {
    /// The title that a hero calls this reading.
    Hero(Uuid, u32),
    /// What is written counts for this hero's attempt, or else for the latest.
    Title(Uuid, Option<Uuid>),
}

impl Store {
    /// See [`SectionNotes::edit`].
    pub async fn edit_section_notes(
        &self,
        author: &Author,
        of: SectionOf,
        section: Section,
        typed: Fields,
        seen: Option<Fields>,
    ) -> Result<()> {
        let write = self.write(author, move |mut scope| {
            Box::pin(async move {
                let (title, number) = match of {
                    SectionOf::Title(id, hero) => {
                        let title = scope.title(id).await?.id;
                        let find = sqlx::query_scalar(
                            "SELECT number FROM attempts LEFT JOIN documents ON documents.id = document_id
                             WHERE title_id = ? ORDER BY uuid = ? DESC, number DESC",
                        );
                        (title, find.bind(title).bind(hero).fetch_optional(&mut *scope.db).await?.unwrap_or(1))
                    }
                    SectionOf::Hero(id, reading) => {
                        let row = scope.load::<Character>(id).await?;
                        scope.attempt(row.id, row.state.place.reading).await?;
                        let attempt =
                            scope.find_attempt(row.id, reading).await?.ok_or(Error::NotFound)?;
                        (attempt.title_id, attempt.number)
                    }
                };
                let mut section_notes = scope.section_notes(title, &section).await?;
                section_notes.edit(&typed, seen.as_ref(), number)?;
                scope.put_section_notes(title, &section, &section_notes).await
            })
        });
        write.await.map(drop)
    }
}

impl Scope<'_> {
    pub async fn section_notes(&mut self, title: i64, section: &Section) -> Result<SectionNotes> {
        let find = sqlx::query_scalar("SELECT state FROM lore WHERE title_id = ? AND section = ?");
        let found = find.bind(title).bind(section.as_str()).fetch_optional(&mut *self.db).await?;
        Ok(found.map(|Json(section_notes)| section_notes).unwrap_or_default())
    }

    pub async fn all_section_notes(&mut self, title: i64) -> Result<Vec<(Section, SectionNotes)>> {
        let find = sqlx::query_as("SELECT section, state FROM lore WHERE title_id = ?");
        let rows = find.bind(title).fetch_all(&mut *self.db).await?;
        Ok(rows
            .into_iter()
            .map(|(section, Json(section_notes))| (section, section_notes))
            .collect())
    }

    /// See [`SectionNotes::absorb`].
    pub async fn add_section_notes(
        &mut self,
        title: i64,
        section: &Section,
        more: SectionNotes,
        number: impl Fn(u32) -> u32,
    ) -> Result<()> {
        let mut section_notes = self.section_notes(title, section).await?;
        section_notes.absorb(more, number);
        section_notes.check()?;
        self.put_section_notes(title, section, &section_notes).await
    }

    pub async fn put_section_notes(
        &mut self,
        title: i64,
        section: &Section,
        section_notes: &SectionNotes,
    ) -> Result<()> {
        let query = if section_notes.is_empty() {
            sqlx::query("DELETE FROM lore WHERE title_id = ? AND section = ?")
                .bind(title)
                .bind(section.as_str())
        } else {
            sqlx::query("REPLACE INTO lore (title_id, section, state) VALUES (?, ?, ?)")
                .bind(title)
                .bind(section.as_str())
                .bind(Json(section_notes))
        };
        query.execute(&mut *self.db).await?;
        Ok(())
    }
}
