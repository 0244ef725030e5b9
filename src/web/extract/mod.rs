//! What a handler takes from a request.

pub mod context;
pub mod id;
pub mod upload;
pub mod visitor;
