//! Reads as much of a title's visits, notes and events as one page can hold, the latest first, and
//! keeps track of what it leaves out.

use std::collections::{HashMap, HashSet};

use futures_util::TryStreamExt;
use serde::de::DeserializeOwned;
use sqlx::SqliteConnection;
use sqlx::types::Json;

use super::attempts::Attempt;
use crate::rules::trail::{Arrivals, Events, Findings, Map, Place, Section, SectionNotes, Visit};
use crate::store::Result;
use crate::store::db::bounded::{Budget, parse};
use crate::store::db::columns::id_column;

/// No page shows one section's notes, or one visit's events, that are larger than this.
pub const RECORD_BYTES: i64 = 128 * 1024;
/// How much of a title's notes is read, and as much again of its events.
const TEXT_BYTES: i64 = 1024 * 1024;
const SECTIONS: usize = 6000;
/// How many different turns are read, counting each attempt's apart.
const ARRIVALS: u32 = 25_000;
/// The same for those into one section, and for those out of it.
const ARRIVALS_AROUND: u32 = 2000;
/// How far back a hero's path is followed.
const PATH_LENGTH: u32 = 5000;
/// A sheet remembers this many of the latest visits to its section in which something happened.
const VISITS_RECALLED: u32 = 50;

/// Why a map lacks some of what is stored.
#[derive(Clone, Copy, Default)]
pub struct Gaps {
    pub is_too_large: bool,
    pub is_damaged: bool,
}

type ArrivalsRow = (u32, Option<Section>, Section, bool);

/// Reads one title, whose id has come from a query that is scoped to the owner.
pub struct MapReader {
    title: i64,
    arrivals: Vec<Arrivals>,
    notes: HashMap<Section, SectionNotes>,
    /// All that those two name.
    sections: HashSet<Section>,
    budget: Budget,
    pub gaps: Gaps,
}

impl MapReader {
    pub fn of_title(title: i64) -> Self {
        Self {
            title,
            arrivals: Vec::new(),
            notes: HashMap::new(),
            sections: HashSet::new(),
            budget: Budget::of(TEXT_BYTES),
            gaps: Gaps::default(),
        }
    }

