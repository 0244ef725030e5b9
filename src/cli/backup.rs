//! `harp backup`, `harp restore` and `harp check`.

use std::path::{PathBuf, absolute};

use super::database::{Database, create_folder};
use super::{Failure, print_line};
use crate::store::files;

#[derive(clap::Args)]
pub struct Options {
    /// The backup
    file: PathBuf,
    #[command(flatten)]
    database: Database,
}

pub async fn back_up(Options { file, database }: Options) -> Result<(), Failure> {
    let (path, file) = (database.print_path()?, absolute(file)?);
    let done = files::back_up(&path, &file).await;
    done.map_err(|error| {
        format!("cannot back up {} to {}: {error}", path.display(), file.display())
    })?;
    print_line(format_args!("Backed up to {}, and verified", file.display()));
    Ok(())
}

pub async fn restore(Options { file, database }: Options) -> Result<(), Failure> {
    let (path, file) = (database.print_path()?, absolute(file)?);
    files::verify(&file)
        .await
        .map_err(|error| format!("cannot restore from {}: {error}", file.display()))?;
    path.parent().map(create_folder).transpose()?;
    let replaced = files::restore(&file, &path).await;
    if let Some(kept) =
        replaced.map_err(|error| format!("cannot replace {}: {error}", path.display()))?
    {
        print_line(format_args!("The database that was there is kept as {}", kept.display()));
    }
    print_line(format_args!("Restored from {}", file.display()));
    Ok(())
}

pub async fn check(database: Database) -> Result<(), Failure> {
    let path = database.print_path()?;
    let players = files::verify(&path)
        .await
        .map_err(|error| format!("{} fails the check: {error}", path.display()))?;
    print_line(format_args!("The database is ok. Players: {players}"));
    Ok(())
}
