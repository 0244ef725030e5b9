//! Adds the contents of an imported file to a player: all or nothing, and overwriting nothing.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};
use sqlx::QueryBuilder;
use uuid::Uuid;

use super::roster::KnownCreatures;
use super::staging::{Contents, Records, Staging};
use crate::rules::character::Character;
use crate::rules::player_data::{Entry, OwnRulebook, Record};
use crate::store::db::chunks::Batch;
use crate::store::db::columns::{id_column, to_json};
use crate::store::db::scope::Scope;
use crate::store::long_write::LongWrite;
use crate::store::{Author, Document, Result, RosterEntry, RulebookCopy, Store};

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

/// What a file holds, whether it was added or was there already.
#[derive(Default)]
pub struct Found {
    pub heroes: Vec<Uuid>,
    /// Only those of the maps that have anything on them.
    pub maps: Vec<Uuid>,
    /// Whether it has a map that none of its heroes has been in.
    pub has_other_maps: bool,
    pub has_roster: bool,
}

type Digest = [u8; 32];

/// One import, as it goes through the records.
pub(super) struct Import<'w> {
    pub write: &'w mut LongWrite,
    pub records: Records,
    pub added: Imported,
    pub found: Found,
    /// The row of each of the file's heroes so far, if that hero is new.
    pub heroes: Vec<Option<i64>>,
    /// Whether an earlier import has brought the same file.
    pub is_again: bool,
    file: Digest,
    /// Whether the file holds only one thing, so that its digest stands for that thing's.
    is_lone: bool,
    /// The imported documents that have not been changed or deleted since, by their digests.
    unchanged: HashMap<Vec<u8>, Vec<Uuid>>,
}

impl Store {
    /// Returns what was added and what the file holds, or `None` if the idempotency key was used
    /// before. `file` is a digest of the file. What an earlier import brought, and is unchanged, is
    /// not added again.
    pub async fn import(
        &self,
        author: &Author,
        file: Digest,
        staging: Staging,
    ) -> Result<Option<(Imported, Found)>> {
        let (records, contents) = staging.finish()?;
        if !self.knows(&author.owner).await? {
            self.register_player(author).await?;
        }
        let write = self.long_write(author, move |write| {
            Box::pin(async move {
                Import::begin(write, records, file, contents.things).await?.run(contents).await
            })
        });
        write.await
    }
}

impl<'w> Import<'w> {
    async fn begin(
        write: &'w mut LongWrite,
        records: Records,
        file: Digest,
        things: usize,
    ) -> Result<Self> {
        let find = sqlx::query_as(
            "SELECT import_file = ?, iif(deleted_at IS NULL, import_digest, NULL), uuid FROM documents
             WHERE player_id = ? AND import_file IS NOT NULL",
        );
        let find = find.bind(&file[..]).bind(write.player);
        let rows: Vec<(bool, Option<Vec<u8>>, Uuid)> =
            find.fetch_all(write.read().await?.scope().db).await?;
        let (is_again, mut unchanged) = (rows.iter().any(|row| row.0), HashMap::<_, Vec<_>>::new());
        for (digest, id) in rows.into_iter().rev().filter_map(|(_, digest, id)| Some((digest?, id)))
        {
            unchanged.entry(digest).or_default().push(id);
        }
        let (added, found, heroes) = Default::default();
        Ok(Self {
            write,
            records,
            added,
            found,
            heroes,
            is_again,
            file,
            is_lone: things == 1,
            unchanged,
        })
    }

    async fn run(mut self, Contents { things, mut maps }: Contents) -> Result<(Imported, Found)> {
        self.match_maps(&mut maps).await?;
        let (mut maps, mut roster) = (maps.into_iter(), None);
        while let Some(record) = self.records.next()? {
            match record {
                Record::Rulebook(id, rulebook) => self.rulebook(id, rulebook).await?,
                Record::Hero { state, notes, rulebook } => {
                    self.hero(*state, &notes, rulebook).await?;
                }
                Record::Encounter(state) => {
                    let (_, new) = self.document(to_json(&state)?, *state).await?;
                    self.added.encounters += usize::from(new.is_some());
                }
                Record::Learner(state) => {
                    let (_, new) = self.document(to_json(&state)?, *state).await?;
                    self.added.learners += usize::from(new.is_some());
                }
                Record::Creature(creature) => {
                    let mut known = match roster {
                        Some(known) => known,
                        None => KnownCreatures::of(self.write.read().await?.scope()).await?,
                    };
                    if !known.take(&creature) {
                        self.write.scope().await?.insert_imported(*creature).await?;
                        self.added.creatures += 1;
                    }
                    roster = Some(known);
                }
                Record::Map(head) => self.map(maps.next().unwrap_or(head)).await?,
                // A detail of something that was left out.
                _ => {}
            }
        }
        self.found.has_roster = roster.is_some();
        if self.added.creatures > 0 {
            self.write.scope().await?.check_limit::<RosterEntry>().await?;
        }
        for hero in self.heroes.iter().flatten() {
            self.write.rebuild_trail(*hero).await?;
        }
        self.added.known = things + self.added.maps - self.added.total();
        Ok((self.added, self.found))
    }

