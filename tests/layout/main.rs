//! Checks the shape of the source tree: layers, import cycles, folder sizes and line lengths.
//! The tree is read from the current directory, which Cargo sets to the project's root.

#![allow(clippy::unwrap_used, clippy::panic, clippy::indexing_slicing)]

mod cycles;
mod folders;
mod layers;
mod rust_imports;
mod script_imports;

use std::collections::BTreeMap;
use std::fs;

/// The text of each file, by its path.
type Files = BTreeMap<String, String>;

fn names_in(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

/// Reads every file under a folder, at any depth.
fn files_in(folder: &str) -> Files {
    let mut files = Files::new();
    for path in names_in(folder).iter().map(|name| format!("{folder}/{name}")) {
        if fs::metadata(&path).unwrap().is_dir() {
            files.extend(files_in(&path));
        } else {
            let text = String::from_utf8_lossy(&fs::read(&path).unwrap()).into_owned();
            files.insert(path, text);
        }
    }
    files
}

/// A made-up tree, for testing the checks themselves.
fn made_up(files: &[(&str, &str)]) -> Files {
    files.iter().map(|&(path, text)| (path.to_owned(), text.to_owned())).collect()
}

#[track_caller]
fn assert_none(breaches: &[String]) {
    assert!(breaches.is_empty(), "\n{}\n", breaches.join("\n"));
}
