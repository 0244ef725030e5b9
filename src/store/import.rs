//! Adds the contents of an imported file to a player: all or nothing, overwriting nothing, and
//! leaving out what they have already.

use sqlx::QueryBuilder;
use uuid::Uuid;

use super::db::columns::id_column;
use super::db::scope::Scope;
use super::{Author, Document, Result, RulebookCopy, Store};
use crate::rules::player_data::{Hero, Journal, OwnRulebook, PlayerData};
use crate::rules::trail::Place;

const STEPS_PER_INSERT: usize = 1000;

/// How many things an import added.
#[derive(Clone, Copy, Default, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Imported {
    pub heroes: usize,
    pub encounters: usize,
    pub rulebooks: usize,
    pub learners: usize,
    /// Those that it left out, because the player has them already.
    pub known: usize,
}

impl Store {
    /// Returns what was added, and the ids of the file's heroes, or `None` if the idempotency key
    /// was used before. `file` is a digest of the file. What came from that same file before, and
    /// is unchanged, is not added again.
    pub async fn import(
        &self,
        author: &Author,
        file: [u8; 32],
        all: PlayerData,
    ) -> Result<Option<(Imported, Vec<Uuid>)>> {
        let write = self
            .write(author, move |mut scope| Box::pin(async move { scope.import(file, all).await }));
        write.await
    }
}

impl Scope<'_> {
    async fn import(&mut self, file: [u8; 32], all: PlayerData) -> Result<(Imported, Vec<Uuid>)> {
        let total =
            all.heroes.len() + all.encounters.len() + all.rulebooks.len() + all.learners.len();
        let mut added = Imported::default();
        let origin =
            |kind: &str, index: usize| [&file, format!("{kind} {index}").as_bytes()].concat();
        for (id, text) in all.copies {
            self.insert_rulebook_copy(RulebookCopy { id, text }).await?;
        }
        for (id, rulebook) in all.rulebooks {
            match self.load::<OwnRulebook>(id).await {
                Err(error) if error.is_missing() => {
                    self.insert(id, rulebook).await?;
                    added.rulebooks += 1;
                }
                known => drop(known?),
            }
        }
        for (index, learner) in all.learners.into_iter().enumerate() {
            let origin = origin("learner", index);
            if self.imported_from(&origin).await?.is_none() {
                self.insert_with_journal(&origin, learner, &Journal::default()).await?;
                added.learners += 1;
            }
        }
        for (index, (encounter, journal)) in all.encounters.into_iter().enumerate() {
            let origin = origin("encounter", index);
            if self.imported_from(&origin).await?.is_none() {
                self.insert_with_journal(&origin, encounter, &journal).await?;
                added.encounters += 1;
            }
        }

        let (mut uuids, mut new_heroes, mut trails) = (Vec::new(), Vec::new(), Vec::new());
        for (index, Hero { state, notes, mut journal, bookmarks }) in
            all.heroes.into_iter().enumerate()
        {
            let origin = origin("hero", index);
            if let Some(known) = self.imported_from(&origin).await? {
                uuids.push(known);
                new_heroes.push(None);
                continue;
            }
            journal.visits.push(state.place.clone());
            let (id, uuid) = self.insert_with_journal(&origin, state, &journal).await?;
            self.insert_notes(id, &notes).await?;
            for bookmark in &bookmarks {
                self.insert_bookmark(id, bookmark).await?;
            }
            uuids.push(uuid);
            new_heroes.push(Some(id));
            trails.push((id, journal.visits));
        }
        added.heroes = trails.len();
        added.known = total - added.heroes - added.encounters - added.rulebooks - added.learners;

        // If this file's heroes are here already, so are its maps, which may have been edited since.
        if new_heroes.is_empty() || !trails.is_empty() {
            for map_data in all.maps {
                self.import_map(map_data, &new_heroes).await?;
            }
        }
        for (id, places) in trails {
            self.import_trail(id, places).await?;
        }
        Ok((added, uuids))
    }

    /// Returns the document that was imported from this place in a file, if it is unchanged.
    async fn imported_from(&mut self, origin: &[u8]) -> Result<Option<Uuid>> {
        let find = sqlx::query_scalar(
            "SELECT uuid FROM documents WHERE player_id = ? AND origin = ? AND deleted_at IS NULL",
        );
        Ok(find.bind(self.player).bind(origin).fetch_optional(&mut *self.db).await?)
    }

    /// Stores the visits in a hero's journal, since a file may have no map.
    async fn import_trail(&mut self, hero: i64, mut places: Vec<Place>) -> Result<()> {
        // The present place is last, and only it knows of a death, so it must be stored first.
        places.reverse();
        places.sort_by_key(|place| place.reading);
        for places in places.chunk_by(|a, b| a.reading == b.reading) {
            let reading = places.first().map_or(0, |it| it.reading);
            let attempt = self.find_or_create_attempt(hero, reading).await?;
            let visits =
                places.iter().filter_map(|it| Some((it.visit.clone()?, it.has_died.into())));
            self.add_visits(attempt.id, &visits.collect::<Vec<_>>()).await?;
        }
        Ok(())
    }

    /// Returns the new document's row id and its UUID.
    async fn insert_with_journal<D: Document>(
        &mut self,
        origin: &[u8],
        state: D,
        journal: &Journal,
    ) -> Result<(i64, Uuid)> {
        let uuid = Uuid::new_v4();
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
        let update = sqlx::query("UPDATE documents SET cursor = ?, origin = ? WHERE id = ?");
        update.bind(row.cursor).bind(origin).bind(row.id).execute(&mut *self.db).await?;
        Ok((row.id, uuid))
    }
}
