//! A module for each family of pages.

pub mod access;
pub mod arithmancy;
pub mod creation;
pub mod devices;
pub mod encounters;
pub mod maps;
pub mod odds;
pub mod preferences;
pub mod rulebooks;
pub mod sheet;
pub mod shelf;
pub mod transfer;
