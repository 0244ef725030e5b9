//! The books of `rulebooks/`, which are built in.

use std::sync::Arc;

use super::{Rulebook, load, sources};
use crate::rules::Refusal;

/// The book that a first visit opens.
pub const DEFAULT_BOOK: &str = "harp";

#[derive(Debug, Clone)]
pub struct Library(Arc<[Arc<Rulebook>]>);

impl Library {
    /// The default book comes first, then those that stand alone with the blank one last, then variants.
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

    pub fn get(&self, id: &str) -> Result<Arc<Rulebook>, Refusal> {
        let book = self.0.iter().find(|book| book.id == id);
        book.cloned().ok_or_else(|| Refusal::UnknownBook(id.to_owned()))
    }

    pub fn source(id: &str) -> Option<&'static str> {
        sources::text(id)
    }
}
