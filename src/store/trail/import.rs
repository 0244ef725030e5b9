//! Merges an imported map into the player's own, counting each attempt once.
//!
//! An attempt can arrive several times, played further each time, and with or without its hero.
//! Each hero needs a row of their own in `attempts`, so rows of one attempt share its number.

use std::collections::{BTreeMap, HashMap};

use uuid::Uuid;

use super::titles::Title;
use crate::rules::player_data::{Attempt, MapData};
use crate::rules::trail::{Events, Visit};
use crate::store::Result;
use crate::store::db::scope::Scope;

/// An attempt that the player had before the import.
struct Stored {
    id: i64,
    uuid: Option<Uuid>,
    number: u32,
    has_hero: bool,
    /// When its hero made their first step.
    began_at: Option<i64>,
    visits: Vec<(Visit, u32)>,
    events: BTreeMap<u64, Events>,
}

impl Stored {
    /// Whether this is the same attempt. If either has no id, one must continue the other, and
    /// any two heroes must have begun at the same moment. `began_at` is that of the attempt's hero.
    fn is(&self, attempt: &Attempt, began_at: Option<i64>) -> bool {
        if let (Some(own), Some(other)) = (self.uuid, attempt.uuid) {
            return own == other;
        }
        if self.has_hero
            && attempt.hero.is_some()
            && (began_at.is_none() || began_at != self.began_at)
        {
            return false;
        }
        self.visits.is_empty() == attempt.visits.is_empty()
            && self.visits.iter().zip(&attempt.visits).all(|(a, b)| a.0 == b.0)
    }

    /// Whether it has each visit of `attempt`, and each of its deaths and events.
    fn covers(&self, attempt: &Attempt) -> bool {
        let is_known = |(visit, events): (&u64, &Events)| {
            self.events.get(visit).is_some_and(|own| own.0.len() >= events.0.len())
        };
        includes(&self.visits, &attempt.visits) && attempt.events.iter().all(is_known)
    }
}

fn includes(whole: &[(Visit, u32)], part: &[(Visit, u32)]) -> bool {
    part.len() <= whole.len() && part.iter().zip(whole).all(|(a, b)| a.0 == b.0 && a.1 <= b.1)
}

