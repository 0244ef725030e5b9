//! What the pages share.

pub mod collection;
pub mod download;
mod flash;
pub mod history;
pub mod names;
mod page;
mod problem;
mod refusals;
pub mod section;
pub mod tracker;

pub use flash::Flash;
pub use page::{ErrorPage, Page, recovery_hint};
pub use problem::{BareStatus, Explain, Problem, shortened};
