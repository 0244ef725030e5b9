//! What takes up a player's quota.

use jiff::Timestamp;
use uuid::Uuid;

use crate::store::documents::trash_cutoff;
use crate::store::{Owner, Result, Store, timestamp};

/// How many of a player's largest things are listed.
const LISTED: u32 = 20;

pub struct Storage {
    /// The largest first.
    pub things: Vec<StoredThing>,
    pub trash_count: u32,
    pub trash_bytes: u64,
}

/// A document, or a map.
pub struct StoredThing {
    pub id: Uuid,
    /// A document's kind, or `map`.
    pub kind: String,
    /// Empty if it cannot be read, and for the map of a book of the library.
    pub name: String,
    /// A map's rulebook.
    pub family: String,
    pub bytes: u64,
    /// Whether it can be deleted for good: a document in the trash, or a map that has no hero.
    pub is_spare: bool,
    /// A document's, which tells copies of one name apart.
    pub played_at: Option<Timestamp>,
}

impl Store {
    pub async fn storage(&self, owner: &Owner) -> Result<Storage> {
        let mut transaction = self.read(owner).await?;
        let scope = transaction.scope();
        let find = sqlx::query_as(
            "SELECT uuid, kind, substr(iif(json_valid(state), coalesce(state ->> 'name', ''), ''), 1, 80), '', bytes,
                    deleted_at IS NOT NULL, played_at
             FROM (SELECT id, bytes FROM document_sizes JOIN documents USING (id)
                   WHERE documents.player_id = ?1 AND coalesce(deleted_at > ?2, 1) ORDER BY bytes DESC LIMIT ?3)
             JOIN documents USING (id)
             UNION ALL
             SELECT uuid, 'map', name, family, bytes,
                    NOT EXISTS (SELECT 1 FROM attempts WHERE title_id = titles.id AND document_id IS NOT NULL), NULL
             FROM title_sizes JOIN titles USING (id) WHERE titles.player_id = ?1
             ORDER BY 5 DESC LIMIT ?3",
        );
        let rows = find
            .bind(scope.player)
            .bind(trash_cutoff())
            .bind(LISTED)
            .fetch_all(&mut *scope.db)
            .await?;
        let thing = |(id, kind, name, family, bytes, is_spare, played_at)| StoredThing {
            id,
            kind,
            name,
            family,
            bytes,
            is_spare,
            played_at: Option::map(played_at, timestamp),
        };
        let trash = sqlx::query_as(
            "SELECT count(*), coalesce(sum(bytes), 0) FROM document_sizes JOIN documents USING (id)
             WHERE documents.player_id = ? AND deleted_at > ?",
        );
        let (trash_count, trash_bytes) =
            trash.bind(scope.player).bind(trash_cutoff()).fetch_one(scope.db).await?;
        Ok(Storage { things: rows.into_iter().map(thing).collect(), trash_count, trash_bytes })
    }
}
