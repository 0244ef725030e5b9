//! A character's changes and rolls in plain words.

use super::rounds::is_round;
use crate::rules::character::{
    Change, Character, Extra, ExtraKind, FightResult, FightState, Item, Purpose, Roll, Stat,
};
use crate::rules::dice::Dice;
use crate::rules::rulebook::{Bonuses, ListRule, Rulebook, StatRule};
use crate::rules::trail::Section;
use crate::web::locale::{Locale, Message};
use crate::web::view::history::StepFormatter;
use crate::web::view::tracker;

pub struct SheetFormatter<'a> {
    pub locale: Locale,
    pub book: &'a Rulebook,
}

impl StepFormatter<Change> for SheetFormatter<'_> {
    fn step(&self, changes: &[Change]) -> String {
        if let Some(Change::Restored { bookmark, after, .. }) = changes.first() {
            return self.restoration(bookmark.as_deref(), after.place.section()).to_string();
        }
        if is_round(changes) {
            return self.round(changes);
        }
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

    fn headline(&self, changes: &[Change]) -> Option<String> {
        is_round(changes).then(|| self.losses(changes)).flatten()
    }
}

impl SheetFormatter<'_> {
    pub fn of_foes(&self) -> tracker::TrackerFormatter<'_> {
        tracker::TrackerFormatter { locale: self.locale, book: Some(self.book) }
    }

    pub fn result(&self, result: FightResult) -> Message {
        match result {
            FightResult::Victory => self.locale.t("fight-victory"),
            FightResult::Escape => self.locale.t("fight-escape"),
            FightResult::Defeat => self.locale.t("fight-defeat"),
            FightResult::Stalemate => self.locale.t("fight-stalemate"),
        }
    }

    /// `None` for a change to the foes, since those are worded together.
    pub fn change(&self, change: &Change) -> Option<Message> {
        let locale = self.locale;
        Some(match change {
            Change::Renamed { before, after } => {
                locale.t("step-renamed").with("before", before).with("after", after)
            }
            Change::Stat { stat, name, before, after } => self
                .stat_change(stat, *before, *after)
                .with("stat", name.as_deref().unwrap_or(self.stat_name(stat))),
            Change::Chose { choice, after, .. } => self.choice(choice, after),
            Change::ItemAdded { item } => locale.t("step-item-added").with("item", &item.name),
            Change::ItemRemoved { item } => locale.t("step-item-removed").with("item", &item.name),
            Change::ItemChanged { before, after } => self.item_change(before, after),
            Change::ExtraAdded { extra, .. } => {
                locale.t("step-item-added").with("item", self.extra(extra))
            }
            Change::ExtraRemoved { extra, .. } => {
                locale.t("step-item-removed").with("item", self.extra(extra))
            }
            Change::Performed { action } => locale.t("as-is").with(
                "text",
                self.book.actions.find(action).map_or(action.as_str(), |it| locale.of(&it.name)),
            ),
            Change::Rolled { roll, .. } => self.roll(roll),
            Change::Nudged { before, after } => {
                let moved = if after.has_passed() && !before.has_passed() {
                    locale.t("step-nudged-to-pass")
                } else {
                    locale.t("step-nudged")
                };
                moved.with("before", before.total()).with("after", after.total())
            }
            Change::DamageApplied { amount, .. } => locale.t("step-damage-applied").count(amount),
            Change::FightStarted => locale.t("step-fight-started"),
            Change::Fight { .. }
            | Change::RoundBegun { .. }
            | Change::RoundResumed
            | Change::Happened { .. }
            | Change::Restored { .. } => return None,
            Change::Turned { after, .. } => {
                locale.t("step-turned").with("section", after.section()?)
            }
            Change::MovedOn { title, .. } => locale.t("step-moved-on").with(
                "title",
                if title.is_empty() { locale.of(&self.book.title) } else { title.as_str() },
            ),
            Change::Ticked { before, after } => {
                let message = if after.count > *before {
                    locale.t("step-ticked")
                } else {
                    locale.t("step-unticked")
                };
                message.with("section", &after.section)
            }
            Change::FightState { before, after } => self.fight_state_change(before, after),
            Change::FightDecided { result } => self.result(*result),
            Change::FightEnded { result, .. } => {
                locale.t("step-fight-ended").with("result", self.result(*result))
            }
        })
    }

    fn restoration(&self, bookmark: Option<&str>, section: Option<&Section>) -> Message {
        match (bookmark, section) {
            (None, Some(section)) => self.locale.t("step-rewound").with("section", section),
            _ => self
                .locale
                .t("step-bookmark")
                .with("name", self.bookmark_name(bookmark.unwrap_or_default(), section)),
        }
    }

    /// One with no name goes by its section.
    pub fn bookmark_name(&self, name: &str, section: Option<&Section>) -> String {
        match (name, section) {
            ("", Some(section)) => format!("§\u{a0}{section}"),
            ("", None) => self.locale.t("bookmark").to_string(),
            _ => name.to_owned(),
        }
    }

    fn fight_state_change(&self, before: &FightState, after: &FightState) -> Message {
        match after.halt {
            Some(halt) if after.halt != before.halt => self.halt(halt),
            _ if after.target != before.target => self.locale.t("step-target"),
            _ => self.locale.t("step-terms"),
        }
    }

    fn item_change(&self, before: &Item, after: &Item) -> Message {
        let locale = self.locale;
        let message = if before.name != after.name {
            locale.t("step-renamed").with("before", &before.name).with("after", &after.name)
        } else if before.quantity != after.quantity {
            locale.t("step-quantity").with("before", before.quantity).with("after", after.quantity)
        } else if before.stowed == after.stowed {
            locale.t("step-item-edited")
        } else if after.stowed {
            locale.t("step-stowed")
        } else {
            locale.t("step-equipped")
        };
        message.with("item", &after.name)
    }

    fn stat_change(&self, id: &str, before: Stat, after: Stat) -> Message {
        let (locale, rule) = (self.locale, self.book.stat(id).ok());
        let message = match after.max {
            _ if rule.is_some_and(StatRule::is_derived) => {
                locale.t("step-derived").with("change", signed(after.value - before.value))
            }
            Some(max) if after.max != before.max => {
                locale.t("step-max").with("max", max).with("old", before.max.unwrap_or(max))
            }
            _ if after.value < before.value => locale.t("step-stat-down"),
            _ => locale.t("step-stat-up"),
        };
        let message = message
            .with("stat", self.stat_name(id))
            .with("by", after.value.abs_diff(before.value))
            .with("before", before.value)
            .with("after", after.value);
        let is_fatal = rule.is_some_and(|rule| after.is_deadly(rule) && !before.is_deadly(rule));
        if is_fatal { locale.t("step-fatal").with("step", message) } else { message }
    }

    fn choice(&self, id: &str, options: &[String]) -> Message {
        let choice = self.book.choices.find(id).ok();
        let option =
            |id: &String| choice?.options.find(id).ok().map(|option| self.locale.of(&option.name));
        let names = options.iter().filter_map(option).collect::<Vec<_>>().join(", ");
        self.locale
            .t("step-chose")
            .with("choice", choice.map_or(id, |choice| self.locale.of(&choice.name)))
            .with("option", if names.is_empty() { "–" } else { &names })
    }

    pub fn roll(&self, roll: &Roll) -> Message {
        let message = match &roll.purpose {
            Purpose::Plain => self.locale.t("step-rolled"),
            Purpose::Damage { .. } => self.locale.t("step-rolled-damage"),
            Purpose::Check { .. } => {
                let verdict = if roll.has_passed() {
                    self.locale.t("step-passed")
                } else {
                    self.locale.t("step-failed")
                };
                verdict.with("check", self.label(roll)).with("against", self.against(roll))
            }
        };
        let mut sum = roll.throw.working();
        if roll.nudge != 0 {
            let moved = self.locale.t("roll-moved").with("sum", sum).with("total", roll.total());
            sum = moved.with("luck", self.luck_name()).to_string();
        }
        message.with("dice", &roll.throw.dice).with("sum", sum)
    }

    /// What a check's dice had to meet.
    pub fn against(&self, roll: &Roll) -> String {
        let Purpose::Check { stat, score, difficulty, .. } = &roll.purpose else {
            return String::new();
        };
        let message = match difficulty {
            Some(difficulty) => self
                .locale
                .t("check-beat")
                .with("difficulty", difficulty)
                .with("total", roll.total() + i64::from(*score)),
            None => self.locale.t("check-against"),
        };
        message.with("stat", self.stat_name(stat)).with("target", score).to_string()
    }

    /// A lone `R` would tell a reader nothing.
    pub fn dice(&self, dice: &Dice) -> String {
        Some(dice.to_string())
            .filter(|it| it != "R")
            .unwrap_or_else(|| self.locale.t("random-digit").to_string())
    }

    /// What a roll was for, in a word or two.
    pub fn label(&self, roll: &Roll) -> String {
        match &roll.purpose {
            Purpose::Plain => roll.throw.dice.to_string(),
            Purpose::Damage { .. } => self.locale.t("damage").to_string(),
            Purpose::Check { check: id, .. } => self
                .book
                .checks
                .find(id)
                .map_or(id.as_str(), |check| self.locale.of(&check.name))
                .to_owned(),
        }
    }

    pub fn stat_name<'a>(&'a self, id: &'a str) -> &'a str {
        self.book.stat(id).map_or(id, |stat| self.locale.of(&stat.name))
    }

    /// The list of a book that has none is nameless.
    pub fn list_name(&self, list: &ListRule) -> String {
        if list.name.is_empty() {
            self.locale.t("items").to_string()
        } else {
            self.locale.of(&list.name).to_owned()
        }
    }

    pub fn bonus(&self, stat: &str, by: i32) -> String {
        format!("{} {}", self.stat_name(stat), signed(by))
    }

    pub fn bonuses(&self, bonuses: &Bonuses) -> String {
        let known = bonuses.iter().filter(|(stat, _)| self.book.stat(stat).is_ok());
        known.map(|(stat, by)| self.bonus(stat, *by)).collect::<Vec<_>>().join(", ")
    }

    /// All that a sheet says of an item, as one line.
    pub fn item_in_full(&self, item: &Item) -> String {
        let stowed =
            if item.stowed { self.locale.t("item-stowed").to_string() } else { String::new() };
        let mut details = vec![self.bonuses(&item.bonuses), stowed, item.note.clone()];
        details.retain(|detail| !detail.is_empty());
        let quantity =
            if item.quantity == 1 { String::new() } else { format!(" ×{}", item.quantity) };
        let details =
            if details.is_empty() { String::new() } else { format!(" ({})", details.join("; ")) };
        format!("{}{quantity}{details}", item.name)
    }

    /// Such as `7`, `12/20` or `9 (+2)`.
    pub fn stat_in_full(&self, hero: &Character, rule: &StatRule) -> String {
        let effective = hero.effective_stats(self.book);
        let (base, max) = (effective.base(rule), hero.stat(rule).max.map(|max| format!("/{max}")));
        let bonus = Some(effective.total(rule) - base)
            .filter(|it| *it != 0)
            .map(|it| format!(" ({})", signed(it)));
        format!("{base}{}{}", max.unwrap_or_default(), bonus.unwrap_or_default())
    }

    pub fn extra(&self, extra: &Extra) -> String {
        match &extra.kind {
            ExtraKind::Effect { stat, by } if self.book.stat(stat).is_ok() => self
                .locale
                .t("labelled")
                .with("label", &extra.name)
                .with("text", self.bonus(stat, *by))
                .to_string(),
            _ => extra.name.clone(),
        }
    }
}

pub fn signed(number: i32) -> String {
    format!("{number:+}").replace('-', "−")
}
