//! The built-in rulebooks, parsed once at start-up.

use std::sync::Arc;

use super::file::sources;
use super::{Rulebook, RulebookError, load};

/// The book that a first visit opens.
pub const DEFAULT_BOOK: &str = "harp";

/// The built-in books. It is cheap to clone.
#[derive(Debug, Clone)]
pub struct Library(Arc<[Arc<Rulebook>]>);

impl Library {
    /// Parses every built-in book. The order is the default book, the others that extend nothing,
    /// the blank book, and then the variants.
    pub fn built_in() -> Result<Self, String> {
        let mut files: Vec<_> =
            sources::ids().map(|id| (id, Self::source(id).unwrap_or_default())).collect();
        files.sort_by_key(|(id, text)| {
            (*id != DEFAULT_BOOK, text.contains("\nextends"), !text.contains("[stats"))
        });
        let read = |(id, text): (&str, &str)| {
            let loaded = load(text).map_err(|mistake| format!("rulebooks/{id}.toml, {mistake}"))?;
            Ok(Arc::new(Rulebook { id: id.to_owned(), ..loaded.book }))
        };
        files.into_iter().map(read).collect::<Result<_, _>>().map(Self)
    }

    pub fn all(&self) -> &[Arc<Rulebook>] {
        &self.0
    }

    pub fn get(&self, id: &str) -> Result<Arc<Rulebook>, RulebookError> {
        let book = self.0.iter().find(|book| book.id == id);
        book.cloned().ok_or_else(|| RulebookError::UnknownBook(id.to_owned()))
    }

    /// The text of a built-in book's file.
    pub fn source(id: &str) -> Option<&'static str> {
        sources::text(id)
    }
}
