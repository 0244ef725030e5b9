//! A character's changes and rolls in plain words.

use crate::rules::character::{Change, Purpose, Roll, Stat};
use crate::rules::dice::Throw;
use crate::rules::rulebook::Rulebook;
use crate::web::history::Narrator;
use crate::web::words::{Message, Words};

pub struct Wording<'a> {
    pub words: Words,
    pub book: &'a Rulebook,
}

impl Narrator<Change> for Wording<'_> {
    fn step(&self, changes: &[Change]) -> String {
        let sentences: Vec<_> =
            changes.iter().map(|change| self.change(change).to_string()).collect();
        sentences.join(". ")
    }
}

impl Wording<'_> {
    fn change(&self, change: &Change) -> Message {
        let words = self.words;
        match change {
            Change::Renamed { before, after } | Change::ItemRenamed { before, after, .. } => {
                words.t("step-renamed").with("before", before).with("after", after)
            }
            Change::Stat { stat, before, after } => self.stat_change(stat, *before, *after),
            Change::Chose { choice, after, .. } => self.choice(choice, after),
            Change::ItemAdded { item } => words.t("step-item-added").with("item", &item.name),
            Change::ItemRemoved { item } => words.t("step-item-removed").with("item", &item.name),
            Change::Rolled { roll, .. } => self.roll(roll),
            Change::DamageApplied { amount, .. } => words.t("step-damage-applied").count(amount),
        }
    }

    fn stat_change(&self, id: &str, before: Stat, after: Stat) -> Message {
        let words = self.words;
        let message = match after.max {
            Some(max) if after.max != before.max => {
                words.t("step-max").with("max", max).with("old", before.max.unwrap_or(max))
            }
            _ if after.value < before.value => words.t("step-stat-down"),
            _ => words.t("step-stat-up"),
        };
        let message = message
            .with("stat", self.stat_name(id))
            .with("by", after.value.abs_diff(before.value))
            .with("before", before.value)
            .with("after", after.value);
        let is_fatal = after.value <= 0
            && before.value > 0
            && self.book.health().is_some_and(|it| it.id == id);
        if is_fatal { words.t("step-fatal").with("step", message) } else { message }
    }

    fn choice(&self, id: &str, options: &[String]) -> Message {
        let choice = self.book.choice(id).ok();
        let option =
            |id: &String| choice?.option(id).ok().map(|option| self.words.of(&option.name));
        self.words
            .t("step-chose")
            .with("choice", choice.map_or(id, |choice| self.words.of(&choice.name)))
            .with("option", options.iter().filter_map(option).collect::<Vec<_>>().join(", "))
    }

    pub fn roll(&self, roll: &Roll) -> Message {
        let message = match &roll.purpose {
            Purpose::Plain => self.words.t("step-rolled"),
            Purpose::Damage { .. } => self.words.t("step-rolled-damage"),
            Purpose::Check { stat, target, passed, .. } => {
                let verdict =
                    if *passed { self.words.t("step-passed") } else { self.words.t("step-failed") };
                verdict
                    .with("check", self.label(roll))
                    .with("stat", self.stat_name(stat))
                    .with("target", target)
            }
        };
        message.with("dice", roll.throw.dice).with("sum", sum(&roll.throw))
    }

    /// What a roll was for, in a word or two.
    pub fn label(&self, roll: &Roll) -> String {
        match &roll.purpose {
            Purpose::Plain => roll.throw.dice.to_string(),
            Purpose::Damage { .. } => self.words.t("damage").to_string(),
            Purpose::Check { check: id, .. } => self
                .book
                .check(id)
                .map_or(id.as_str(), |check| self.words.of(&check.name))
                .to_owned(),
        }
    }

    pub fn stat_name<'a>(&'a self, id: &'a str) -> &'a str {
        self.book.stat(id).map_or(id, |stat| self.words.of(&stat.name))
    }
}

/// `3 + 4 = 7`, or just `5` for one die.
pub fn sum(throw: &Throw) -> String {
    let faces: Vec<_> = throw.faces.iter().map(ToString::to_string).collect();
    let faces = faces.join(" + ");
    match (throw.dice.factor(), throw.faces.len()) {
        (1, 1) => faces,
        (1, _) => format!("{faces} = {}", throw.total),
        (factor, _) => format!("({faces}) × {factor} = {}", throw.total),
    }
}
