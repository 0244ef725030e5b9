//! What the templates of creation see.

use std::sync::Arc;

use askama::Template;

use crate::rules::character::{Character, Draft, Stat, TypedStat};
use crate::rules::dice::Throw;
use crate::rules::rulebook::{Choice, Role, Rulebook, StatRule};
use crate::rules::trail::TitleName;
use crate::store::SavedDraft;
use crate::web::extract::context::{Page, Ui};

#[derive(Template)]
#[template(path = "creation/page.html")]
pub struct CreationPage {
    pub ui: Ui,
    pub book: Arc<Rulebook>,
    pub needs_roll: bool,
    pub draft: Option<SavedDraft>,
    /// Once every choice is made.
    pub hero: Option<Character>,
    /// Of the books to choose from. Only a whole page lists them.
    pub titles: Vec<(String, String)>,
    /// The player's titles under this rulebook.
    pub earlier: Vec<TitleName>,
    /// The one that this hero tries again.
    pub again: Option<TitleName>,
}

impl Page for CreationPage {
    fn ui(&self) -> &Ui {
        &self.ui
    }

    fn address(&self) -> String {
        self.ui.urls.creation(&self.book.id)
    }
}

impl CreationPage {
    fn step_url(&self, step: &str) -> String {
        self.ui.urls.creation_step(&self.book.id, step)
    }

    /// As rolled. One that only a choice sets is unknown until the hero is complete.
    fn stat(&self, rule: &StatRule) -> Option<Stat> {
        let rolled = self.draft.as_ref()?.state.stats.get(&rule.id).copied();
        if rule.main_formula().is_some() {
            rolled
        } else {
            self.hero.as_ref().map(|hero| hero.stat(rule))
        }
    }

    fn throw(&self, id: &str) -> Option<&Throw> {
        self.draft.as_ref()?.state.throws.get(id)
    }

    fn stored_stats(&self) -> impl Iterator<Item = &StatRule> {
        self.book.stats.iter().filter(|rule| !rule.is_derived())
    }

    /// A purse or a supply that no dice decide waits for the summary.
    fn shown_stats(&self) -> impl Iterator<Item = &StatRule> {
        self.stored_stats().filter(|rule| {
            rule.is_rolled() || !matches!(rule.role, Some(Role::Money | Role::Supply))
        })
    }

    fn has_dice(&self) -> bool {
        self.book.stats.iter().any(StatRule::is_rolled)
            || self.book.choices.iter().any(|it| it.roll.is_some())
    }

    /// Each choice is revealed once those before it are made.
    fn revealed_choices(&self, draft: &Draft) -> Vec<&Choice> {
        let mut choices = draft.choices.open_choices(&self.book);
        choices.truncate(
            choices
                .iter()
                .position(|choice| !draft.has_made(choice))
                .map_or(usize::MAX, |it| it + 1),
        );
        choices
    }

    /// Where a page without JavaScript returns to after a pick.
    fn anchor_after(&self, choice: &Choice) -> String {
        let is_last =
            choice.pick == 1 && self.book.choices.last().is_some_and(|last| last.id == choice.id);
        format!("creation-step-{}", if is_last { "confirm" } else { &choice.id })
    }

    /// The hero's stats, each as `7` or `20/20`. An empty purse is not worth a place.
    fn facts(&self, hero: &Character) -> Vec<(&StatRule, String)> {
        let effective = hero.effective_stats(&self.book);
        let shown =
            self.book.stats.iter().filter(|rule| effective.total(rule) != 0 || rule.is_rolled());
        let max = |rule| hero.stat(rule).max.map(|max| format!("/{max}")).unwrap_or_default();
        shown.map(|rule| (rule, format!("{}{}", effective.total(rule), max(rule)))).collect()
    }

    fn prefill(&self, rule: &StatRule) -> TypedStat {
        TypedStat::of(
            rule,
            self.draft.as_ref().and_then(|draft| draft.state.stats.get(&rule.id).copied()),
        )
    }

    fn is_picked(&self, title: &str) -> bool {
        self.ui.value("earlier-title", self.again.as_ref().map_or("", TitleName::as_str)) == title
    }

    fn typing_was_refused(&self) -> bool {
        self.book.stats.iter().any(|rule| self.ui.kept(format!("typed-{}", rule.id)).is_some())
    }

    /// The draft so far, for a screen reader.
    pub fn summary(&self) -> String {
        let ui = &self.ui;
        let stats = self
            .shown_stats()
            .filter_map(|rule| Some((&rule.name, self.stat(rule)?.value.to_string())));
        let picks = self.book.choices.iter().filter_map(|choice| {
            Some((&choice.name, ui.picks(&self.draft.as_ref()?.state.choices, choice)))
                .filter(|it| !it.1.is_empty())
        });
        let parts = stats.chain(picks).map(|(name, value)| format!("{} {value}", ui.of(name)));
        parts.collect::<Vec<_>>().join(", ")
    }
}
