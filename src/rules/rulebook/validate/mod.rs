//! Validates what serde cannot, such as that every name in a rulebook refers to something.

mod fight;
mod naming;

use super::mistake::unknown;
use super::{
    Bonuses, Choice, Condition, Effect, Entry, Formula, Role, Rulebook, SmallDice, StatOperation,
    StatRule,
};
use crate::rules::limits;

/// A failure is the path of the value at fault, such as `stats.hp.max`, and the cause.
type Valid = Result<(), (String, String)>;

fn require(holds: bool, path: &str, cause: &str) -> Valid {
    if holds { Ok(()) } else { Err((path.to_owned(), cause.to_owned())) }
}

fn known(path: &str, what: &str, id: &str, all: &[&str]) -> Valid {
    if all.contains(&id) {
        Ok(())
    } else {
        Err((path.to_owned(), unknown(what, id, all.iter().copied())))
    }
}

fn ids<T: Entry>(entries: &[T]) -> Vec<&str> {
    entries.iter().map(Entry::id).collect()
}

struct Checker<'a> {
    book: &'a Rulebook,
    stats: Vec<&'a str>,
    items: Vec<&'a str>,
    /// The ids of lists, items and options.
    things: Vec<&'a str>,
    /// Every name that a formula can use: those above, and the stats.
    names: Vec<&'a str>,
}

pub(super) fn check(book: &Rulebook) -> Valid {
    naming::check(book)?;
    let options = book.choices.iter().flat_map(|choice| ids(&choice.options)).collect();
    let things = [ids(&book.lists), ids(&book.items), options].concat();
    let names = [ids(&book.stats), things.clone()].concat();
    let checker = Checker { book, stats: ids(&book.stats), items: ids(&book.items), things, names };
    require(!book.title.is_empty(), "title", "the title is empty")?;
    checker.effects("start", &book.start)?;
    book.stats.iter().try_for_each(|stat| checker.stat(stat))?;
    checker.cycles()?;
    checker.inventory()?;
    book.choices
        .iter()
        .enumerate()
        .try_for_each(|(place, choice)| checker.choice(choice, place))?;
    checker.rolls()?;
    book.fight.iter().try_for_each(|fight| checker.fight(fight))
}

fn formula(path: &str, formula: &Formula, names: &[&str]) -> Valid {
    formula.names().try_for_each(|name| known(path, "stat or name", name, names))
}

fn without_dice(path: &str, it: &Formula, names: &[&str]) -> Valid {
    require(!it.has_dice(), path, "no dice can be rolled here")?;
    formula(path, it, names)
}

fn condition(path: &str, when: &Condition, names: &[&str]) -> Valid {
    when.formulas().try_for_each(|it| without_dice(&format!("{path}.when"), it, names))
}

