//! The rows of combatants, which both a saved encounter and a sheet's fight show.

mod board;
mod formatter;
mod sentences;
pub mod stat_block;

pub use board::{Board, Row};
pub use formatter::{TrackerFormatter, hero_status};
