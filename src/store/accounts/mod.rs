//! Players and their devices, and the links and recovery keys that sign a device in.

pub mod admin;
pub mod devices;
pub mod identity;
pub mod join;
mod merge;
pub mod passes;
