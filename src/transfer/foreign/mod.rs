//! Importers for other tools' files, with a module for each tool.
//!
//! An importer walks the file as [`Json`], reads each value through a [`log::Log`], and gives it
//! to a builder of heroes or of creatures. No value can make any of the three fail.

mod budget;
mod builder;
mod creatures;
mod dagda;
mod dagda_compagnon;
mod ff_companion;
mod free_text;
mod gamebook_tracker;
mod json;
mod kai_chronicles;
mod log;
mod original;
#[cfg(test)]
mod tests;
mod titles;
mod trail;

use crate::transfer::in_memory::PlayerData;
use crate::transfer::{Context, Rejection, Report};
use creatures::{five_e_database, improved_initiative};
pub use dagda_compagnon::STORAGE_KEY as COMPAGNON_KEY;
pub use json::Json;
pub use original::STORAGE_KEY as ORIGINAL_KEY;

/// The keys under which tools keep their value in a browser's localStorage.
pub const STORAGE_KEYS: &[&str] = &[ORIGINAL_KEY, COMPAGNON_KEY, ff_companion::STORAGE_KEY];

type Recogniser = fn(&Json) -> bool;
type Reader = fn(&Json, &Context, &mut Report) -> Result<PlayerData, Rejection>;

/// Each tool is known by keys at the top of its file, whatever their values.
const TOOLS: &[(Recogniser, Reader)] = &[
    (dagda::recognises, dagda::read),
    (dagda_compagnon::recognises, dagda_compagnon::read),
    (ff_companion::recognises, ff_companion::read),
    (gamebook_tracker::recognises, gamebook_tracker::read),
    (kai_chronicles::recognises, kai_chronicles::read),
    (original::recognises, original::read),
    (improved_initiative::recognises, improved_initiative::read),
    (five_e_database::recognises, five_e_database::read),
];

pub fn read(file: &Json, context: &Context, report: &mut Report) -> Result<PlayerData, Rejection> {
    let (_, read) =
        TOOLS.iter().find(|(recognises, _)| recognises(file)).ok_or(Rejection::Foreign)?;
    let all = read(file, context, report)?;
    if file.is_file_cut() {
        // It goes first, since a report shows only its first lines.
        let rest = std::mem::take(&mut report.adjusted);
        report.adjusted.extend([context.t("adjusted-file-cut").to_string()].into_iter());
        report.adjusted.extend(rest.first.into_iter());
        report.adjusted.count = rest.count + 1;
    }
    Ok(all)
}
