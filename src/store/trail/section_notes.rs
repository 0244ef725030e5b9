//! What a player has written about the sections of a title.

use uuid::Uuid;

use crate::rules::Fields;
use crate::rules::character::Character;
use crate::rules::trail::{Section, SectionNotes};
use crate::store::db::bounded::parse;
use crate::store::db::columns::{Lossy, to_json};
use crate::store::db::scope::Scope;
use crate::store::{Author, Error, Result, Store};

/// Names the title that a section is in, and the attempt that a note on it is credited to.
#[derive(Clone, Copy)]
pub enum SectionOf {
    /// A hero's id, and that hero's number for the title.
    Hero(Uuid, u32),
    /// A title's id, and perhaps a hero's. Without that hero, a note goes to the latest attempt.
    Title(Uuid, Option<Uuid>),
}

impl Store {
    /// Saves the form of a section's notes, as [`SectionNotes::edit`] describes.
    pub async fn edit_section_notes(
        &self,
        author: &Author,
        of: SectionOf,
        section: Section,
        typed: Fields,
    ) -> Result<()> {
        let seen = author.page.seen.clone();
        let write = self.write(author, move |mut scope| {
            Box::pin(async move {
                let (title, number) = scope.title_and_attempt_number(of).await?;
                let mut section_notes = scope.section_notes(title, &section).await?;
                section_notes.edit(&typed, &seen, number)?;
                scope.put_section_notes(title, &section, &section_notes).await
            })
        });
        write.await.map(drop)
    }
}

impl Scope<'_> {
    async fn title_and_attempt_number(&mut self, of: SectionOf) -> Result<(i64, u32)> {
        match of {
            SectionOf::Title(id, hero) => {
                let title = self.title(id).await?.id;
                let find = sqlx::query_scalar(
                    "SELECT number FROM attempts LEFT JOIN documents ON documents.id = document_id
                     WHERE title_id = ? ORDER BY uuid = ? DESC, number DESC",
                );
                let number = find.bind(title).bind(hero).fetch_optional(&mut *self.db).await?;
                Ok((title, number.unwrap_or(1)))
            }
            SectionOf::Hero(id, reading) => {
                let row = self.load::<Character>(id).await?;
                self.find_or_create_attempt(row.id, row.state.place.reading).await?;
                let attempt = self.find_attempt(row.id, reading).await?.ok_or(Error::NotFound)?;
                Ok((attempt.title_id, attempt.number))
            }
        }
    }

    /// Damaged notes count as none, so the next edit replaces them.
    pub async fn section_notes(&mut self, title: i64, section: &Section) -> Result<SectionNotes> {
        let find = sqlx::query_scalar("SELECT state FROM lore WHERE title_id = ? AND section = ?");
        let found = find.bind(title).bind(section.as_str()).fetch_optional(&mut *self.db).await?;
        Ok(found.and_then(|json: Vec<u8>| parse(&json)).unwrap_or_default())
    }

    /// Returns the JSON of the first notes after a section, so that a title's can be read one at a time.
    pub async fn section_notes_after(
        &mut self,
        title: i64,
        section: Option<&Section>,
    ) -> Result<Option<(Section, Lossy)>> {
        let find = sqlx::query_as(
            "SELECT section, state FROM lore WHERE title_id = ? AND section > ? ORDER BY section LIMIT 1",
        );
        Ok(find
            .bind(title)
            .bind(section.map_or("", Section::as_str))
            .fetch_optional(&mut *self.db)
            .await?)
    }

    /// Merges `more` into a section's notes. `renumber` maps its attempt numbers to this title's.
    /// Returns whether the section has gained anything.
    pub async fn add_section_notes(
        &mut self,
        title: i64,
        section: &Section,
        more: SectionNotes,
        renumber: impl Fn(u32) -> u32,
    ) -> Result<bool> {
        let before = self.section_notes(title, section).await?;
        let mut after = before.clone();
        after.absorb(more, renumber);
        after.check()?;
        self.put_section_notes(title, section, &after).await.map(|()| after != before)
    }

    /// Stores a section's notes, or deletes their row if they are empty.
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
            sqlx::query(
                "INSERT INTO lore (title_id, section, state) VALUES (?, ?, ?)
                 ON CONFLICT DO UPDATE SET state = excluded.state",
            )
            .bind(title)
            .bind(section.as_str())
            .bind(to_json(section_notes)?)
        };
        query.execute(&mut *self.db).await?;
        Ok(())
    }
}