    /// Returns the latest sections that led to `place`, earliest first.
    pub async fn path(
        &mut self,
        db: &mut SqliteConnection,
        attempt: i64,
        place: &Place,
    ) -> Result<Vec<Section>> {
        let find = sqlx::query_as(
            "WITH RECURSIVE way (id, section, came_from, parent) AS (
                 SELECT id, section, came_from, parent FROM visits WHERE attempt_id = ?1 AND id = ?2
                 UNION SELECT visits.id, visits.section, visits.came_from, visits.parent
                 FROM way JOIN visits ON attempt_id = ?1 AND visits.id = way.parent LIMIT ?3)
             SELECT * FROM way",
        );
        let parent = place.visit.as_ref().and_then(|visit| visit.parent).map(id_column);
        let rows = find.bind(attempt).bind(parent).bind(PATH_LENGTH).fetch_all(db).await?;
        let visit = |(id, section, from, parent)| (id, Visit { id, section, from, parent });
        let mut visits: HashMap<_, _> = rows.into_iter().map(visit).collect();
        let back = std::iter::successors(place.visit.clone(), |visit| {
            visits.remove(&visit.parent?).filter(|it| Some(&it.section) == visit.from.as_ref())
        });
        let mut path: Vec<_> = back.map(|visit| visit.section).collect();
        path.reverse();
        self.gaps.is_too_large |= path.len() > PATH_LENGTH as usize;
        self.sections.extend(path.iter().cloned());
        Ok(path)
    }

    /// Reads the turns of the attempt with the number `own` if `is_own`, or else those of all others.
    pub async fn read_arrivals(
        &mut self,
        db: &mut SqliteConnection,
        own: Option<u32>,
        is_own: bool,
    ) -> Result<()> {
        // The indexes give this order, so nothing is sorted.
        let find = sqlx::query_as(
            "SELECT DISTINCT number, came_from, section, deaths > 0
             FROM attempts CROSS JOIN visits ON attempt_id = attempts.id
             WHERE title_id = ? AND (number IS ?) = ? ORDER BY number DESC, attempts.id DESC, visits.id DESC",
        );
        let mut rows = find.bind(self.title).bind(own).bind(is_own).fetch(db);
        while let Some(row) = rows.try_next().await? {
            if !self.add_arrivals(row) {
                break;
            }
        }
        Ok(())
    }

    /// Reads the turns into the section of `visit`, and out of it. That visit is not counted, unless
    /// the hero died in it before a rewind.
    pub async fn read_arrivals_around(
        &mut self,
        db: &mut SqliteConnection,
        attempt: Attempt,
        visit: &Visit,
        has_died: bool,
    ) -> Result<()> {
        let rows: Vec<ArrivalsRow> = sqlx::query_as(
            "SELECT * FROM (
                 SELECT number, NULL, ?2,
                        EXISTS (SELECT 1 FROM visits WHERE attempt_id = attempts.id AND section = ?2 AND deaths > 0
                                AND NOT (attempt_id = ?3 AND visits.id = ?4 AND deaths <= ?5)) AS was_fatal
                 FROM attempts WHERE title_id = ?1 AND (was_fatal OR EXISTS (
                     SELECT 1 FROM visits WHERE attempt_id = attempts.id AND section = ?2
                     AND NOT (attempt_id = ?3 AND visits.id = ?4)))
                 ORDER BY number DESC LIMIT ?6 + 0)
             UNION ALL SELECT * FROM (
                 SELECT DISTINCT number, came_from, section, deaths > 0 AND section != ?2
                 FROM attempts CROSS JOIN visits INDEXED BY visits_from ON attempt_id = attempts.id
                 WHERE title_id = ?1 AND came_from = ?2 ORDER BY number DESC LIMIT ?6 + 0)",
        )
        .bind(self.title)
        .bind(visit.section.as_str())
        .bind(attempt.id)
        .bind(id_column(visit.id))
        .bind(has_died)
        .bind(ARRIVALS_AROUND)
        .fetch_all(db)
        .await?;
        let inward = rows.iter().filter(|(_, from, ..)| from.is_none()).count();
        self.gaps.is_too_large |= inward.max(rows.len() - inward) >= ARRIVALS_AROUND as usize;
        for row in rows {
            self.add_arrivals(row);
        }
        Ok(())
    }

    /// Reads the notes of these sections.
    pub async fn read_notes_of(
        &mut self,
        db: &mut SqliteConnection,
        sections: &[Section],
    ) -> Result<()> {
        let find = sqlx::query_as(
            "SELECT section, iif(octet_length(state) <= ?, state, NULL) FROM lore
             WHERE title_id = ? AND section IN (SELECT value FROM json_each(?))",
        );
        let mut rows = find.bind(RECORD_BYTES).bind(self.title).bind(Json(sections)).fetch(db);
        while let Some((section, json)) = rows.try_next().await? {
            if !self.add_notes(section, json) {
                break;
            }
        }
        Ok(())
    }

    /// Reads the notes of the sections that have been named so far.
    pub async fn read_notes_around(&mut self, db: &mut SqliteConnection) -> Result<()> {
        let unread = self.sections.iter().filter(|it| !self.notes.contains_key(it));
        let unread: Vec<_> = unread.cloned().collect();
        self.read_notes_of(db, &unread).await
    }

    pub async fn read_all_notes(&mut self, db: &mut SqliteConnection) -> Result<()> {
        let find = sqlx::query_as(
            "SELECT section, iif(octet_length(state) <= ?, state, NULL) FROM lore WHERE title_id = ?",
        );
        let mut rows = find.bind(RECORD_BYTES).bind(self.title).fetch(db);
        while let Some((section, json)) = rows.try_next().await? {
            if !self.add_notes(section, json) {
                break;
            }
        }
        Ok(())
    }

    /// Leaves out all that other attempts than `own` saw and wrote.
    pub fn keep_only(&mut self, own: Option<u32>) {
        self.arrivals.retain(|it| Some(it.attempt) == own);
        for notes in self.notes.values_mut() {
            *notes = own.map(|own| notes.take_from(own)).unwrap_or_default();
        }
    }

    /// Builds the map of what has been read, and starts a new budget for its events.
    pub fn take_map(&mut self, path: &[Section]) -> Map {
        let Self { arrivals, notes, gaps, .. } =
            std::mem::replace(self, Self::of_title(self.title));
        self.gaps = gaps;
        Map::new(arrivals, notes.into_iter().collect(), path)
    }

    /// Adds to `map` what was met and found in each section.
    pub async fn recall_all(&mut self, db: &mut SqliteConnection, map: &mut Map) -> Result<()> {
        // The indexes give this order, so nothing is sorted.
        let find = sqlx::query_as(
            "SELECT section, iif(octet_length(events) <= ?, events, NULL)
             FROM attempts CROSS JOIN visits ON attempt_id = attempts.id
             WHERE title_id = ? AND events IS NOT NULL ORDER BY number DESC, attempts.id DESC, visits.id DESC",
        );
        let mut rows = find.bind(RECORD_BYTES).bind(self.title).fetch(db);
        while let Some::<(Section, Option<Vec<u8>>)>((section, json)) = rows.try_next().await? {
            if !self.has_room_for(json.as_deref()) {
                break;
            }
            if let Some(events) = self.parse::<Events>(json) {
                map.remember(&section, events.findings());
            }
        }
        Ok(())
    }

    /// Adds to `map` what was met and found in the section of `visit` before, and returns what has been since.
    pub async fn recall(
        &mut self,
        db: &mut SqliteConnection,
        attempt: Attempt,
        visit: &Visit,
        map: &mut Map,
    ) -> Result<Findings> {
        let rows: Vec<(bool, Option<Vec<u8>>)> = sqlx::query_as(
            "SELECT attempt_id = ?3 AND visits.id = ?4 AS is_present, iif(octet_length(events) <= ?6, events, NULL)
             FROM attempts CROSS JOIN visits INDEXED BY visits_with_events ON attempt_id = attempts.id
             WHERE title_id = ?1 AND section = ?2 AND events IS NOT NULL
             ORDER BY is_present DESC, number DESC, visits.id DESC LIMIT ?5 + 0",
        )
        .bind(self.title)
        .bind(visit.section.as_str())
        .bind(attempt.id)
        .bind(id_column(visit.id))
        .bind(VISITS_RECALLED)
        .bind(RECORD_BYTES)
        .fetch_all(db)
        .await?;
        let mut present = Findings::default();
        for (is_present, json) in rows {
            if !self.has_room_for(json.as_deref()) {
                break;
            }
            let Some(events) = self.parse::<Events>(json) else { continue };
            let mut plays = events.findings().into_iter();
            if is_present {
                present = plays.next().unwrap_or_default();
            }
            map.remember(&visit.section, plays.collect());
        }
        Ok(present)
    }

    /// Returns whether there was room.
    fn add_arrivals(&mut self, (attempt, from, to, was_fatal): ArrivalsRow) -> bool {
        if self.arrivals.len() >= ARRIVALS as usize || !self.add_sections(from.iter().chain([&to]))
        {
            self.gaps.is_too_large = true;
            return false;
        }
        self.arrivals.push(Arrivals { attempt, from, to, was_fatal });
        true
    }

    /// Returns whether there may be room for more.
    fn add_notes(&mut self, section: Section, json: Option<Vec<u8>>) -> bool {
        if self.notes.contains_key(&section) {
            return true;
        }
        if !self.has_room_for(json.as_deref()) {
            return false;
        }
        let Some(notes) = self.parse::<SectionNotes>(json) else { return true };
        if self.add_sections(notes.all_choices()) {
            self.notes.insert(section, notes);
        } else {
            self.gaps.is_too_large = true;
        }
        true
    }

    /// Returns whether there was room for all of them.
    fn add_sections<'a>(&mut self, sections: impl IntoIterator<Item = &'a Section>) -> bool {
        sections.into_iter().all(|section| {
            self.sections.contains(section)
                || (self.sections.len() < SECTIONS && self.sections.insert(section.clone()))
        })
    }

    fn has_room_for(&mut self, json: Option<&[u8]>) -> bool {
        let has_room = self.budget.spend(json.map_or(0, <[u8]>::len));
        self.gaps.is_too_large |= !has_room;
        has_room
    }

    /// `json` is `None` if it was too large to read.
    fn parse<T: DeserializeOwned>(&mut self, json: Option<Vec<u8>>) -> Option<T> {
        self.gaps.is_too_large |= json.is_none();
        let parsed = parse(&json?);
        self.gaps.is_damaged |= parsed.is_none();
        parsed
    }
}
