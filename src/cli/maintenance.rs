//! What a running server does in the background: daily backups, and deleting expired data.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::Timestamp;
use jiff::civil::Date;

use crate::store::Store;
use crate::store::files::{self, FileError, UNFINISHED_PREFIX};

const INTERVAL: Duration = Duration::from_hours(1);
const BACKUPS_KEPT: usize = 14;

/// Runs both tasks every hour, for ever. One that fails is tried again an hour later.
pub async fn run(store: Store, database: PathBuf, backups: Option<PathBuf>) {
    loop {
        if let Some(folder) = &backups
            && let Err(error) = back_up_today(&database, folder).await
        {
            tracing::error!(%error, "could not make the daily backup");
        }
        if let Err(error) = store.sweep().await {
            tracing::warn!(%error, "could not sweep");
        }
        tokio::time::sleep(INTERVAL).await;
    }
}

/// Makes today's backup if there is none. Old backups are deleted only once the new one is
/// verified, and no other file in the folder is touched.
async fn back_up_today(database: &Path, folder: &Path) -> Result<(), FileError> {
    let today = Timestamp::now().strftime("harp-%F.db").to_string();
    match files::back_up(database, &folder.join(&today)).await {
        Err(FileError::Exists(_)) => return Ok(()),
        done => done?,
    }
    let mut names: Vec<_> = fs::read_dir(folder)?
        .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
        .collect();
    names.sort_unstable();
    let is_earlier = |name: &&String| Date::strptime("harp-%F.db", name).is_ok() && **name < today;
    let old = names.iter().rev().filter(is_earlier).skip(BACKUPS_KEPT - 1);
    // A backup that a crash left half written.
    let is_stale = |name: &&String| {
        let age = fs::metadata(folder.join(name))
            .and_then(|it| it.modified())
            .ok()
            .and_then(|it| it.elapsed().ok());
        name.starts_with(UNFINISHED_PREFIX) && age > Some(INTERVAL)
    };
    Ok(old
        .chain(names.iter().filter(is_stale))
        .try_for_each(|name| fs::remove_file(folder.join(name)))?)
}
