//! The sheet's stats, checks and lists, worked out for its templates.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::formatter::SheetFormatter;
use super::page::SheetPage;
use crate::rules::character::{Character, EffectiveStats, Item, Purpose, Roll};
use crate::rules::fight::RollOutcome;
use crate::rules::limits;
use crate::rules::rulebook::{BookAction, Check, FightKind, ListRule, Rulebook, StatRule};
use crate::web::locale::Message;

/// A browser scans every field as a page loads. With more items than this,
/// each has only its name to edit until its whole editor is asked for.
const MOST_EDITORS_AT_HAND: usize = 40;

pub struct ShownStat<'a> {
    pub rule: &'a StatRule,
    pub base: i32,
    pub bonus: i32,
}

pub struct ShownList<'a> {
    pub rule: &'a ListRule,
    pub items: Vec<&'a Item>,
    pub count: i32,
    pub limit: Option<i32>,
}

impl ShownList<'_> {
    pub fn is_over(&self) -> bool {
        self.limit.is_some_and(|limit| self.count > limit)
    }
}

pub fn lists_of<'a>(
    hero: &'a Character,
    book: &'a Rulebook,
    rules: Vec<&'a ListRule>,
) -> Vec<ShownList<'a>> {
    let effective = hero.effective_stats(book);
    let shown = rules.into_iter().map(|rule| ShownList {
        rule,
        items: hero.items.iter().filter(|item| item.list_in(book) == rule.id).collect(),
        count: effective.name(&rule.id),
        limit: effective.limit(rule),
    });
    shown.collect()
}

/// The label of a form's field, by its name.
pub fn label_of(formatter: &SheetFormatter, field: &str) -> Option<String> {
    let locale = formatter.locale;
    let own = match field {
        "quantity" => locale.t("item-quantity"),
        "value" => locale.t("extra-value"),
        "max" => locale.t("creation-max"),
        "difficulty" => locale.t("difficulty"),
        "modifier" => locale.t("terms-modifier"),
        "stop_after" => locale.t("terms-stop-after"),
        "stop_at_hp" => locale.t("terms-stop-at-hp"),
        _ => {
            return field
                .strip_prefix("bonus-")
                .map(|id| formatter.stat_name(id).to_owned())
                .or_else(|| formatter.of_foes().label_of(field));
        }
    };
    Some(own.to_string())
}

