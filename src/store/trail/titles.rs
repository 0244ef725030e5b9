//! A player's titles: the paper books that they read.

use std::collections::HashMap;

use sqlx::sqlite::SqliteRow;
use sqlx::{FromRow, Row as _};
use uuid::Uuid;

use super::attempts::Attempt;
use crate::rules::character::Character;
use crate::rules::limits;
use crate::rules::player_data::QuotaError;
use crate::rules::rulebook::family_of;
use crate::rules::trail::TitleName;
use crate::store::db::scope::Scope;
use crate::store::documents::Row;
use crate::store::{Author, Error, Owner, Result, Store, now};

/// One paper book. All attempts at it share one map.
#[derive(Clone)]
pub struct Title {
    pub(in crate::store) id: i64,
    pub uuid: Uuid,
    /// The rulebook that it is played by: see [`family_of`].
    pub family: String,
    pub name: TitleName,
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
                   AND reading = coalesce(state ->> '$.place.reading', 0)))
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
        Ok(all.filter(|title| title.family == family_of(book)).map(|title| title.name).collect())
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

    /// Maps each hero's id and reading to that title's name and the attempt's number.
    pub async fn titles_of_heroes(
        &self,
        owner: &Owner,
    ) -> Result<HashMap<(Uuid, u32), (TitleName, u32)>> {
        let mut transaction = self.read(owner).await?;
        let scope = transaction.scope();
        let rows: Vec<(Uuid, u32, TitleName, u32)> = sqlx::query_as(
            "SELECT documents.uuid, reading, name, number FROM titles
             JOIN attempts ON title_id = titles.id JOIN documents ON documents.id = document_id
             WHERE titles.player_id = ?",
        )
        .bind(scope.player)
        .fetch_all(scope.db)
        .await?;
        Ok(rows
            .into_iter()
            .map(|(hero, reading, name, number)| ((hero, reading), (name, number)))
            .collect())
    }

    /// Corrects which title a hero is in. Their attempt, with its visits, moves to that title's
    /// map.
    pub async fn correct_title(&self, author: &Author, id: Uuid, name: TitleName) -> Result<()> {
        let write = self.edit(author, id, move |mut scope, mut row: Row<Character>| {
            Box::pin(async move {
                let attempt = scope.find_or_create_attempt(row.id, row.state.place.reading).await?;
                let title = scope.find_or_create_title(family_of(&row.state.book), &name).await?;
                let known = scope.reading_of_title(row.id, title.id).await?;
                scope.move_attempt(attempt, title.id).await?;
                // If the hero has been in that title before, and has no visit in this one yet, they
                // return to the earlier reading, so that they get its ticks back.
                if let Some(reading) = known.filter(|_| row.state.place.visit.is_none()) {
                    let changes = row.state.move_on(reading, title.name);
                    scope.append(&mut row, &changes, None).await?;
                }
                scope.update_spelling(attempt.title_id, &name).await
            })
        });
        write.await.map(drop)
    }

    /// Renames a title for all its attempts. If another title has that name, this one is merged
    /// into it. Returns the id of the title that has the map afterwards.
    pub async fn rename_title(
        &self,
        author: &Author,
        id: Uuid,
        name: TitleName,
    ) -> Result<Option<Uuid>> {
        let write = self.write(author, move |mut scope| {
            Box::pin(async move {
                let old = scope.title(id).await?;
                if scope
                    .find_title(&old.family, &name)
                    .await?
                    .is_none_or(|taken| taken.id == old.id)
                {
                    let rename = sqlx::query(
                        "UPDATE titles SET name = ?, folded = ?, is_untitled = 0 WHERE id = ?",
                    );
                    rename
                        .bind(name.as_str())
                        .bind(name.folded())
                        .bind(old.id)
                        .execute(scope.db)
                        .await?;
                    return Ok(id);
                }
                let new = scope.find_or_create_title(&old.family, &name).await?;
                scope.merge_titles(old.id, new.id).await.map(|()| new.uuid)
            })
        });
        write.await
    }

    /// Moves a hero on to another title, as a step of the journal. A hero who has been in that
    /// title before continues the same attempt.
    pub async fn move_on(&self, author: &Author, id: Uuid, name: TitleName) -> Result<()> {
        let write = self.edit(author, id, move |mut scope, mut row: Row<Character>| {
            Box::pin(async move {
                scope.find_or_create_attempt(row.id, row.state.place.reading).await?;
                let title = scope.find_or_create_title(family_of(&row.state.book), &name).await?;
                let reading = match scope.reading_of_title(row.id, title.id).await? {
                    Some(known) => known,
                    None => scope.begin_reading(row.id, title.id).await?,
                };
                let changes = row.state.move_on(reading, title.name);
                scope.append(&mut row, &changes, Some(now())).await
            })
        });
        write.await.map(drop)
    }
}

impl Scope<'_> {
    pub async fn title(&mut self, id: Uuid) -> Result<Title> {
        let find = sqlx::query_as(
            "SELECT id, uuid, family, name FROM titles WHERE uuid = ? AND player_id = ?",
        );
        find.bind(id).bind(self.player).fetch_optional(&mut *self.db).await?.ok_or(Error::NotFound)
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

    /// Gives a title the spelling of `name`, if the two count as the same name.
    async fn update_spelling(&mut self, title: i64, name: &TitleName) -> Result<()> {
        let update = sqlx::query("UPDATE titles SET name = ? WHERE id = ? AND folded = ?");
        update.bind(name.as_str()).bind(title).bind(name.folded()).execute(&mut *self.db).await?;
        Ok(())
    }

    /// Moves another player's titles to this one, merging those that have the same name.
    pub async fn merge_titles_of(&mut self, other: i64) -> Result<()> {
        let find = sqlx::query_as(
            "SELECT id, family, name, is_untitled FROM titles WHERE player_id = ? ORDER BY id",
        );
        let theirs: Vec<(i64, String, TitleName, bool)> =
            find.bind(other).fetch_all(&mut *self.db).await?;
        for (id, family, name, is_untitled) in theirs {
            let own = if is_untitled {
                self.create_untitled(&family, &name).await?
            } else {
                self.find_or_create_title(&family, &name).await?
            };
            self.merge_titles(id, own.id).await?;
        }
        Ok(())
    }

    async fn merge_titles(&mut self, from: i64, to: i64) -> Result<()> {
        for attempt in self.attempts_at(from).await? {
            self.move_attempt(attempt, to).await?;
        }
        Ok(())
    }
}
