//! `harp rulebook check`: tells an author whether a file would load.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::{Failure, print_line};
use crate::rules::{decode, limits, rulebook};
use crate::web::describe_mistake;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Validate a rulebook
    Check { file: PathBuf },
}

pub fn run(Command::Check { file }: Command) -> Result<(), Failure> {
    let bytes = read(&file).map_err(|error| format!("cannot read {}: {error}", file.display()))?;
    let loaded = rulebook::load(&decode(&bytes));
    let book = loaded
        .map_err(|mistake| format!("{}, {}", file.display(), describe_mistake(&mistake)))?
        .book;
    let (title, stats, checks, actions) = (
        book.title.get("en").replace(char::is_control, " "),
        book.stats.len(),
        book.checks.len(),
        book.actions.len(),
    );
    print_line(format_args!(
        "“{title}” is valid. Stats: {stats}; checks: {checks}; actions: {actions}; fights: {}",
        book.fights.len()
    ));
    Ok(())
}

/// Reads at most enough of the file to tell that it is too long, even in UTF-16 with CRLF.
fn read(file: &Path) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(file)?.take(5 * limits::RULEBOOK_BYTES as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}
