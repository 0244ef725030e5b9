//! A character's changes and rolls in plain words.

use crate::rules::character::{Change, FightResult, Purpose, Roll, Stat};
use crate::rules::dice::Throw;
use crate::rules::rulebook::Rulebook;
use crate::web::history::Narrator;
use crate::web::tracker;
use crate::web::words::{Message, Words};

pub struct Wording<'a> {
    pub words: Words,
    pub book: &'a Rulebook,
}

impl Narrator<Change> for Wording<'_> {
    fn step(&self, changes: &[Change]) -> String {
        let in_tracker = changes.iter().filter_map(|change| match change {
            Change::Fight { change } => Some(&**change),
            _ => None,
        });
        let of_foes = self.of_foes().sentences(&in_tracker.collect::<Vec<_>>());
        let own = changes.iter().filter_map(|change| self.change(change)).map(|it| it.to_string());
        let mut sentences: Vec<_> = own.collect();
        // After "A fight begins", and before its result.
        let place = usize::from(changes.first() == Some(&Change::FightStarted));
        sentences.splice(place..place, of_foes);
        sentences.join(". ")
    }
}

impl Wording<'_> {
    pub fn of_foes(&self) -> tracker::Wording<'_> {
        tracker::Wording { words: self.words, book: Some(self.book) }
    }

    pub fn result(&self, result: FightResult) -> Message {
        match result {
            FightResult::Victory => self.words.t("fight-victory"),
            FightResult::Escape => self.words.t("fight-escape"),
            FightResult::Defeat => self.words.t("fight-defeat"),
        }
    }

    /// `None` for a change to the foes, since those are worded together.
    fn change(&self, change: &Change) -> Option<Message> {
        let words = self.words;
        Some(match change {
            Change::Renamed { before, after } | Change::ItemRenamed { before, after, .. } => {
                words.t("step-renamed").with("before", before).with("after", after)
            }
            Change::Stat { stat, before, after } => self.stat_change(stat, *before, *after),
            Change::Chose { choice, after, .. } => self.choice(choice, after),
            Change::ItemAdded { item } => words.t("step-item-added").with("item", &item.name),
            Change::ItemRemoved { item } => words.t("step-item-removed").with("item", &item.name),
            Change::Rolled { roll, .. } => self.roll(roll),
            Change::DamageApplied { amount, .. } => words.t("step-damage-applied").count(amount),
            Change::FightStarted => words.t("step-fight-started"),
            Change::Fight { .. } => return None,
            Change::FightDecided { result } => self.result(*result),
            Change::FightEnded { result, .. } => {
                words.t("step-fight-ended").with("result", self.result(*result))
            }
        })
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
    let mut terms = faces.join(" + ");
    if throw.dice.factor() > 1 {
        terms = format!("({terms}) × {}", throw.dice.factor());
    }
    if throw.dice.bonus() > 0 {
        terms = format!("{terms} + {}", throw.dice.bonus());
    }
    if terms == throw.total.to_string() { terms } else { format!("{terms} = {}", throw.total) }
}
