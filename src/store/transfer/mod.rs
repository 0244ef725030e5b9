//! Moves a player's data in and out as a stream of [`Record`](crate::rules::player_data::Record)s, so
//! that only a few are in memory at a time.

mod attempts;
mod export;
pub mod import;
mod maps;
mod roster;
pub mod spool;
pub mod staging;
