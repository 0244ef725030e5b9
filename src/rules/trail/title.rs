//! The name of one book in a series, which has a map of its own.

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::rules::rulebook::{Rulebook, Text};
use crate::rules::typed::truncated;
use crate::rules::{InputError, limits, typed};

/// A book's title. It is empty for the book that the rulebook itself is named after.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct TitleName(String);

impl TitleName {
    /// Reads a title that may be left empty.
    pub fn typed(text: &str) -> Result<Self, InputError> {
        typed::optional_name(text, limits::NAME_LENGTH).map(Self)
    }

    /// Reads a title that is required. If the rulebook is not a series and this is its own title,
    /// the result is the empty name.
    pub fn given(text: &str, book: Option<&Rulebook>) -> Result<Self, InputError> {
        let name = Self(typed::name(text, limits::NAME_LENGTH)?);
        let mut own =
            book.filter(|book| !book.series).into_iter().flat_map(|book| book.title.all());
        Ok(if own.any(|own| Self(own.to_owned()).folded() == name.folded()) {
            Self::default()
        } else {
            name
        })
    }

    /// Whether it is this title, in any of its languages.
    pub fn is(&self, title: &Text) -> bool {
        let key = typed::key(&self.0);
        title.all().into_iter().any(|it| typed::key(it) == key)
    }

    /// A key for comparing titles, which ignores case, spacing and the style of apostrophes.
    pub fn folded(&self) -> String {
        let lower = self.0.nfkc().collect::<String>().to_lowercase().replace('’', "'");
        lower.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds a number, as in `Untitled book 2`, for when the name is taken.
    pub fn numbered(&self, number: usize) -> Self {
        let stem = self.0.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
        let stem = truncated(stem, limits::NAME_LENGTH - 10);
        Self(format!("{stem} {number}").trim().to_owned())
    }
}

impl TryFrom<String> for TitleName {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::typed(&text)
            .map_err(|_| format!("a title has at most {} characters", limits::NAME_LENGTH))
    }
}
