//! Validates ids. They end up in formulas, URLs and element ids, so they keep to a plain alphabet.

use std::collections::HashSet;

use super::ids;
use crate::rules::dice::Dice;
use crate::rules::limits;
use crate::rules::rulebook::mistake::{Cause, Valid};
use crate::rules::rulebook::{HERO, Rulebook};

pub fn check(book: &Rulebook) -> Valid {
    let section = |path: &str, ids| (path.to_owned(), ids);
    let mut shared = vec![
        section("stats", ids(&book.stats)),
        section("lists", ids(&book.lists)),
        section("items", ids(&book.items)),
        section("choices", ids(&book.choices)),
        section("bonuses", ids(&book.bonuses)),
        section("companions", ids(&book.companions)),
    ];
    shared.extend(
        book.choices.iter().map(|it| (format!("choices.{}.options", it.id), ids(&it.options))),
    );
    let slots = book.lists.iter().map(|list| {
        (format!("lists.{}.slots", list.id), list.slots.keys().map(String::as_str).collect())
    });
    for namespace in [
        shared,
        slots.collect(),
        vec![section("checks", ids(&book.checks))],
        vec![section("actions", ids(&book.actions))],
        vec![section("fights", ids(&book.written_fights))],
        vec![section("tables", book.tables.keys().map(String::as_str).collect())],
    ] {
        let mut seen = HashSet::new();
        for (section, ids) in namespace {
            check_ids(&section, &ids)?;
            for id in ids {
                let twice = Cause::new("mistake-id-twice").with("name", id);
                twice.unless(seen.insert(id), &format!("{section}.{id}"))?;
            }
        }
    }
    let is_free = book.companions.find(HERO).is_err();
    Cause::new("mistake-id-reserved").with("name", HERO).unless(is_free, "companions.hero")
}

/// Checks the ids of one section's entries, and how many there are.
pub fn check_ids(section: &str, ids: &[&str]) -> Valid {
    let limit = if section == "items" { limits::ITEMS } else { limits::RULEBOOK_ENTRIES };
    Cause::at_most(limit, ids.len(), section)?;
    ids.iter().try_for_each(|id| {
        let path = format!("{section}.{id}");
        let is_plain = id.len() <= 40
            && id.starts_with(|c: char| c.is_ascii_lowercase())
            && id.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '_' | '-'));
        Cause::new("mistake-id").with("name", id).unless(is_plain, &path)?;
        let is_dice = id.parse::<Dice>().is_ok() && Dice::formula(id).is_ok_and(|it| it.has_dice());
        let is_reserved = ["max", "x"].contains(id) || is_dice;
        Cause::new("mistake-id-reserved").with("name", id).unless(!is_reserved, &path)
    })
}
