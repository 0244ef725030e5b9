//! A hero's numbers once the rulebook's formulas, bonuses and conditions are applied.

use std::collections::{BTreeSet, HashMap};

use super::{Character, Extra, ExtraKind, Item};
use crate::rules::dice::{Dice, Name, Scope, Table};
use crate::rules::limits;
use crate::rules::rulebook::{
    Bonuses, BookAction, Check, ChoiceOption, Condition, Effect, HERO, ListRule, Role, Rulebook,
    StatRule,
};

/// A view of a hero under a rulebook. It is computed when needed, and never stored.
pub struct EffectiveStats<'a> {
    pub hero: &'a Character,
    pub book: &'a Rulebook,
    /// The value that each option, choice, item and list has in a formula.
    things: HashMap<&'a str, i32>,
    /// Each bonus in force: its source, the id of its stat, and its amount.
    pub bonuses: Vec<(Source<'a>, &'a str, i32)>,
}

/// Where a bonus comes from.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    Option(&'a ChoiceOption),
    Item(&'a Item),
    /// An item that sets a stat. Its bonus is whatever brings the stat to that value.
    SetBy(&'a Item),
    EmptyList(&'a ListRule),
    Effect(&'a Extra),
}

impl Source<'_> {
    /// How a fight's options refer to this source, to switch it off.
    pub fn key(self) -> String {
        match self {
            Self::Option(ChoiceOption { id, .. }) | Self::EmptyList(ListRule { id, .. }) => {
                id.clone()
            }
            Self::Item(Item { id, .. })
            | Self::SetBy(Item { id, .. })
            | Self::Effect(Extra { id, .. }) => id.to_string(),
        }
    }
}

impl Character {
    pub fn effective_stats<'a>(&'a self, book: &'a Rulebook) -> EffectiveStats<'a> {
        let open = self.choices.open_choices(book);
        let options: Vec<_> = open.iter().flat_map(|choice| self.choices.options(choice)).collect();
        let equipped = || self.items.iter().filter(|it| it.is_in_use(book));
        let kinds = || equipped().filter_map(|item| item.kind.as_deref());
        let stood_for: Vec<_> = kinds()
            .filter_map(|kind| book.items.find(kind).ok())
            .flat_map(|rule| &rule.counts_as)
            .filter_map(|id| book.items.find(id).ok())
            .collect();

        let mut things = HashMap::new();
        for choice in open {
            for option in self.choices.options(choice) {
                *things.entry(option.id.as_str()).or_default() += 1;
                *things.entry(choice.id.as_str()).or_default() += 1;
            }
        }
        things.extend(kinds().chain(stood_for.iter().map(|it| it.id.as_str())).map(|id| (id, 1)));
        for item in &self.items {
            *things.entry(item.list_in(book)).or_default() += item.quantity;
        }

        let thing = |name: &str| things.get(name).copied().unwrap_or(0);
        let of = |source, all: &'a Bonuses| {
            all.iter().map(move |(stat, by)| (source, stat.as_str(), *by))
        };
        let mut bonuses: Vec<_> =
            equipped().flat_map(|item| of(Source::Item(item), &item.bonuses)).collect();
        for option in
            options.into_iter().chain(&book.bonuses).filter(|option| option.when.holds(&thing))
        {
            let times = option.times.as_ref().map_or(1, |it| limits::clamped(it.value_in(&thing)));
            let each = of(Source::Option(option), &option.bonuses).filter(|_| times > 0);
            let multiplied = |by: i32| limits::clamped(i64::from(by) * i64::from(times));
            bonuses.extend(each.map(|(source, stat, by)| (source, stat, multiplied(by))));
        }
        for list in book.lists.iter().filter(|list| !list.when_empty.is_empty()) {
            let is_stood_in_for = stood_for.iter().any(|it| it.list.as_ref() == Some(&list.id));
            if !is_stood_in_for && equipped().all(|item| item.list_in(book) != list.id) {
                bonuses.extend(of(Source::EmptyList(list), &list.when_empty));
            }
        }
        bonuses.extend(self.extras.iter().filter_map(|extra| match &extra.kind {
            ExtraKind::Effect { stat, by } => Some((Source::Effect(extra), stat.as_str(), *by)),
            _ => None,
        }));
        let mut stats = EffectiveStats { hero: self, book, things, bonuses };
        for rule in book.abilities().filter(|rule| rule.role.is_none()) {
            // Of several items that set one stat, the newest counts.
            if let Some((item, value)) =
                equipped().rev().find_map(|it| Some((it, it.sets.get(&rule.id)?)))
            {
                stats.bonuses.push((Source::SetBy(item), &rule.id, value - stats.base(rule)));
            }
        }
        stats
    }
}

impl Scope for EffectiveStats<'_> {
    fn value(&self, name: &Name) -> i32 {
        self.name(&name.text)
    }

    fn table(&self, name: &str) -> Option<&Table> {
        self.book.tables.get(name).map(|table| &*table.0)
    }
}

/// A hero's numbers, with a few more names that only one formula has.
pub struct WithNames<'a>(pub &'a EffectiveStats<'a>, pub &'a [(String, i32)]);

