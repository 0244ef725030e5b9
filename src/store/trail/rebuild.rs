//! Works out a hero's visits and their events from the journal, for a file or a database that lacks them.

use std::collections::{BTreeMap, HashMap};

use super::events::reach;
use crate::rules::character::{Change, Character};
use crate::rules::journal::Journaled;
use crate::rules::trail::{Event, Events, Place};
use crate::rules::validate::Validate;
use crate::store::db::chunks::{Batch, STEPS};
use crate::store::db::columns::{from_json, to_json};
use crate::store::db::scope::Scope;
use crate::store::long_write::LongWrite;
use crate::store::{Result, Store};

/// How much of the latest events is recalled from a journal, as JSON. They are all in memory at once.
const EVENT_BYTES: usize = 4 << 20;

impl Store {
    /// Gives their events to the heroes of a database that was written before visits had any.
    pub(in crate::store) async fn read_old_journals(&self) -> Result<()> {
        let find = sqlx::query_as(
            "SELECT id, player_id FROM unread_journals JOIN documents ON id = document_id",
        );
        for (hero, player) in find.fetch_all(&self.readers).await? {
            let write = self.run_long_write(Box::new(move |write| {
                Box::pin(async move {
                    write.player = Some(player);
                    write.walk_journal(hero, false).await
                })
            }));
            // A journal that cannot be read must not keep everyone else from playing.
            if let Err(error) = write.await {
                tracing::warn!(%error, hero, "a journal could not be read for its foes and items");
            }
            let job = self.writer.run(Box::new(move |db| {
                Box::pin(async move {
                    let delete = sqlx::query("DELETE FROM unread_journals WHERE document_id = ?");
                    Ok(delete.bind(hero).execute(db).await.map(|_| Vec::new())?)
                })
            }));
            job.await?;
        }
        Ok(())
    }
}

/// What a journal has told so far, newest first.
#[derive(Default)]
struct Recalled {
    /// The reading, the visit and the events of each step that had any.
    steps: Vec<(u32, u64, Vec<Event>)>,
    parents: HashMap<u64, Option<u64>>,
    bytes: usize,
}

impl Recalled {
    /// `after` is the hero after this step.
    fn add(&mut self, after: &Character, step: &[Change]) -> Result<()> {
        let (place, events) = after.events_of(step);
        if let Some(visit) = place.visit.as_ref().filter(|_| self.bytes < EVENT_BYTES) {
            self.parents.insert(visit.id, visit.parent);
            if !events.is_empty() {
                self.bytes += to_json(&events)?.len();
                self.steps.push((place.reading, visit.id, events));
            }
        }
        Ok(())
    }

    /// The events by reading, and then by visit.
    fn by_visit(self) -> BTreeMap<u32, BTreeMap<u64, Events>> {
        let mut readings = BTreeMap::<u32, BTreeMap<u64, Events>>::new();
        for (reading, present, events) in self.steps.into_iter().rev() {
            let visits = readings.entry(reading).or_default();
            let way = std::iter::successors(Some(present), |id| *self.parents.get(id)?);
            for visit in way.take(reach(&events)) {
                visits.entry(visit).or_default().add(&events, visit == present);
            }
        }
        readings
    }
}

impl LongWrite {
    /// Stores the visits in a new hero's journal, and their events unless the visits have some.
    pub async fn rebuild_trail(&mut self, hero: i64) -> Result<()> {
        self.walk_journal(hero, true).await
    }

    async fn walk_journal(&mut self, hero: i64, adds_visits: bool) -> Result<()> {
        let find = sqlx::query_as(
            "SELECT state, cursor, EXISTS (
                 SELECT 1 FROM attempts JOIN visits INDEXED BY visits_with_events ON attempt_id = attempts.id
                 WHERE document_id = ?1 AND events IS NOT NULL)
             FROM documents WHERE id = ?1",
        );
        let (state, cursor, has_events): (String, i64, bool) =
            find.bind(hero).fetch_one(self.scope().await?.db).await?;
        let (mut state, mut recalled) = (from_json::<Character>(&state)?, Recalled::default());
        // Only the present place knows of a death, so it must be stored first.
        if adds_visits {
            self.scope().await?.add_places(hero, vec![state.place.clone()]).await?;
        }
        for chunk in self.chunks(&STEPS, hero).await?.into_iter().rev() {
            let find = sqlx::query_scalar(
                "SELECT changes FROM steps WHERE document_id = ? AND number BETWEEN ? AND ? ORDER BY number DESC",
            );
            let find = find.bind(hero).bind(chunk.start()).bind(cursor.min(*chunk.end()));
            let (steps, mut places): (Vec<String>, _) =
                (find.fetch_all(self.scope().await?.db).await?, Vec::new());
            for step in steps {
                let changes: Vec<Change> = from_json(&step)?;
                places.extend(
                    changes.iter().filter_map(Character::arrival).filter(|_| adds_visits).cloned(),
                );
                if !has_events {
                    recalled.add(&state, &changes)?;
                    state.revert_step(&changes);
                }
            }
            self.scope().await?.add_places(hero, places).await?;
        }
        self.pause().await?;
        for (reading, visits) in recalled.by_visit() {
            let Some(attempt) = self.scope().await?.find_attempt(hero, reading).await? else {
                continue;
            };
            let mut batch = Batch::default();
            for (visit, events) in visits {
                let bytes = to_json(&events)?.len();
                if let Some(chunk) = batch.push((visit, events), bytes) {
                    self.scope()
                        .await?
                        .put_events(attempt.id, &chunk.into_iter().collect())
                        .await?;
                }
            }
            self.scope().await?.put_events(attempt.id, &batch.take().into_iter().collect()).await?;
        }
        Ok(())
    }
}

impl Scope<'_> {
    /// Stores the visits at these places, each in the hero's attempt at its title.
    async fn add_places(&mut self, hero: i64, mut places: Vec<Place>) -> Result<()> {
        places.sort_by_key(|place| place.reading);
        for places in places.chunk_by(|a, b| a.reading == b.reading) {
            let reading = places.first().map_or(0, |it| it.reading);
            let attempt = self.find_or_create_attempt(hero, reading).await?;
            let visits =
                places.iter().filter_map(|it| Some((it.visit.clone()?, it.has_died.into())));
            self.add_visits(attempt.id, &visits.collect::<Vec<_>>()).await?;
        }
        Ok(())
    }
}
