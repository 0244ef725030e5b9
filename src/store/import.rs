//! Adds the contents of an imported file to a player: all or nothing, and overwriting nothing.

use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};
use sqlx::QueryBuilder;
use uuid::Uuid;

use super::db::columns::{id_column, to_json};
use super::db::scope::Scope;
use super::{Author, Document, Result, RulebookCopy, Store};
use crate::rules::player_data::{Hero, Journal, OwnRulebook, PlayerData};
use crate::rules::trail::Place;

const STEPS_PER_INSERT: usize = 1000;

/// How many things an import added.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Imported {
    pub heroes: usize,
    /// Those that are new, or gained a visit or a note.
    pub maps: usize,
    pub encounters: usize,
    pub creatures: usize,
    pub rulebooks: usize,
    pub learners: usize,
    /// Those that it left out, because the player has them already.
    pub known: usize,
}

impl Imported {
    /// How many things were added, of all kinds.
    pub fn total(&self) -> usize {
        self.heroes + self.maps + self.encounters + self.creatures + self.rulebooks + self.learners
    }
}

/// The ids of what a file holds, whether it was added or was there already.
#[derive(Default)]
pub struct ImportedIds {
    pub heroes: Vec<Uuid>,
    /// Only those of the maps that have anything on them.
    pub maps: Vec<Uuid>,
}

type Digest = [u8; 32];

/// What the player's earlier imports have left.
struct EarlierImports {
    has_this_file: bool,
    /// The digest and id of each imported document that has not been changed or deleted since.
    unchanged: Vec<(Vec<u8>, Uuid)>,
    /// The digest of a file that holds only one thing, and so stands for it.
    lone_digest: Option<Digest>,
}

impl EarlierImports {
    fn digest(&self, state: &impl Serialize, journal: &Journal) -> Result<Digest> {
        if let Some(digest) = self.lone_digest {
            return Ok(digest);
        }
        let hasher = Sha256::new_with_prefix(to_json(state)?);
        Ok(journal
            .steps
            .iter()
            .fold(hasher, |it, step| it.chain_update(&step.changes))
            .finalize()
            .into())
    }

    /// Finds the document with this digest. Each is found once, since a file may hold two alike.
    fn take(&mut self, digest: Digest) -> Option<Uuid> {
        let index = self.unchanged.iter().position(|(own, _)| *own == digest)?;
        Some(self.unchanged.swap_remove(index).1)
    }
}

impl Store {
    /// Returns what was added, and the ids of what the file holds, or `None` if the idempotency key
    /// was used before. `file` is a digest of the file. What an earlier import brought, and is
    /// unchanged, is not added again.
    pub async fn import(
        &self,
        author: &Author,
        file: Digest,
        all: PlayerData,
    ) -> Result<Option<(Imported, ImportedIds)>> {
        let write = self
            .write(author, move |mut scope| Box::pin(async move { scope.import(file, all).await }));
        write.await
    }
}

impl Scope<'_> {
    async fn import(&mut self, file: Digest, all: PlayerData) -> Result<(Imported, ImportedIds)> {
        let total = all.heroes.len()
            + all.encounters.len()
            + all.roster.len()
            + all.rulebooks.len()
            + all.learners.len();
        let mut added = Imported::default();
        let mut earlier = self.earlier_imports(file, total).await?;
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
        added.creatures = self.import_roster(all.roster).await?;
        for learner in all.learners {
            let digest = earlier.digest(&learner, &Journal::default())?;
            if earlier.take(digest).is_none() {
                self.insert_with_journal([file, digest], learner, &Journal::default()).await?;
                added.learners += 1;
            }
        }
        for (encounter, journal) in all.encounters {
            let digest = earlier.digest(&encounter, &journal)?;
            if earlier.take(digest).is_none() {
                self.insert_with_journal([file, digest], encounter, &journal).await?;
                added.encounters += 1;
            }
        }

        let (mut ids, mut new_heroes, mut trails) =
            (ImportedIds::default(), Vec::new(), Vec::new());
        for Hero { state, notes, mut journal, bookmarks } in all.heroes {
            let marks: Vec<_> = bookmarks.iter().map(|it| (&it.name, &it.state)).collect();
            let digest = earlier.digest(&(&state, &notes, marks), &journal)?;
            if let Some(known) = earlier.take(digest) {
                ids.heroes.push(known);
                new_heroes.push(None);
                continue;
            }
            journal.visits.push(state.place.clone());
            let (id, uuid) = self.insert_with_journal([file, digest], state, &journal).await?;
            self.insert_notes(id, &notes).await?;
            for bookmark in &bookmarks {
                self.insert_bookmark(id, bookmark).await?;
            }
            ids.heroes.push(uuid);
            new_heroes.push(Some(id));
            trails.push((id, journal.visits));
        }
        added.heroes = trails.len();
        added.known = total - added.total();

        // A file that was imported before brings its maps again only for the sake of a new hero.
        let needs_maps = !earlier.has_this_file || added.heroes > 0;
        let mut maps = all.maps;
        self.match_maps(&mut maps).await?;
        for mut map_data in maps.into_iter().filter(|_| needs_maps) {
            // These came the first time, and the player may have edited them since.
            if earlier.has_this_file {
                map_data.section_notes.clear();
            }
            let is_drawn = !map_data.section_notes.is_empty()
                || map_data.attempts.iter().any(|attempt| !attempt.visits.is_empty());
            let (uuid, has_gained) = self.import_map(map_data, &new_heroes).await?;
            ids.maps.extend(is_drawn.then_some(uuid));
            added.maps += usize::from(has_gained);
        }
        for (id, places) in trails {
            self.import_trail(id, places).await?;
            self.events_from_journal(id).await?;
        }
        Ok((added, ids))
    }

    async fn earlier_imports(&mut self, file: Digest, things: usize) -> Result<EarlierImports> {
        let find = sqlx::query_as(
            "SELECT import_file = ?, iif(deleted_at IS NULL, import_digest, NULL), uuid FROM documents
             WHERE player_id = ? AND import_file IS NOT NULL",
        );
        let rows: Vec<(bool, Option<Vec<u8>>, Uuid)> =
            find.bind(&file[..]).bind(self.player).fetch_all(&mut *self.db).await?;
        Ok(EarlierImports {
            has_this_file: rows.iter().any(|(is_this_file, ..)| *is_this_file),
            unchanged: rows.into_iter().filter_map(|(_, digest, id)| Some((digest?, id))).collect(),
            lone_digest: (things == 1).then_some(file),
        })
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
        [file, digest]: [Digest; 2],
        state: D,
        journal: &Journal,
    ) -> Result<(i64, Uuid)> {
        let uuid = Uuid::new_v4();
        let row = self.insert(uuid, state).await?;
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
        let cursor = latest_in_effect.map_or(journal.forgotten, |(number, _)| *number);
        let update = sqlx::query(
            "UPDATE documents SET cursor = ?, import_file = ?, import_digest = ? WHERE id = ?",
        );
        update
            .bind(cursor)
            .bind(&file[..])
            .bind(&digest[..])
            .bind(row.id)
            .execute(&mut *self.db)
            .await?;
        Ok((row.id, uuid))
    }
}
