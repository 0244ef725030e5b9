//! Harp, a companion for solo gamebooks. `docs/architecture.md` is the tour.
//!
//! Imports run one way: `cli -> web -> store -> rules`, with `transfer` beside `store`.

mod cli;
mod rules;
mod store;
mod transfer;
mod web;

pub use cli::run;
