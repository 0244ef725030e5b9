//! What the pages share.

pub mod collection;
pub mod download;
pub mod history;
pub mod refusals;
pub mod tracker;
