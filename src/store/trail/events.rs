//! The events of each visit, which are kept in step with the hero's journal.

use std::collections::{BTreeMap, HashMap};

use sqlx::Connection;
use sqlx::types::Json;

use super::map_reader::RECORD_BYTES;
use crate::rules::character::{Change, Character};
use crate::rules::journal::Journaled;
use crate::rules::trail::{Event, Events};
use crate::store::Result;
use crate::store::db::bounded::parse;
use crate::store::db::columns::id_column;
use crate::store::db::scope::Scope;
use crate::store::journal::hooks::Direction;

/// How many visits back a fight may have begun, and still be remembered with its ending.
const FIGHT_VISITS: usize = 20;
/// How many steps of a journal are held in memory at a time.
const STEPS_PER_READ: i64 = 500;

/// How many visits a step's events can concern: the present one, and those that led to it.
fn reach(events: &[Event]) -> usize {
    if events.iter().any(|it| it.earlier_foes().is_some()) { FIGHT_VISITS } else { 1 }
}

impl Scope<'_> {
    /// Gives their events to the heroes of a database that was written before visits had any.
    pub async fn read_old_journals(&mut self) -> sqlx::Result<()> {
        let find = sqlx::query_scalar("SELECT document_id FROM unread_journals");
        let heroes: Vec<i64> = find.fetch_all(&mut *self.db).await?;
        for hero in heroes {
            let mut transaction = self.db.begin_with("BEGIN IMMEDIATE").await?;
            // A journal that cannot be read must not keep everyone else from playing.
            let mut scope = Scope { db: &mut transaction, player: None };
            if let Err(error) = scope.events_from_journal(hero).await {
                tracing::warn!(%error, hero, "a journal could not be read for its foes and items");
            }
            let delete = sqlx::query("DELETE FROM unread_journals WHERE document_id = ?");
            delete.bind(hero).execute(&mut *transaction).await?;
            transaction.commit().await?;
        }
        Ok(())
    }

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
        let update = sqlx::query(
            "UPDATE visits SET events = nullif(new.value, '[]')
             FROM (SELECT CAST(key AS INTEGER) AS id, value FROM json_each(?) LIMIT -1) AS new
             WHERE attempt_id = ? AND visits.id = new.id",
        );
        update.bind(Json(events)).bind(attempt).execute(&mut *self.db).await?;
        Ok(())
    }

    /// Returns the events of an attempt's visits, by the visit's id.
    pub async fn events(&mut self, attempt: i64) -> Result<BTreeMap<u64, Events>> {
        let find = sqlx::query_as(
            "SELECT id, events FROM visits WHERE attempt_id = ? AND events IS NOT NULL",
        );
        let rows = find.bind(attempt).fetch_all(&mut *self.db).await?;
        Ok(rows.into_iter().map(|(id, Json(events))| (id, events)).collect())
    }

    /// Works out the events of a hero's visits from their journal, unless the visits have some.
    pub async fn events_from_journal(&mut self, hero: i64) -> Result<()> {
        let find = sqlx::query_as(
            "SELECT state, cursor FROM documents WHERE id = ?1 AND NOT EXISTS (
                 SELECT 1 FROM attempts JOIN visits ON attempt_id = attempts.id
                 WHERE document_id = ?1 AND events IS NOT NULL)",
        );
        let found: Option<(Json<Character>, i64)> =
            find.bind(hero).fetch_optional(&mut *self.db).await?;
        let Some((Json(mut state), mut cursor)) = found else { return Ok(()) };

        let (mut happened, mut parents) = (Vec::new(), HashMap::new());
        loop {
            let steps = self.steps(hero, cursor - STEPS_PER_READ + 1..=cursor).await?;
            if steps.is_empty() {
                break;
            }
            for step in steps {
                let (place, events) = state.events_of(&step.changes);
                if let Some(visit) = &place.visit {
                    parents.insert(visit.id, visit.parent);
                    happened.extend((!events.is_empty()).then_some((
                        place.reading,
                        visit.id,
                        events,
                    )));
                }
                state.revert_step(&step.changes);
            }
            cursor -= STEPS_PER_READ;
        }

        let mut readings = BTreeMap::<u32, BTreeMap<u64, Events>>::new();
        for (reading, present, events) in happened.into_iter().rev() {
            let visits = readings.entry(reading).or_default();
            let way = std::iter::successors(Some(present), |id| *parents.get(id)?);
            for visit in way.take(reach(&events)) {
                visits.entry(visit).or_default().add(&events, visit == present);
            }
        }
        for (reading, visits) in readings {
            if let Some(attempt) = self.find_attempt(hero, reading).await? {
                self.put_events(attempt.id, &visits).await?;
            }
        }
        Ok(())
    }
}
