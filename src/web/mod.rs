//! The Axum application. `router.rs` is the place to start.
//!
//! Imports run one way: `router -> pages, middleware -> view -> extract -> state -> urls`.

mod assets;
mod error;
mod extract;
mod heap;
mod locale;
mod middleware;
mod pages;
mod route;
mod router;
mod server;
mod state;
mod urls;
mod view;

pub use router::router;
pub use server::serve;
pub use state::Settings;
pub use urls::{PublicUrl, paths};

/// A rulebook's mistake in English, for the command line.
pub fn describe_mistake(mistake: &crate::rules::rulebook::Mistake) -> String {
    format!(
        "line {}: {}",
        mistake.line,
        view::mistake_cause(&mistake.cause, locale::Locale::ENGLISH)
    )
}
