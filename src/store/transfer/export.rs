//! Reads a player's data for an export, from one snapshot of the database.
//!
//! sqlx reads ahead of a stream, so rows that can be large are read singly or in chunks.

use sqlx::types::Json;
use uuid::Uuid;

use crate::rules::arithmancy::Learner;
use crate::rules::character::Character;
use crate::rules::encounter::Encounter;
use crate::rules::player_data::{Bookmark, Entry, MapHead, OwnRulebook, Record, Sink};
use crate::rules::rulebook::Library;
use crate::rules::trail::{Section, TitleName, Visit};
use crate::store::damage::{self, Inspector};
use crate::store::db::chunks::{STEPS, VISITS};
use crate::store::db::columns::Lossy;
use crate::store::db::scope::Scope;
use crate::store::{Document, Owner, Result, RosterEntry, Store, timestamp};

/// A document's row id, UUID and cursor.
type Key = (i64, Uuid, i64);

struct Export<'a> {
    scope: Scope<'a>,
    sink: &'a mut (dyn Sink + Send),
    inspector: Inspector,
    /// What is damaged comes last, apart from the rest.
    damaged_documents: Vec<(&'static str, Key)>,
    damaged_details: Vec<(&'static str, String)>,
}

impl Store {
    /// Gives `sink` the hero `only`, or else everything that is not deleted.
    pub async fn export(
        &self,
        owner: &Owner,
        only: Option<Uuid>,
        library: Library,
        sink: &mut (dyn Sink + Send),
    ) -> Result<()> {
        let mut transaction = self.read(owner).await?;
        let (damaged_documents, damaged_details) = Default::default();
        let (scope, inspector) = (transaction.scope(), Inspector::new(library));
        let mut export = Export { scope, sink, inspector, damaged_documents, damaged_details };
        let heroes = export.documents(Character::KIND, only).await?;
        if let Some(id) = only.filter(|_| heroes.is_empty() && export.damaged_documents.is_empty())
        {
            // This says whether the hero is in the trash.
            return export.scope.load::<Character>(id).await.map(drop);
        }
        export.maps(&heroes, only.is_none()).await?;
        if only.is_none() {
            for kind in [Encounter::KIND, RosterEntry::KIND, OwnRulebook::KIND, Learner::KIND] {
                export.documents(kind, None).await?;
            }
        }
        export.damaged().await
    }
}

impl Export<'_> {
    /// Exports the documents of one kind, the last played last, so that an import keeps their order.
    /// Returns the rows of those that are sound.
    async fn documents(&mut self, kind: &'static str, only: Option<Uuid>) -> Result<Vec<i64>> {
        let find = sqlx::query_as(
            "SELECT id, uuid, cursor FROM documents
             WHERE player_id = ? AND kind = ? AND deleted_at IS NULL AND uuid = coalesce(?, uuid)
             ORDER BY played_at, id DESC",
        );
        let keys: Vec<Key> = find
            .bind(self.scope.player)
            .bind(kind)
            .bind(only)
            .fetch_all(&mut *self.scope.db)
            .await?;
        let mut sound = Vec::new();
        for key @ (id, uuid, cursor) in keys {
            let (Lossy(state), Lossy(own_notes)) = self.state_and_notes(id).await?;
            let Some(mut record) =
                self.inspector.document(&mut self.scope, kind, uuid, &state).await?
            else {
                self.damaged_documents.push((kind, key));
                continue;
            };
            if let Record::Hero { notes, .. } = &mut record {
                *notes = own_notes;
            }
            self.sink.push(record)?;
            if [Character::KIND, Encounter::KIND].contains(&kind) {
                self.bookmarks(id).await?;
                self.journal(id, cursor).await?;
            }
            sound.push(id);
        }
        Ok(sound)
    }

    async fn state_and_notes(&mut self, document: i64) -> Result<(Lossy, Lossy)> {
        let find = sqlx::query_as(
            "SELECT state, coalesce(text, '') FROM documents LEFT JOIN notes ON document_id = id WHERE id = ?",
        );
        Ok(find.bind(document).fetch_one(&mut *self.scope.db).await?)
    }

    async fn bookmarks(&mut self, document: i64) -> Result<()> {
        let next = "SELECT id, name, created_at, state FROM bookmarks WHERE document_id = ? AND id > ? ORDER BY id LIMIT 1";
        let mut after = 0;
        while let Some::<(i64, String, i64, Lossy)>((id, name, at, Lossy(json))) =
            sqlx::query_as(next)
                .bind(document)
                .bind(after)
                .fetch_optional(&mut *self.scope.db)
                .await?
        {
            after = id;
            match self.inspector.bookmark(&json) {
                Some(state) => self
                    .sink
                    .push(Record::Bookmark(Bookmark { name, at: timestamp(at), state }.into()))?,
                None => self.damaged_details.push(("bookmark", json)),
            }
        }
        Ok(())
    }

    /// Steps past a gap in the numbers can no longer be redone, and are left out.
    async fn journal(&mut self, document: i64, cursor: i64) -> Result<()> {
        let mut chunk = self.scope.next_chunk(&STEPS, document, i64::MIN).await?;
        let mut last = chunk.as_ref().map_or(cursor, |chunk| cursor.min(chunk.start() - 1));
        self.sink.push(Record::Journal { forgotten: last })?;
        while let Some(numbers) = chunk {
            let find = sqlx::query_as(
                "SELECT number, created_at, changes FROM steps WHERE document_id = ? AND number BETWEEN ? AND ? ORDER BY number",
            );
            let find = find.bind(document).bind(numbers.start()).bind(numbers.end());
            for (number, at, Lossy(changes)) in find.fetch_all(&mut *self.scope.db).await? {
                if number > cursor && number != last + 1 {
                    return Ok(());
                }
                last = number;
                let entry = Entry { at: timestamp(at), changes, heading: None };
                self.sink.push(Record::Step { entry, is_undone: number > cursor })?;
            }
            chunk = self.scope.next_chunk(&STEPS, document, last).await?;
        }
        Ok(())
    }

    /// Exports the maps of the titles that these heroes have been in, or of `every` title.
    async fn maps(&mut self, heroes: &[i64], every: bool) -> Result<()> {
        let titles: Vec<(i64, String, TitleName, bool)> = sqlx::query_as(
            "SELECT id, family, name, is_untitled FROM titles WHERE player_id = ? AND (? OR id IN (
                 SELECT title_id FROM attempts WHERE document_id IN (SELECT value FROM json_each(?))))
             ORDER BY id",
        )
        .bind(self.scope.player)
        .bind(every)
        .bind(Json(heroes))
        .fetch_all(&mut *self.scope.db)
        .await?;
        for (id, family, title, is_untitled) in titles {
            self.sink.push(Record::Map(MapHead { family, title, is_untitled }))?;
            let find = sqlx::query_as(
                "SELECT id, export_id, number, document_id, reading FROM attempts WHERE title_id = ? ORDER BY number",
            );
            for (id, uuid, number, document, reading) in
                find.bind(id).fetch_all(&mut *self.scope.db).await?
            {
                let hero = heroes.iter().position(|hero| Some(*hero) == document);
                self.sink.push(Record::Attempt { uuid, number, hero, reading })?;
                self.visits(id).await?;
            }
            let mut after = None;
            while let Some((section, Lossy(json))) =
                self.scope.section_notes_after(id, after.as_ref()).await?
            {
                match damage::section_notes(&json) {
                    Some(notes) => self.sink.push(Record::SectionNotes(section.clone(), notes))?,
                    None => self.damaged_details.push(("section", json)),
                }
                after = Some(section);
            }
        }
        Ok(())
    }

    async fn visits(&mut self, attempt: i64) -> Result<()> {
        type Row = (u64, Section, Option<Section>, Option<u64>, u32, Option<Lossy>);
        let mut after = i64::MIN;
        while let Some(ids) = self.scope.next_chunk(&VISITS, attempt, after).await? {
            after = *ids.end();
            let find = sqlx::query_as::<_, Row>(
                "SELECT id, section, came_from, parent, deaths, events FROM visits
                 WHERE attempt_id = ? AND id BETWEEN ? AND ? ORDER BY id",
            );
            let rows =
                find.bind(attempt).bind(ids.start()).bind(after).fetch_all(&mut *self.scope.db);
            for (id, section, from, parent, deaths, json) in rows.await? {
                let json = json.map(|Lossy(text)| text);
                let events = json.as_deref().and_then(damage::events);
                self.damaged_details
                    .extend(json.filter(|_| events.is_none()).map(|it| ("events", it)));
                let (visit, events) =
                    (Visit { id, section, from, parent }, events.unwrap_or_default());
                self.sink.push(Record::Visit { visit, deaths, events })?;
            }
        }
        Ok(())
    }

    /// Exports what is damaged as the text that is stored, with a document's notes and journal.
    async fn damaged(&mut self) -> Result<()> {
        for (kind, (id, _, cursor)) in std::mem::take(&mut self.damaged_documents) {
            let (Lossy(text), Lossy(notes)) = self.state_and_notes(id).await?;
            let copy = sqlx::query_scalar(
                "SELECT text FROM rulebook_copies WHERE player_id = ? AND instr(?, id)",
            );
            let rulebook = copy
                .bind(self.scope.player)
                .bind(&text)
                .fetch_optional(&mut *self.scope.db)
                .await?;
            self.sink.push(Record::Damaged { kind: kind.into(), text, notes, rulebook })?;
            self.bookmarks(id).await?;
            self.journal(id, cursor).await?;
        }
        for (kind, text) in self.damaged_details.drain(..) {
            self.sink.push(Record::Damaged {
                kind: kind.into(),
                text,
                notes: String::new(),
                rulebook: None,
            })?;
        }
        Ok(())
    }
}
