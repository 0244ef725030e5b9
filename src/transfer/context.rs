//! What an importer needs from outside.

use std::fmt;

use jiff::Timestamp;
use uuid::Uuid;

use crate::rules::player_data::OwnRulebook;
use crate::rules::rulebook::Library;

/// Puts a message of `locales/` into words, given its key and its arguments.
pub type Translate<'a> = &'a (dyn Fn(&str, &[(String, String)]) -> String + Sync);

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub library: &'a Library,
    /// The player's rulebooks. One in the file that has the same text is given the same id.
    pub own_rulebooks: &'a [(Uuid, OwnRulebook)],
    /// The language of all that an import names or writes.
    pub language: &'a str,
    pub translate: Translate<'a>,
    pub now: Timestamp,
    pub new_id: fn() -> Uuid,
}

impl<'a> Context<'a> {
    /// The message with this key.
    pub fn t(&self, key: &'static str) -> Phrase<'a> {
        Phrase { translate: self.translate, key, arguments: Vec::new() }
    }

    /// `Label: text`, with the language's own punctuation.
    pub fn labelled(&self, label: impl fmt::Display, text: impl fmt::Display) -> String {
        self.t("labelled").with("label", label).with("text", text).to_string()
    }
}

/// A message and its arguments. Displaying it gives plain text.
pub struct Phrase<'a> {
    translate: Translate<'a>,
    key: &'static str,
    arguments: Vec<(String, String)>,
}

impl Phrase<'_> {
    pub fn with(mut self, name: &str, text: impl fmt::Display) -> Self {
        self.arguments.push((name.to_owned(), text.to_string()));
        self
    }
}

impl fmt::Display for Phrase<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&(self.translate)(self.key, &self.arguments))
    }
}
