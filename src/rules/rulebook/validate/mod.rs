//! Validates what serde cannot, such as that every name in a rulebook refers to something.

mod naming;
mod sheet;
mod stats;
mod title;

pub(super) use naming::check_ids;

use super::mistake::{Cause, Valid};
use super::{Bonuses, Condition, Effect, Entry, Rulebook, StatOperation, StatRule, Tables};
use crate::rules::dice::Dice;
use crate::rules::limits;

fn ids<T: Entry>(entries: &[T]) -> Vec<&str> {
    entries.iter().map(Entry::id).collect()
}

/// Fails with this cause, and a hint, unless `id` is one of `all`.
pub(super) fn known(cause: Cause, path: &str, id: &str, all: &[&str]) -> Valid {
    if all.contains(&id) { Ok(()) } else { Err(cause.among(id, all).at(path)) }
}

/// Checks that a formula looks up only these tables, each with as many numbers as it takes.
pub(super) fn check_lookups(path: &str, formula: &Dice, tables: &Tables) -> Valid {
    formula.lookups().try_for_each(|(id, count)| {
        let Some(table) = tables.get(id) else {
            let functions = ["min", "max", "if", "floor", "ceil", "round"].into_iter();
            let known = functions.chain(tables.keys().map(String::as_str));
            return Err(Cause::new("mistake-function").among(id, known).at(path));
        };
        let cause =
            Cause::new("mistake-lookup").with("table", id).with("keys", table.0.dimensions());
        cause.unless(count == table.0.dimensions(), path)
    })
}

/// What a formula may use in one place.
#[derive(Clone, Copy)]
struct Allowed<'a> {
    names: &'a [&'a str],
    tables: &'a Tables,
}

impl Allowed<'_> {
    fn formula(self, path: &str, formula: &Dice) -> Valid {
        check_lookups(path, formula, self.tables)?;
        let cause = || Cause::new("mistake-name");
        formula.names().try_for_each(|name| known(cause(), path, &name.text, self.names))
    }

    fn without_dice(self, path: &str, formula: &Dice) -> Valid {
        Cause::new("mistake-no-dice").unless(!formula.has_dice(), path)?;
        self.formula(path, formula)
    }

    fn condition(self, path: &str, condition: &Condition) -> Valid {
        condition.0.iter().try_for_each(|it| self.without_dice(path, it))
    }
}

struct Checker<'a> {
    book: &'a Rulebook,
    stats: Vec<&'a str>,
    /// The stats, their maxima, and [`Rulebook::things`].
    names: Vec<&'a str>,
    no_tables: Tables,
}

pub(super) fn check(book: &Rulebook) -> Valid {
    naming::check(book)?;
    let capped = book.stats.iter().filter(|rule| rule.max.is_some());
    let maxima: Vec<_> = capped.map(|rule| format!("{}.max", rule.id)).collect();
    let mut names = [ids(&book.stats), book.things()].concat();
    names.extend(maxima.iter().map(String::as_str));
    let checker = Checker { book, stats: ids(&book.stats), names, no_tables: Tables::new() };
    Cause::new("mistake-no-title").unless(!book.title.is_empty(), "title")?;
    checker.effects("start", &book.start, &[])?;
    checker.stats()?;
    checker.inventory()?;
    checker.choices()?;
    checker.title()?;
    checker.rolls()
}

impl Checker<'_> {
    fn anything(&self) -> Allowed<'_> {
        Allowed { names: &self.names, tables: &self.book.tables }
    }

    fn only<'a>(&'a self, names: &'a [&'a str]) -> Allowed<'a> {
        Allowed { names, tables: &self.no_tables }
    }

    fn stat(&self, path: &str, id: &str) -> Valid {
        known(Cause::new("mistake-stat"), path, id, &self.stats)
    }

    fn stored_stat(&self, path: &str, id: &str) -> Valid {
        self.stat(path, id)?;
        let is_derived = self.book.stat(id).is_ok_and(StatRule::is_derived);
        Cause::new("mistake-derived").with("stat", id).unless(!is_derived, path)
    }

    fn bonuses(&self, path: &str, bonuses: &Bonuses) -> Valid {
        bonuses.iter().try_for_each(|(stat, by)| {
            let path = format!("{path}.{stat}");
            let cause = Cause::new("mistake-large-number").with("limit", limits::NUMBER);
            cause.unless(limits::SIGNED.contains(by), &path)?;
            self.stat(&path, stat)
        })
    }

    /// `extra` holds names that only these effects can use.
    fn effects(&self, path: &str, effects: &[Effect], extra: &[&str]) -> Valid {
        Cause::at_most(limits::RULEBOOK_ENTRIES, effects.len(), path)?;
        effects.iter().enumerate().try_for_each(|(place, effect)| {
            let path = format!("{path}.{place}");
            match effect {
                Effect::Give { item, .. } | Effect::Take { item } => {
                    known(Cause::new("mistake-item"), &path, item, &ids(&self.book.items))
                }
                Effect::Stat { stat, how, amount } => {
                    self.stored_stat(&path, stat)?;
                    let has_max = self.book.stat(stat).is_ok_and(|it| it.max.is_some());
                    let needs_max = matches!(how, StatOperation::AddMax | StatOperation::SetMax)
                        || amount.names().any(|name| name.text == "max");
                    let cause = Cause::new("mistake-no-max").with("stat", stat);
                    cause.unless(has_max || !needs_max, &path)?;
                    let names = [self.names.as_slice(), &["max"], extra].concat();
                    Allowed { names: &names, ..self.anything() }.formula(&path, amount)
                }
            }
        })
    }
}
