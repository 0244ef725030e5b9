use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::{InvalidRulebook, Rulebook};
use crate::rules::Refusal;

/// The book that a first visit opens.
pub const DEFAULT_BOOK: &str = "harp";

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/rulebooks");

/// Every file of `rulebooks/`, parsed and checked.
#[derive(Debug, Clone)]
pub struct Library(Arc<[Arc<Rulebook>]>);

impl Library {
    pub fn built_in() -> Result<Self, InvalidRulebook> {
        let parse = |file: &include_dir::File<'_>| String::from_utf8_lossy(file.contents()).parse();
        let books = FILES.files().map(|file| parse(file).map(Arc::new));
        books.collect::<Result<_, _>>().map(Self)
    }

    pub fn get(&self, id: &str) -> Result<Arc<Rulebook>, Refusal> {
        let book = self.0.iter().find(|book| book.id == id);
        book.cloned().ok_or_else(|| Refusal::UnknownBook(id.to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_text_is_in_english_and_french() {
        fn count_texts(value: &toml::Value) -> usize {
            match value {
                toml::Value::Table(text) if text.contains_key("en") || text.contains_key("fr") => {
                    assert!(text.contains_key("en") && text.contains_key("fr"), "{text}");
                    1
                }
                toml::Value::Table(table) => table.values().map(count_texts).sum(),
                toml::Value::Array(values) => values.iter().map(count_texts).sum(),
                _ => 0,
            }
        }
        for file in FILES.files() {
            assert!(count_texts(&toml::from_slice(file.contents()).unwrap()) > 0);
        }
    }
}
