//! Turns what a person typed or uploaded into valid text and numbers.

mod encoding;
mod error;
mod fields;
pub mod typed;

pub use encoding::decode;
pub use error::InputError;
pub use fields::Fields;
