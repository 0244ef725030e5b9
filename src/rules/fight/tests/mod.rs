//! Tests of fights.

mod duels;
mod rounds;
