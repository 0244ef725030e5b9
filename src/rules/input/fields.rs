//! A posted form whose field names depend on the rulebook, so that no struct can list them.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{InputError, typed};

/// The text of each field, by its name.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Fields(pub BTreeMap<String, String>);

impl Fields {
    pub fn one(name: &str, value: impl Display) -> Self {
        Self::from_iter([(name, value)])
    }

    /// The text of a tick box.
    pub fn flag(is_on: bool) -> String {
        if is_on { "true" } else { "" }.to_owned()
    }

    /// The text of a value that may be missing.
    pub fn optional(value: Option<impl Display>) -> String {
        value.map(|it| it.to_string()).unwrap_or_default()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, text)| (name.as_str(), text.as_str()))
    }

    /// The JSON that an editor keeps in its hidden `seen` field. See [`super::Seen`].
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
}

impl<N: Into<String>, V: Display> FromIterator<(N, V)> for Fields {
    fn from_iter<I: IntoIterator<Item = (N, V)>>(pairs: I) -> Self {
        Self(pairs.into_iter().map(|(name, value)| (name.into(), value.to_string())).collect())
    }
}
