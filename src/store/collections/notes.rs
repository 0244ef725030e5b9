//! A hero's free-text notes. They are stored outside the journal, so undo does not change them.

use uuid::Uuid;

use crate::rules::character::Character;
use crate::rules::notes::{Notes, Save};
use crate::store::db::scope::Scope;
use crate::store::documents::Row;
use crate::store::{Author, Owner, Result, Store, now};

/// The result of saving notes.
pub struct SavedNotes {
    pub revision: i64,
    /// Text that another tab had saved meanwhile, and that has been added at the end.
    pub addition: String,
}

impl Store {
    pub async fn notes(&self, owner: &Owner, id: Uuid) -> Result<Notes> {
        let mut transaction = self.read(owner).await?;
        let mut scope = transaction.scope();
        let row = scope.load(id).await?;
        scope.notes(&row).await
    }

    /// Saves a hero's notes. If another tab's text has to be kept, `heading` is put above it.
    /// Returns `None` if the idempotency key was used before.
    pub async fn save_notes(
        &self,
        author: &Author,
        id: Uuid,
        save: Save,
        heading: String,
    ) -> Result<Option<SavedNotes>> {
        let write = self.edit(author, id, move |mut scope, row: Row<Character>| {
            Box::pin(async move {
                let mut notes = scope.notes(&row).await?;
                let addition = notes.save(save, &heading)?;
                sqlx::query("INSERT INTO notes (document_id, revision, tab, serial, text) VALUES (?1, ?2, ?3, ?4, ?5)
                     ON CONFLICT DO UPDATE SET revision = ?2, tab = ?3, serial = ?4, text = ?5")
                    .bind(row.id)
                    .bind(notes.revision)
                    .bind(notes.tab)
                    .bind(notes.serial)
                    .bind(notes.text)
                    .execute(&mut *scope.db)
                    .await?;
                scope.touch(row.id, Some(now())).await?;
                Ok(SavedNotes { revision: notes.revision, addition })
            })
        });
        write.await
    }
}

impl Scope<'_> {
    /// Stores a new hero's notes, unless they are empty.
    pub async fn insert_notes(&mut self, document: i64, text: &str) -> Result<()> {
        let insert = "INSERT INTO notes (document_id, revision, serial, text) SELECT ?1, 1, 0, ?2 WHERE ?2 != ''";
        sqlx::query(insert).bind(document).bind(text).execute(&mut *self.db).await?;
        Ok(())
    }

    pub async fn notes(&mut self, row: &Row<Character>) -> Result<Notes> {
        let found =
            sqlx::query_as("SELECT text, revision, tab, serial FROM notes WHERE document_id = ?")
                .bind(row.id)
                .fetch_optional(&mut *self.db)
                .await?;
        Ok(found.map_or_else(Notes::default, |(text, revision, tab, serial)| Notes {
            text,
            revision,
            tab,
            serial,
        }))
    }
}
