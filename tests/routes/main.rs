//! Harp as its users meet it: the real binary, over HTTP, on a real SQLite file.
//! Tests submit the forms that the pages hold, as a browser without JavaScript does.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::indexing_slicing)]

mod access;
mod arithmancy;
mod assets;
mod backups;
mod books;
mod cli;
mod crashes;
mod creation;
mod damage;
mod devices;
mod dice;
mod encounters;
mod errors;
mod fight;
mod foes;
mod forms;
mod hosting;
mod journal;
mod languages;
mod large_pages;
mod library;
mod maps;
mod memories;
mod mistakes;
mod move_on;
mod notes;
mod odds;
mod old_saves;
mod paper;
mod released;
mod rounds;
mod rulebooks;
mod sheet;
mod shelf;
mod storage;
mod support;
mod titles;
mod trail;
mod transfer;
mod two_devices;
