//! What lets a page read many rows of JSON in little memory, and pass over those that are damaged.
//!
//! A query for many rows selects `iif(octet_length(json) <= ?, json, NULL)`, which does not load a
//! large value. The caller then reads those one at a time, or leaves them out. Streaming the whole
//! column would not do, since sqlx reads fifty rows ahead and SQLite sorts in memory.

use serde::de::DeserializeOwned;

/// JSON up to this size comes with its row in a list.
pub const INLINE_BYTES: i64 = 8 * 1024;

/// Returns `None` if the JSON is damaged.
pub fn parse<T: DeserializeOwned>(json: &[u8]) -> Option<T> {
    serde_json::from_slice(json).ok()
}

/// How many more bytes may be read.
pub struct Budget(i64);

impl Budget {
    pub fn of(bytes: i64) -> Self {
        Self(bytes)
    }

    /// Takes this many bytes, if that many are left.
    pub fn spend(&mut self, bytes: impl TryInto<i64>) -> bool {
        let bytes = bytes.try_into().ok().filter(|bytes| *bytes <= self.0);
        bytes.inspect(|bytes| self.0 -= bytes).is_some()
    }
}