impl SheetPage {
    pub fn effective_stats(&self) -> EffectiveStats<'_> {
        self.hero.effective_stats(&self.book)
    }

    pub fn shown<'a>(&self, rule: &'a StatRule) -> ShownStat<'a> {
        let effective = self.effective_stats();
        let base = effective.base(rule);
        ShownStat { rule, base, bonus: effective.total(rule) - base }
    }

    /// Those without a role. A derived one that comes to nothing is left out.
    pub fn abilities(&self) -> Vec<ShownStat<'_>> {
        let all = self.book.stats_with(None).map(|rule| self.shown(rule));
        all.filter(|stat| !stat.rule.is_derived() || stat.base != 0 || stat.bonus != 0).collect()
    }

    pub fn lists(&self) -> Vec<ShownList<'_>> {
        lists_of(&self.hero, &self.book, self.effective_stats().lists())
    }

    pub fn is_edited(&self, item: &Item) -> bool {
        self.ui.kept(format!("edit-item-{}", item.id)).is_some()
            || self.ui.editing == Some(item.id.to_string())
    }

    pub fn has_whole_editor(&self, item: &Item) -> bool {
        self.hero.items.len() <= MOST_EDITORS_AT_HAND || self.is_edited(item)
    }

    pub fn is_fatal(&self, outcome: &RollOutcome) -> bool {
        self.book.health().is_some_and(|health| outcome.hero_loss >= self.hero.stat(health).value)
    }

    /// Whether a fight has rounds still to play.
    pub fn is_fighting(&self) -> bool {
        self.hero.fight.is_some()
            && self.hero.fight_result(&self.book).is_none()
            && !self.effective_stats().foes().is_empty()
    }

    /// Unless this fight's terms have changed them.
    pub fn dice_of_a_hit(&self) -> Option<String> {
        let (dice, options) =
            (self.book.fight.as_ref()?.damage.as_ref()?, &self.hero.fight_state.options);
        (options.hero_damage.is_none() && options.foe_damage.is_none()).then(|| dice.to_string())
    }

    /// How many lines to keep free for a round against one foe, its offers included.
    /// `fight.css` gives each number its height.
    pub fn round_lines(&self) -> usize {
        let rules = self.book.fight.as_ref().map(|rules| (rules.kind, rules.damage.is_some()));
        match (rules, self.book.luck.is_some()) {
            (Some((FightKind::Table, _)), _) => 2,
            (Some((FightKind::Alternating, true)), true) => 7,
            (Some((FightKind::Alternating, true)), false) | (_, true) => 5,
            _ => 3,
        }
    }

    pub fn book_actions(&self) -> Vec<&BookAction> {
        let effective = self.effective_stats();
        let is_automatic =
            |book_action: &BookAction| book_action.on.is_some() && self.hero.place.visit.is_some();
        self.book
            .actions
            .iter()
            .filter(|book_action| !is_automatic(book_action) && effective.can_do(book_action))
            .collect()
    }

    /// Those from another tool, which make way for new ones.
    pub fn old_rolls(&self) -> impl Iterator<Item = &String> {
        self.hero
            .old_rolls
            .iter()
            .take(limits::REMEMBERED_ROLLS.saturating_sub(self.hero.rolls.len()))
    }

    pub fn tested(&self, check: &Check) -> Vec<&StatRule> {
        check.stats().filter_map(|id| self.book.stat(id).ok()).collect()
    }

    /// What a check's button says under its name.
    pub fn check_odds(&self, check: &Check, score: i32) -> Message {
        let locale = self.ui.locale;
        let (message, chance) = match self.difficulty(check) {
            Some(difficulty) => (
                locale.t("check-odds-beat"),
                check.dice.chances.chance(|roll| roll + i64::from(score) > difficulty.into()),
            ),
            None => {
                (locale.t("check-odds"), check.dice.chances.chance(|roll| roll <= score.into()))
            }
        };
        message
            .with("dice", &*check.dice)
            .with("target", score)
            .with("percent", locale.percent(chance))
    }

    /// The one last rolled against, or else the book's.
    pub fn difficulty(&self, check: &Check) -> Option<i32> {
        let last = self.hero.rolls.iter().find_map(|roll| match &roll.purpose {
            Purpose::Check { check: id, difficulty, .. } if *id == check.id => *difficulty,
            _ => None,
        });
        check.difficulty.map(|usual| last.unwrap_or(usual))
    }

    /// For `difficulty.js`: each result of a check's dice, with the chance to roll at least that.
    pub fn chances_at_least(&self, check: &Check) -> serde_json::Value {
        let results = check.dice.results().map(i64::from).chain([i64::from(i32::MAX)]);
        let percent = |least| {
            self.ui.locale.percent(check.dice.chances.chance(|roll| roll >= least)).to_string()
        };
        results.map(|least| serde_json::json!([least, percent(least)])).collect()
    }

    /// The moves of the latest roll that Luck can pay for: to a pass, or else by one.
    pub fn nudges(&self) -> Vec<i64> {
        let moves = match self.hero.fresh_roll().map(Roll::shortfall) {
            Some(Some(shortfall)) => vec![shortfall],
            Some(None) => vec![-1, 1],
            None => Vec::new(),
        };
        moves.into_iter().filter(|by| self.hero.can_nudge(&self.book, *by)).collect()
    }
}

/// Part of the id of a form that shows `stored`. A morph leaves edited fields
/// alone, so the form must be replaced when that changes, as by an undo.
pub fn version(stored: &impl serde::Serialize) -> u64 {
    let mut hasher = DefaultHasher::new();
    serde_json::to_string(stored).unwrap_or_default().hash(&mut hasher);
    hasher.finish()
}

/// What a field shows for something that may be missing.
pub fn text(value: Option<impl ToString>) -> String {
    value.map(|it| it.to_string()).unwrap_or_default()
}
