//! Embeds the assets, and rebuilds when any other embedded folder changes.

fn main() {
    memory_serve::load_directory("static");
    for folder in ["locales", "migrations", "rulebooks"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
