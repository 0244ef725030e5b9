//! The files of `static/`, embedded in the binary.

use std::sync::LazyLock;

use include_dir::{Dir, DirEntry, include_dir};
use sha2::{Digest, Sha256};

pub static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/static");

/// A hash of every file's name and contents. It prefixes their URLs, so browsers can cache them
/// for good, and scripts and style sheets can name each other by relative URLs.
pub static VERSION: LazyLock<String> = LazyLock::new(|| {
    let mut hasher = Sha256::new();
    hash_folder(&FILES, &mut hasher);
    let [a, b, c, d, e, f, g, h, ..]: [u8; 32] = hasher.finalize().into();
    format!("{:016x}", u64::from_be_bytes([a, b, c, d, e, f, g, h]))
});

fn hash_folder(folder: &Dir, hasher: &mut Sha256) {
    for entry in folder.entries() {
        hasher.update(entry.path().as_os_str().as_encoded_bytes());
        match entry {
            DirEntry::Dir(inner) => hash_folder(inner, hasher),
            DirEntry::File(file) => hasher.update(file.contents()),
        }
    }
}

#[cfg(test)]
mod tests {
    use include_dir::File;

    use super::*;

    #[test]
    fn the_hash_follows_every_name_and_byte_at_any_depth() {
        let hash = |name, contents| {
            let files = [DirEntry::File(File::new(name, contents))];
            let mut hasher = Sha256::new();
            hash_folder(&Dir::new("", &[DirEntry::Dir(Dir::new("js", &files))]), &mut hasher);
            hasher.finalize()
        };
        assert_eq!(hash("js/a.js", b"1"), hash("js/a.js", b"1"));
        assert_ne!(hash("js/a.js", b"1"), hash("js/a.js", b"2"));
        assert_ne!(hash("js/a.js", b"1"), hash("js/b.js", b"1"));
    }
}
