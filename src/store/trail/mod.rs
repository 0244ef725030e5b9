//! Where heroes have been in their books: titles, attempts, visits, section notes and bookmarks.

pub mod attempts;
pub mod bookmarks;
pub mod section_notes;
pub mod titles;
pub mod visits;
