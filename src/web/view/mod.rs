//! What the pages share.

pub mod collection;
pub mod download;
pub mod fight;
mod flash;
pub mod history;
mod mistakes;
pub mod names;
mod page;
pub mod preview;
mod problem;
mod refusals;
pub mod section;
pub mod share_link;
mod sizes;
pub mod tracker;

pub use flash::Flash;
pub use mistakes::mistake_cause;
pub use page::{ErrorPage, Page, recovery_hint};
pub use problem::{BareStatus, Explain, Problem};
