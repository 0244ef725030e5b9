//! What a request passes through on its way to a handler. `router.rs` gives the order.

pub mod access;
pub mod error_page;
pub mod headers;
pub mod identity;
pub mod load;
pub mod memory;
pub mod notices;
pub mod rate_limit;
pub mod sub_path;
