//! Heroes in creation: at most one for each player and book.

use sqlx::types::Json;
use uuid::Uuid;

use crate::rules::Refusal;
use crate::rules::character::{Character, Draft};
use crate::rules::rulebook::family_of;
use crate::rules::trail::TitleName;
use crate::store::db::scope::Scope;
use crate::store::{Author, Owner, Result, RulebookCopy, Store, now};

pub struct SavedDraft {
    /// The id that its character will have.
    pub id: Uuid,
    pub state: Draft,
}

/// What a hero sets out with, besides their draft.
pub struct NewHero {
    pub book: String,
    pub id: Uuid,
    /// Of a player's own rulebook.
    pub copy: Option<RulebookCopy>,
    pub title: TitleName,
    /// Whether the title only stands in for one that the player did not give, and so must share no map.
    pub is_untitled: bool,
}

impl Store {
    pub async fn draft(&self, owner: &Owner, book: &str) -> Result<Option<SavedDraft>> {
        self.read(owner).await?.scope().draft(book).await
    }

    /// Replaces the open draft, or the lack of one, with what `edit` makes of it.
    pub async fn edit_draft(
        &self,
        author: &Author,
        book: &str,
        edit: impl FnOnce(Option<Draft>) -> Result<Draft, Refusal> + Send + 'static,
    ) -> Result<()> {
        let book = book.to_owned();
        let write = self.write(author, move |mut scope| {
            Box::pin(async move {
                let draft = edit(scope.draft(&book).await?.map(|saved| saved.state))?;
                sqlx::query(
                    "INSERT INTO drafts (player_id, book, uuid, state, played_at) VALUES (?, ?, ?, ?, ?)
                     ON CONFLICT (player_id, book)
                     DO UPDATE SET state = excluded.state, played_at = excluded.played_at",
                )
                .bind(scope.player)
                .bind(book)
                .bind(Uuid::new_v4())
                .bind(Json(draft))
                .bind(now())
                .execute(scope.db)
                .await?;
                Ok(())
            })
        });
        write.await.map(drop)
    }

    /// Turns a draft into the character with the same id. Doing so again changes nothing.
    /// `start` is given none if no draft has this id, which a book without a roll allows.
    pub async fn start_adventure(
        &self,
        author: &Author,
        new_hero: NewHero,
        start: impl FnOnce(Option<Draft>) -> Result<Character> + Send + 'static,
    ) -> Result<()> {
        let NewHero { book, id, copy, title, is_untitled } = new_hero;
        let write = self.write(author, move |mut scope| {
            Box::pin(async move {
                let is_used = sqlx::query("SELECT 1 FROM documents WHERE uuid = ?").bind(id);
                if is_used.fetch_optional(&mut *scope.db).await?.is_some() {
                    return scope.load::<Character>(id).await.map(drop);
                }
                let take = "DELETE FROM drafts WHERE player_id = ? AND book = ? AND uuid = ? RETURNING state";
                let taken = sqlx::query_scalar(take).bind(scope.player).bind(&book).bind(id);
                let draft: Option<Draft> = taken.fetch_optional(&mut *scope.db).await?.map(|Json(draft)| draft);
                let follows = draft.as_ref().and_then(|draft| draft.follows);
                let mut hero = start(draft)?;
                if let Some(copy) = copy {
                    hero.book.clone_from(&copy.id);
                    scope.keep_copy(copy).await?;
                }
                let family = family_of(&book);
                let title = if is_untitled { scope.untitled(family, &title).await? } else { scope.title_named(family, &title).await? }.id;
                let notes = scope.inherit(&mut hero, follows, title).await?;
                let row = scope.insert(id, hero).await?;
                scope.start_notes(row.id, &notes).await?;
                scope.begin_attempt(title, Some(row.id), 0).await.map(drop)
            })
        });
        write.await.map(drop)
    }
}

impl Scope<'_> {
    /// Passes on the sheet of the hero who is followed, if into the same title. Returns that hero's notes.
    async fn inherit(
        &mut self,
        hero: &mut Character,
        follows: Option<Uuid>,
        title: i64,
    ) -> Result<String> {
        let Some(id) = follows else { return Ok(String::new()) };
        let earlier = match self.load::<Character>(id).await {
            Err(gone) if gone.is_missing() => return Ok(String::new()),
            earlier => earlier?,
        };
        let attempt = self.find_attempt(earlier.id, earlier.state.place.reading).await?;
        if attempt.is_some_and(|attempt| attempt.title_id != title) {
            return Ok(String::new());
        }
        hero.inherit_extras(&earlier.state);
        Ok(self.notes(&earlier).await?.text)
    }

    async fn draft(&mut self, book: &str) -> Result<Option<SavedDraft>> {
        let found =
            sqlx::query_as("SELECT uuid, state FROM drafts WHERE player_id = ? AND book = ?")
                .bind(self.player)
                .bind(book)
                .fetch_optional(&mut *self.db)
                .await?;
        Ok(found.map(|(id, Json(state))| SavedDraft { id, state }))
    }
}
