//! Rewrites the short ways to write a thing as the long way, before the file is read into types.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::extends::merge;
use super::weight;
use crate::rules::limits;
use crate::rules::rulebook::mistake::{Cause, Valid};

pub fn expand(book: &mut DeTable<'_>) -> Valid {
    name_the_fight(book);
    for (_, fight) in table_mut(book, "fights").into_iter().flatten() {
        if let DeValue::Table(fight) = fight.get_mut() {
            as_table(fight, "foe");
        }
    }
    inherit_stats(book)
}

fn table_mut<'a, 'i>(table: &'a mut DeTable<'i>, key: &str) -> Option<&'a mut DeTable<'i>> {
    if let DeValue::Table(inner) = table.get_mut(key)?.get_mut() { Some(inner) } else { None }
}

/// `[fight]` is `[fights.main]`, and comes first.
fn name_the_fight(book: &mut DeTable<'_>) {
    let Some(fight) = book.remove("fight") else { return };
    let span = fight.span();
    let mut fights = DeTable::from_iter([(Spanned::new(span.clone(), "main".into()), fight)]);
    match book.remove("fights").map(|named| (named.span(), named.into_inner())) {
        Some((_, DeValue::Table(named))) => drop(merge(&mut fights, named)),
        // It stays, to be refused when it is read.
        Some((span, other)) => {
            book.insert(Spanned::new(span.clone(), "fights".into()), Spanned::new(span, other));
            return;
        }
        None => {}
    }
    let key = Spanned::new(span.clone(), "fights".into());
    book.insert(key, Spanned::new(span, DeValue::Table(fights)));
}

/// `stats = ["skill"]` is `stats.skill = {}`.
fn as_table(table: &mut DeTable<'_>, key: &str) {
    let Some(value) = table.get_mut(key).map(Spanned::get_mut) else { return };
    let entries = value.as_array().and_then(|ids| {
        let entry = |id: &Spanned<DeValue<'_>>| {
            let key = Spanned::new(id.span(), id.get_ref().as_str()?.to_owned().into());
            Some((key, Spanned::new(id.span(), DeValue::Table(DeTable::new()))))
        };
        ids.iter().map(entry).collect::<Option<_>>()
    });
    if let Some(entries) = entries {
        *value = DeValue::Table(entries);
    }
}

/// A companion's stats start from those of the companion that it is `like`, and each from the book's own of its id.
fn inherit_stats(book: &mut DeTable<'_>) -> Valid {
    let (mut own, mut companions) = (None, None);
    for (key, value) in book.iter_mut() {
        match (key.get_ref().as_ref(), value.get_mut()) {
            ("stats", DeValue::Table(table)) => own = Some(&*table),
            ("companions", DeValue::Table(table)) => companions = Some(table),
            _ => {}
        }
    }
    let Some(companions) = companions else { return Ok(()) };
    let mut copied = 0;
    Cause::at_most(limits::COMPANIONS, companions.len(), "companions")?;
    let mut earlier: Vec<(String, DeTable<'_>)> = Vec::new();
    for (id, companion) in companions {
        let span = companion.span();
        let DeValue::Table(companion) = companion.get_mut() else { continue };
        as_table(companion, "stats");
        let mut stats = match companion.get("like").and_then(|it| it.get_ref().as_str()) {
            Some(like) => {
                earlier.iter().find(|it| it.0 == like).map(|it| it.1.clone()).ok_or_else(|| {
                    let known = earlier.iter().map(|it| &it.0);
                    Cause::new("mistake-companion")
                        .among(like, known)
                        .at(&format!("companions.{id}.like"))
                })?
            }
            None => DeTable::new(),
        };
        let written = match companion.get("stats").map(Spanned::get_ref) {
            Some(DeValue::Table(written)) => written.clone(),
            Some(_) => continue,
            None => DeTable::new(),
        };
        for (key, rule) in own.into_iter().flatten().filter(|(key, _)| written.contains_key(*key)) {
            stats.entry(key.clone()).or_insert_with(|| rule.clone());
        }
        merge(&mut stats, written);
        // Until they are read, the copies take several times what they will in the end.
        copied += 8 * weight::of_table(&stats);
        weight::check(copied, &format!("companions.{id}"))?;
        earlier.push((id.get_ref().to_string(), stats.clone()));
        let key = Spanned::new(span.clone(), "stats".into());
        companion.insert(key, Spanned::new(span, DeValue::Table(stats)));
    }
    Ok(())
}
