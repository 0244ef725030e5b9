use uuid::Uuid;

use crate::rules::character::Character;
use crate::rules::{Refusal, limits};
use crate::store::{Document, Owner, Result, Store};

impl Document for Character {
    const KIND: &'static str = "character";
    const VERSION: i64 = 1;
    const LIMIT: (usize, Refusal) = (limits::CHARACTERS, Refusal::TooManyCharacters);
}

pub enum LastPlayed {
    Character(Uuid),
    Draft { book: String },
}

impl Store {
    pub async fn last_played(&self, owner: &Owner) -> Result<Option<LastPlayed>> {
        let mut reading = self.read(owner).await?;
        let scope = reading.scope();
        let latest: Option<(Uuid, Option<String>)> = sqlx::query_as(
            "SELECT uuid, NULL, played_at, id FROM documents
             WHERE player_id = ?1 AND kind = ?2 AND deleted_at IS NULL
             UNION ALL SELECT uuid, book, played_at, 0 FROM drafts WHERE player_id = ?1
             ORDER BY played_at DESC, id LIMIT 1",
        )
        .bind(scope.player)
        .bind(Character::KIND)
        .fetch_optional(scope.db)
        .await?;
        Ok(latest.map(|(id, book)| {
            book.map_or(LastPlayed::Character(id), |book| LastPlayed::Draft { book })
        }))
    }
}
