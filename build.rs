//! Embeds the assets, and rebuilds when any other embedded folder changes.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

fn main() -> io::Result<()> {
    let served = PathBuf::from(std::env::var_os("OUT_DIR").unwrap_or_default()).join("served");
    if served.exists() {
        fs::remove_dir_all(&served)?;
    }
    copy(Path::new("static"), &served)?;
    memory_serve::load_directory(served);
    for folder in ["static", "locales", "migrations", "rulebooks"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    Ok(())
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    if from.is_dir() {
        fs::create_dir(to)?;
        for entry in fs::read_dir(from)? {
            let name = entry?.file_name();
            copy(&from.join(&name), &to.join(&name))?;
        }
    } else if from.starts_with("static/js") || from.starts_with("static/css") {
        fs::write(to, without_comments(&fs::read_to_string(from)?))?;
    } else {
        fs::write(to, fs::read(from)?)?;
    }
    // `memory_serve` has Cargo watch the copy, which must not look newer than this build.
    drop(File::open(to).and_then(|copy| copy.set_modified(SystemTime::UNIX_EPOCH)));
    Ok(())
}

/// Blanks each line that holds only a comment, so that a phone downloads less and line numbers hold.
fn without_comments(source: &str) -> String {
    let mut is_in_block = false;
    let lines = source.lines().map(|line| {
        let text = line.trim();
        if !is_in_block && !text.starts_with("/*") {
            return if text.starts_with("//") { "" } else { line };
        }
        let after = text.split_once("*/").map(|(_, after)| after);
        is_in_block = after.is_none();
        after.unwrap_or("")
    });
    lines.flat_map(|line| [line, "\n"]).collect()
}
