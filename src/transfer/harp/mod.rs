//! Harp's own files: their format, and how they are written and read.

mod format;
mod journal;
mod read;
mod write;

pub use read::read;
pub use write::{Extent, STEP_OVERHEAD, write};
