//! Reads a player's data for an export, from one snapshot of the database.

use futures_util::TryStreamExt;
use sqlx::types::Json;
use uuid::Uuid;

use super::db::scope::Scope;
use super::documents::Row;
use super::revision::Revision;
use super::{Document, Owner, Result, RosterEntry, Store, timestamp};
use crate::rules::character::Character;
use crate::rules::player_data::{Attempt, Entry, Hero, Journal, MapData, PlayerData};
use crate::rules::trail::TitleName;

/// How much of an export file the journals may fill.
pub struct SizeBudget {
    pub bytes: i64,
    /// The bytes that a step takes besides its changes.
    pub per_step: i64,
}

impl Store {
    /// Returns the hero `only`, or else everything that is not deleted. `budget` is given the data
    /// without its journals, and says how much space is left for them.
    pub async fn player_data(
        &self,
        owner: &Owner,
        only: Option<Uuid>,
        budget: impl FnOnce(&PlayerData) -> SizeBudget,
    ) -> Result<PlayerData> {
        let mut transaction = self.read(owner).await?;
        let mut scope = transaction.scope();
        let (mut all, mut journals) = (PlayerData::default(), Vec::new());
        let heroes = match only {
            Some(id) => vec![(id, scope.load::<Character>(id).await?)],
            None => scope.live_documents().await?,
        };
        for (_, row) in heroes {
            journals.push((row.id, row.cursor));
            all.copies.extend(
                scope
                    .rulebook_copy(&row.state.book)
                    .await?
                    .map(|text| (row.state.book.clone(), text)),
            );
            let bookmarks = scope.bookmarks(row.id).await?.into_iter().map(|(_, it)| it).collect();
            all.heroes.push(Hero {
                notes: scope.notes(&row).await?.text,
                bookmarks,
                state: row.state,
                journal: Journal::default(),
            });
        }
        let documents: Vec<_> = journals.iter().map(|(id, _)| *id).collect();
        all.maps = scope.maps(&documents, only.is_none()).await?;
        if only.is_none() {
            for (_, row) in scope.live_documents().await? {
                journals.push((row.id, row.cursor));
                all.encounters.push((row.state, Journal::default()));
            }
            let roster = scope.live_documents::<RosterEntry>().await?;
            all.roster = roster.into_iter().map(|(_, row)| row.state.creature).collect();
            all.rulebooks = scope
                .live_documents()
                .await?
                .into_iter()
                .map(|(id, row)| (id, row.state))
                .collect();
            all.learners =
                scope.live_documents().await?.into_iter().map(|(_, row)| row.state).collect();
        }

        let read = scope.journals(&journals, budget(&all)).await?;
        let slots = all
            .heroes
            .iter_mut()
            .map(|it| &mut it.journal)
            .chain(all.encounters.iter_mut().map(|it| &mut it.1));
        slots.zip(read).for_each(|(slot, journal)| *slot = journal);
        Ok(all)
    }
}

impl Scope<'_> {
    /// Returns the documents that are not deleted, the last played last, so that an import keeps
    /// their order.
    async fn live_documents<D: Document>(&mut self) -> Result<Vec<(Uuid, Row<D>)>> {
        let find = sqlx::query_as(
            "SELECT uuid, id, state, cursor FROM documents
             WHERE player_id = ? AND kind = ? AND deleted_at IS NULL ORDER BY played_at, id DESC",
        );
        let rows = find.bind(self.player).bind(D::KIND).fetch_all(&mut *self.db).await?;
        Ok(rows
            .into_iter()
            .map(|(uuid, id, Json(state), cursor)| {
                (uuid, Row { id, state, cursor, revision: Revision::default() })
            })
            .collect())
    }

    /// Returns the maps of the titles that these heroes have been in, or of `every` title.
    async fn maps(&mut self, heroes: &[i64], every: bool) -> Result<Vec<MapData>> {
        let titles: Vec<(i64, String, TitleName, bool)> = sqlx::query_as(
            "SELECT id, family, name, is_untitled FROM titles WHERE player_id = ? AND (? OR id IN (
                 SELECT title_id FROM attempts WHERE document_id IN (SELECT value FROM json_each(?))))
             ORDER BY id",
        )
        .bind(self.player)
        .bind(every)
        .bind(Json(heroes))
        .fetch_all(&mut *self.db)
        .await?;
        let mut maps = Vec::new();
        for (id, family, title, is_untitled) in titles {
            let find = sqlx::query_as(
                "SELECT id, export_id, number, document_id, reading FROM attempts WHERE title_id = ? ORDER BY number",
            );
            let rows = find.bind(id).fetch_all(&mut *self.db).await?;
            let mut attempts = Vec::new();
            for (id, uuid, number, document, reading) in rows {
                let hero = heroes.iter().position(|hero| Some(*hero) == document);
                attempts.push(Attempt {
                    uuid,
                    number,
                    hero,
                    reading,
                    visits: self.visits(id).await?,
                    events: self.events(id).await?,
                });
            }
            maps.push(MapData {
                family,
                title,
                is_untitled,
                attempts,
                section_notes: self.all_section_notes(id).await?,
            });
        }
        Ok(maps)
    }

    /// Reads the journal of each document, given as its id and cursor. Short journals are read
    /// whole. Long ones share the rest of the budget equally, and lose their oldest steps.
    async fn journals(
        &mut self,
        documents: &[(i64, i64)],
        mut budget: SizeBudget,
    ) -> Result<Vec<Journal>> {
        let mut by_size = Vec::new();
        for (index, (id, cursor)) in documents.iter().enumerate() {
            let measure = sqlx::query_as(
                "SELECT coalesce(sum(octet_length(changes) + ?), 0), min(number) FROM steps WHERE document_id = ?",
            );
            let (bytes, first): (i64, Option<i64>) =
                measure.bind(budget.per_step).bind(id).fetch_one(&mut *self.db).await?;
            by_size.push((bytes, index, *id, *cursor, first.unwrap_or(cursor + 1)));
        }
        by_size.sort_unstable();

        let (mut journals, mut remaining) =
            (Vec::new(), i64::try_from(by_size.len()).unwrap_or(i64::MAX));
        for (_, index, id, cursor, first) in by_size {
            let share = budget.bytes / remaining;
            let (mut used, mut steps, mut oldest, mut undone) = (0, Vec::new(), cursor + 1, 0);
            let find = sqlx::query_as(
                "SELECT number, created_at, changes, octet_length(changes) FROM steps WHERE document_id = ? ORDER BY number DESC",
            );
            let mut rows = find.bind(id).fetch(&mut *self.db);
            while let Some::<(i64, i64, String, i64)>((number, at, changes, bytes)) =
                rows.try_next().await?
            {
                if used + bytes + budget.per_step > share {
                    // Steps to redo are no use without the first of them.
                    if number > cursor {
                        (steps, undone) = (Vec::new(), 0);
                    }
                    break;
                }
                used += bytes + budget.per_step;
                (oldest, undone) = (oldest.min(number), undone + usize::from(number > cursor));
                steps.push(Entry { at: timestamp(at), changes, heading: None });
            }
            steps.reverse();
            journals.push((
                index,
                Journal {
                    forgotten: oldest - 1,
                    steps,
                    undone,
                    left_out: oldest - first,
                    visits: Vec::new(),
                },
            ));
            (budget.bytes, remaining) = (budget.bytes - used, remaining - 1);
        }
        journals.sort_by_key(|(index, _)| *index);
        Ok(journals.into_iter().map(|(_, journal)| journal).collect())
    }
}
