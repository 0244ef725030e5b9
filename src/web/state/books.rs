//! Finding a rulebook by its id: a built-in one, a player's own, or a hero's copy of one.
//!
//! A player's own has a UUID. A hero keeps an unchanging copy of it, so that later edits cannot break
//! their sheet. The copy's id is that UUID, `_`, and a digest of its text.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use uuid::Uuid;

use super::AppState;
use crate::rules::character::Character;
use crate::rules::player_data::OwnRulebook;
use crate::rules::rulebook::RulebookError;
use crate::rules::rulebook::{self, Library, Loaded, Rulebook, family_of};
use crate::store::{Owner, RulebookCopy};
use crate::web::error::Result;

const MAX_CACHED_COPIES: usize = 32;

pub struct Books {
    pub library: Library,
    /// A cache of parsed copies. A copy never changes, so none is ever stale.
    copies: Mutex<HashMap<String, Arc<Rulebook>>>,
}

impl Books {
    pub fn new(library: Library) -> Self {
        Self { library, copies: Mutex::default() }
    }

    /// The book that a stored hero names, if it is built in or has been parsed already.
    pub fn cached(&self, id: &str) -> Option<Arc<Rulebook>> {
        let copy = || self.copies.lock().unwrap_or_else(PoisonError::into_inner).get(id).cloned();
        self.library.get(id).ok().or_else(copy)
    }

    fn remember(&self, book: Arc<Rulebook>) {
        let mut copies = self.copies.lock().unwrap_or_else(PoisonError::into_inner);
        if copies.len() >= MAX_CACHED_COPIES {
            copies.clear();
        }
        copies.insert(book.id.clone(), book);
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

    /// The book that one of the owner's heroes names.
    pub async fn stored_book(&self, owner: &Owner, id: &str) -> Result<Arc<Rulebook>> {
        if let Some(book) = self.books.cached(id) {
            return Ok(book);
        }
        let text = self.store.rulebook_copy(owner, id).await?;
        let loaded = self.parse_rulebook(text).await?;
        let book = Arc::new(Rulebook { id: id.to_owned(), ..loaded.book });
        self.books.remember(book.clone());
        Ok(book)
    }

    /// A hero's book, with the counters and lists that the player has added to it.
    pub async fn rules_of(&self, owner: &Owner, hero: &Character) -> Result<Arc<Rulebook>> {
        Ok(hero.own_rules(self.stored_book(owner, &hero.book).await?))
    }

    /// The book that a URL names, and the copy that a new hero would keep of it.
    /// Given a copy's id, it returns the present version of the rulebook, or the copy if that has been deleted.
    pub async fn named_book(
        &self,
        owner: &Owner,
        id: &str,
    ) -> Result<(Arc<Rulebook>, Option<RulebookCopy>)> {
        let Ok(uuid) = Uuid::try_parse(family_of(id)) else {
            return Ok((self.books.library.get(id)?, None));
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

    /// Every book that a new hero could play: its id, and its title in `language`.
    pub async fn book_titles(
        &self,
        owner: &Owner,
        language: &str,
    ) -> Result<Vec<(String, String)>> {
        let built_in = self
            .books
            .library
            .all()
            .iter()
            .map(|book| (book.id.clone(), book.title.get(language).to_owned()));
        let own = self.store.shelf::<OwnRulebook>(owner).await?.live;
        Ok(built_in.chain(own.into_iter().map(|it| (it.id.to_string(), it.state.name))).collect())
    }
}
