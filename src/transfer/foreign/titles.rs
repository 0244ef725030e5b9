//! Finds the book that another tool means by a name.

use super::log::{Log, shortened};
use crate::rules::limits;
use crate::rules::rulebook::search;
use crate::rules::trail::TitleName;

/// The id of the rulebook for a book, and the name of its map, which is empty for a built-in title.
/// A book that Harp lacks gets the common rules of its `series`, or else the rulebook `otherwise`.
pub fn find(
    name: &str,
    series: &str,
    otherwise: &'static str,
    log: &mut Log,
) -> (&'static str, TitleName) {
    let short = shortened(name, limits::NOTE_LENGTH);
    let rules = search::series_in(&short)
        .or_else(|| search::series_in(&shortened(series, limits::NOTE_LENGTH)));
    let recognised = |name: &str| search::recognise(name, rules);
    if let Some(title) = recognised(&short).or_else(|| recognised(&without_brackets(&short))) {
        return (title.id, TitleName::default());
    }
    let name = log.line(&log.context.t("import-book").to_string(), name, limits::NAME_LENGTH);
    (rules.map_or(otherwise, |it| it.id), TitleName::typed(&name).unwrap_or_default())
}

fn without_brackets(text: &str) -> String {
    let mut is_inside = false;
    let is_outside = |c: &char| {
        is_inside = matches!(c, '(' | '[') || (is_inside && !matches!(c, ')' | ']'));
        !is_inside
    };
    text.chars().filter(is_outside).collect()
}
