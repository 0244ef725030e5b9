//! Harp, a companion for solo gamebooks. `docs/architecture.md` is the tour.
//!
//! Imports run one way: `cli -> web -> store -> rules`.

mod cli;
mod rules;
mod store;
mod web;

pub use cli::run;
