//! Validates ids. They end up in formulas, URLs and element ids, so they keep to a plain alphabet.

use super::{Valid, ids, require};
use crate::rules::dice::Dice;
use crate::rules::limits;
use crate::rules::rulebook::Rulebook;

pub fn check(book: &Rulebook) -> Valid {
    let section = |path: &str, ids| (path.to_owned(), ids);
    let mut shared = vec![
        section("stats", ids(&book.stats)),
        section("lists", ids(&book.lists)),
        section("items", ids(&book.items)),
        section("choices", ids(&book.choices)),
    ];
    shared.extend(
        book.choices.iter().map(|it| (format!("choices.{}.options", it.id), ids(&it.options))),
    );
    for namespace in [
        shared,
        vec![section("checks", ids(&book.checks))],
        vec![section("actions", ids(&book.actions))],
    ] {
        let mut seen = std::collections::HashSet::new();
        for (section, ids) in namespace {
            let limit = limits::RULEBOOK_ENTRIES;
            require(
                ids.len() <= limit,
                &section,
                &format!("a section has at most {limit} entries"),
            )?;
            for id in ids {
                let path = format!("{section}.{id}");
                let is_plain = id.len() <= 40
                    && id.starts_with(|c: char| c.is_ascii_lowercase())
                    && id.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '_' | '-'));
                require(
                    is_plain,
                    &path,
                    &format!(
                        "the id `{id}` must be a letter and then up to 39 of a-z, 0-9, _ and -"
                    ),
                )?;
                let is_reserved = ["max", "x"].contains(&id) || id.parse::<Dice>().is_ok();
                require(
                    !is_reserved,
                    &path,
                    &format!("`{id}` means something in a formula; choose another id"),
                )?;
                require(
                    seen.insert(id),
                    &path,
                    &format!(
                        "the id `{id}` is used twice; stats, lists, items, choices and options must all differ"
                    ),
                )?;
            }
        }
    }
    Ok(())
}
