//! `--db`, which every command that opens the database takes.

use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use super::Failure;
use crate::store::files::FileError;

#[derive(clap::Args)]
pub struct Database {
    /// The database file [default: harp.db in the platform's data directory]
    #[arg(long, env = "HARP_DB", value_name = "PATH")]
    db: Option<PathBuf>,
}

impl Database {
    /// Returns the database's absolute path.
    pub fn path(self) -> Result<PathBuf, Failure> {
        let Some(path) = self.db else {
            let folders = etcetera::base_strategy::choose_native_strategy();
            let folders = folders.map_err(|error| format!("{error}; name a database with --db"))?;
            return Ok(folders.data_dir().join("harp").join("harp.db"));
        };
        Ok(std::path::absolute(path)?)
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
