//! Query strings that several pages take.

use serde::Deserialize;

use crate::rules::rulebook::DEFAULT_BOOK;

/// `?book=ID`.
#[derive(Deserialize)]
pub struct BookQuery {
    book: Option<String>,
}

impl BookQuery {
    pub fn id(&self) -> &str {
        self.book.as_deref().unwrap_or(DEFAULT_BOOK)
    }
}

/// `?edit=ID`: the item or combatant whose editor to open.
#[derive(Deserialize)]
pub struct EditQuery {
    pub edit: Option<u64>,
}
