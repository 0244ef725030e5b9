//! A form whose fields depend on the book, as it was typed.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::typed;
use crate::rules::Refusal;

/// Texts by field name. An empty number is no number.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Fields(pub BTreeMap<String, String>);

impl Fields {
    /// The form that an editor sends back as `seen`.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    pub fn text(&self, name: &str) -> &str {
        self.0.get(name).map_or("", String::as_str)
    }

    /// A refusal names the field.
    pub fn number(&self, name: &str, range: RangeInclusive<i32>) -> Result<Option<i32>, Refusal> {
        typed::optional_number(self.text(name), range.clone())
            .map_err(|_| Refusal::FieldOutOfRange(name.to_owned(), range))
    }

    /// Only what the player changed from `seen`, so that a stale editor does
    /// not put back the numbers that it happened to show.
    pub fn changed_from(&self, seen: &Self) -> Self {
        let changed = self.0.iter().filter(|(name, text)| seen.0.get(*name) != Some(text));
        Self(changed.map(|(name, text)| (name.clone(), text.clone())).collect())
    }
}
