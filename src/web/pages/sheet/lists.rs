//! A hero's items, sorted into the book's lists.

use crate::rules::character::{Character, Item};
use crate::rules::rulebook::{ListRule, Rulebook};

pub struct ListView<'a> {
    pub rule: &'a ListRule,
    pub items: Vec<&'a Item>,
    /// How much of the limit they take up.
    pub count: i32,
    pub limit: Option<i32>,
}

impl ListView<'_> {
    pub fn is_over(&self) -> bool {
        self.limit.is_some_and(|limit| self.count > limit)
    }
}

pub fn lists_of<'a>(
    hero: &'a Character,
    book: &'a Rulebook,
    rules: Vec<&'a ListRule>,
) -> Vec<ListView<'a>> {
    let effective = hero.effective_stats(book);
    let views = rules.into_iter().map(|rule| ListView {
        rule,
        items: hero.items.iter().filter(|item| item.list_in(book) == rule.id).collect(),
        count: effective.name(&rule.id),
        limit: effective.limit(rule),
    });
    views.collect()
}
