//! `harp backup`, `harp restore` and `harp check`.

use std::path::{PathBuf, absolute};

use super::database::{Database, create_folder};
use super::{Failure, print_line};
use crate::store::{self, files};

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
    let mut count = 0_u64;
    let report = |player, what| {
        count += 1;
        print_line(format_args!("Damaged: {what}, of player {player}"));
    };
    store::find_damage(&path, report).await?;
    if count > 0 {
        let cause = "the file is sound, but has damaged records, which their players can download or delete";
        return Err(format!("{} fails the check: {cause}: {count}", path.display()).into());
    }
    print_line(format_args!("The database is ok. Players: {players}"));
    Ok(())
}
