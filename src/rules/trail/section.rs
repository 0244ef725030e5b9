//! The label of a section, read from the many ways that people type it.

use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::TrailError;
use crate::rules::limits;

/// A section's label in canonical form, such as `45` or `101a`.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Section(String);

impl Section {
    pub fn typed(text: &str) -> Result<Self, TrailError> {
        let is_padding = |c: char| !c.is_alphanumeric() && !"-−+<>".contains(c);
        let lower = text.nfkc().collect::<String>().to_lowercase().nfkc().collect::<String>();
        let words: Vec<_> = lower.trim_matches(is_padding).split_whitespace().collect();
        let label = match words[..] {
            [word] => word.to_owned(),
            // `101 a` is one section, but `4 5` may be two.
            [number, letters] if letters.chars().all(char::is_alphabetic) => {
                format!("{number}{letters}")
            }
            _ => return Err(TrailError::NotASection),
        };
        let mut label = label.as_str();
        while let Some(rest) = label.strip_prefix('0').filter(|it| it.starts_with(is_digit)) {
            label = rest;
        }
        let is_plain = label.starts_with(char::is_alphanumeric)
            && label.ends_with(char::is_alphanumeric)
            && label.chars().all(|c| c.is_alphanumeric() || "-:/".contains(c));
        match label.chars().count() {
            length if length > limits::SECTION_LENGTH => Err(TrailError::SectionTooLong { length }),
            _ if is_plain => Ok(Self(label.to_owned())),
            _ => Err(TrailError::NotASection),
        }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The number that it starts with, as in `101a`.
    pub fn number(&self) -> Option<u64> {
        self.0.split(|c| !is_digit(c)).next()?.parse().ok()
    }

    /// Sorts numbers numerically, and labels that begin with a letter after them.
    fn sort_key(&self) -> (bool, usize, &str) {
        let digits = self.0.chars().take_while(|c| is_digit(*c)).count();
        (digits == 0, digits, &self.0)
    }
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

impl TryFrom<String> for Section {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let limit = limits::SECTION_LENGTH;
        Self::typed(&text)
            .map_err(|_| format!("not a section of at most {limit} letters and digits"))
    }
}

impl Ord for Section {
    fn cmp(&self, other: &Self) -> Ordering {
        self.sort_key().cmp(&other.sort_key())
    }
}

impl PartialOrd for Section {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Section {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
