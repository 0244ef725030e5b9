//! Import and export: converts between a file's bytes and a stream of records. Like the rules, it
//! does no I/O of its own: its caller gives it a reader or a writer. `docs/transfer.md` describes the formats.

mod context;
mod flaw;
mod foreign;
mod harp;
mod in_memory;
mod lenient;
mod recognise;
mod report;
#[cfg(test)]
mod tests;

use std::fmt::Display;
use std::io;

use crate::rules::validate::ValidationError;
pub use context::Context;
pub use flaw::{Expected, Flaw};
pub use foreign::{COMPAGNON_KEY, ORIGINAL_KEY};
pub use harp::{ExportScope, Exporter, is_harps};
pub use recognise::{START_BYTES, read};
pub use report::{Omission, Omissions, Report};

/// Why a file cannot be imported.
#[derive(Debug, PartialEq, Eq)]
pub enum Rejection {
    Empty,
    /// The JSON ends too early.
    CutOff,
    NotJson {
        line: usize,
        column: usize,
    },
    /// It is a ZIP archive, such as Gamebook Tracker exports.
    Zip,
    /// It is not in any format that Harp knows.
    Foreign,
    /// Its format is a later version than Harp knows. Holds the tool that wrote it, and that
    /// version.
    Newer(&'static str, u64),
    /// A value has the wrong type, or is missing.
    Malformed {
        path: String,
        flaw: Flaw,
    },
    /// A value is one that play could not have made.
    Invalid(ValidationError),
    /// It is over the limit for its kind, of this many mebibytes.
    TooLarge(usize),
    /// The file could not be read, or its records found no room.
    Io(io::ErrorKind),
}

impl Rejection {
    /// Puts a key, or an index in brackets, at the front of its path.
    fn under(mut self, key: impl Display) -> Self {
        if let Self::Malformed { path, .. } | Self::Invalid(ValidationError { path, .. }) =
            &mut self
        {
            let dot = if path.is_empty() || path.starts_with('[') { "" } else { "." };
            *path = format!("{key}{dot}{path}");
        }
        self
    }
}

impl From<Flaw> for Rejection {
    fn from(flaw: Flaw) -> Self {
        Self::Malformed { path: String::new(), flaw }
    }
}

impl From<io::Error> for Rejection {
    fn from(error: io::Error) -> Self {
        Self::Io(error.kind())
    }
}

impl<E: Into<ValidationError>> From<E> for Rejection {
    fn from(error: E) -> Self {
        Self::Invalid(error.into())
    }
}
