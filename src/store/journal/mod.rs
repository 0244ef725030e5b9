//! The journal: steps, undo and redo, for any kind of document.
//!
//! A step holds the changes that one action made. Steps are numbered without gaps, and a document's
//! cursor is the number of the latest one in effect. Undo and redo move the cursor, and a new step
//! drops the steps after it. If those are many, it drops only the first few. The rest are then past
//! a gap in the numbers: they are never redone or shown, and go with later writes.

pub mod commands;
mod damaged;
pub mod hooks;
pub mod opened;
pub mod steps;
