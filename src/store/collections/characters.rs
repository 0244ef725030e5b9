//! Heroes as documents, and the journal's hooks for their maps, bookmarks and notes.

use uuid::Uuid;

use crate::rules::character::{Change, Character};
use crate::rules::journal::Journaled;
use crate::rules::player_data::QuotaError;
use crate::store::db::scope::Scope;
use crate::store::documents::Row;
use crate::store::journal::hooks::{Direction, WithJournal};
use crate::store::journal::steps::Heading;
use crate::store::{Document, Owner, Result, Store};

impl Document for Character {
    const KIND: &'static str = "character";
    const VERSION: i64 = 1;
    const QUOTA: QuotaError = QuotaError::Characters;
}

impl WithJournal for Character {
    /// A hero's journal is grouped by their visits to sections.
    fn heading(&self) -> Option<Heading> {
        self.place.visit.as_ref().map(|visit| (visit.id, visit.section.as_str().to_owned()))
    }

    /// Keeps the `visits` table, from which maps are drawn, consistent with the hero's journal.
    async fn after_step(
        scope: &mut Scope<'_>,
        row: &Row<Self>,
        changes: &[Change],
        direction: Direction,
    ) -> Result<()> {
        let (hero, is_undo) = (row.id, direction == Direction::Backward);
        if is_undo {
            let mut after = row.state.clone();
            after.apply_step(changes);
            scope.record_events(hero, &after, changes, direction).await?;
        }
        for change in changes {
            match change {
                Change::Turned { after, .. } if is_undo => scope.remove_visit(hero, after).await?,
                Change::Turned { after, .. } => scope.record_visit(hero, after).await?,
                // A bookmark can bring back a visit that was undone. Only such a visit goes again.
                Change::Restored { after, .. } if is_undo => {
                    let was_made_before = scope.has_made_visit(row, &after.place).await?;
                    if !was_made_before {
                        scope.remove_visit(hero, &after.place).await?;
                    }
                }
                Change::Restored { after, .. } => scope.record_visit(hero, &after.place).await?,
                Change::Happened { before, after } if before.has_died != after.has_died => {
                    // Healing a dead hero takes the death back, and so does undoing it.
                    let is_dead = if is_undo { before.has_died } else { after.has_died };
                    scope.add_deaths(hero, after, if is_dead { 1 } else { -1 }).await?;
                }
                _ => {}
            }
        }
        if !is_undo {
            scope.record_events(hero, &row.state, changes, direction).await?;
        }
        Ok(())
    }
}

/// The hero or the draft that a player touched last.
pub enum LastPlayed {
    Character(Uuid),
    /// `is_again` says whether it began as a Try again.
    Draft {
        book: String,
        is_again: bool,
    },
}

impl Store {
    pub async fn last_played(&self, owner: &Owner) -> Result<Option<LastPlayed>> {
        let mut transaction = self.read(owner).await?;
        let scope = transaction.scope();
        let latest: Option<(Uuid, Option<String>, bool)> = sqlx::query_as(
            "SELECT uuid, NULL, 0, played_at, id FROM documents
             WHERE player_id = ?1 AND kind = ?2 AND deleted_at IS NULL
             UNION ALL SELECT uuid, book, iif(json_valid(state), state ->> 'follows', NULL) IS NOT NULL, played_at, 0
             FROM drafts WHERE player_id = ?1
             ORDER BY played_at DESC, id LIMIT 1",
        )
        .bind(scope.player)
        .bind(Character::KIND)
        .fetch_optional(scope.db)
        .await?;
        Ok(latest.map(|(id, book, is_again)| {
            book.map_or(LastPlayed::Character(id), |book| LastPlayed::Draft { book, is_again })
        }))
    }
}
