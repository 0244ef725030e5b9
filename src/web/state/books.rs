//! Finding a rulebook by its id: a built-in one, a player's own, or a hero's copy of one.
//!
//! A player's own has a UUID. A hero keeps an unchanging copy of it, so that later edits cannot break
//! their sheet. The copy's id is that UUID, `_`, and a digest of its text.

use std::sync::Arc;

use uuid::Uuid;

use super::AppState;
use crate::rules::character::Character;
use crate::rules::player_data::OwnRulebook;
use crate::rules::rulebook::RulebookError;
use crate::rules::rulebook::{self, Cache, Library, Loaded, Rulebook, family_of};
use crate::store::{Owner, RulebookCopy};
use crate::web::error::Result;

const MAX_CACHED_COPIES: usize = 32;

#[derive(Default)]
pub struct Books {
    pub library: Library,
    /// A copy never changes, so none is ever stale.
    copies: Cache<MAX_CACHED_COPIES>,
}

impl Books {
    /// The book that a stored hero names, if it has been parsed already.
    pub fn cached(&self, id: &str) -> Option<Arc<Rulebook>> {
        self.library.cached(id).or_else(|| self.copies.get(id))
    }
}

impl AppState {
    pub async fn parse_rulebook(&self, text: String) -> Result<Loaded> {
        Ok(self
            .sheet_workers
            .run(move || rulebook::load(&text))
            .await?
            .map_err(RulebookError::Mistake)?)
    }

    pub async fn built_in_book(&self, id: &str) -> Result<Arc<Rulebook>> {
        if let Some(book) = self.books.library.cached(id) {
            return Ok(book);
        }
        let (library, id) = (self.books.library.clone(), id.to_owned());
        Ok(self.sheet_workers.run(move || library.get(&id)).await??)
    }

    /// The book that one of the owner's heroes names.
    pub async fn stored_book(&self, owner: &Owner, id: &str) -> Result<Arc<Rulebook>> {
        if let Some(book) = self.books.cached(id) {
            return Ok(book);
        }
        if Library::source(id).is_some() {
            return self.built_in_book(id).await;
        }
        let text = self.store.rulebook_copy(owner, id).await?;
        let loaded = self.parse_rulebook(text).await?;
        Ok(self.books.copies.insert(Rulebook { id: id.to_owned(), ..loaded.book }))
    }

    /// A hero's book, with the counters and lists that the player has added to it.
    pub async fn rules_of(&self, owner: &Owner, hero: &Character) -> Result<Arc<Rulebook>> {
        Ok(hero.own_rules(self.book_of_hero(owner, &hero.book).await?))
    }

    /// The book that a URL names, and the copy that a new hero would keep of it.
    /// Given a copy's id, it returns the present version of the rulebook, or the copy if that has been deleted.
    pub async fn named_book(
        &self,
        owner: &Owner,
        id: &str,
    ) -> Result<(Arc<Rulebook>, Option<RulebookCopy>)> {
        let Ok(uuid) = Uuid::try_parse(family_of(id)) else {
            return Ok((self.built_in_book(id).await?, None));
        };
        let (id, text) = match self.store.document::<OwnRulebook>(owner, uuid).await {
            Err(gone) if gone.is_missing() => {
                (id.to_owned(), self.store.rulebook_copy(owner, id).await?)
            }
            own => (uuid.to_string(), own?.text),
        };
        let loaded = self.parse_rulebook(text).await?;
        let copy = RulebookCopy { id: loaded.copy_id(uuid), text: loaded.resolved };
        Ok((Arc::new(Rulebook { id, ..loaded.book }), Some(copy)))
    }

    /// The id and the name of each of the player's own rulebooks.
    pub async fn own_books(&self, owner: &Owner) -> Result<Vec<(String, String)>> {
        let own = self.store.shelf(owner, |book: OwnRulebook| book.name).await?.live;
        Ok(own.into_iter().map(|it| (it.id.to_string(), it.state)).collect())
    }
}
