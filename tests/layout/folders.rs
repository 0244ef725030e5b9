//! Folders can be read at a glance, and lines without scrolling sideways.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::{Files, assert_none, files_in, made_up, names_in};

const MAX_ENTRIES: usize = 16;
const MAX_COLUMNS: usize = 140;

/// All that the repository's root may hold, apart from what `.gitignore` names.
const ROOT: &str = ".ci .clippy.toml .dockerignore .editorconfig .git .gitattributes .gitignore .rustfmt.toml \
    Cargo.lock Cargo.toml LICENSE README.md askama.toml build.rs \
    deploy docs locales migrations rulebooks scripts src static templates tests";

fn crowded_folders(files: &Files) -> Vec<String> {
    let mut entries: BTreeMap<&Path, BTreeSet<&Path>> = BTreeMap::new();
    for entry in files.keys().flat_map(|file| Path::new(file).ancestors()) {
        if let Some(folder) = entry.parent() {
            entries.entry(folder).or_default().insert(entry);
        }
    }
    let crowded = entries.iter().filter(|(_, all)| all.len() > MAX_ENTRIES);
    crowded.map(|(folder, all)| format!("{} has {} entries", folder.display(), all.len())).collect()
}

fn long_lines(files: &Files) -> Vec<String> {
    let mut found = Vec::new();
    for (file, text) in files {
        let widths = (1..).zip(text.lines().map(|line| line.chars().count()));
        let long = widths.filter(|(_, width)| *width > MAX_COLUMNS);
        found.extend(long.map(|(line, width)| format!("{file}:{line} has {width} columns")));
    }
    found
}

/// Matches a name in the root against a line of `.gitignore`, which may have one `*`.
fn is_ignored_by(pattern: &str, name: &str) -> bool {
    let pattern = pattern.trim_matches('/');
    match pattern.split_once('*') {
        Some((start, end)) => name.starts_with(start) && name.ends_with(end),
        None => name == pattern,
    }
}

fn unlisted(mut names: Vec<String>, gitignore: &str) -> Vec<String> {
    names.retain(|name| !ROOT.split_whitespace().any(|it| it == name));
    names.retain(|name| !gitignore.lines().any(|pattern| is_ignored_by(pattern, name)));
    names.iter().map(|name| format!("{name} does not belong in the root")).collect()
}

#[test]
fn no_folder_is_crowded() {
    assert_none(&["src", "static/js"].map(|it| crowded_folders(&files_in(it))).concat());
}

#[test]
fn no_template_script_or_style_has_a_long_line() {
    let folders = ["templates", "static/js", "static/css"];
    assert_none(&folders.map(|it| long_lines(&files_in(it))).concat());
}

#[test]
fn the_root_holds_only_what_is_listed() {
    assert_none(&unlisted(names_in("."), &fs::read_to_string(".gitignore").unwrap()));
}

#[test]
fn a_crowded_folder_is_seen() {
    let tree = |count| (0..count).map(|n| (format!("src/{n}/mod.rs"), String::new())).collect();
    assert_none(&crowded_folders(&tree(16)));
    assert_eq!(crowded_folders(&tree(17)), ["src has 17 entries"]);
}

#[test]
fn a_long_line_is_seen() {
    let text = format!("{}\n{}", "é".repeat(140), "a".repeat(141));
    assert_eq!(long_lines(&made_up(&[("a.css", &text)])), ["a.css:2 has 141 columns"]);
}

#[test]
fn a_stray_file_in_the_root_is_seen() {
    let names = ["src", "target", "harp.db", "notes.txt"].map(str::to_owned).to_vec();
    assert_eq!(unlisted(names, "/target\n*.db\n"), ["notes.txt does not belong in the root"]);
}
