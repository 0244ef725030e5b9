//! Visits: a row for each time that a hero turns to a section, from which maps are built.

use sqlx::types::Json;

use crate::rules::character::{Change, Character};
use crate::rules::trail::{Place, Visit};
use crate::store::db::columns::id_column;
use crate::store::db::scope::Scope;
use crate::store::documents::Row;
use crate::store::{Error, Result};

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
        let first = match self.step::<Change>(row.id, first).await {
            Ok(Some(first)) => first,
            Ok(None) | Err(Error::Damaged(_)) => return Ok(true),
            Err(error) => return Err(error),
        };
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
}
