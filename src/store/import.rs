//! Adds the contents of an imported file to a player: all or nothing, and overwriting nothing.

use std::collections::HashMap;

use sqlx::QueryBuilder;
use uuid::Uuid;

use super::db::columns::id_column;
use super::db::scope::Scope;
use super::{Author, Document, Result, RulebookCopy, Store};
use crate::rules::player_data::{Attempt, Journal, MapData, PlayerData};
use crate::rules::trail::Visit;

const STEPS_PER_INSERT: usize = 1000;

/// An attempt's id, its number, whether its hero is gone, and its visits.
type StoredAttempt = (i64, u32, bool, Vec<(Visit, u32)>);

impl Store {
    /// Returns the new heroes' ids, or `None` if the idempotency key was used before.
    pub async fn import(&self, author: &Author, all: PlayerData) -> Result<Option<Vec<Uuid>>> {
        let write = self.write(author, move |mut scope| {
            Box::pin(async move {
                let (mut imported, mut documents) = (Vec::new(), Vec::new());
                for (id, text) in all.copies {
                    scope.insert_rulebook_copy(RulebookCopy { id, text }).await?;
                }
                for (id, rulebook) in all.rulebooks {
                    scope.insert(id, rulebook).await?;
                }
                for learner in all.learners {
                    scope.insert(Uuid::new_v4(), learner).await?;
                }
                for (encounter, journal) in all.encounters {
                    scope.insert_with_journal(Uuid::new_v4(), encounter, &journal).await?;
                }
                for hero in all.heroes {
                    let (uuid, place) = (Uuid::new_v4(), hero.state.place.clone());
                    let id = scope.insert_with_journal(uuid, hero.state, &hero.journal).await?;
                    scope.insert_notes(id, &hero.notes).await?;
                    for bookmark in &hero.bookmarks {
                        scope.insert_bookmark(id, bookmark).await?;
                    }
                    imported.push(uuid);
                    documents.push((id, place, hero.journal.visits));
                }
                let heroes: Vec<_> = documents.iter().map(|(id, ..)| *id).collect();
                for map_data in all.maps {
                    scope.import_map(map_data, &heroes).await?;
                }
                // A file may have no map, so the visits in each journal are stored too.
                for (id, place, mut visits) in documents {
                    visits.push(place);
                    visits.sort_by_key(|place| place.reading);
                    for places in visits.chunk_by(|a, b| a.reading == b.reading) {
                        let attempt = scope
                            .find_or_create_attempt(id, places.first().map_or(0, |it| it.reading))
                            .await?;
                        let visits = places
                            .iter()
                            .filter_map(|it| Some((it.visit.clone()?, it.has_died.into())));
                        scope.put_visits(attempt.id, &visits.collect::<Vec<_>>()).await?;
                    }
                }
                Ok(imported)
            })
        });
        write.await
    }
}

impl Scope<'_> {
    async fn insert_with_journal<D: Document>(
        &mut self,
        uuid: Uuid,
        state: D,
        journal: &Journal,
    ) -> Result<i64> {
        let mut row = self.insert(uuid, state).await?;
        let numbered: Vec<_> = (journal.forgotten + 1..).zip(&journal.steps).collect();
        for chunk in numbered.chunks(STEPS_PER_INSERT) {
            let mut insert = QueryBuilder::new(
                "INSERT INTO steps (document_id, number, created_at, changes, visit, section) ",
            );
            insert.push_values(chunk, |mut values, (number, step)| {
                values
                    .push_bind(row.id)
                    .push_bind(number)
                    .push_bind(step.at.as_microsecond())
                    .push_bind(&step.changes);
                values.push_bind(step.heading.as_ref().map(|(visit, _)| id_column(*visit)));
                values.push_bind(step.heading.as_ref().map(|(_, section)| section.as_str()));
            });
            insert.build().persistent(false).execute(&mut *self.db).await?;
        }
        let latest_in_effect = numbered.iter().rev().nth(journal.undone);
        row.cursor = latest_in_effect.map_or(journal.forgotten, |(number, _)| *number);
        self.update(&row, None).await.map(|()| row.id)
    }

    async fn stored_attempts(&mut self, title: Option<i64>) -> Result<Vec<StoredAttempt>> {
        let find = sqlx::query_as(
            "SELECT id, number, document_id IS NULL FROM attempts WHERE title_id = ? ORDER BY number",
        );
        let rows: Vec<(i64, u32, bool)> = find.bind(title).fetch_all(&mut *self.db).await?;
        let mut stored = Vec::new();
        for (id, number, has_no_hero) in rows {
            stored.push((id, number, has_no_hero, self.visits(id).await?));
        }
        Ok(stored)
    }

    /// Stores a map, merging it into the player's map of that title if there is one.
    async fn import_map(&mut self, map_data: MapData, heroes: &[i64]) -> Result<()> {
        let known = self.find_title(&map_data.family, &map_data.title).await?;
        let mut stored = self.stored_attempts(known.as_ref().map(|title| title.id)).await?;
        // Two titles with a made-up name are the same book only if they have an attempt in common.
        let is_related = |theirs: &[(Visit, u32)]| {
            !theirs.is_empty()
                && map_data
                    .attempts
                    .iter()
                    .any(|it| is_prefix(&it.visits, theirs) || is_prefix(theirs, &it.visits))
        };
        let title = if map_data.is_untitled && !stored.iter().any(|(.., theirs)| is_related(theirs))
        {
            stored.clear();
            self.create_untitled(&map_data.family, &map_data.title).await?.id
        } else {
            self.find_or_create_title(&map_data.family, &map_data.title).await?.id
        };
        let (is_new, mut numbers) = (stored.is_empty(), HashMap::new());

        for Attempt { number, hero, reading, visits } in map_data.attempts {
            let document = hero.and_then(|index| heroes.get(index)).copied();
            // Each hero's file holds the other attempts too, and those must not be counted twice.
            let same = stored.iter().position(|(_, _, has_no_hero, theirs)| match document {
                None => is_prefix(&visits, theirs) || (*has_no_hero && is_prefix(theirs, &visits)),
                Some(_) => *has_no_hero && is_prefix(theirs, &visits),
            });
            let (id, new_number) = match same.map(|index| stored.remove(index)) {
                Some((_, known, false, _)) => {
                    numbers.insert(number, known);
                    continue;
                }
                Some((id, known, ..)) => (id, known),
                None => {
                    let number =
                        if is_new { number } else { self.take_attempt_number(title).await? };
                    (self.insert_attempt(title, number, None, reading).await?.id, number)
                }
            };
            let claim = sqlx::query(
                "UPDATE attempts SET number = ?, document_id = ?, reading = ? WHERE id = ?",
            );
            claim
                .bind(new_number)
                .bind(document)
                .bind(reading)
                .bind(id)
                .execute(&mut *self.db)
                .await?;
            self.put_visits(id, &visits).await?;
            numbers.insert(number, new_number);
        }

        for (section, section_notes) in map_data.section_notes {
            self.add_section_notes(title, &section, section_notes, |old| {
                numbers.get(&old).copied().unwrap_or(old)
            })
            .await?;
        }
        Ok(())
    }
}

/// Whether `whole` is the same attempt as `part`, perhaps played further.
fn is_prefix(part: &[(Visit, u32)], whole: &[(Visit, u32)]) -> bool {
    part.is_empty() == whole.is_empty()
        && part.len() <= whole.len()
        && part.iter().zip(whole).all(|(a, b)| a.0 == b.0)
}
