//! A hero's items, sorted into the book's lists.

use crate::rules::character::{Change, Character, Item};
use crate::rules::rulebook::{ListRule, Rulebook, Text};
use crate::store::Step;
use crate::web::locale::Locale;

/// Whether Harp has just interpreted an entry. The sheet says how, until the next step.
pub struct Guess {
    /// The id of the list in whose field the latest step was typed.
    pub list: Option<String>,
    /// Whether a page may be showing one, which a reply must then redraw.
    pub is_recent: bool,
}

impl Guess {
    /// `steps` begins with the latest.
    pub fn in_steps(steps: &[Step<Change>]) -> Self {
        let list_of = |step: &Step<Change>| match step.changes.first()? {
            Change::Interpreted { list } => Some(list.clone()),
            _ => None,
        };
        let is_recent = steps.iter().take(2).any(|step| list_of(step).is_some());
        Self { list: steps.first().and_then(list_of), is_recent }
    }
}

pub struct ListView<'a> {
    pub rule: &'a ListRule,
    pub items: Vec<&'a Item>,
    /// How much of the limit they take up.
    pub count: i32,
    pub limit: Option<i32>,
}

impl<'a> ListView<'a> {
    /// For a list of words: those that are ticked and those that the book offers, in alphabetical order.
    /// Each comes with whether it is ticked.
    pub fn words(&self, locale: Locale) -> Vec<(&'a str, bool)> {
        let ticked = self.items.iter().map(|item| (item.name.as_str(), true));
        let offered = self
            .rule
            .words
            .iter()
            .flatten()
            .filter(|word| !self.items.iter().any(|it| word.is(&it.name)));
        let mut words: Vec<_> =
            ticked.chain(offered.map(|word| (locale.text(word), false))).collect();
        words.sort_by_cached_key(|(word, _)| slug::slugify(word));
        words
    }

    /// The slots in which nothing is worn.
    pub fn free_slots(&self) -> impl Iterator<Item = (&'a String, &'a Text)> {
        let is_worn = |id: &String| {
            self.items.iter().any(|it| it.is_equipped() && it.slot.as_ref() == Some(id))
        };
        self.rule.slots.iter().filter(move |(id, _)| !is_worn(id))
    }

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

/// The items and words that a hero has with them, in alphabetical order.
pub fn carried<'a>(hero: &'a Character, book: &Rulebook) -> Vec<&'a Item> {
    let mut items: Vec<_> =
        hero.items.iter().filter(|item| item.quantity > 0 && item.is_carried(book)).collect();
    items.sort_by_cached_key(|item| slug::slugify(&item.name));
    items
}