impl Scope<'_> {
    /// Renames each map after the player's own map of the same book, if there is one. This comes
    /// before any is stored, so that two maps of one file stay apart.
    pub async fn match_maps(&mut self, maps: &mut [MapData]) -> Result<()> {
        let known = self.known_books().await?;
        for map in maps.iter_mut().filter(|map| !map.is_untitled) {
            if let Some(own) = self.shared_title(&known, &map.family, &map.title).await? {
                (map.family, map.title) = (own.family, own.name);
            }
        }
        Ok(())
    }

    /// Stores a map. `heroes` holds the row of each of the file's heroes, if that hero is new.
    /// Returns its title's id, and whether the map gained anything.
    pub async fn import_map(
        &mut self,
        map_data: MapData,
        heroes: &[Option<i64>],
    ) -> Result<(Uuid, bool)> {
        let MapData { family, title, is_untitled, attempts, section_notes } = map_data;
        let mut theirs = Vec::new();
        for mut attempt in attempts {
            let hero = attempt.hero.and_then(|index| *heroes.get(index)?);
            attempt.hero = attempt.hero.filter(|_| hero.is_some());
            theirs.push((attempt, hero, self.first_step_time(hero).await?));
        }
        let known = self.find_title(&family, &title).await?;
        let mut stored = self.stored_attempts(known.as_ref().map(|title| title.id)).await?;
        let mut has_its_notes = false;
        if let Some(known) = known.as_ref().filter(|_| is_untitled && !section_notes.is_empty()) {
            let own: HashMap<_, _> = self.all_section_notes(known.id).await?.into_iter().collect();
            has_its_notes = theirs.iter().all(|(it, ..)| it.visits.is_empty())
                && section_notes.iter().all(|(section, notes)| own.get(section) == Some(notes));
        }
        // Two titles with a made-up name are the same book only if they have an attempt in common,
        // or the file has only notes and they are the same.
        let is_shared = |own: &Stored| {
            theirs.iter().any(|(it, _, began_at)| {
                own.is(it, *began_at) && (own.uuid.and(it.uuid).is_some() || !it.visits.is_empty())
            })
        };
        let Title { id: title, uuid, .. } =
            if is_untitled && !stored.iter().any(is_shared) && !has_its_notes {
                stored.clear();
                self.create_untitled(&family, &title).await?
            } else {
                self.find_or_create_title(&family, &title).await?
            };

        // Maps each attempt's number in the file to its number here.
        let (is_new, mut numbers) = (stored.is_empty(), HashMap::new());
        let (mut matched, mut has_gained) = (HashMap::new(), false);
        for (mut attempt, hero, began_at) in theirs {
            // An attempt here is at most one of the file's. The likeliest has the same number.
            let is_free =
                |own: &Stored| matched.get(&own.number).is_none_or(|it| *it == attempt.number);
            let same = stored.iter().filter(|own| is_free(own) && own.is(&attempt, began_at));
            let same = same.min_by_key(|own| (own.number != attempt.number, !own.covers(&attempt)));
            let number = match (numbers.get(&attempt.number), same) {
                (Some(number), _) => *number,
                (None, Some(own)) => own.number,
                (None, None) if is_new => attempt.number,
                (None, None) => self.take_attempt_number(title).await?,
            };
            numbers.insert(attempt.number, number);
            matched.insert(number, attempt.number);

            let is_same = |own: &Stored| own.number == number && own.is(&attempt, began_at);
            if hero.is_none() && stored.iter().any(|own| is_same(own) && own.covers(&attempt)) {
                continue;
            }
            has_gained |= !attempt.visits.is_empty()
                && !stored.iter().any(|own| is_same(own) && own.covers(&attempt));
            // This takes the place of any earlier part of it that has no hero.
            let is_earlier = |own: &mut Stored| {
                is_same(own) && !own.has_hero && includes(&attempt.visits, &own.visits)
            };
            for earlier in stored.extract_if(.., is_earlier).collect::<Vec<_>>() {
                let delete = sqlx::query("DELETE FROM attempts WHERE id = ?");
                delete.bind(earlier.id).execute(&mut *self.db).await?;
                // A file from an older Harp has no events. A hero's come from their journal.
                if hero.is_none() && attempt.events.is_empty() {
                    attempt.events = earlier.events;
                }
            }
            let row =
                self.insert_attempt(title, attempt.uuid, number, hero, attempt.reading).await?;
            self.add_visits(row.id, &attempt.visits).await?;
            self.put_events(row.id, &attempt.events).await?;
        }

        let renumber = |old| numbers.get(&old).copied().unwrap_or(old);
        for (section, notes) in section_notes {
            let before = self.section_notes(title, &section).await?;
            self.add_section_notes(title, &section, notes, renumber).await?;
            has_gained = has_gained || self.section_notes(title, &section).await? != before;
        }
        Ok((uuid, has_gained))
    }

    async fn first_step_time(&mut self, hero: Option<i64>) -> Result<Option<i64>> {
        let Some(hero) = hero else { return Ok(None) };
        let find = sqlx::query_scalar(
            "SELECT created_at FROM steps WHERE document_id = ? ORDER BY number LIMIT 1",
        );
        Ok(find.bind(hero).fetch_optional(&mut *self.db).await?)
    }

    async fn stored_attempts(&mut self, title: Option<i64>) -> Result<Vec<Stored>> {
        let find = sqlx::query_as(
            "SELECT id, export_id, number, document_id FROM attempts WHERE title_id = ? ORDER BY number",
        );
        let mut stored = Vec::new();
        for (id, uuid, number, hero) in find.bind(title).fetch_all(&mut *self.db).await? {
            let (began_at, visits) = (self.first_step_time(hero).await?, self.visits(id).await?);
            stored.push(Stored {
                id,
                uuid,
                number,
                has_hero: Option::is_some(&hero),
                began_at,
                visits,
                events: self.events(id).await?,
            });
        }
        Ok(stored)
    }
}
