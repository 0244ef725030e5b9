//! A character's changes and rolls in plain words.

use crate::rules::character::{Change, Character, Extra, ExtraKind, Item, Purpose, Roll, Stat};
use crate::rules::dice::{Comparison, Dice};
use crate::rules::rulebook::{Bonuses, Check, Rulebook, StatRule};
use crate::rules::trail::Section;
use crate::web::locale::{Locale, Message};
use crate::web::view::fight::{FightFormatter, is_round};
use crate::web::view::history::StepFormatter;
use crate::web::view::names::signed;
use crate::web::view::tracker::TrackerFormatter;

/// How much of a stat's name a sentence repeats. In an old rulebook it may have any length.
const NAME_BYTES: usize = 800;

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
            return self.of_fight().round(changes);
        }
        if let [Change::Interpreted { list }, rest @ ..] = changes {
            return self.entry(list, rest);
        }
        let in_tracker = changes.iter().filter_map(|change| match change {
            Change::Fight { change } => Some(&**change),
            _ => None,
        });
        let of_foes = self.of_foes().sentences(&in_tracker.collect::<Vec<_>>());
        let own = changes.iter().filter_map(|change| self.change(change)).map(|it| it.to_string());
        let mut sentences: Vec<_> = own.collect();
        // The foes' sentences go after "A fight begins", and before its result.
        let place = usize::from(changes.first() == Some(&Change::FightStarted));
        sentences.splice(place..place, of_foes);
        sentences.join(". ")
    }

    fn headline(&self, changes: &[Change]) -> Option<String> {
        is_round(changes).then(|| self.of_fight().losses(changes)).flatten()
    }
}

