//! A document's revision, for optimistic concurrency.

use super::PageState;
use crate::rules::Seen;

/// How many tabs' keys are remembered.
const KEYS: usize = 6;

/// Counts a document's writes. Unlike the journal's cursor, it rises with an undo too, so no two
/// states share one.
///
/// A tab's queued taps all name the revision that it showed when they were made. So that they do
/// not conflict with each other, this also records since when one tab has made every write.
#[derive(Clone, Default)]
pub struct Revision {
    pub number: i64,
    pub tab: Option<String>,
    pub tab_since: i64,
    /// The idempotency key of the latest write by each of the last few tabs, newest first and separated by spaces.
    pub keys: String,
    /// The same, once the write that has begun is made.
    pub next_keys: String,
}

impl Revision {
    /// Notes which page is about to write.
    pub fn begin_write(&mut self, page: &PageState) {
        let is_other_tab = page.tab.is_none() || page.tab != self.tab;
        let own = page.key.as_deref().filter(|key| !key.contains(' ')).unwrap_or("");
        let others = self.keys.split(' ').skip((!is_other_tab).into());
        self.next_keys = [own].into_iter().chain(others).take(KEYS).collect::<Vec<_>>().join(" ");
        if is_other_tab {
            (self.tab, self.tab_since) = (page.tab.clone(), self.number);
        }
    }

    /// Counts the write that has begun.
    pub fn advance(&mut self) {
        self.number += 1;
        self.keys.clone_from(&self.next_keys);
    }

    /// Whether the request with this idempotency key made the latest write.
    pub fn is_made_by(&self, key: &str) -> bool {
        !key.is_empty() && self.keys.split(' ').next() == Some(key)
    }

    /// Whether the writing page has missed a change that was not its own. A caller that names no
    /// revision is taken at its word.
    pub fn is_ahead_of(&self, page: &PageState) -> bool {
        page.revision.is_some_and(|shown| !(self.tab_since..=self.number).contains(&shown))
    }

    /// What the writing page's editor showed. If all changes since were its own, none is a conflict.
    pub fn seen_by(&self, page: &PageState) -> Seen {
        let is_current = page.tab.is_some() && page.revision.is_some() && !self.is_ahead_of(page);
        if is_current { page.seen.clone().overwriting() } else { page.seen.clone() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Writes from a tab that showed this revision, and returns whether it was up to date.
    fn write(revision: &mut Revision, tab: Option<&str>, shown: i64) -> bool {
        let page =
            PageState { tab: tab.map(Into::into), revision: Some(shown), ..PageState::default() };
        revision.begin_write(&page);
        let is_current = !revision.is_ahead_of(&page);
        revision.advance();
        is_current
    }

    #[test]
    fn a_tab_is_behind_only_for_the_writes_of_others() {
        let (a, b) = (Some("a"), Some("b"));
        let mut revision = Revision::default();
        let writes = [(a, 0), (a, 0), (a, 1), (b, 2), (b, 3), (a, 3), (a, 5), (a, 99)];
        assert_eq!(
            writes.map(|(tab, shown)| write(&mut revision, tab, shown)),
            [true, true, true, false, true, false, true, false]
        );
    }

    #[test]
    fn pages_without_a_tab_are_never_taken_for_one_another() {
        let mut revision = Revision::default();
        assert_eq!([0, 0, 2].map(|shown| write(&mut revision, None, shown)), [true, false, true]);
    }
}
