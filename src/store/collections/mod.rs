//! What a player owns: a file for each kind of thing, and the shelf that lists them.

pub mod characters;
pub mod drafts;
pub mod encounters;
pub mod learners;
pub mod listing;
pub mod notes;
mod overview;
mod party;
pub mod roster;
pub mod rulebooks;
pub mod shared_views;
pub mod shelf;
pub mod storage;
