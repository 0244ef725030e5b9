//! Merges an imported map into the player's own, counting each attempt once.
//!
//! An attempt can arrive several times, played further each time, and with or without its hero.
//! Each hero needs a row of their own in `attempts`, so rows of one attempt share its number.

use std::collections::{HashMap, HashSet};

use super::attempts::{Fingerprint, StoredAttempts, Summary};
use super::import::Import;
use crate::rules::limits;
use crate::rules::player_data::{MapHead, Record};
use crate::rules::trail::{Events, Section, SectionNotes, Visit};
use crate::store::db::chunks::{Batch, VISITS};
use crate::store::db::columns::{id_column, to_json};
use crate::store::{Result, Title};

/// An attempt of the file's.
struct Theirs {
    summary: Summary,
    reading: u32,
    /// Where its visits are among the records.
    position: i64,
}

impl Import<'_> {
    /// Renames each map after the player's own map of the same book, if there is one. This comes
    /// before any is stored, so that two maps of one file stay apart.
    pub(super) async fn match_maps(&mut self, maps: &mut [MapHead]) -> Result<()> {
        let known = self.write.read().await?.scope().known_books().await?;
        for map in maps.iter_mut().filter(|map| !map.is_untitled) {
            let mut scope = self.write.scope().await?;
            if let Some(own) = scope.shared_title(&known, &map.family, &map.title).await? {
                (map.family, map.title) = (own.family, own.name);
            }
        }
        Ok(())
    }

    /// Stores a map, from the details that follow its head.
    pub(super) async fn map(&mut self, head: MapHead) -> Result<()> {
        self.write.pause().await?;
        let start = self.records.position();
        let (mut theirs, mut has_notes) = self.summarise()?;
        let end = self.records.position();
        // A file that was imported before brings its maps again only for the sake of a new hero.
        if self.is_again && self.added.heroes == 0 {
            return Ok(());
        }
        // Its notes came the first time, and the player may have edited them since.
        has_notes &= !self.is_again;
        for Theirs { summary, .. } in theirs.iter_mut().filter(|it| it.summary.hero.is_some()) {
            summary.began_at = self.write.scope().await?.first_step_time(summary.hero).await?;
        }
        let has_visits = theirs.iter().any(|it| !it.summary.visits.is_empty());
        let only_notes = (has_notes && !has_visits).then_some(start);
        let (title, stored) = self.title_for(&head, &theirs, only_notes).await?;

        let (numbers, mut has_gained) = self.attempts(&title, theirs, &stored).await?;
        self.write.scope().await?.check_attempts(title.id).await?;
        self.records.seek(if has_notes { start } else { end })?;
        while let Some((section, notes)) = self.next_section_notes().await? {
            let renumber = |old| numbers.get(&old).copied().unwrap_or(old);
            let mut scope = self.write.scope().await?;
            has_gained |= scope.add_section_notes(title.id, &section, notes, renumber).await?;
        }
        self.found.maps.extend((has_notes || has_visits).then_some(title.uuid));
        self.added.maps += usize::from(has_gained);
        Ok(())
    }

    /// Reads a map's details. Returns its attempts, and whether it has notes.
    fn summarise(&mut self) -> Result<(Vec<Theirs>, bool)> {
        let (mut theirs, mut has_notes, mut has_hero) = (Vec::<Theirs>::new(), false, false);
        while let Some(record) = self.records.next_if(Record::is_detail)? {
            match (record, theirs.last_mut()) {
                (Record::Attempt { uuid, number, hero, reading }, _) => {
                    has_hero |= hero.is_some();
                    let hero = hero.and_then(|index| *self.heroes.get(index)?);
                    let summary =
                        Summary { uuid, number, hero, began_at: None, visits: Vec::new() };
                    theirs.push(Theirs { summary, reading, position: self.records.position() });
                }
                (Record::Visit { visit, deaths, events }, Some(attempt)) => {
                    attempt.summary.visits.push(Fingerprint::new(&visit, deaths, events.0.len()));
                }
                _ => has_notes = true,
            }
        }
        self.found.has_other_maps |= !has_hero;
        Ok((theirs, has_notes))
    }

    async fn next_section_notes(&mut self) -> Result<Option<(Section, SectionNotes)>> {
        while let Some(record) = self.records.next_if(Record::is_detail)? {
            if let Record::SectionNotes(section, notes) = record {
                return Ok(Some((section, notes)));
            }
            self.write.pause().await?;
        }
        Ok(None)
    }

    /// Finds or creates the title that a map goes to, and returns the attempts that it has.
    ///
    /// Two titles with a made-up name are the same book only if they have an attempt in common, or
    /// if the file has only notes and they are the same. `only_notes` then says where those are.
    async fn title_for(
        &mut self,
        MapHead { family, title, is_untitled }: &MapHead,
        theirs: &[Theirs],
        only_notes: Option<i64>,
    ) -> Result<(Title, StoredAttempts)> {
        if let Some(known) = self.write.scope().await?.find_title(family, title).await? {
            let stored = match theirs {
                [] => StoredAttempts::default(),
                _ => StoredAttempts::of(self.write.read().await?.scope(), known.id).await?,
            };
            let is_shared = |Theirs { summary: it, .. }: &Theirs| {
                stored
                    .same_as(it)
                    .any(|own| own.uuid.and(it.uuid).is_some() || !it.visits.is_empty())
            };
            if !is_untitled
                || theirs.iter().any(is_shared)
                || self.has_notes(&known, only_notes).await?
            {
                return Ok((known, stored));
            }
        }
        let mut scope = self.write.scope().await?;
        let new = if *is_untitled {
            scope.create_untitled(family, title).await?
        } else {
            scope.find_or_create_title(family, title).await?
        };
        Ok((new, StoredAttempts::default()))
    }

    /// Whether the title has all the notes that start at this position.
    async fn has_notes(&mut self, title: &Title, position: Option<i64>) -> Result<bool> {
        let Some(position) = position else { return Ok(false) };
        self.records.seek(position)?;
        while let Some((section, notes)) = self.next_section_notes().await? {
            if self.write.scope().await?.section_notes(title.id, &section).await? != notes {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Stores the attempts. Returns each one's number here by its number in the file, and whether
    /// the map has gained anything.
    async fn attempts(
        &mut self,
        title: &Title,
        theirs: Vec<Theirs>,
        stored: &StoredAttempts,
    ) -> Result<(HashMap<u32, u32>, bool)> {
        let (mut numbers, mut taken, mut has_gained) = (HashMap::new(), HashSet::new(), false);
        let mut replaced = HashSet::new();
        for Theirs { summary: attempt, reading, position } in theirs {
            let mut scope = self.write.scope().await?;
            // An attempt here is at most one of the file's. The likeliest has the same number.
            let is_free = |own: &&Summary| !taken.contains(&own.number);
            let same = stored.numbered(attempt.number, &attempt).map(|(_, own)| own).find(is_free);
            let other = || {
                stored
                    .same_as(&attempt)
                    .filter(is_free)
                    .min_by_key(|own| (!own.covers(&attempt), own.number))
            };
            let known =
                numbers.get(&attempt.number).copied().or_else(|| Some(same.or_else(other)?.number));
            let number = match known {
                Some(number) => number,
                None if stored.is_empty() => attempt.number,
                None => scope.take_attempt_number(title.id).await?,
            };
            numbers.insert(attempt.number, number);
            taken.insert(number);

            let same = stored.numbered(number, &attempt).filter(|(id, _)| !replaced.contains(id));
            let same: Vec<_> = same.collect();
            let is_covered = same.iter().any(|(_, own)| own.covers(&attempt));
            if is_covered && attempt.hero.is_none() {
                continue;
            }
            has_gained |= !is_covered && !attempt.visits.is_empty();
            let row =
                scope.insert_attempt(title.id, attempt.uuid, number, attempt.hero, reading).await?;
            // This takes the place of any earlier part of it that has no hero.
            let earlier =
                same.into_iter().filter(|(_, own)| own.hero.is_none() && attempt.includes(own));
            let earlier: Vec<_> = earlier.map(|(id, _)| *id).collect();
            for id in &earlier {
                self.write.discard_attempt(*id).await?;
                replaced.insert(*id);
            }
            self.records.seek(position)?;
            self.visits(row.id, attempt.hero).await?;
            // A file from an older Harp has no events. A hero's come from their journal.
            if let Some(earlier) =
                earlier.first().filter(|_| attempt.hero.is_none() && !attempt.has_events())
            {
                self.copy_events(*earlier, row.id).await?;
            }
        }
        Ok((numbers, has_gained))
    }

    /// Stores the visits that come next, and moves the id counter of their hero past them.
    async fn visits(&mut self, attempt: i64, hero: Option<i64>) -> Result<()> {
        let (mut batch, mut last_id) = (Batch::default(), 0);
        while let Some(Record::Visit { visit, deaths, events }) =
            self.records.next_if(|it| matches!(it, Record::Visit { .. }))?
        {
            last_id = visit.id;
            let bytes = to_json(&events)?.len();
            if let Some(chunk) = batch.push(((visit, deaths), events), bytes) {
                self.insert_visits(attempt, chunk).await?;
            }
        }
        self.insert_visits(attempt, batch.take()).await?;
        if let Some(hero) = hero {
            let update = sqlx::query(
                "UPDATE documents SET state = json_set(state, '$.last_id', ?2) WHERE id = ?1 AND state ->> 'last_id' < ?2",
            );
            let last_id = id_column(last_id.min(limits::HIGHEST_ID - 1));
            update.bind(hero).bind(last_id).execute(self.write.scope().await?.db).await?;
        }
        Ok(())
    }

    async fn insert_visits(
        &mut self,
        attempt: i64,
        chunk: Vec<((Visit, u32), Events)>,
    ) -> Result<()> {
        let (visits, events): (Vec<_>, Vec<_>) = chunk.into_iter().unzip();
        let ids = visits.iter().map(|(visit, _)| visit.id);
        let events = ids.zip(events).filter(|(_, events)| !events.is_empty()).collect();
        let mut scope = self.write.scope().await?;
        scope.add_visits(attempt, &visits).await?;
        scope.put_events(attempt, &events).await
    }

    async fn copy_events(&mut self, from: i64, to: i64) -> Result<()> {
        for chunk in self.write.chunks(&VISITS, from).await? {
            let update = sqlx::query(
                "UPDATE visits SET events = (SELECT events FROM visits AS old WHERE attempt_id = ? AND id = visits.id)
                 WHERE attempt_id = ? AND id BETWEEN ? AND ?",
            );
            let update = update.bind(from).bind(to).bind(chunk.start()).bind(chunk.end());
            update.execute(self.write.scope().await?.db).await?;
        }
        Ok(())
    }
}
