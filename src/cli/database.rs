//! `--db`, which every command that opens the database takes.

use std::iter::successors;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use super::Failure;
use crate::store::files::FileError;

/// The most symbolic links to follow, since they can form a loop.
const MAX_LINKS: usize = 40;

#[derive(clap::Args)]
pub struct Database {
    /// The database file [default: harp.db in the platform's data directory]
    #[arg(long, env = "HARP_DB", value_name = "PATH")]
    db: Option<PathBuf>,
}

impl Database {
    /// Returns the database's absolute path. It follows symbolic links, since SQLite keeps the WAL beside their target.
    pub fn path(self) -> Result<PathBuf, Failure> {
        let path = if let Some(path) = self.db {
            std::path::absolute(path)?
        } else {
            let folders = etcetera::base_strategy::choose_native_strategy();
            let folders = folders.map_err(|error| format!("{error}; name a database with --db"))?;
            folders.data_dir().join("harp").join("harp.db")
        };
        // Unlike `canonicalize`, this works before the target exists.
        let follow =
            |link: &PathBuf| link.read_link().ok().map(|target| link.with_file_name(target));
        Ok(successors(follow(&path), follow).take(MAX_LINKS).last().unwrap_or(path))
    }

    /// Prints the path, and returns it.
    pub fn print_path(self) -> Result<PathBuf, Failure> {
        self.path().inspect(|path| super::print_line(format_args!("Database: {}", path.display())))
    }
}

pub fn create_folder(folder: &Path) -> Result<(), String> {
    std::fs::create_dir_all(folder)
        .map_err(|error| format!("cannot create the folder {}: {error}", folder.display()))
}

pub fn cannot_open(path: &Path) -> impl Fn(FileError) -> String {
    move |error| format!("cannot open the database {}: {error}", path.display())
}