impl Scope for WithNames<'_> {
    fn value(&self, name: &Name) -> i32 {
        let own = self.1.iter().find(|(known, _)| *known == name.text);
        own.map_or_else(|| self.0.value(name), |(_, value)| *value)
    }

    fn table(&self, name: &str) -> Option<&Table> {
        self.0.table(name)
    }
}

impl<'a> EffectiveStats<'a> {
    /// The value of a name in a formula. Items' bonuses are left out.
    pub fn name(&self, name: &str) -> i32 {
        if let Some(rule) = name.strip_suffix(".max").and_then(|id| self.book.stat(id).ok()) {
            return self.hero.stat(rule).max.unwrap_or(0);
        }
        match self.book.stats.iter().find(|rule| rule.id == name) {
            Some(rule) => {
                self.total_of(rule, |source| !matches!(source, Source::Item(_) | Source::SetBy(_)))
            }
            None => self.things.get(name).copied().unwrap_or(0),
        }
    }

    pub fn holds(&self, condition: &Condition) -> bool {
        condition.holds(self)
    }

    /// The same view, of a hero who also holds these options and items.
    pub fn holding(mut self, ids: &BTreeSet<String>) -> Self {
        let held = self.book.things().into_iter().filter(|thing| ids.contains(*thing));
        self.things.extend(held.map(|thing| (thing, 1)));
        self
    }

    /// The dice that the hero's newest equipped weapon gives a fight's damage.
    pub fn weapon_dice(&self, fighter: &str) -> Option<&'a Dice> {
        let equipped = self.hero.items.iter().rev().filter(|it| it.is_in_use(self.book));
        equipped.filter(|_| fighter == HERO).find_map(|item| item.damage.as_ref())
    }

    /// The stats that a summary of the hero lists: all but the hidden ones, and those of absent companions.
    pub fn listed(&self) -> Vec<&'a StatRule> {
        self.book
            .stats
            .iter()
            .filter(|rule| rule.show != Some(false) && self.is_present(rule))
            .collect()
    }

    /// The item that sets this stat, if there is one.
    pub fn setters(&self, rule: &StatRule) -> impl Iterator<Item = Source<'a>> {
        let own = self
            .bonuses
            .iter()
            .filter(|(source, stat, _)| *stat == rule.id && matches!(source, Source::SetBy(_)));
        own.map(|(source, ..)| *source)
    }

    /// Whether this is the hero's stat, or that of a companion who is with them.
    pub fn is_present(&self, rule: &StatRule) -> bool {
        let owner = rule.companion.as_ref().and_then(|id| self.book.companions.find(id).ok());
        owner.is_none_or(|companion| self.holds(&companion.when))
    }

    /// A stat's value before any bonus.
    pub fn base(&self, rule: &StatRule) -> i32 {
        let derived = rule.formula.as_ref().map_or(0, |formula| formula.value_in(self));
        limits::clamped(derived.saturating_add(self.hero.stat(rule).value.into()))
    }

    /// A stat's value with every bonus.
    pub fn total(&self, rule: &StatRule) -> i32 {
        self.total_of(rule, |_| true)
    }

    /// A stat's value with the bonuses whose source `counts`. Health's stored value includes its
    /// bonuses already.
    pub fn total_of(&self, rule: &StatRule, counts: impl Fn(Source<'_>) -> bool) -> i32 {
        self.base(rule)
            + if rule.role == Some(Role::Health) && rule.companion.is_none() {
                0
            } else {
                self.bonus_of(&rule.id, counts)
            }
    }

    /// The sum of the bonuses to a stat whose source `counts`.
    pub fn bonus_of(&self, stat: &str, counts: impl Fn(Source<'_>) -> bool) -> i32 {
        let (mut sum, mut best) = (0, 0);
        let only_best =
            || self.book.best_bonus_only || self.book.stat(stat).is_ok_and(|it| it.best_bonus_only);
        for (source, _, by) in
            self.bonuses.iter().filter(|(source, to, _)| *to == stat && counts(*source))
        {
            match source {
                Source::Item(_) if *by > 0 && only_best() => best = best.max(*by),
                _ => sum += i64::from(*by),
            }
        }
        limits::clamped(sum + i64::from(best))
    }

    /// How many things a list should hold at most.
    pub fn limit(&self, list: &ListRule) -> Option<i32> {
        Some(limits::clamped(list.limit.as_ref()?.value_in(self)))
    }

    /// The lists to show: those that have items, or whose condition holds.
    pub fn lists(&self) -> Vec<&'a ListRule> {
        let has_items = |list: &ListRule| self.things.contains_key(list.id.as_str());
        self.book.lists.iter().filter(|list| has_items(list) || self.holds(&list.when)).collect()
    }

    pub fn can_do(&self, action: &BookAction) -> bool {
        self.holds(&action.when) && self.has_what_is_taken(&action.effects)
    }

    pub fn can_make(&self, check: &Check) -> bool {
        self.holds(&check.when) && self.has_what_is_taken(&check.effects)
    }

    fn has_what_is_taken(&self, effects: &[Effect]) -> bool {
        effects.iter().all(
            |effect| !matches!(effect, Effect::Take { item } if self.hero.held(item, self.book).is_none()),
        )
    }
}
