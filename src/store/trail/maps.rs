//! What pages show of a trail: a title's map, the part of it around a hero, and a hero's path.

use uuid::Uuid;

use super::bookmarks::BookmarkSummary;
use super::map_reader::{Gaps, MapReader};
use super::titles::Title;
use crate::rules::character::Character;
use crate::rules::trail::{Findings, Map, Section};
use crate::store::db::scope::Scope;
use crate::store::{Error, Owner, Result, Store};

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
    pub gaps: Gaps,
    /// What the hero has come upon there since they arrived, or were last rewound.
    pub present: Findings,
    pub bookmarks: Vec<BookmarkSummary>,
}

/// What the page of a title's map shows.
pub struct TitleMap {
    pub title: Title,
    pub map: Map,
    pub gaps: Gaps,
    pub attempts: u32,
    /// The hero whose path is marked on the map.
    pub hero: Option<(Uuid, Character)>,
    /// The number of that hero's attempt.
    pub attempt: Option<u32>,
}

impl Store {
    /// `describe` is given the hero that each bookmark holds.
    pub async fn trail_summary(
        &self,
        owner: &Owner,
        id: Uuid,
        spoilers: Spoilers,
        describe: impl Fn(&Character) -> String,
    ) -> Result<TrailSummary> {
        let mut transaction = self.read(owner).await?;
        let mut scope = transaction.scope();
        let row = scope.load::<Character>(id).await?;
        let bookmarks = scope.bookmark_summaries(row.id, describe).await?;
        let (place, mut found) =
            (row.state.place, TrailSummary { bookmarks, ..Default::default() });
        let Some(attempt) = scope.find_attempt(row.id, place.reading).await? else {
            return Ok(found);
        };
        found.title = Some((scope.title_of(attempt).await?, attempt.number));
        let Some(visit) = &place.visit else { return Ok(found) };

        let here = std::slice::from_ref(&visit.section);
        let mut reader = MapReader::of_title(attempt.title_id);
        reader.read_arrivals_around(scope.db, attempt, visit, place.has_died).await?;
        reader.read_notes_of(scope.db, here).await?;
        reader.read_notes_around(scope.db).await?;
        if spoilers == Spoilers::Hidden {
            reader.keep_only(Some(attempt.number));
        }
        found.map = reader.take_map(here);
        if spoilers == Spoilers::Shown {
            found.present = reader.recall(scope.db, attempt, visit, &mut found.map).await?;
        }
        Ok(TrailSummary { gaps: reader.gaps, ..found })
    }

    /// Returns a title's map, with the path of `hero`, or else of the hero who played it last. If it
    /// is too large to read whole, that hero's attempt and the notes on `picked` come first.
    pub async fn title_map(
        &self,
        owner: &Owner,
        id: Uuid,
        hero: Option<Uuid>,
        picked: Option<Section>,
        spoilers: Spoilers,
    ) -> Result<TitleMap> {
        let mut transaction = self.read(owner).await?;
        let mut scope = transaction.scope();
        let title = scope.title(id).await?;
        let count =
            sqlx::query_scalar("SELECT count(DISTINCT number) FROM attempts WHERE title_id = ?");
        let attempts = count.bind(title.id).fetch_one(&mut *scope.db).await?;
        let shown = scope.hero_in_title(title.id, hero).await?;
        let attempt = shown.as_ref().map(|(_, number, ..)| *number);

        let mut reader = MapReader::of_title(title.id);
        let path = match &shown {
            Some((attempt, .., hero)) => reader.path(scope.db, *attempt, &hero.place).await?,
            None => Vec::new(),
        };
        let first: Vec<_> = picked.into_iter().chain(path.last().cloned()).collect();
        reader.read_notes_of(scope.db, &first).await?;
        reader.read_arrivals(scope.db, attempt, true).await?;
        if spoilers == Spoilers::Shown {
            reader.read_arrivals(scope.db, attempt, false).await?;
        }
        reader.read_all_notes(scope.db).await?;
        if spoilers == Spoilers::Hidden {
            reader.keep_only(attempt);
        }
        let mut map = reader.take_map(&path);
        if spoilers == Spoilers::Shown {
            reader.recall_all(scope.db, &mut map).await?;
        }
        let hero = shown.map(|(.., id, hero)| (id, hero));
        Ok(TitleMap { title, map, gaps: reader.gaps, attempts, hero, attempt })
    }

    /// Returns the latest sections that led a hero to the current one, in order.
    pub async fn path(&self, owner: &Owner, id: Uuid) -> Result<Vec<Section>> {
        let mut transaction = self.read(owner).await?;
        let mut scope = transaction.scope();
        let row = scope.load::<Character>(id).await?;
        let Some(attempt) = scope.find_attempt(row.id, row.state.place.reading).await? else {
            return Ok(Vec::new());
        };
        MapReader::of_title(attempt.title_id).path(scope.db, attempt.id, &row.state.place).await
    }
}

impl Scope<'_> {
    /// Finds `wanted` in a title, or else the hero who played it last, unless that one is damaged.
    /// Returns the id and the number of their attempt too.
    async fn hero_in_title(
        &mut self,
        title: i64,
        wanted: Option<Uuid>,
    ) -> Result<Option<(i64, u32, Uuid, Character)>> {
        let find = sqlx::query_as(
            "SELECT attempts.id, number, uuid FROM attempts JOIN documents ON documents.id = document_id
             WHERE title_id = ? AND deleted_at IS NULL
               AND reading = iif(json_valid(state), coalesce(state ->> '$.place.reading', 0), NULL)
             ORDER BY uuid IS ? DESC, played_at DESC LIMIT 1",
        );
        let found = find.bind(title).bind(wanted).fetch_optional(&mut *self.db).await?;
        let Some((attempt, number, id)) = found else { return Ok(None) };
        match self.load(id).await {
            Err(Error::Damaged(_)) => Ok(None),
            row => Ok(Some((attempt, number, id, row?.state))),
        }
    }
}
