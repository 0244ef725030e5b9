//! The built-in rulebooks. Each is parsed when it is first needed, so that start-up and idle memory
//! do not depend on how many there are.

pub mod catalogue;
pub mod search;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex, PoisonError};

use indexmap::IndexMap;

use super::file::sources;
use super::{Rulebook, RulebookError, load};

/// The book that a first visit opens.
pub const DEFAULT_BOOK: &str = "harp";

/// The rules that fit any book.
pub const BLANK_BOOK: &str = "blank";

/// The memory that the parsed built-in books may take. It holds several dozen.
const CACHE_BYTES: usize = 4 * 1024 * 1024;

/// Parsed rulebooks by id, which weigh up to `BYTES` in all. The least recently used make room for a new one.
#[derive(Debug, Default)]
pub struct Cache<const BYTES: usize>(Mutex<IndexMap<String, Arc<Rulebook>>>);

impl<const BYTES: usize> Cache<BYTES> {
    pub fn get(&self, id: &str) -> Option<Arc<Rulebook>> {
        let mut books = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (index, last) = (books.get_index_of(id)?, books.len() - 1);
        books.move_index(index, last);
        books.get(id).cloned()
    }

    pub fn insert(&self, book: Rulebook) -> Arc<Rulebook> {
        let mut books = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let book = books.entry(book.id.clone()).or_insert_with(|| Arc::new(book)).clone();
        let mut room = Some(BYTES);
        let fits = |book: &&Arc<Rulebook>| {
            room = room.and_then(|room| room.checked_sub(book.weight));
            room.is_some()
        };
        let oldest = books.len() - books.values().rev().take_while(fits).count();
        books.drain(..oldest);
        book
    }
}

/// The built-in books. It is cheap to clone.
#[derive(Debug, Clone, Default)]
pub struct Library(Arc<Cache<CACHE_BYTES>>);

impl Library {
    /// Returns a book, and parses it if it is not in the cache.
    pub fn get(&self, id: &str) -> Result<Arc<Rulebook>, RulebookError> {
        if let Some(book) = self.cached(id) {
            return Ok(book);
        }
        let text = Self::source(id).ok_or_else(|| RulebookError::UnknownBook(id.to_owned()))?;
        let book = load(text).map_err(RulebookError::Mistake)?.book;
        Ok(self.0.insert(Rulebook { id: id.to_owned(), ..book }))
    }

    pub fn cached(&self, id: &str) -> Option<Arc<Rulebook>> {
        self.0.get(id)
    }

    /// The text of a built-in book's file.
    pub fn source(id: &str) -> Option<&'static str> {
        sources::text(id)
    }
}
