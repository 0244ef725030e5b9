//! A player's titles: the paper books that they read.

use std::collections::HashMap;

use sqlx::sqlite::SqliteRow;
use sqlx::types::Json;
use sqlx::{FromRow, Row as _};
use uuid::Uuid;

use super::attempts::Attempt;
use crate::rules::character::Character;
use crate::rules::limits;
use crate::rules::player_data::QuotaError;
use crate::rules::rulebook::{catalogue, family_of, search};
use crate::rules::trail::TitleName;
use crate::store::db::scope::Scope;
use crate::store::{Owner, Result, Store};

/// One paper book. All attempts at it share one map.
#[derive(Clone)]
pub struct Title {
    pub(in crate::store) id: i64,
    pub uuid: Uuid,
    /// The rulebook that it is played by: see [`family_of`].
    pub family: String,
    pub name: TitleName,
}

impl Title {
    /// The built-in book that it stands for, if there is one.
    pub fn in_catalogue(&self) -> Option<&'static catalogue::Entry> {
        search::identify(&self.family, self.name.as_str())
    }
}

impl FromRow<'_, SqliteRow> for Title {
    fn from_row(row: &SqliteRow) -> sqlx::Result<Self> {
        Ok(Self {
            id: row.try_get("id")?,
            uuid: row.try_get("uuid")?,
            family: row.try_get("family")?,
            name: row.try_get("name")?,
        })
    }
}

impl Store {
    /// Returns the titles that have a hero in them or anything on their map, latest first. Each
    /// comes with whether its map has anything.
    pub async fn titles(&self, owner: &Owner) -> Result<Vec<(Title, bool)>> {
        let mut transaction = self.read(owner).await?;
        let scope = transaction.scope();
        let rows: Vec<(i64, Uuid, String, TitleName, bool)> = sqlx::query_as(
            "SELECT id, uuid, family, name,
                    EXISTS (SELECT 1 FROM lore WHERE title_id = titles.id) OR EXISTS (
                        SELECT 1 FROM attempts JOIN visits ON attempt_id = attempts.id
                        WHERE title_id = titles.id) AS has_map
             FROM titles WHERE player_id = ? AND (has_map OR EXISTS (
                 SELECT 1 FROM attempts JOIN documents ON documents.id = document_id
                 WHERE title_id = titles.id AND deleted_at IS NULL
                   AND reading = coalesce(iif(json_valid(state), state ->> '$.place.reading', NULL), 0)))
             ORDER BY (SELECT max(id) FROM attempts WHERE title_id = titles.id) DESC",
        )
        .bind(scope.player)
        .fetch_all(scope.db)
        .await?;
        Ok(rows
            .into_iter()
            .map(|(id, uuid, family, name, has_map)| (Title { id, uuid, family, name }, has_map))
            .collect())
    }

    /// Returns the names of the player's titles for this rulebook, to suggest for a hero.
    pub async fn titles_in(&self, owner: &Owner, book: &str) -> Result<Vec<TitleName>> {
        let all = self.titles(owner).await?.into_iter().map(|(title, _)| title);
        let common_rules = catalogue::find(book).map(|entry| entry.common_rules);
        let is_offered = |title: &Title| {
            title.family == family_of(book)
                || (Some(title.family.as_str()) == common_rules && !title.name.is_empty())
        };
        Ok(all.filter(is_offered).map(|title| title.name).collect())
    }

    pub async fn title(&self, owner: &Owner, id: Uuid) -> Result<Title> {
        self.read(owner).await?.scope().title(id).await
    }

    pub async fn title_name(&self, owner: &Owner, hero: Uuid) -> Result<TitleName> {
        Ok(self.title_of_hero(owner, hero).await?.map(|title| title.name).unwrap_or_default())
    }

    pub async fn title_of_hero(&self, owner: &Owner, id: Uuid) -> Result<Option<Title>> {
        let mut transaction = self.read(owner).await?;
        let mut scope = transaction.scope();
        let row = scope.load::<Character>(id).await?;
        match scope.find_attempt(row.id, row.state.place.reading).await? {
            Some(attempt) => scope.title_of(attempt).await.map(Some),
            None => Ok(None),
        }
    }

