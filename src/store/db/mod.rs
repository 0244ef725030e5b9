//! How a query reaches SQLite: the file, its connections, and the player that it is scoped to.

pub mod author;
pub mod bounded;
pub mod chunks;
pub mod columns;
pub mod disk;
pub mod events;
pub mod files;
pub mod locks;
pub mod migrations;
pub mod open;
pub mod quota;
pub mod scope;
pub mod writer;
