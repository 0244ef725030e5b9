//! A player's own rulebooks, and the copies that heroes keep of them.

use uuid::Uuid;

use crate::rules::player_data::OwnRulebook;
use crate::rules::player_data::QuotaError;
use crate::rules::rulebook::RulebookError;
use crate::store::db::scope::Scope;
use crate::store::documents::Row;
use crate::store::{Author, Document, Error, Owner, Result, Store, now};

impl Document for OwnRulebook {
    const KIND: &'static str = "rulebook";
    const VERSION: i64 = 1;
    const QUOTA: QuotaError = QuotaError::Rulebooks;
}

/// A rulebook as it was when a hero set out. It never changes: `id` holds a digest of `text`.
pub struct RulebookCopy {
    pub id: String,
    pub text: String,
}

impl Store {
    /// Saves a rulebook, unless another page has changed it since the author's was drawn. Returns
    /// its new revision, or `None` if the idempotency key was used before. A hero who was rolled under
    /// the old text, and has not set out, is discarded.
    pub async fn save_rulebook(
        &self,
        author: &Author,
        id: Uuid,
        book: OwnRulebook,
    ) -> Result<Option<i64>> {
        let page = author.page.clone();
        let write = self.edit(author, id, move |mut scope, mut row: Row<OwnRulebook>| {
            Box::pin(async move {
                if row.state.has_text(&book.text) {
                    return Ok(row.revision.number);
                }
                if row.revision.is_ahead_of(&page) {
                    let (text, revision) = (row.state.text, row.revision.number);
                    return Err(Error::RulebookChanged { text, revision });
                }
                row.state = book;
                scope.discard_draft(&id.to_string()).await?;
                scope.update(&mut row, Some(now())).await.map(|()| row.revision.number)
            })
        });
        write.await
    }

    /// Returns the player's rulebooks that are neither deleted nor damaged, with their ids.
    pub async fn own_rulebooks(&self, owner: &Owner) -> Result<Vec<(Uuid, OwnRulebook)>> {
        Ok(self
            .shelf(owner, |book| book)
            .await?
            .live
            .into_iter()
            .map(|it| (it.id, it.state))
            .collect())
    }

    pub async fn rulebook_copy(&self, owner: &Owner, id: &str) -> Result<String> {
        let text = self.read(owner).await?.scope().rulebook_copy(id).await?;
        Ok(text.ok_or_else(|| RulebookError::UnknownBook(id.to_owned()))?)
    }
}

impl Scope<'_> {
    pub async fn rulebook_copy(&mut self, id: &str) -> Result<Option<String>> {
        let find =
            sqlx::query_scalar("SELECT text FROM rulebook_copies WHERE player_id = ? AND id = ?");
        Ok(find.bind(self.player).bind(id).fetch_optional(&mut *self.db).await?)
    }

    pub async fn insert_rulebook_copy(&mut self, copy: RulebookCopy) -> Result<()> {
        let insert = "INSERT OR IGNORE INTO rulebook_copies (player_id, id, text) VALUES (?, ?, ?)";
        sqlx::query(insert)
            .bind(self.player)
            .bind(copy.id)
            .bind(copy.text)
            .execute(&mut *self.db)
            .await?;
        Ok(())
    }
}
