//! Moves heroes and attempts between titles: correcting, renaming, merging, and going on to the next.

use uuid::Uuid;

use crate::rules::InputError;
use crate::rules::character::Character;
use crate::rules::rulebook::family_of;
use crate::rules::trail::TitleName;
use crate::store::db::scope::Scope;
use crate::store::documents::Row;
use crate::store::{Author, Decision, Result, Store, now};

/// Given a title's stored name, returns its new one, or `None` to leave it.
pub trait Rename:
    FnOnce(&TitleName) -> Result<Option<TitleName>, InputError> + Send + 'static
{
}

impl<F: FnOnce(&TitleName) -> Result<Option<TitleName>, InputError> + Send + 'static> Rename for F {}

impl Store {
    /// Corrects which title a hero is in. Their attempt, with its visits, moves to that title's
    /// map.
    pub async fn correct_title(
        &self,
        author: &Author,
        id: Uuid,
        rename: impl Rename,
    ) -> Result<()> {
        let page = author.page.clone();
        let write = self.long_write(author, move |write| {
            Box::pin(async move {
                let mut scope = write.scope().await?;
                let mut row = scope.load::<Character>(id).await?;
                row.revision.begin_write(&page);
                let attempt = scope.find_or_create_attempt(row.id, row.state.place.reading).await?;
                let Some(name) = rename(&scope.title_of(attempt).await?.name)? else {
                    return Ok(());
                };
                let family = family_of(&row.state.book);
                let mut title = scope.join_title(family, &name).await?;
                // Another name for the same book, such as its title in place of `Book 2`, is a correction too.
                if title.id == attempt.title_id
                    && !name.is_empty()
                    && title.name.folded() != name.folded()
                {
                    title = scope.find_or_create_title(family, &name).await?;
                }
                let known = scope.reading_of_title(row.id, title.id).await?;
                let is_empty =
                    write.move_attempts(attempt.title_id, title.id, Some(attempt.id)).await?;
                let mut scope = write.scope().await?;
                if is_empty {
                    scope.delete_title(attempt.title_id).await?;
                }
                // If the hero has been in that title before, and has no visit in this one yet, they
                // return to the earlier reading, so that they get its ticks back.
                if let Some(reading) = known.filter(|_| row.state.place.visit.is_none()) {
                    let changes = row.state.change_title(reading, title.name);
                    scope.append(&mut row, changes.as_slice(), None).await?;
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
        rename: impl Rename,
    ) -> Result<Option<Uuid>> {
        let write = self.long_write(author, move |write| {
            Box::pin(async move {
                let mut scope = write.scope().await?;
                let old = scope.title(id).await?;
                let Some(name) = rename(&old.name)? else { return Ok(id) };
                if scope
                    .find_title(&old.family, &name)
                    .await?
                    .is_none_or(|taken| taken.id == old.id)
                {
                    let update = sqlx::query(
                        "UPDATE titles SET name = ?, folded = ?, is_untitled = 0 WHERE id = ?",
                    );
                    update
                        .bind(name.as_str())
                        .bind(name.folded())
                        .bind(old.id)
                        .execute(scope.db)
                        .await?;
                    return Ok(id);
                }
                let new = scope.find_or_create_title(&old.family, &name).await?;
                write.move_attempts(old.id, new.id, None).await?;
                write.scope().await?.delete_title(old.id).await.map(|()| new.uuid)
            })
        });
        write.await
    }

    /// Moves a hero on to another title, as a step of the journal. A hero who has been in that
    /// title before continues the same attempt. `decide` is given the hero's number for the title.
    pub async fn move_on(
        &self,
        author: &Author,
        id: Uuid,
        (family, name): (String, TitleName),
        decide: impl FnOnce(&Character, u32, TitleName) -> Decision<Character> + Send + 'static,
    ) -> Result<()> {
        let write = self.edit(author, id, move |mut scope, mut row: Row<Character>| {
            Box::pin(async move {
                scope.find_or_create_attempt(row.id, row.state.place.reading).await?;
                let title = scope.join_title(&family, &name).await?;
                let reading = match scope.reading_of_title(row.id, title.id).await? {
                    Some(known) => known,
                    None => scope.begin_reading(row.id, title.id).await?,
                };
                let changes = decide(&row.state, reading, title.name)?;
                scope.append(&mut row, &changes, Some(now())).await
            })
        });
        write.await.map(drop)
    }
}

impl Scope<'_> {
    /// Gives a title the spelling of `name`, if the two count as the same name.
    async fn update_spelling(&mut self, title: i64, name: &TitleName) -> Result<()> {
        let update = sqlx::query("UPDATE titles SET name = ? WHERE id = ? AND folded = ?");
        update.bind(name.as_str()).bind(title).bind(name.folded()).execute(&mut *self.db).await?;
        Ok(())
    }

    /// Deletes a title that has nothing left on its map.
    async fn delete_title(&mut self, title: i64) -> Result<()> {
        sqlx::query("DELETE FROM titles WHERE id = ?").bind(title).execute(&mut *self.db).await?;
        Ok(())
    }
}
