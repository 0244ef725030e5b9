//! Visits: recorded as a hero turns, and read back as a map.

use std::collections::HashMap;

use sqlx::types::Json;
use uuid::Uuid;

use super::attempts::Attempt;
use crate::rules::character::Character;
use crate::rules::player_data::Bookmark;
use crate::rules::trail::{Arrivals, Map, Place, Section, Visit};
use crate::store::db::columns::id_column;
use crate::store::db::scope::Scope;
use crate::store::{Owner, Result, Store, Title};

/// What a sheet shows of the trail.
#[derive(Default)]
pub struct TrailSummary {
    /// With the number of this attempt at it.
    pub title: Option<(Title, u32)>,
    /// Only what was known of the present section on arriving, and where it leads.
    pub map: Map,
    pub bookmarks: Vec<(i64, Bookmark)>,
}

pub struct TitleMap {
    pub title: Title,
    pub map: Map,
    pub attempts: u32,
    /// The one whose path it shows.
    pub hero: Option<(Uuid, Character)>,
}

type PassageRow = (u32, Option<Section>, Section, bool);

fn passages(rows: Vec<PassageRow>) -> Vec<Arrivals> {
    rows.into_iter()
        .map(|(attempt, from, to, was_fatal)| Arrivals { attempt, from, to, was_fatal })
        .collect()
}

impl Store {
    pub async fn trail_summary(&self, owner: &Owner, id: Uuid) -> Result<TrailSummary> {
        let mut transaction = self.read(owner).await?;
        let mut scope = transaction.scope();
        let row = scope.load::<Character>(id).await?;
        let mut found =
            TrailSummary { bookmarks: scope.bookmarks(row.id).await?, ..TrailSummary::default() };
        if let Some(attempt) = scope.find_attempt(row.id, row.state.place.reading).await? {
            found.title = Some((scope.title_of(attempt).await?, attempt.number));
            found.map = scope.surroundings(attempt, &row.state.place).await?;
        }
        Ok(found)
    }

    /// With the path of `hero`, or else of whoever played it last.
    pub async fn title_map(&self, owner: &Owner, id: Uuid, hero: Option<Uuid>) -> Result<TitleMap> {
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
        let reader: Option<(i64, Uuid, Json<Character>)> = sqlx::query_as(
            "SELECT attempts.id, uuid, state FROM attempts JOIN documents ON documents.id = document_id
             WHERE title_id = ? AND deleted_at IS NULL AND reading = coalesce(state ->> '$.place.reading', 0)
             ORDER BY uuid IS ? DESC, played_at DESC LIMIT 1",
        )
        .bind(title.id)
        .bind(hero)
        .fetch_optional(&mut *scope.db)
        .await?;
        let path = match &reader {
            Some((attempt, _, Json(hero))) => path_to(&hero.place, scope.visits(*attempt).await?),
            None => Vec::new(),
        };
        let map = Map::new(passages(rows), scope.all_section_notes(title.id).await?, &path);
        Ok(TitleMap { title, map, attempts, hero: reader.map(|(_, id, Json(hero))| (id, hero)) })
    }

    /// The sections by which a hero came to where they stand.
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
    /// Stores the visit that a hero is on at `place`, if there is one.
    pub async fn record_visit(&mut self, hero: i64, place: &Place) -> Result<()> {
        let Some(visit) = &place.visit else { return Ok(()) };
        let attempt = self.attempt(hero, place.reading).await?;
        self.put_visits(attempt.id, &[(visit.clone(), place.has_died.into())]).await
    }

    /// Deletes the visit that a hero was on at `place`, if there is one.
    pub async fn remove_visit(&mut self, hero: i64, place: &Place) -> Result<()> {
        let Some(visit) = &place.visit else { return Ok(()) };
        let attempt = self.attempt(hero, place.reading).await?;
        let delete = sqlx::query("DELETE FROM visits WHERE attempt_id = ? AND id = ?");
        delete.bind(attempt.id).bind(id_column(visit.id)).execute(&mut *self.db).await?;
        Ok(())
    }

    /// Adds to the count of deaths on the visit at `place`. A negative `count` takes deaths back.
    pub async fn add_deaths(&mut self, hero: i64, place: &Place, count: i32) -> Result<()> {
        let Some(visit) = &place.visit else { return Ok(()) };
        let attempt = self.attempt(hero, place.reading).await?;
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

    /// One that is there already can only gain a death.
    pub async fn put_visits(&mut self, attempt: i64, visits: &[(Visit, u32)]) -> Result<()> {
        sqlx::query(
            "INSERT INTO visits (attempt_id, id, section, came_from, parent, deaths)
             SELECT ?, value ->> '$[0].id', value ->> '$[0].section', value ->> '$[0].from',
                    value ->> '$[0].parent', value ->> 1 FROM json_each(?) WHERE true
             ON CONFLICT DO UPDATE SET deaths = max(deaths, excluded.deaths)",
        )
        .bind(attempt)
        .bind(Json(visits))
        .execute(&mut *self.db)
        .await?;
        Ok(())
    }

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

    /// A copy of a hero is one more attempt at each of their titles.
    pub async fn copy_attempts(&mut self, original: i64, copy: i64) -> Result<()> {
        let find =
            sqlx::query_as("SELECT id, title_id, reading FROM attempts WHERE document_id = ?");
        let attempts: Vec<(i64, i64, u32)> = find.bind(original).fetch_all(&mut *self.db).await?;
        for (old, title, reading) in attempts {
            let new = self.begin_attempt(title, Some(copy), reading).await?;
            let insert = sqlx::query(
                "INSERT INTO visits (attempt_id, id, section, came_from, parent, deaths)
                 SELECT ?, id, section, came_from, parent, deaths FROM visits WHERE attempt_id = ?",
            );
            insert.bind(new.id).bind(old).execute(&mut *self.db).await?;
        }
        Ok(())
    }

    /// The present visit is left out, unless the hero died in it before a rewind.
    async fn surroundings(&mut self, attempt: Attempt, place: &Place) -> Result<Map> {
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
        let (passages, here) =
            (passages(rows), self.section_notes(attempt.title_id, &visit.section).await?);
        let near: Vec<_> = passages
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
        let section_notes = section_notes
            .into_iter()
            .map(|(section, Json(section_notes))| (section, section_notes))
            .collect();
        Ok(Map::new(passages, section_notes, std::slice::from_ref(&visit.section)))
    }
}
