//! Rebuilds Harp when a folder that it embeds changes, which `include_dir!` cannot ask for itself.

fn main() {
    for folder in ["locales", "migrations", "rulebooks", "static"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
