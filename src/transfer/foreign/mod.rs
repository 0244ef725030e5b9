//! Importers for other tools' files, with a module for each tool.

mod builder;
pub mod dagda;
pub mod original;
