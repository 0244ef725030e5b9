//! A hero's stats, checks and rolls, worked out for the sheet's templates.

use crate::rules::character::{Character, EffectiveStats, Purpose, Roll};
use crate::rules::limits;
use crate::rules::rulebook::{BookAction, Check, Rulebook, StatRule};
use crate::web::locale::{Locale, Message};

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

impl<'a> StatsView<'a> {
    pub fn effective(self) -> EffectiveStats<'a> {
        self.hero.effective_stats(self.book)
    }

    pub fn of(self, rule: &StatRule) -> StatView<'_> {
        let effective = self.effective();
        let base = effective.base(rule);
        StatView { rule, base, bonus: effective.total(rule) - base }
    }

    /// The stats that are not health, money or a supply. A derived one that comes to 0 is left out.
    pub fn abilities(self) -> Vec<StatView<'a>> {
        let all = self.book.stats_with(None).map(|rule| self.of(rule));
        all.filter(|stat| !stat.rule.is_derived() || stat.base != 0 || stat.bonus != 0).collect()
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
        check.stats().filter_map(|id| self.book.stat(id).ok()).collect()
    }

    /// What a check's button says under its name: the dice, the target and the chance to pass.
    pub fn check_odds(self, check: &Check, score: i32) -> Message {
        let chances = &check.dice.chances;
        let (message, chance) = match self.difficulty(check) {
            Some(difficulty) => (
                self.locale.t("check-odds-beat"),
                chances.chance(|roll| roll + i64::from(score) > difficulty.into()),
            ),
            None => (self.locale.t("check-odds"), chances.chance(|roll| roll <= score.into())),
        };
        message
            .with("dice", &*check.dice)
            .with("target", score)
            .with("percent", self.locale.percent(chance))
    }

    /// The difficulty that this check was last rolled against, or else the book's.
    pub fn difficulty(self, check: &Check) -> Option<i32> {
        let last = self.hero.rolls.iter().find_map(|roll| match &roll.purpose {
            Purpose::Check { check: id, difficulty, .. } if *id == check.id => *difficulty,
            _ => None,
        });
        check.difficulty.map(|usual| last.unwrap_or(usual))
    }

    /// Each result of a check's dice, with the chance to roll at least that. From this,
    /// `pages/sheet/difficulty.js` updates the odds as a difficulty is typed.
    pub fn chances_at_least(self, check: &Check) -> serde_json::Value {
        let results = check.dice.results().map(i64::from).chain([i64::from(i32::MAX)]);
        let percent = |least| {
            self.locale.percent(check.dice.chances.chance(|roll| roll >= least)).to_string()
        };
        results.map(|least| serde_json::json!([least, percent(least)])).collect()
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
