//! What all requests share.

pub mod books;
pub mod rates;
pub mod workers;
