//! Harp's own files: their format, and how they are written and read.

mod format;
mod journal;
mod maps;
mod outline;
mod part;
mod read;
mod write;

pub use part::{Source, nesting};
pub use read::{is_harps, read};
pub use write::{ExportScope, Exporter};
