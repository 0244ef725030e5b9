//! Visits: a row for each time that a hero turns to a section, from which maps are built.

use std::collections::HashMap;

use sqlx::types::Json;
use uuid::Uuid;

use super::attempts::Attempt;
use crate::rules::character::{Change, Character};
use crate::rules::player_data::Bookmark;
use crate::rules::trail::{Arrivals, Events, Findings, Map, Place, Section, SectionNotes, Visit};
use crate::store::db::columns::id_column;
use crate::store::db::scope::Scope;
use crate::store::documents::Row;
use crate::store::{Owner, Result, Store, Title};

/// A sheet remembers this many of the latest visits to its section in which something happened.
const VISITS_RECALLED: u32 = 50;

/// Whether to tell a player what they may not want to know.
#[derive(Clone, Copy, PartialEq, Eq, serde::Deserialize, strum::Display, strum::EnumString)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Spoilers {
    Shown,
    /// Leaves out all that other attempts saw and wrote, and every foe and item.
    Hidden,
}

/// What a sheet shows of the trail.
#[derive(Default)]
pub struct TrailSummary {
    /// The hero's title, and the number of their attempt at it.
    pub title: Option<(Title, u32)>,
    /// Only the current section, as it was known before this visit, and the sections it leads to.
    pub map: Map,
    /// What the hero has come upon there since they arrived, or were last rewound.
    pub present: Findings,
    pub bookmarks: Vec<(i64, Bookmark)>,
}

/// What the page of a title's map shows.
pub struct TitleMap {
    pub title: Title,
    pub map: Map,
    pub attempts: u32,
    /// The hero whose path is marked on the map.
    pub hero: Option<(Uuid, Character)>,
    /// The number of that hero's attempt.
    pub attempt: Option<u32>,
}

type ArrivalsRow = (u32, Option<Section>, Section, bool);

fn to_arrivals(rows: Vec<ArrivalsRow>) -> Vec<Arrivals> {
    rows.into_iter()
        .map(|(attempt, from, to, was_fatal)| Arrivals { attempt, from, to, was_fatal })
        .collect()
}

/// Builds a map as [`Map::new`] does. With spoilers hidden, it holds only the attempt `own`.
fn map_of(
    mut arrivals: Vec<Arrivals>,
    mut section_notes: Vec<(Section, SectionNotes)>,
    path: &[Section],
    (spoilers, own): (Spoilers, Option<u32>),
) -> Map {
    if spoilers == Spoilers::Hidden {
        arrivals.retain(|it| Some(it.attempt) == own);
        for (_, notes) in &mut section_notes {
            *notes = own.map(|own| notes.take_from(own)).unwrap_or_default();
        }
    }
    Map::new(arrivals, section_notes, path)
}

impl Store {
    pub async fn trail_summary(
        &self,
        owner: &Owner,
        id: Uuid,
        spoilers: Spoilers,
    ) -> Result<TrailSummary> {
        let mut transaction = self.read(owner).await?;
        let mut scope = transaction.scope();
        let row = scope.load::<Character>(id).await?;
        let mut found =
            TrailSummary { bookmarks: scope.bookmarks(row.id).await?, ..TrailSummary::default() };
        if let Some(attempt) = scope.find_attempt(row.id, row.state.place.reading).await? {
            found.title = Some((scope.title_of(attempt).await?, attempt.number));
            found.map = scope.map_around(attempt, &row.state.place, spoilers).await?;
            if let Some(visit) = row.state.place.visit.filter(|_| spoilers == Spoilers::Shown) {
                found.present = scope.recall(attempt, &visit, &mut found.map).await?;
            }
        }
        Ok(found)
    }

    /// Returns a title's map, with the path of `hero`, or else of the hero who played it last.
    pub async fn title_map(
        &self,
        owner: &Owner,
        id: Uuid,
        hero: Option<Uuid>,
        spoilers: Spoilers,
    ) -> Result<TitleMap> {
        let mut transaction = self.read(owner).await?;
        let mut scope = transaction.scope();
        let title = scope.title(id).await?;
        let rows = sqlx::query_as(
            "SELECT number, came_from, section, max(deaths) > 0 FROM attempts JOIN visits ON attempt_id = attempts.id
             WHERE title_id = ? GROUP BY attempts.id, came_from, section",
        );
        let rows = rows.bind(title.id).fetch_all(&mut *scope.db).await?;
        let count =
            sqlx::query_scalar("SELECT count(DISTINCT number) FROM attempts WHERE title_id = ?");
        let attempts = count.bind(title.id).fetch_one(&mut *scope.db).await?;
        let shown: Option<(i64, u32, Uuid, Json<Character>)> = sqlx::query_as(
            "SELECT attempts.id, number, uuid, state FROM attempts JOIN documents ON documents.id = document_id
             WHERE title_id = ? AND deleted_at IS NULL AND reading = coalesce(state ->> '$.place.reading', 0)
             ORDER BY uuid IS ? DESC, played_at DESC LIMIT 1",
        )
        .bind(title.id)
        .bind(hero)
        .fetch_optional(&mut *scope.db)
        .await?;
        let path = match &shown {
            Some((attempt, _, _, Json(hero))) => {
                path_to(&hero.place, scope.visits(*attempt).await?)
            }
            None => Vec::new(),
        };
        let attempt = shown.as_ref().map(|(_, number, ..)| *number);
        let section_notes = scope.all_section_notes(title.id).await?;
        let mut map = map_of(to_arrivals(rows), section_notes, &path, (spoilers, attempt));
        if spoilers == Spoilers::Shown {
            let find = sqlx::query_as(
                "SELECT section, events FROM attempts JOIN visits ON attempt_id = attempts.id
                 WHERE title_id = ? AND events IS NOT NULL ORDER BY number DESC, visits.id DESC",
            );
            let rows: Vec<(Section, Json<Events>)> =
                find.bind(title.id).fetch_all(&mut *scope.db).await?;
            for (section, Json(events)) in rows {
                map.remember(&section, events.findings());
            }
        }
        let hero = shown.map(|(.., id, Json(hero))| (id, hero));
        Ok(TitleMap { title, map, attempts, hero, attempt })
    }

