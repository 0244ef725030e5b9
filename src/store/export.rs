//! Reading what a player has, all as of one moment.

use futures_util::TryStreamExt;
use sqlx::types::Json;
use uuid::Uuid;

use super::db::scope::Scope;
use super::documents::Row;
use super::{Document, Owner, Result, Store, timestamp};
use crate::rules::character::Character;
use crate::rules::player_data::{Attempt, Entry, Hero, Journal, MapData, PlayerData};
use crate::rules::trail::TitleName;

/// What a file has left for journals, and what each step takes of it besides its changes.
pub struct SizeBudget {
    pub bytes: i64,
    pub per_step: i64,
}

impl Store {
    /// One hero, or else everything that is not deleted. `room` is shown it without the journals.
    pub async fn player_data(
        &self,
        owner: &Owner,
        only: Option<Uuid>,
        room: impl FnOnce(&PlayerData) -> SizeBudget,
    ) -> Result<PlayerData> {
        let mut transaction = self.read(owner).await?;
        let mut scope = transaction.scope();
        let (mut all, mut journals) = (PlayerData::default(), Vec::new());
        let heroes = match only {
            Some(id) => vec![(id, scope.load::<Character>(id).await?)],
            None => scope.live_rows().await?,
        };
        for (_, row) in heroes {
            journals.push((row.id, row.cursor));
            all.copies.extend(
                scope.copy_of(&row.state.book).await?.map(|text| (row.state.book.clone(), text)),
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
            for (_, row) in scope.live_rows().await? {
                journals.push((row.id, row.cursor));
                all.encounters.push((row.state, Journal::default()));
            }
            all.rulebooks =
                scope.live_rows().await?.into_iter().map(|(id, row)| (id, row.state)).collect();
            all.learners = scope.live_rows().await?.into_iter().map(|(_, row)| row.state).collect();
        }

        let read = scope.journals(&journals, room(&all)).await?;
        let places = all
            .heroes
            .iter_mut()
            .map(|it| &mut it.journal)
            .chain(all.encounters.iter_mut().map(|it| &mut it.1));
        places.zip(read).for_each(|(place, journal)| *place = journal);
        Ok(all)
    }
}

impl Scope<'_> {
    /// The last played last, so that an import keeps their order.
    async fn live_rows<D: Document>(&mut self) -> Result<Vec<(Uuid, Row<D>)>> {
        let find = sqlx::query_as(
            "SELECT uuid, id, state, cursor FROM documents
             WHERE player_id = ? AND kind = ? AND deleted_at IS NULL ORDER BY played_at, id DESC",
        );
        let rows = find.bind(self.player).bind(D::KIND).fetch_all(&mut *self.db).await?;
        Ok(rows
            .into_iter()
            .map(|(uuid, id, Json(state), cursor)| (uuid, Row { id, state, cursor }))
            .collect())
    }

    /// Of the titles that these heroes have been in, or of `every` title.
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
                "SELECT id, number, document_id, reading FROM attempts WHERE title_id = ? ORDER BY number",
            );
            let rows: Vec<(i64, u32, Option<i64>, u32)> =
                find.bind(id).fetch_all(&mut *self.db).await?;
            let mut attempts = Vec::new();
            for (id, number, document, reading) in rows {
                let hero = heroes.iter().position(|hero| Some(*hero) == document);
                attempts.push(Attempt { number, hero, reading, visits: self.visits(id).await? });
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

    /// Each document's, by its id and cursor. Short ones are whole, and long ones share what is left.
    async fn journals(
        &mut self,
        documents: &[(i64, i64)],
        mut room: SizeBudget,
    ) -> Result<Vec<Journal>> {
        let mut by_size = Vec::new();
        for (place, (id, cursor)) in documents.iter().enumerate() {
            let measure = sqlx::query_as(
                "SELECT coalesce(sum(octet_length(changes) + ?), 0), min(number) FROM steps WHERE document_id = ?",
            );
            let (bytes, first): (i64, Option<i64>) =
                measure.bind(room.per_step).bind(id).fetch_one(&mut *self.db).await?;
            by_size.push((bytes, place, *id, *cursor, first.unwrap_or(cursor + 1)));
        }
        by_size.sort_unstable();

        let (mut journals, mut waiting) =
            (Vec::new(), i64::try_from(by_size.len()).unwrap_or(i64::MAX));
        for (_, place, id, cursor, first) in by_size {
            let share = room.bytes / waiting;
            let (mut used, mut steps, mut oldest, mut undone) = (0, Vec::new(), cursor + 1, 0);
            let find = sqlx::query_as(
                "SELECT number, created_at, changes, octet_length(changes) FROM steps WHERE document_id = ? ORDER BY number DESC",
            );
            let mut rows = find.bind(id).fetch(&mut *self.db);
            while let Some::<(i64, i64, String, i64)>((number, at, changes, bytes)) =
                rows.try_next().await?
            {
                if used + bytes + room.per_step > share {
                    // Steps to redo are no use without the first of them.
                    if number > cursor {
                        (steps, undone) = (Vec::new(), 0);
                    }
                    break;
                }
                used += bytes + room.per_step;
                (oldest, undone) = (oldest.min(number), undone + usize::from(number > cursor));
                steps.push(Entry { at: timestamp(at), changes, heading: None });
            }
            steps.reverse();
            journals.push((
                place,
                Journal {
                    forgotten: oldest - 1,
                    steps,
                    undone,
                    left_out: oldest - first,
                    visits: Vec::new(),
                },
            ));
            (room.bytes, waiting) = (room.bytes - used, waiting - 1);
        }
        journals.sort_by_key(|(place, _)| *place);
        Ok(journals.into_iter().map(|(_, journal)| journal).collect())
    }
}
