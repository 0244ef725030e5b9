//! A table of entries by id, in the order written.

use std::ops::Deref;

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer};

use super::RulebookError;

/// Something that takes its id from its key in the file.
pub trait Entry {
    fn id(&self) -> &str;

    fn set_id(&mut self, id: String);
}

/// Implements [`Entry`] for types that have an `id` field.
macro_rules! entries {
    ($($entry:ty),+) => {$(
        impl $crate::rules::rulebook::Entry for $entry {
            fn id(&self) -> &str {
                &self.id
            }

            fn set_id(&mut self, id: String) {
                self.id = id;
            }
        }
    )+};
}
pub(super) use entries;

/// The entries of one section, such as `[stats]`.
#[derive(Debug, Clone)]
pub struct Entries<T>(pub Vec<T>);

impl<T: Entry> Entries<T> {
    pub fn find(&self, id: &str) -> Result<&T, RulebookError> {
        self.iter()
            .find(|entry| entry.id() == id)
            .ok_or_else(|| RulebookError::NotInRulebook(id.to_owned()))
    }
}

impl<T> Default for Entries<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Deref for Entries<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<'a, T> IntoIterator for &'a Entries<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl<'de, T: Entry + Deserialize<'de>> Deserialize<'de> for Entries<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let named =
            IndexMap::<String, T>::deserialize(deserializer)?.into_iter().map(|(id, mut entry)| {
                entry.set_id(id);
                entry
            });
        Ok(Self(named.collect()))
    }
}
