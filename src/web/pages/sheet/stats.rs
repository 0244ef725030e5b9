//! A hero's stats, checks and rolls, worked out for the sheet's templates.

use std::ops::RangeInclusive;

use crate::rules::character::{Character, EffectiveStats, Purpose, Roll, Stat};
use crate::rules::dice::Comparison;
use crate::rules::rulebook::fight::Fight;
use crate::rules::rulebook::{BookAction, Check, Companion, Rulebook, StatRule, Text};
use crate::rules::{CheckOdds, Fields, limits};
use crate::web::locale::Locale;
use crate::web::view::names::signed;
use crate::web::view::preview;

/// A check's button carries the chances of at most this many difficulties.
const MOST_DIFFICULTIES: usize = 300;

#[derive(Clone, Copy)]
pub struct StatsView<'a> {
    pub hero: &'a Character,
    pub book: &'a Rulebook,
    pub locale: Locale,
}

/// One stat: the number that can be typed over, and what items and effects add to it.
pub struct StatView<'a> {
    pub rule: &'a StatRule,
    pub base: i32,
    pub bonus: i32,
}

/// The editor of a stat's value or of its maximum.
pub struct NumberEditor<'a> {
    pub stat: &'a str,
    pub action: &'static str,
    /// The id of its field.
    pub field: String,
    /// What ends the id of the element that shows the number.
    pub suffix: &'static str,
    pub label: String,
    pub number: i32,
    /// What scripts call the number, and the one that it cannot exceed.
    pub key: String,
    pub ceiling: Option<String>,
    /// The keys that it is derived from.
    pub inputs: String,
    /// The new values that can be typed.
    pub range: RangeInclusive<i32>,
    /// Where a change stops, apart from the ceiling.
    pub reach: RangeInclusive<i32>,
}

/// The parts of `2d6 ≤ 9 · 83%`.
pub struct CheckLabel {
    pub dice: String,
    pub score: Option<String>,
    pub chance: String,
}

impl StatView<'_> {
    /// Unless the book says otherwise, a derived stat that comes to 0 is left out.
    fn is_shown(&self) -> bool {
        self.rule.show.unwrap_or(!self.rule.is_derived() || self.base != 0 || self.bonus != 0)
    }
}

