//! Drafts: heroes who are still being created. A player has at most one for each rulebook.

use sqlx::types::Json;
use uuid::Uuid;

use crate::rules::character::CharacterError;
use crate::rules::character::{Character, Draft};
use crate::rules::rulebook::family_of;
use crate::rules::trail::TitleName;
use crate::store::db::bounded::parse;
use crate::store::db::scope::Scope;
use crate::store::{Author, Error, Owner, Result, RulebookCopy, Store, now};

pub struct SavedDraft {
    /// The id that its character will have.
    pub id: Uuid,
    pub state: Draft,
}

/// What is needed to start an adventure, besides the draft.
pub struct NewHero {
    pub book: String,
    pub id: Uuid,
    /// The copy that the hero will keep, if the rulebook is the player's own.
    pub copy: Option<RulebookCopy>,
    pub title: TitleName,
    /// Whether Harp made the title up because the player gave none. It then gets a map of its own.
    pub is_untitled: bool,
    /// Whether the hero inherits from the one whom the draft follows, if there is one.
    pub is_again: bool,
}

impl Store {
    pub async fn draft(&self, owner: &Owner, book: &str) -> Result<Option<SavedDraft>> {
        self.read(owner).await?.scope().draft(book).await
    }

    /// Stores the draft that `edit` returns. It is given the current one, if there is any.
    pub async fn edit_draft(
        &self,
        author: &Author,
        book: &str,
        edit: impl FnOnce(Option<Draft>) -> Result<Draft, CharacterError> + Send + 'static,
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
    /// `start` gets `None` if no draft has this id: a rulebook with nothing to roll needs no draft.
    pub async fn start_adventure(
        &self,
        author: &Author,
        new_hero: NewHero,
        start: impl FnOnce(Option<Draft>) -> Result<Character> + Send + 'static,
    ) -> Result<()> {
        let write = self.write(author, move |mut scope| {
            Box::pin(async move {
                let NewHero { book, id, copy, title, is_untitled, is_again } = new_hero;
                let is_used = sqlx::query("SELECT 1 FROM documents WHERE uuid = ?").bind(id);
                if is_used.fetch_optional(&mut *scope.db).await?.is_some() {
                    return scope.load::<Character>(id).await.map(drop);
                }
                let draft = scope.take_draft(&book, id).await?;
                let follows = draft.as_ref().and_then(|draft| draft.follows).filter(|_| is_again);
                let mut hero = start(draft)?;
                if let Some(copy) = copy {
                    hero.book.clone_from(&copy.id);
                    scope.insert_rulebook_copy(copy).await?;
                }
                let title = if is_untitled {
                    scope.create_untitled(family_of(&book), &title).await?
                } else {
                    scope.join_title(family_of(&book), &title).await?
                };
                let notes = scope.inherit(&mut hero, follows, title.id).await?;
                let row = scope.insert(id, hero).await?;
                scope.insert_notes(row.id, &notes).await?;
                scope.begin_attempt(title.id, Some(row.id), 0).await.map(drop)
            })
        });
        write.await.map(drop)
    }
}

impl Scope<'_> {
    pub(super) async fn discard_draft(&mut self, book: &str) -> Result<()> {
        let delete = sqlx::query("DELETE FROM drafts WHERE player_id = ? AND book = ?");
        delete.bind(self.player).bind(book).execute(&mut *self.db).await?;
        Ok(())
    }

    /// Deletes a draft, and returns it.
    async fn take_draft(&mut self, book: &str, id: Uuid) -> Result<Option<Draft>> {
        let delete = sqlx::query_scalar(
            "DELETE FROM drafts WHERE player_id = ? AND book = ? AND uuid = ? RETURNING state",
        );
        let taken =
            delete.bind(self.player).bind(book).bind(id).fetch_optional(&mut *self.db).await?;
        Ok(taken.and_then(|text: Vec<u8>| parse(&text)))
    }

    /// Gives a new hero what the player added to the sheet of the hero whom they follow, and
    /// returns that hero's notes. Nothing is passed on if that hero is gone or damaged, or is in another
    /// title.
    async fn inherit(
        &mut self,
        hero: &mut Character,
        follows: Option<Uuid>,
        title: i64,
    ) -> Result<String> {
        let Some(id) = follows else { return Ok(String::new()) };
        let earlier = match self.load::<Character>(id).await {
            Err(gone) if gone.is_missing() => return Ok(String::new()),
            Err(Error::Damaged(_)) => return Ok(String::new()),
            earlier => earlier?,
        };
        let attempt = self.find_attempt(earlier.id, earlier.state.place.reading).await?;
        if attempt.is_some_and(|attempt| attempt.title_id != title) {
            return Ok(String::new());
        }
        hero.inherit_extras(&earlier.state);
        Ok(self.notes(&earlier).await?.text)
    }

    /// A damaged draft counts as none, so the next roll replaces it.
    async fn draft(&mut self, book: &str) -> Result<Option<SavedDraft>> {
        let found =
            sqlx::query_as("SELECT uuid, state FROM drafts WHERE player_id = ? AND book = ?")
                .bind(self.player)
                .bind(book)
                .fetch_optional(&mut *self.db)
                .await?;
        Ok(found.and_then(|(id, text): (_, Vec<u8>)| Some(SavedDraft { id, state: parse(&text)? })))
    }
}
