//! The events of each visit, which are kept in step with the hero's journal.

use std::collections::BTreeMap;

use sqlx::types::Json;

use super::map_reader::RECORD_BYTES;
use crate::rules::character::{Change, Character};
use crate::rules::trail::{Event, Events};
use crate::store::Result;
use crate::store::db::bounded::parse;
use crate::store::db::columns::id_column;
use crate::store::db::scope::Scope;
use crate::store::journal::hooks::Direction;

/// How many visits back a fight may have begun, and still be remembered with its ending.
const FIGHT_VISITS: usize = 20;

/// How many visits a step's events can concern: the present one, and those that led to it.
pub(super) fn reach(events: &[Event]) -> usize {
    if events.iter().any(|it| it.earlier_foes().is_some()) { FIGHT_VISITS } else { 1 }
}

impl Scope<'_> {
    /// Adds a step's events to their visits, or takes them back. `after` is the hero after that step.
    pub async fn record_events(
        &mut self,
        hero: i64,
        after: &Character,
        step: &[Change],
        direction: Direction,
    ) -> Result<()> {
        let (place, events) = after.events_of(step);
        let Some(present) = place.visit.as_ref().filter(|_| !events.is_empty()) else {
            return Ok(());
        };
        let rows: Vec<(i64, u64, Option<Vec<u8>>)> = sqlx::query_as(
            "WITH RECURSIVE way (attempt, id, parent, events, length) AS (
                 SELECT attempt_id, visits.id, parent, iif(octet_length(events) > ?5, '', events), 1
                 FROM attempts JOIN visits ON attempt_id = attempts.id
                 WHERE document_id = ?1 AND reading = ?2 AND visits.id = ?3
                 UNION ALL
                 SELECT attempt, visits.id, visits.parent,
                        iif(octet_length(visits.events) > ?5, '', visits.events), length + 1
                 FROM way JOIN visits ON attempt_id = attempt AND visits.id = way.parent WHERE length < ?4)
             SELECT attempt, id, events FROM way",
        )
        .bind(hero)
        .bind(place.reading)
        .bind(id_column(present.id))
        .bind(i64::try_from(reach(&events)).unwrap_or(1))
        .bind(RECORD_BYTES)
        .fetch_all(&mut *self.db)
        .await?;
        for (attempt, visit, stored) in rows {
            // Events that are damaged, or too large for any page to show, are left as they are.
            let Some(mut stored) = parse::<Events>(stored.as_deref().unwrap_or(b"[]")) else {
                continue;
            };
            let count = stored.0.len();
            match direction {
                Direction::Forward => stored.add(&events, visit == present.id),
                Direction::Backward => stored.remove(&events, visit == present.id),
            }
            if stored.0.len() != count {
                self.put_events(attempt, &BTreeMap::from([(visit, stored)])).await?;
            }
        }
        Ok(())
    }

    /// Stores the events of an attempt's visits, by the visit's id.
    pub async fn put_events(&mut self, attempt: i64, events: &BTreeMap<u64, Events>) -> Result<()> {
        if events.is_empty() {
            return Ok(());
        }
        let update = sqlx::query(
            "UPDATE visits SET events = nullif(new.value, '[]')
             FROM (SELECT CAST(key AS INTEGER) AS id, value FROM json_each(?) LIMIT -1) AS new
             WHERE attempt_id = ? AND visits.id = new.id",
        );
        update.bind(Json(events)).bind(attempt).execute(&mut *self.db).await?;
        Ok(())
    }
}