    /// Returns the sections that led a hero to the current one, in order.
    pub async fn path(&self, owner: &Owner, id: Uuid) -> Result<Vec<Section>> {
        let mut transaction = self.read(owner).await?;
        let mut scope = transaction.scope();
        let row = scope.load::<Character>(id).await?;
        let Some(attempt) = scope.find_attempt(row.id, row.state.place.reading).await? else {
            return Ok(Vec::new());
        };
        Ok(path_to(&row.state.place, scope.visits(attempt.id).await?))
    }
}

/// Follows each visit's parent back from `place`, and returns those sections, earliest first.
fn path_to(place: &Place, visits: Vec<(Visit, u32)>) -> Vec<Section> {
    let mut visits: HashMap<_, _> =
        visits.into_iter().map(|(visit, _)| (visit.id, visit)).collect();
    let back = std::iter::successors(place.visit.clone(), |visit| {
        visits.remove(&visit.parent?).filter(|parent| Some(&parent.section) == visit.from.as_ref())
    });
    let mut path: Vec<_> = back.map(|visit| visit.section).collect();
    path.reverse();
    path
}

impl Scope<'_> {
    /// Stores the visit that a hero is on at `place`, if there is one and it is new.
    pub async fn record_visit(&mut self, hero: i64, place: &Place) -> Result<()> {
        let Some(visit) = &place.visit else { return Ok(()) };
        let attempt = self.find_or_create_attempt(hero, place.reading).await?;
        self.add_visits(attempt.id, &[(visit.clone(), place.has_died.into())]).await
    }

    /// Whether the hero made the visit at `place` in a step that is still in effect, or before the
    /// journal's first step.
    pub async fn has_made_visit(&mut self, row: &Row<Character>, place: &Place) -> Result<bool> {
        let Some(visit) = &place.visit else { return Ok(false) };
        let find = sqlx::query_as(
            "SELECT EXISTS (SELECT 1 FROM steps WHERE document_id = ?1 AND visit = ?2 AND number <= ?3),
                    (SELECT min(number) FROM steps WHERE document_id = ?1)",
        );
        let find = find.bind(row.id).bind(id_column(visit.id)).bind(row.cursor);
        let (is_in_journal, first): (bool, i64) = find.fetch_one(&mut *self.db).await?;
        let Some(first) = self.step::<Change>(row.id, first).await? else { return Ok(true) };
        let left = first.changes.iter().find_map(|change| match change {
            Change::Turned { before, .. } | Change::MovedOn { before, .. } => Some(before),
            Change::Restored { before, .. } => Some(&before.place),
            _ => None,
        });
        let at_start = match left {
            Some(place) => place.visit.as_ref().map(|visit| visit.id),
            None => first.heading.map(|(id, _)| id),
        };
        Ok(is_in_journal || Some(visit.id) <= at_start)
    }

    /// Deletes the visit that a hero was on at `place`, if there is one.
    pub async fn remove_visit(&mut self, hero: i64, place: &Place) -> Result<()> {
        let Some(visit) = &place.visit else { return Ok(()) };
        let attempt = self.find_or_create_attempt(hero, place.reading).await?;
        let delete = sqlx::query("DELETE FROM visits WHERE attempt_id = ? AND id = ?");
        delete.bind(attempt.id).bind(id_column(visit.id)).execute(&mut *self.db).await?;
        Ok(())
    }

    /// Adds to the count of deaths on the visit at `place`. A negative `count` takes deaths back.
    pub async fn add_deaths(&mut self, hero: i64, place: &Place, count: i32) -> Result<()> {
        let Some(visit) = &place.visit else { return Ok(()) };
        let attempt = self.find_or_create_attempt(hero, place.reading).await?;
        sqlx::query(
            "UPDATE visits SET deaths = max(0, deaths + ?) WHERE attempt_id = ? AND id = ?",
        )
        .bind(count)
        .bind(attempt.id)
        .bind(id_column(visit.id))
        .execute(&mut *self.db)
        .await?;
        Ok(())
    }

    /// Stores visits with their counts of deaths. One that is stored already is left as it is.
    pub async fn add_visits(&mut self, attempt: i64, visits: &[(Visit, u32)]) -> Result<()> {
        sqlx::query(
            "INSERT INTO visits (attempt_id, id, section, came_from, parent, deaths)
             SELECT ?, value ->> '$[0].id', value ->> '$[0].section', value ->> '$[0].from',
                    value ->> '$[0].parent', value ->> 1 FROM json_each(?) WHERE true
             ON CONFLICT DO NOTHING",
        )
        .bind(attempt)
        .bind(Json(visits))
        .execute(&mut *self.db)
        .await?;
        Ok(())
    }

    /// Returns an attempt's visits in order, each with its count of deaths.
    pub async fn visits(&mut self, attempt: i64) -> Result<Vec<(Visit, u32)>> {
        let find = sqlx::query_as(
            "SELECT id, section, came_from, parent, deaths FROM visits WHERE attempt_id = ? ORDER BY id",
        );
        let rows = find.bind(attempt).fetch_all(&mut *self.db).await?;
        Ok(rows
            .into_iter()
            .map(|(id, section, from, parent, deaths)| {
                (Visit { id, section, from, parent }, deaths)
            })
            .collect())
    }

    /// Builds the map of the current section and those that it leads to. The current visit is not
    /// counted, unless the hero died in it before a rewind.
    async fn map_around(
        &mut self,
        attempt: Attempt,
        place: &Place,
        spoilers: Spoilers,
    ) -> Result<Map> {
        let Some(visit) = &place.visit else { return Ok(Map::default()) };
        let rows = sqlx::query_as(
            "SELECT number, NULL, ?2,
                    EXISTS (SELECT 1 FROM visits WHERE attempt_id = attempts.id AND section = ?2 AND deaths > 0
                            AND NOT (attempt_id = ?3 AND visits.id = ?4 AND deaths <= ?5)) AS was_fatal
             FROM attempts WHERE title_id = ?1 AND (was_fatal OR EXISTS (
                 SELECT 1 FROM visits WHERE attempt_id = attempts.id AND section = ?2
                 AND NOT (attempt_id = ?3 AND visits.id = ?4)))
             UNION ALL
             SELECT number, came_from, section, max(deaths) > 0 AND section != ?2
             FROM attempts JOIN visits ON attempt_id = attempts.id
             WHERE title_id = ?1 AND came_from = ?2 GROUP BY attempts.id, section",
        )
        .bind(attempt.title_id)
        .bind(visit.section.as_str())
        .bind(attempt.id)
        .bind(id_column(visit.id))
        .bind(place.has_died)
        .fetch_all(&mut *self.db)
        .await?;
        let arrivals = to_arrivals(rows);
        let here = self.section_notes(attempt.title_id, &visit.section).await?;
        let near: Vec<_> = arrivals
            .iter()
            .map(|it| &it.to)
            .chain(here.all_choices())
            .chain([&visit.section])
            .collect();
        let find = sqlx::query_as(
            "SELECT section, state FROM lore WHERE title_id = ? AND section IN (SELECT value FROM json_each(?))",
        );
        let section_notes =
            find.bind(attempt.title_id).bind(Json(near)).fetch_all(&mut *self.db).await?;
        let section_notes =
            section_notes.into_iter().map(|(section, Json(notes))| (section, notes)).collect();
        let path = std::slice::from_ref(&visit.section);
        Ok(map_of(arrivals, section_notes, path, (spoilers, Some(attempt.number))))
    }

    /// Adds to `map` what was met and found in the section of `visit` before, and returns what has been since.
    async fn recall(&mut self, attempt: Attempt, visit: &Visit, map: &mut Map) -> Result<Findings> {
        let rows: Vec<(bool, Json<Events>)> = sqlx::query_as(
            "SELECT attempt_id = ?3 AND visits.id = ?4 AS is_present, events
             FROM attempts CROSS JOIN visits INDEXED BY visits_with_events ON attempt_id = attempts.id
             WHERE title_id = ?1 AND section = ?2 AND events IS NOT NULL
             ORDER BY is_present DESC, number DESC, visits.id DESC LIMIT ?5",
        )
        .bind(attempt.title_id)
        .bind(visit.section.as_str())
        .bind(attempt.id)
        .bind(id_column(visit.id))
        .bind(VISITS_RECALLED)
        .fetch_all(&mut *self.db)
        .await?;
        let mut present = Findings::default();
        for (is_present, Json(events)) in rows {
            let mut plays = events.findings().into_iter();
            if is_present {
                present = plays.next().unwrap_or_default();
            }
            map.remember(&visit.section, plays.collect());
        }
        Ok(present)
    }
}