impl<'a> SheetFormatter<'a> {
    pub fn of_foes(&self) -> TrackerFormatter<'_> {
        TrackerFormatter { locale: self.locale, book: Some(self.book), fight: None }
    }

    pub fn of_fight(&self) -> FightFormatter<'a> {
        FightFormatter { locale: self.locale, book: self.book }
    }

    /// What an entry in the field of `list` came to. The new items come first, in one sentence.
    fn entry(&self, list: &str, changes: &[Change]) -> String {
        let (mut added, mut sentences) = (Vec::new(), Vec::new());
        for change in changes {
            let Change::ItemAdded { item } = change else {
                sentences.extend(self.change(change));
                continue;
            };
            let home = self.book.lists.find(&item.list).ok().filter(|it| it.id != list);
            let name = self.locale.t("entry-item").with("item", &item.name);
            let quantity = (item.quantity > 1).then(|| format!("\u{a0}×{}", item.quantity));
            let home = home.map(|it| format!(" ({})", self.locale.list_name(it)));
            added.push(format!(
                "{name}{}{}",
                quantity.unwrap_or_default(),
                home.unwrap_or_default()
            ));
            if !item.bonuses.is_empty() && (item.stowed || item.quantity > 1) {
                sentences.push(self.locale.t("entry-spare").with("item", &item.name));
            }
        }
        let added = (!added.is_empty())
            .then(|| self.locale.t("entry-added").with("items", added.join(", ")));
        added.iter().chain(&sentences).map(Message::to_string).collect::<Vec<_>>().join(". ")
    }

    /// One change as a sentence. It is `None` for those that are worded together with others, or not at all.
    fn change(&self, change: &Change) -> Option<Message> {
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
            Change::LeftOver { stat, name, amount } => {
                if *amount > 0 { locale.t("entry-no-room") } else { locale.t("entry-short") }
                    .with("stat", name.as_deref().unwrap_or(self.stat_name(stat)))
                    .with("amount", amount.unsigned_abs())
            }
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
                self.book.actions.find(action).map_or(action.as_str(), |it| locale.text(&it.name)),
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
            | Change::Interpreted { .. }
            | Change::Spared { .. }
            | Change::Happened { .. }
            | Change::CarriedOver { .. }
            | Change::Restored { .. } => return None,
            Change::Turned { after, .. } => {
                locale.t("step-turned").with("section", after.section()?)
            }
            Change::MovedOn { title, .. } => {
                locale.t("step-moved-on").with("title", locale.title_name(&self.book.title, title))
            }
            Change::Ticked { before, after } => {
                let message = if after.count > *before {
                    locale.t("step-ticked")
                } else {
                    locale.t("step-unticked")
                };
                message.with("section", &after.section)
            }
            Change::FightState { before, after } => self.of_fight().state_change(before, after),
            Change::FightDecided { .. } | Change::FightEnded { .. } => {
                self.of_fight().ending(change)?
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

    /// A bookmark's name, or its section if it has none.
    pub fn bookmark_name(&self, name: &str, section: Option<&Section>) -> String {
        match (name, section) {
            ("", Some(section)) => format!("§\u{a0}{section}"),
            ("", None) => self.locale.t("bookmark").to_string(),
            _ => name.to_owned(),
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
        let option = |id: &String| {
            choice?.options.find(id).ok().map(|option| self.locale.text(&option.name))
        };
        let names = options.iter().filter_map(option).collect::<Vec<_>>().join(", ");
        self.locale
            .t("step-chose")
            .with("choice", choice.map_or(id, |choice| self.locale.text(&choice.name)))
            .with("option", if names.is_empty() { "–" } else { &names })
    }

    pub fn roll(&self, roll: &Roll) -> Message {
        let message = match &roll.purpose {
            Purpose::Plain => self.locale.t("step-rolled"),
            Purpose::Damage { .. } => self.locale.t("step-rolled-damage"),
            Purpose::Check { .. } => {
                let verdict = match self.own_verdict(roll) {
                    Some(words) => self.locale.t("step-verdict").with("verdict", words),
                    None if roll.has_passed() => self.locale.t("step-passed"),
                    None => self.locale.t("step-failed"),
                };
                verdict.with("check", self.label(roll)).with("against", self.against(roll))
            }
        };
        let mut sum = roll.throw.working();
        if roll.nudge != 0 {
            let moved = self.locale.t("roll-moved").with("sum", sum).with("total", roll.total());
            sum = moved.with("luck", self.locale.luck_name(self.book)).to_string();
        }
        message.with("dice", &roll.throw.dice).with("sum", sum)
    }

    /// The book's words for how a check came out, if it has any.
    fn own_verdict(&self, roll: &Roll) -> Option<&'a str> {
        let (Purpose::Check { ruling, .. }, Some(check)) = (&roll.purpose, roll.check(self.book))
        else {
            return None;
        };
        let special = ruling.case.and_then(|case| check.cases.get(case)?.say.as_ref());
        let usual = if roll.has_passed() { &check.passed } else { &check.failed };
        special.or(usual.as_ref()).map(|text| self.locale.text(text))
    }

    pub fn verdict(&self, roll: &Roll) -> String {
        let usual =
            || if roll.has_passed() { self.locale.t("passed") } else { self.locale.t("failed") };
        self.own_verdict(roll).map_or_else(|| usual().to_string(), str::to_owned)
    }

    /// What a check's dice had to meet.
    pub fn against(&self, roll: &Roll) -> String {
        let &Purpose::Check { ref stat, score, difficulty, ruling, .. } = &roll.purpose else {
            return String::new();
        };
        let (total, comparison, target) = ruling.sides(roll.total(), score, difficulty);
        let message = self.comparison(stat, difficulty.is_some(), ruling.rolls_score, comparison);
        message.with("difficulty", target).with("total", total).with("target", score).to_string()
    }

    /// The same for a roll that the browser makes, which fills in the numbers.
    pub fn against_pattern(&self, check: &Check, stat: &str) -> String {
        let comparison = check.compare.unwrap_or(Comparison::Over);
        let message = self.comparison(stat, check.difficulty.is_some(), false, comparison);
        let message = message.with("difficulty", "{difficulty}").with("total", "{total}");
        message.with("target", "{score}").to_string()
    }

    fn comparison(
        &self,
        stat: &str,
        has_difficulty: bool,
        rolls_score: bool,
        comparison: Comparison,
    ) -> Message {
        let message = match comparison {
            _ if !has_difficulty => self.locale.t("check-against"),
            _ if rolls_score => self.locale.t("check-needs"),
            Comparison::Over => self.locale.t("check-beat"),
            _ => self.locale.t("check-makes"),
        };
        message.with("sign", comparison).with("stat", self.stat_name(stat))
    }

    /// Dice as a button names them. A lone `R` would tell a reader nothing, so it is spelled out.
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
                .map_or(id.as_str(), |check| self.locale.text(&check.name))
                .to_owned(),
        }
    }

    fn stat_name<'b>(&'b self, id: &'b str) -> &'b str {
        let name = self.locale.stat_name(self.book, id);
        name.get(..name.floor_char_boundary(NAME_BYTES)).unwrap_or(name)
    }

    pub fn bonus(&self, stat: &str, by: i32) -> String {
        format!("{} {}", self.stat_name(stat), signed(by))
    }

    pub fn bonuses(&self, bonuses: &Bonuses) -> String {
        let known = bonuses.iter().filter(|(stat, _)| self.book.stat(stat).is_ok());
        known.map(|(stat, by)| self.bonus(stat, *by)).collect::<Vec<_>>().join(", ")
    }

    /// What an item does while it is equipped, and where it is worn.
    pub fn powers(&self, item: &Item) -> String {
        let locale = self.locale;
        let slot = item
            .slot
            .iter()
            .filter_map(|id| self.book.lists.iter().find_map(|list| list.slots.get(id)));
        let sets = item.sets.iter().map(|(stat, value)| {
            format!("{} = {}", self.stat_name(stat), Dice::number((*value).into()))
        });
        let damage = item.damage.iter().map(|dice| format!("{} {dice}", locale.t("damage")));
        let parts = slot
            .map(|name| locale.text(name).to_owned())
            .chain([self.bonuses(&item.bonuses)])
            .chain(sets)
            .chain(damage);
        parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
    }

    /// All that a sheet says of an item, as one line.
    pub fn item_in_full(&self, item: &Item) -> String {
        let stowed =
            if item.stowed { self.locale.t("item-stowed").to_string() } else { String::new() };
        let mut details = vec![self.powers(item), stowed, item.note.clone()];
        details.retain(|detail| !detail.is_empty());
        let quantity =
            if item.quantity == 1 { String::new() } else { format!(" ×{}", item.quantity) };
        let details =
            if details.is_empty() { String::new() } else { format!(" ({})", details.join("; ")) };
        format!("{}{quantity}{details}", item.name)
    }

    /// A stat with its maximum and bonus, such as `7`, `12/20` or `9 (+2)`.
    pub fn stat_in_full(&self, hero: &Character, rule: &StatRule) -> String {
        let effective = hero.effective_stats(self.book);
        let (base, max) = (effective.base(rule), hero.stat(rule).max.map(|max| format!("/{max}")));
        let bonus = Some(effective.total(rule) - base)
            .filter(|it| *it != 0)
            .map(|it| format!(" ({})", signed(it)));
        format!("{base}{}{}", max.unwrap_or_default(), bonus.unwrap_or_default())
    }

    /// The same, after the stat's name.
    pub fn named_stat(&self, hero: &Character, rule: &StatRule) -> String {
        format!("{} {}", self.stat_name(&rule.id), self.stat_in_full(hero, rule))
    }

    pub fn extra(&self, extra: &Extra) -> String {
        match &extra.kind {
            ExtraKind::Effect { stat, by } if self.book.stat(stat).is_ok() => {
                self.locale.labelled(&extra.name, self.bonus(stat, *by)).to_string()
            }
            _ => extra.name.clone(),
        }
    }
}
