//! Tests of the importers of other tools' files.

mod dagda;
mod large_files;
mod mutations;
mod odd_values;
mod tools;

use serde_json::Value;

use crate::rules::rulebook::built_in;
use crate::transfer::in_memory::{Hero, PlayerData};
use crate::transfer::tests::import;
pub use odd_values::odd_value;

const ORIGINAL: &str = include_str!("../../../../tests/data/original-sheet.json");
const DAGDA: &str = include_str!("../../../../tests/data/dagda.json");
const COMPAGNON: &str = include_str!("../../../../tests/data/dagda-compagnon.json");
const FF_COMPANION: &str = include_str!("../../../../tests/data/ff-companion.json");
const TRACKER: &str = include_str!("../../../../tests/data/gamebook-tracker.json");

/// The file with the values at these JSON pointers replaced.
pub fn edited(file: &str, edits: &[(&str, Value)]) -> String {
    let mut file: Value = serde_json::from_str(file).unwrap();
    for (pointer, value) in edits {
        *file.pointer_mut(pointer).unwrap() = value.clone();
    }
    file.to_string()
}

/// A file's contents, and the adjustments that its report lists.
fn adjusted(file: &str) -> (PlayerData, Vec<String>) {
    let (all, report) = import(file).unwrap();
    (all, report.adjusted.first)
}

fn hero(file: &str) -> Hero {
    adjusted(file).0.heroes.remove(0)
}

/// These stats as a sheet shows them, with their bonuses and maxima.
fn stats(hero: &Hero, ids: &str) -> String {
    let book = built_in(&hero.state.book);
    let shown = |id| {
        let rule = book.stat(id).unwrap();
        let max = hero.state.stat(rule).max.map(|max| format!("/{max}")).unwrap_or_default();
        format!("{}{max}", hero.state.effective_stats(&book).total(rule))
    };
    ids.split(' ').map(shown).collect::<Vec<_>>().join(" ")
}

fn items(hero: &Hero) -> Vec<String> {
    hero.state.items.iter().map(|it| format!("{} ×{}", it.name, it.quantity)).collect()
}
