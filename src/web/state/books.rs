//! Finding a rulebook by its id: a built-in one, a player's own, or a hero's copy of one.
//!
//! A player's own has a UUID. A hero keeps an unchanging copy of it, so that later edits cannot break
//! their sheet. The copy's id is that UUID, `_`, and a digest of its text.

use std::sync::Arc;

use uuid::Uuid;

use super::AppState;
use super::workers::Workers;
use crate::rules::character::Character;
use crate::rules::player_data::OwnRulebook;
use crate::rules::rulebook::RulebookError;
use crate::rules::rulebook::{self, Cache, Library, Loaded, Mistake, Rulebook, family_of};
use crate::store::{Owner, RulebookCopy};
use crate::web::error::Result;

/// The memory that the parsed copies may take. It holds hundreds of ordinary books.
const CACHE_BYTES: usize = 24 * 1024 * 1024;
/// The length of the longest text that counts as small. The longest built-in book is under it.
const SMALL_TEXT_BYTES: usize = 48 * 1024;

pub struct Books {
    pub library: Library,
    /// A copy never changes, so none is ever stale.
    copies: Cache<CACHE_BYTES>,
    /// Parsing takes up to hundreds of times a text's length, so each queue parses one at a time.
    /// Large texts have their own, which is short because each that waits is in memory.
    small_texts: Workers,
    large_texts: Workers,
}

impl Default for Books {
    fn default() -> Self {
        Self {
            library: Library::default(),
            copies: Cache::default(),
            small_texts: Workers::new(1, 256),
            large_texts: Workers::new(1, 8),
        }
    }
}

impl Books {
    /// The book that a stored hero names, if it has been parsed already.
    pub fn cached(&self, id: &str) -> Option<Arc<Rulebook>> {
        self.library.cached(id).or_else(|| self.copies.get(id))
    }

    async fn parse(&self, text: String, load: Loader) -> Result<Loaded> {
        let is_small = text.len() <= SMALL_TEXT_BYTES;
        let workers = if is_small { &self.small_texts } else { &self.large_texts };
        Ok(workers.run(move || load(&text)).await?.map_err(RulebookError::Mistake)?)
    }
}

type Loader = fn(&str) -> std::result::Result<Loaded, Mistake>;

impl AppState {
    /// Parses a text that a player submits.
    pub async fn parse_rulebook(&self, text: String) -> Result<Loaded> {
        self.books.parse(text, rulebook::load).await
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
        let loaded = self.books.parse(text, rulebook::load_stored).await?;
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
        let loaded = self.books.parse(text, rulebook::load_stored).await?;
        let copy = RulebookCopy { id: loaded.copy_id(uuid), text: loaded.resolved };
        Ok((Arc::new(Rulebook { id, ..loaded.book }), Some(copy)))
    }

    /// The id and the name of each of the player's own rulebooks.
    pub async fn own_books(&self, owner: &Owner) -> Result<Vec<(String, String)>> {
        let own = self.store.shelf(owner, |book: OwnRulebook| book.name).await?.live;
        Ok(own.into_iter().map(|it| (it.id.to_string(), it.state)).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn large_texts_take_turns_and_hold_up_no_small_one() {
        let books = Books::default();
        let small = "format = 1\ntitle = 'Mine'\n".to_owned();
        let large = small.clone() + &"#".repeat(SMALL_TEXT_BYTES);
        let turn = books.large_texts.enqueue().unwrap().wait_for_turn().await;
        let mut waiting = Box::pin(books.parse(large, rulebook::load));
        tokio::select! {
            biased;
            _ = &mut waiting => panic!("a second large text was parsed"),
            parsed = books.parse(small, rulebook::load) => assert!(parsed.is_ok()),
        }
        drop(turn);
        assert!(waiting.await.is_ok());
    }
}
