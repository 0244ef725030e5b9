use serde::{Deserialize, Serialize};

use crate::rules::{Refusal, limits, typed};

/// Which book of a series. Empty for the one book that a rulebook is named after.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct TitleName(String);

impl TitleName {
    pub fn typed(text: &str) -> Result<Self, Refusal> {
        typed::optional_name(text, limits::NAME_LENGTH).map(Self)
    }

    /// The same for every spelling that a reader would take for this title.
    pub fn folded(&self) -> String {
        let lower = self.0.to_lowercase().replace('’', "'");
        lower.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `Untitled book 2`, for when the name is taken.
    pub fn numbered(&self, number: usize) -> Self {
        Self(format!("{} {number}", self.0))
    }
}

impl TryFrom<String> for TitleName {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::typed(&text)
            .map_err(|_| format!("a title has at most {} characters", limits::NAME_LENGTH))
    }
}
