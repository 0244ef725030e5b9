//! The journal: steps, undo and redo, for any kind of document.
//!
//! A step holds the changes that one action made. Steps are numbered without gaps, and a document's
//! cursor is the number of the latest one in effect. Undo and redo move the cursor, and a new step
//! drops the steps after it.

pub mod commands;
pub mod hooks;
pub mod opened;
pub mod steps;