    async fn rulebook(&mut self, id: Uuid, rulebook: OwnRulebook) -> Result<()> {
        let mut scope = self.write.scope().await?;
        match scope.load::<OwnRulebook>(id).await {
            Err(error) if error.is_missing() => {
                self.added.rulebooks += 1;
                scope.insert(id, rulebook).await.map(drop)
            }
            known => known.map(drop),
        }
    }

    async fn hero(
        &mut self,
        state: Character,
        notes: &str,
        rulebook: Option<String>,
    ) -> Result<()> {
        if let Some(text) = rulebook {
            let copy = RulebookCopy { id: state.book.clone(), text };
            self.write.scope().await?.insert_rulebook_copy(copy).await?;
        }
        let (uuid, new) =
            self.document(format!("[{},{},[", to_json(&state)?, to_json(&notes)?), state).await?;
        if let Some(id) = new {
            self.write.scope().await?.insert_notes(id, notes).await?;
            self.added.heroes += 1;
        }
        self.found.heroes.push(uuid);
        self.heroes.push(new);
        Ok(())
    }

    /// Stores a document with the details that follow it, unless the player has it already. Returns
    /// its UUID, and its row if it is new. `start` is the start of the text that its digest is of.
    async fn document<D: Document>(
        &mut self,
        start: String,
        state: D,
    ) -> Result<(Uuid, Option<i64>)> {
        let digest = if self.is_lone {
            self.file
        } else {
            self.write.pause().await?;
            digest(start, &mut self.records)?
        };
        if let Some(known) = self.unchanged.get_mut(&digest[..]).and_then(Vec::pop) {
            self.write.pause().await?;
            return Ok((known, None));
        }
        let uuid = Uuid::new_v4();
        let id = self.write.scope().await?.insert(uuid, state).await?.id;
        let cursor = self.details(id).await?;
        let update = sqlx::query(
            "UPDATE documents SET cursor = ?, import_file = ?, import_digest = ? WHERE id = ?",
        );
        let update = update.bind(cursor).bind(&self.file[..]).bind(&digest[..]).bind(id);
        update.execute(self.write.scope().await?.db).await?;
        Ok((uuid, Some(id)))
    }

    /// Stores a document's bookmarks and steps, and returns its cursor.
    async fn details(&mut self, document: i64) -> Result<i64> {
        let (mut number, mut cursor, mut steps) = (0, 0, Batch::default());
        while let Some(record) = self.records.next_if(Record::is_detail)? {
            match record {
                Record::Bookmark(bookmark) => {
                    self.write.scope().await?.insert_bookmark(document, &bookmark).await?;
                }
                Record::Journal { forgotten } => (number, cursor) = (forgotten, forgotten),
                Record::Step { entry, is_undone } => {
                    number += 1;
                    cursor = if is_undone { cursor } else { number };
                    let bytes = entry.changes.len();
                    if let Some(chunk) = steps.push((number, entry), bytes) {
                        self.write.scope().await?.insert_steps(document, chunk).await?;
                    }
                }
                _ => {}
            }
        }
        self.write.scope().await?.insert_steps(document, steps.take()).await?;
        Ok(cursor)
    }
}

/// Digests a document and the details that follow it, and leaves those to be read again. Digests are
/// stored, so the text must stay as it is: the state, or a hero's `[state, notes, bookmarks]`, and then each step.
fn digest(start: String, records: &mut Records) -> Result<Digest> {
    let (position, is_hero) = (records.position(), start.starts_with('['));
    let (mut hasher, mut comma) = (Sha256::new_with_prefix(start), "");
    while let Some(record) = records.next_if(Record::is_detail)? {
        match record {
            Record::Bookmark(it) => {
                hasher.update(format!("{comma}[{},{}]", to_json(&it.name)?, to_json(&it.state)?));
                comma = ",";
            }
            Record::Journal { .. } if is_hero => hasher.update("]]"),
            Record::Step { entry, .. } => hasher.update(entry.changes),
            _ => {}
        }
    }
    records.seek(position)?;
    Ok(hasher.finalize().into())
}

impl Scope<'_> {
    async fn insert_steps(&mut self, document: i64, steps: Vec<(i64, Entry)>) -> Result<()> {
        if steps.is_empty() {
            return Ok(());
        }
        let mut insert = QueryBuilder::new(
            "INSERT INTO steps (document_id, number, created_at, changes, visit, section) ",
        );
        insert.push_values(steps, |mut values, (number, Entry { at, changes, heading })| {
            values
                .push_bind(document)
                .push_bind(number)
                .push_bind(at.as_microsecond())
                .push_bind(changes);
            values.push_bind(heading.as_ref().map(|(visit, _)| id_column(*visit)));
            values.push_bind(heading.map(|(_, section)| section.as_str().to_owned()));
        });
        insert.build().persistent(false).execute(&mut *self.db).await?;
        Ok(())
    }
}