impl<'a> StatsView<'a> {
    pub fn effective(self) -> EffectiveStats<'a> {
        self.hero.effective_stats(self.book)
    }

    pub fn of(self, rule: &StatRule) -> StatView<'_> {
        let effective = self.effective();
        let base = effective.base(rule);
        StatView { rule, base, bonus: effective.total(rule) - base }
    }

    /// The editor of a stat's value, and that of its maximum if it has one.
    pub fn editors(self, rule: &StatRule) -> Vec<NumberEditor<'_>> {
        let (stat, name) = (self.hero.stat(rule), self.locale.text(&rule.name));
        let [low, high] = rule.bounds();
        let value = NumberEditor {
            stat: &rule.id,
            action: "change",
            field: format!("edit-stat-{}", rule.id),
            suffix: if stat.max.is_some() { "-current" } else { "" },
            label: name.to_owned(),
            number: self.effective().base(rule),
            key: rule.id.clone(),
            ceiling: stat.max.map(|_| preview::max_key(&rule.id)),
            inputs: preview::inputs(rule),
            range: stat.range(rule),
            reach: if rule.is_derived() { limits::SIGNED } else { low..=high },
        };
        let max = stat.max.map(|number| NumberEditor {
            stat: &rule.id,
            action: "change-max",
            field: format!("edit-max-{}", rule.id),
            suffix: "-max",
            label: self.locale.t("maximum-of").with("stat", name).to_string(),
            number,
            key: preview::max_key(&rule.id),
            ceiling: None,
            inputs: preview::inputs(rule),
            range: Stat::MAX_RANGE,
            reach: Stat::MAX_RANGE,
        });
        [value].into_iter().chain(max).collect()
    }

    /// The stats that are not health, money or a supply.
    pub fn abilities(self) -> Vec<StatView<'a>> {
        self.book.stats_with(None).map(|rule| self.of(rule)).filter(StatView::is_shown).collect()
    }

    /// The companions who are with the hero, each with their stats under their short names.
    pub fn companions(self) -> Vec<(&'a Companion, Vec<(&'a Text, &'a StatRule)>)> {
        let (book, effective) = (self.book, self.effective());
        let stats = |companion: &'a Companion| {
            let all = companion
                .stats
                .iter()
                .filter_map(|it| Some((&it.name, book.stat(&companion.stat_id(&it.id)).ok()?)));
            (companion, all.filter(|(_, rule)| self.of(rule).is_shown()).collect())
        };
        book.companions.iter().filter(|it| effective.holds(&it.when)).map(stats).collect()
    }

    /// A companion's health, such as `9/12`.
    pub fn health_of(self, companion: &Companion) -> Option<Stat> {
        Some(self.hero.stat(self.book.stat(&companion.stat_id(companion.health()?)).ok()?))
    }

    /// The book's actions that get a button. One that runs on turning needs none once the hero has a section.
    pub fn book_actions(self) -> Vec<&'a BookAction> {
        let effective = self.effective();
        let is_automatic =
            |action: &BookAction| action.on.is_some() && self.hero.place.visit.is_some();
        self.book
            .actions
            .iter()
            .filter(|action| !is_automatic(action) && effective.can_do(action))
            .collect()
    }

    /// The rolls imported from another tool, for as long as the history has room for them.
    pub fn old_rolls(self) -> impl Iterator<Item = &'a String> {
        self.hero
            .old_rolls
            .iter()
            .take(limits::REMEMBERED_ROLLS.saturating_sub(self.hero.rolls.len()))
    }

    /// The stats that a check can test.
    pub fn tested_by(self, check: &Check) -> Vec<&'a StatRule> {
        let effective = self.effective();
        check
            .stats()
            .filter_map(|id| self.book.stat(id).ok())
            .filter(|it| effective.is_present(it))
            .collect()
    }

    /// What a check's button says under its name.
    pub fn check_odds(self, check: &Check, score: i32) -> CheckLabel {
        let (effective, difficulty) = (self.effective(), self.difficulty(check));
        let odds = effective.check_odds(check, score);
        let percent = |odds: CheckOdds| self.locale.percent(odds.chance(difficulty)).to_string();
        let dice = Fields::optional(effective.check_dice(check, score).ok());
        let (dice, score) = match difficulty {
            Some(_) if check.rolls_score() => (dice, None),
            Some(_) => (String::new(), Some(signed(score))),
            None => {
                let sign = check.compare.unwrap_or(Comparison::AtMost);
                (format!("{dice} {sign} "), Some(score.to_string()))
            }
        };
        CheckLabel { dice, score, chance: odds.map_or("?".into(), percent) }
    }

    /// The stat that whoever begins a fight of this kind is wounded in.
    pub fn health_in(self, fight: &Fight) -> Option<&'a StatRule> {
        self.book.stat_of(self.effective().fighters(fight).first()?, &fight.health)
    }

    /// The difficulty that this check was last rolled against, or else the book's.
    pub fn difficulty(self, check: &Check) -> Option<i32> {
        let last = self.hero.rolls.iter().find_map(|roll| match &roll.purpose {
            Purpose::Check { check: id, difficulty, .. } if *id == check.id => *difficulty,
            _ => None,
        });
        check.difficulty.map(|usual| last.unwrap_or(usual))
    }

    /// The lowest difficulty that matters, and the chance to pass at each from there up. From this,
    /// `pages/sheet/difficulty.js` updates the odds as a difficulty is typed.
    pub fn chances_by_difficulty(self, check: &Check, score: i32) -> Option<serde_json::Value> {
        let odds =
            self.effective().check_odds(check, score).filter(|_| check.difficulty.is_some())?;
        let difficulties =
            Some(odds.difficulties()).filter(|all| all.clone().count() <= MOST_DIFFICULTIES)?;
        let percents =
            difficulties.clone().map(|it| self.locale.percent(odds.chance(Some(it))).to_string());
        Some(serde_json::json!([difficulties.start(), percents.collect::<Vec<_>>()]))
    }

    /// By how much Luck can move the latest roll: up to a pass for a check, or else by one either way.
    pub fn nudges(self) -> Vec<i64> {
        let moves = match self.hero.roll_in_this_section().map(Roll::shortfall) {
            Some(Some(shortfall)) => vec![shortfall],
            Some(None) => vec![-1, 1],
            None => Vec::new(),
        };
        moves.into_iter().filter(|by| self.hero.can_nudge(self.book, *by)).collect()
    }
}