    /// Given heroes' ids and readings, maps each id to that title's name and the attempt's number.
    pub async fn titles_of_heroes(
        &self,
        owner: &Owner,
        readings: &[(Uuid, u32)],
    ) -> Result<HashMap<Uuid, (TitleName, u32)>> {
        let mut transaction = self.read(owner).await?;
        let scope = transaction.scope();
        let rows: Vec<(Uuid, TitleName, u32)> = sqlx::query_as(
            "SELECT documents.uuid, name, number FROM json_each(?)
             CROSS JOIN documents ON documents.uuid = unhex(value ->> 0, '-')
             CROSS JOIN attempts ON document_id = documents.id AND reading = value ->> 1
             CROSS JOIN titles ON titles.id = title_id WHERE documents.player_id = ?",
        )
        .bind(Json(readings))
        .bind(scope.player)
        .fetch_all(scope.db)
        .await?;
        Ok(rows.into_iter().map(|(hero, name, number)| (hero, (name, number))).collect())
    }
}

impl Scope<'_> {
    pub async fn title(&mut self, id: Uuid) -> Result<Title> {
        let find = sqlx::query_as(
            "SELECT id, uuid, family, name FROM titles WHERE uuid = ? AND player_id = ?",
        );
        let found = find.bind(id).bind(self.player).fetch_optional(&mut *self.db).await?;
        found.ok_or_else(|| self.not_found())
    }

    pub async fn title_of(&mut self, attempt: Attempt) -> Result<Title> {
        let find = sqlx::query_as("SELECT id, uuid, family, name FROM titles WHERE id = ?");
        Ok(find.bind(attempt.title_id).fetch_one(&mut *self.db).await?)
    }

    pub async fn find_title(&mut self, family: &str, name: &TitleName) -> Result<Option<Title>> {
        let find = sqlx::query_as(
            "SELECT id, uuid, family, name FROM titles WHERE player_id = ? AND family = ? AND folded = ?",
        );
        Ok(find
            .bind(self.player)
            .bind(family)
            .bind(name.folded())
            .fetch_optional(&mut *self.db)
            .await?)
    }

    pub async fn find_or_create_title(&mut self, family: &str, name: &TitleName) -> Result<Title> {
        if let Some(title) = self.find_title(family, name).await? {
            return Ok(title);
        }
        let inserted = sqlx::query_as(
            "INSERT INTO titles (uuid, player_id, family, name, folded) SELECT ?1, ?2, ?3, ?4, ?5
             WHERE (SELECT count(*) FROM titles WHERE player_id = ?2) < ?6
             RETURNING id, uuid, family, name",
        )
        .bind(Uuid::new_v4())
        .bind(self.player)
        .bind(family)
        .bind(name.as_str())
        .bind(name.folded())
        .bind(limits::TITLES)
        .fetch_optional(&mut *self.db)
        .await?;
        Ok(inserted.ok_or(QuotaError::Titles)?)
    }

    /// Returns a hero's attempt. A hero with none, such as one imported from another tool, gets one
    /// at the title that the rulebook is named after.
    pub async fn find_or_create_attempt(&mut self, document: i64, reading: u32) -> Result<Attempt> {
        if let Some(attempt) = self.find_attempt(document, reading).await? {
            return Ok(attempt);
        }
        let book = sqlx::query_scalar("SELECT state ->> 'book' FROM documents WHERE id = ?");
        let book: String = book.bind(document).fetch_one(&mut *self.db).await?;
        let title = self.join_title(family_of(&book), &TitleName::default()).await?;
        self.begin_attempt(title.id, Some(document), reading).await
    }

    /// Creates a title under a name that Harp made up, adding a number if that name is taken.
    pub async fn create_untitled(&mut self, family: &str, name: &TitleName) -> Result<Title> {
        let (mut unused, mut number) = (name.clone(), 1);
        while self.find_title(family, &unused).await?.is_some() {
            number += 1;
            unused = name.numbered(number);
        }
        let title = self.find_or_create_title(family, &unused).await?;
        sqlx::query("UPDATE titles SET is_untitled = 1 WHERE id = ?")
            .bind(title.id)
            .execute(&mut *self.db)
            .await?;
        Ok(title)
    }
}
