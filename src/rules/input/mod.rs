//! Turns what a person typed or uploaded into valid text and numbers.

mod encoding;
mod entry;
mod error;
mod fields;
mod seen;
pub mod typed;

pub use encoding::{decode, encoding_of};
pub use entry::Entry;
pub use error::InputError;
pub use fields::Fields;
pub use seen::Seen;
