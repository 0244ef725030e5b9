//! A posted form whose field names depend on the rulebook, so that no struct can list them.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{InputError, typed};

/// The text of each field, by its name.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Fields(pub BTreeMap<String, String>);

impl Fields {
    /// The JSON that an editor keeps in its hidden `seen` field. See [`Self::changed_from`].
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    /// A missing field counts as empty.
    pub fn text(&self, name: &str) -> &str {
        self.0.get(name).map_or("", String::as_str)
    }

    /// Reads a number, or `None` from an empty field. The error names the field.
    pub fn number(
        &self,
        name: &str,
        range: RangeInclusive<i32>,
    ) -> Result<Option<i32>, InputError> {
        typed::optional_number(self.text(name), range.clone())
            .map_err(|_| InputError::FieldOutOfRange(name.to_owned(), range))
    }

    /// Keeps only the fields that differ from `seen`, which is what the editor showed. A stale
    /// editor then cannot put back old values that the player did not touch.
    pub fn changed_from(&self, seen: &Self) -> Self {
        let changed = self.0.iter().filter(|(name, text)| seen.0.get(*name) != Some(text));
        Self(changed.map(|(name, text)| (name.clone(), text.clone())).collect())
    }
}
