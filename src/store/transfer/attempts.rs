//! Tells whether an imported attempt is one that the player has. It compares fingerprints of their
//! visits, since a map's visits themselves may not fit in memory.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use futures_util::TryStreamExt;
use uuid::Uuid;

use crate::rules::trail::Visit;
use crate::store::Result;
use crate::store::db::scope::Scope;

#[derive(Clone, Copy)]
pub struct Fingerprint {
    visit: u64,
    deaths: u32,
    /// How many events it has.
    events: u32,
}

impl Fingerprint {
    pub fn new(Visit { id, section, from, parent }: &Visit, deaths: u32, events: usize) -> Self {
        let mut hasher = DefaultHasher::new();
        (id, section, from, parent).hash(&mut hasher);
        Self { visit: hasher.finish(), deaths, events: u32::try_from(events).unwrap_or(u32::MAX) }
    }
}

/// An attempt, whether stored or imported.
pub struct Summary {
    pub uuid: Option<Uuid>,
    pub number: u32,
    /// The row of its hero. An imported one has a hero only if that hero is new.
    pub hero: Option<i64>,
    /// When that hero made their first step.
    pub began_at: Option<i64>,
    pub visits: Vec<Fingerprint>,
}

impl Summary {
    /// Whether the two are the same attempt. If either has no id, one must continue the other, and
    /// any two heroes must have begun at the same moment.
    pub fn is(&self, other: &Self) -> bool {
        if let (Some(own), Some(other)) = (self.uuid, other.uuid) {
            return own == other;
        }
        if self.hero.and(other.hero).is_some()
            && (other.began_at.is_none() || other.began_at != self.began_at)
        {
            return false;
        }
        self.visits.is_empty() == other.visits.is_empty()
            && self.visits.iter().zip(&other.visits).all(|(a, b)| a.visit == b.visit)
    }

    /// Whether it has each visit of `part`, and each of its deaths.
    pub fn includes(&self, part: &Self) -> bool {
        let mut pairs = part.visits.iter().zip(&self.visits);
        part.visits.len() <= self.visits.len()
            && pairs.all(|(a, b)| a.visit == b.visit && a.deaths <= b.deaths)
    }

    /// Like [`Self::includes`], with each of its events too.
    pub fn covers(&self, part: &Self) -> bool {
        self.includes(part)
            && part.visits.iter().zip(&self.visits).all(|(a, b)| a.events <= b.events)
    }

    pub fn has_events(&self) -> bool {
        self.visits.iter().any(|it| it.events > 0)
    }
}

/// The attempts that a title had before the import.
#[derive(Default)]
pub struct StoredAttempts {
    /// Each with its row's id, in order of number.
    all: Vec<(i64, Summary)>,
    /// The places in `all` of those with each id, or with none.
    by_uuid: HashMap<Option<Uuid>, Vec<usize>>,
}

impl StoredAttempts {
    pub async fn of(mut scope: Scope<'_>, title: i64) -> Result<Self> {
        let find = sqlx::query_as(
            "SELECT id, export_id, number, document_id FROM attempts WHERE title_id = ? ORDER BY number, id",
        );
        let (mut stored, mut places) = (Self::default(), HashMap::new());
        for (id, uuid, number, hero) in find.bind(title).fetch_all(&mut *scope.db).await? {
            let began_at = scope.first_step_time(hero).await?;
            places.insert(id, stored.all.len());
            stored.by_uuid.entry(uuid).or_default().push(stored.all.len());
            stored.all.push((id, Summary { uuid, number, hero, began_at, visits: Vec::new() }));
        }
        let find = sqlx::query_as(
            "SELECT attempt_id, visits.id, section, came_from, parent, deaths,
                    iif(json_valid(events), json_array_length(events), 0)
             FROM attempts CROSS JOIN visits ON attempt_id = attempts.id WHERE title_id = ?
             ORDER BY number, attempts.id, visits.id",
        );
        let mut rows = find.bind(title).fetch(scope.db);
        while let Some::<(i64, _, _, _, _, _, u32)>((
            attempt,
            id,
            section,
            from,
            parent,
            deaths,
            events,
        )) = rows.try_next().await?
        {
            if let Some((_, own)) =
                places.get(&attempt).and_then(|place| stored.all.get_mut(*place))
            {
                own.visits.push(Fingerprint::new(
                    &Visit { id, section, from, parent },
                    deaths,
                    events as usize,
                ));
            }
        }
        Ok(stored)
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Those that have this number and are the same as `attempt`.
    pub fn numbered(
        &self,
        number: u32,
        attempt: &Summary,
    ) -> impl Iterator<Item = &(i64, Summary)> {
        let first = self.all.partition_point(|(_, own)| own.number < number);
        let numbered = self.all.iter().skip(first).take_while(move |(_, own)| own.number == number);
        numbered.filter(|(_, own)| own.is(attempt))
    }

    /// All those that are the same as `attempt`.
    pub fn same_as(&self, attempt: &Summary) -> impl Iterator<Item = &Summary> {
        let with =
            |uuid| self.by_uuid.get(&uuid).into_iter().flatten().filter_map(|it| self.all.get(*it));
        let by_id =
            attempt.uuid.map(|uuid| with(Some(uuid)).chain(with(None))).into_iter().flatten();
        let any = attempt.uuid.is_none().then_some(&self.all).into_iter().flatten();
        by_id.chain(any).map(|(_, own)| own).filter(|own| own.is(attempt))
    }
}

impl Scope<'_> {
    pub(super) async fn first_step_time(&mut self, hero: Option<i64>) -> Result<Option<i64>> {
        let Some(hero) = hero else { return Ok(None) };
        let find = sqlx::query_scalar(
            "SELECT created_at FROM steps WHERE document_id = ? ORDER BY number LIMIT 1",
        );
        Ok(find.bind(hero).fetch_optional(&mut *self.db).await?)
    }
}