impl Checker<'_> {
    fn stat(&self, stat: &StatRule) -> Valid {
        let at = |key: &str| format!("stats.{}.{key}", stat.id);
        if let Some(derived) = &stat.formula {
            let is_alone =
                stat.main_formula().is_none() && stat.range.is_none() && stat.role.is_none();
            require(
                is_alone,
                &at("formula"),
                "a stat with a formula has no start, max, range or role",
            )?;
            without_dice(&at("formula"), derived, &self.names)?;
        }
        if let Some(max) = &stat.max {
            formula(&at("max"), max, &[])?;
            require(
                max.lowest() >= 1,
                &at("max"),
                "a maximum must be 1 or more, whatever the dice show",
            )?;
        }
        let is_own = |name| name == "max" && stat.max.is_some();
        let starts_alone = stat.start.iter().flat_map(|start| start.names()).all(is_own);
        let cause = "a start can name only its own `max`; to start from another stat, use an effect in the top-level `start`";
        require(starts_alone, &at("start"), cause)?;
        let is_alive = stat.role != Some(Role::Health)
            || stat.main_formula().is_some()
            || stat.range.is_some();
        require(
            is_alive,
            &at("role"),
            "a health stat needs a `max` or a `start`, or the hero begins dead",
        )?;
        let [low, high] = stat.bounds();
        require(
            0 <= low && low <= high && high <= limits::NUMBER,
            &at("range"),
            "a range is [lowest, highest], within 0 and 999999",
        )?;
        require(!stat.fatal || stat.max.is_some(), &at("fatal"), "a fatal stat needs a max")?;
        let first = self
            .book
            .stats_with(stat.role)
            .next()
            .filter(|_| matches!(stat.role, Some(Role::Health | Role::Money)));
        require(
            first.is_none_or(|first| first.id == stat.id),
            &at("role"),
            "another stat has this role already",
        )
    }

    /// Refuses formulas that form a cycle or expand to too many names, because derived stats are
    /// computed recursively.
    fn cycles(&self) -> Valid {
        fn walk<'a>(book: &'a Rulebook, trail: &mut Vec<&'a str>, steps: &mut usize) -> Valid {
            let path = format!("stats.{}.formula", trail.first().unwrap_or(&""));
            let derived = trail.last().and_then(|id| book.stat(id).ok()?.formula.as_ref());
            for name in derived.into_iter().flat_map(|formula| formula.names()) {
                let is_cycle = trail.contains(&name);
                trail.push(name);
                require(
                    !is_cycle,
                    &path,
                    &format!("these formulas make a cycle: {}", trail.join(" → ")),
                )?;
                *steps += 1;
                require(
                    *steps <= 100,
                    &path,
                    "with those that it uses, this formula has more than 100 names",
                )?;
                walk(book, trail, steps)?;
                trail.pop();
            }
            Ok(())
        }
        self.stats.iter().try_for_each(|id| walk(self.book, &mut vec![id], &mut 0))
    }

    fn bonuses(&self, path: &str, bonuses: &Bonuses) -> Valid {
        bonuses.iter().try_for_each(|(stat, by)| {
            let path = format!("{path}.{stat}");
            require(
                by.unsigned_abs() <= limits::NUMBER.unsigned_abs(),
                &path,
                "a bonus is at most 999999 either way",
            )?;
            known(&path, "stat", stat, &self.stats)
        })
    }

    fn effects(&self, path: &str, effects: &[Effect]) -> Valid {
        require(
            effects.len() <= limits::RULEBOOK_ENTRIES,
            path,
            "there are too many effects here",
        )?;
        effects.iter().enumerate().try_for_each(|(place, effect)| {
            let path = format!("{path}.{place}");
            match effect {
                Effect::Give { item, .. } | Effect::Take { item } => {
                    known(&path, "item", item, &self.items)
                }
                Effect::Stat { stat, how, amount } => {
                    self.stored_stat(&path, stat)?;
                    let has_max = self.book.stat(stat).is_ok_and(|it| it.max.is_some());
                    let needs_max =
                        *how == StatOperation::AddMax || amount.names().any(|name| name == "max");
                    require(has_max || !needs_max, &path, &format!("`{stat}` has no max"))?;
                    formula(&path, amount, &[self.names.as_slice(), &["max"]].concat())
                }
            }
        })
    }

    fn stored_stat(&self, path: &str, id: &str) -> Valid {
        known(path, "stat", id, &self.stats)?;
        let is_derived = self.book.stat(id).is_ok_and(StatRule::is_derived);
        require(
            !is_derived,
            path,
            &format!("`{id}` comes from a formula, so nothing can change it"),
        )
    }

    fn inventory(&self) -> Valid {
        for list in &self.book.lists {
            let path = format!("lists.{}", list.id);
            list.limit
                .iter()
                .try_for_each(|it| without_dice(&format!("{path}.limit"), it, &self.names))?;
            condition(&path, &list.when, &self.names)?;
            self.bonuses(&format!("{path}.when_empty"), &list.when_empty)?;
        }
        for item in &self.book.items {
            let path = format!("items.{}", item.id);
            item.list.iter().try_for_each(|id| {
                known(&format!("{path}.list"), "list", id, &ids(&self.book.lists))
            })?;
            self.bonuses(&format!("{path}.bonuses"), &item.bonuses)?;
        }
        Ok(())
    }

    fn choice(&self, choice: &Choice, place: usize) -> Valid {
        let path = format!("choices.{}", choice.id);
        let earlier: Vec<_> =
            self.book.choices.iter().take(place).flat_map(|it| ids(&it.options)).collect();
        condition(&path, &choice.when, &earlier)?;
        let can_pick = (1..=choice.options.len()).contains(&choice.pick.into())
            && (choice.roll.is_none() || choice.pick == 1);
        require(
            can_pick,
            &format!("{path}.pick"),
            "a choice picks from 1 to all of its options, and just 1 if it is rolled",
        )?;
        for result in choice.roll.iter().flat_map(SmallDice::results) {
            let count = choice.options.iter().filter(|option| option.on.contains(&result)).count();
            require(
                count == 1,
                &format!("{path}.roll"),
                &format!("a roll of {result} must be in the `on` of exactly one option"),
            )?;
        }
        choice.options.iter().try_for_each(|option| {
            let path = format!("{path}.options.{}", option.id);
            condition(&path, &option.when, &self.things)?;
            self.bonuses(&format!("{path}.bonuses"), &option.bonuses)?;
            self.effects(&format!("{path}.effects"), &option.effects)
        })
    }

    fn rolls(&self) -> Valid {
        let book = self.book;
        require(book.dice.rolls.len() <= 12, "dice.rolls", "there is room for at most 12 buttons")?;
        book.dice.rolls.iter().try_for_each(|roll| formula("dice.rolls", roll, &[]))?;
        require(
            book.dice.damage.is_none() || book.health().is_some(),
            "dice.damage",
            "damage needs a stat with the health role",
        )?;
        for check in &book.checks {
            let path = format!("checks.{}", check.id);
            known(&format!("{path}.stat"), "stat", &check.stat, &self.stats)?;
            check.other_stats.iter().try_for_each(|id| {
                known(&format!("{path}.other_stats"), "stat", id, &self.stats)
            })?;
            condition(&path, &check.when, &self.names)?;
            self.effects(&format!("{path}.effects"), &check.effects)?;
        }
        for action in &book.actions {
            condition(&format!("actions.{}", action.id), &action.when, &self.names)?;
            self.effects(&format!("actions.{}.effects", action.id), &action.effects)?;
        }
        book.luck.iter().try_for_each(|luck| {
            require(
                book.health().is_none_or(|it| it.id != luck.stat),
                "luck.stat",
                "Luck must be another stat than health",
            )?;
            self.stored_stat("luck.stat", &luck.stat)
        })
    }
}
