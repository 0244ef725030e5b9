//! Where heroes have been in their books: titles, attempts, visits and their events, section notes and bookmarks.
//!
//! A title is one paper book, and an attempt is one hero's play of one title. A hero's state names
//! each of their titles by a number, called a reading, which the `attempts` table maps to the
//! title. A title can therefore be corrected without changing any state or step.

pub mod attempts;
pub mod bookmarks;
mod books;
pub mod events;
pub mod map_reader;
pub mod maps;
mod merging;
pub mod moves;
mod rebuild;
pub mod section_notes;
mod sharing;
pub mod titles;
pub mod visits;
