//! The journal: steps, undo and redo, for any kind of document.

pub mod commands;
pub mod opened;
pub mod steps;
