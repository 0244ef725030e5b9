//! The files of `migrations/`, embedded in the binary.

use std::sync::LazyLock;

use include_dir::{Dir, File, include_dir};
use sqlx::SqlStr;
use sqlx::migrate::{Migration, MigrationType, Migrator};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/migrations");

/// What `sqlx::migrate!` would build. sqlx's macros are left out, as they double its compile time.
pub static MIGRATOR: LazyLock<Migrator> =
    LazyLock::new(|| Migrator::with_migrations(FILES.files().filter_map(migration).collect()));

/// Reads a file that is named like `0002_rulebook_copies.sql`.
fn migration(file: &'static File) -> Option<Migration> {
    let (version, name) = file.path().to_str()?.strip_suffix(".sql")?.split_once('_')?;
    let (description, sql) = (name.replace('_', " "), SqlStr::from_static(file.contents_utf8()?));
    Some(Migration::new(
        version.parse().ok()?,
        description.into(),
        MigrationType::Simple,
        sql,
        false,
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_is_a_migration_and_no_number_is_skipped() {
        let versions: Vec<_> = MIGRATOR.iter().map(|migration| migration.version).collect();
        assert_eq!(versions, (1..).take(FILES.entries().len()).collect::<Vec<_>>());
    }
}
