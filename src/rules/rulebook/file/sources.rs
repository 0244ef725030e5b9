//! The text of the built-in rulebooks, embedded at build time.

use include_dir::{Dir, include_dir};

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/rulebooks");

pub fn ids() -> impl Iterator<Item = &'static str> {
    FILES.files().filter_map(|file| file.path().file_stem()?.to_str())
}

pub fn text(id: &str) -> Option<&'static str> {
    FILES.get_file(format!("{}.toml", ids().find(|known| *known == id)?))?.contents_utf8()
}
