//! A hero's notes, and how saves from two tabs are merged. Undo leaves notes alone, because they
//! are what the player knows.

use std::collections::HashSet;

use crate::rules::{InputError, limits, typed};

/// The stored notes. `revision` gives optimistic concurrency, and a conflict is merged instead of
/// refused.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Notes {
    pub text: String,
    /// Counts the saves.
    pub revision: i64,
    /// The tab that saved last, if it has all of `text`.
    pub tab: Option<String>,
    /// The [`Save::serial`] of that save.
    pub serial: i64,
}

/// A request to save the whole text of one tab's notes field.
#[derive(Debug, Clone)]
pub struct Save {
    pub text: String,
    /// The revision that the tab last saw.
    pub base: i64,
    pub tab: Option<String>,
    /// Orders a tab's saves, which can overtake each other as it closes.
    pub serial: Option<i64>,
}

/// Normalises line ends and removes NUL. Fails if the text is too long.
pub fn typed_notes(text: &str) -> Result<String, InputError> {
    let text = typed::with_line_feeds(text).replace('\0', "");
    let length = text.chars().count();
    if length > limits::NOTES_LENGTH { Err(InputError::NotesTooLong { length }) } else { Ok(text) }
}

impl Notes {
    /// Applies a save. If another tab has saved in between, that tab's lines are appended under
    /// `heading`. Returns what was appended.
    pub fn save(&mut self, save: Save, heading: &str) -> Result<String, InputError> {
        let text = typed_notes(&save.text)?;
        let same_tab = save.tab.is_some() && save.tab == self.tab;
        if same_tab && save.serial.is_some_and(|serial| serial < self.serial) {
            return Ok(String::new());
        }
        let addition = if same_tab || save.base == self.revision {
            String::new()
        } else {
            missing_from(&text, &self.text, heading)
        };
        // Two full texts must both fit. The player trims them at the next save.
        let length = text.chars().count() + addition.chars().count();
        if length > 2 * limits::NOTES_LENGTH + heading.len() + "\n\n\n".len() {
            return Err(InputError::NotesTooLong { length });
        }

        *self = Self {
            text: text + &addition,
            revision: self.revision + 1,
            // A tab that has not yet seen the addition must be merged again at its next save.
            tab: save.tab.filter(|_| addition.is_empty()),
            serial: save.serial.unwrap_or(0),
        };
        Ok(addition)
    }
}

/// What to put after `mine` so that no line of `theirs` is lost.
fn missing_from(mine: &str, theirs: &str, heading: &str) -> String {
    if mine.starts_with(theirs) {
        return String::new();
    }
    if let Some(rest) = theirs.strip_prefix(mine) {
        return rest.to_owned();
    }
    let known: HashSet<_> = mine.lines().chain([heading]).collect();
    let differing: Vec<_> = theirs.lines().filter(|line| !known.contains(line)).collect();
    let differing = differing.join("\n");
    if differing.trim().is_empty() {
        return String::new();
    }
    format!("\n\n{heading}\n{differing}")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::seeded;

    fn save(notes: &mut Notes, tab: &str, base: i64, text: &str) -> Result<String, InputError> {
        let tab = Some(tab.to_owned());
        notes.save(Save { text: text.to_owned(), base, tab, serial: None }, "~")
    }

    #[test]
    fn a_tab_never_conflicts_with_itself() {
        let mut notes = Notes::default();
        save(&mut notes, "a", 0, "first").unwrap();
        save(&mut notes, "a", 0, "second\r\nthoughts").unwrap();
        assert_eq!(notes.text, "second\nthoughts");
    }

    #[test]
    fn a_tab_that_saw_the_latest_text_may_delete_from_it() {
        let mut notes = Notes::default();
        save(&mut notes, "a", 0, "wrong").unwrap();
        save(&mut notes, "b", 1, "").unwrap();
        assert_eq!(notes.text, "");
    }

    #[test]
    fn a_conflict_keeps_both_texts_and_repeats_no_shared_line() {
        let mut notes = Notes::default();
        save(&mut notes, "a", 0, "top\nend\nkey at 12").unwrap();
        let addition = save(&mut notes, "b", 0, "top\navoid 87\nend").unwrap();
        assert_eq!(addition, "\n\n~\nkey at 12");
        assert_eq!(notes.text, "top\navoid 87\nend\n\n~\nkey at 12");
    }

    #[test]
    fn a_tab_that_missed_the_merge_cannot_erase_it() {
        let mut notes = Notes::default();
        save(&mut notes, "a", 0, "from a").unwrap();
        save(&mut notes, "b", 0, "from b").unwrap();
        save(&mut notes, "b", 0, "from b").unwrap();
        assert_eq!(notes.text, "from b\n\n~\nfrom a");
    }

    #[test]
    fn an_overtaken_save_is_ignored() {
        let mut notes = Notes::default();
        for (serial, text) in [(2, "newer"), (1, "older")] {
            let (text, tab) = (text.to_owned(), Some("a".to_owned()));
            notes.save(Save { text, base: 0, tab, serial: Some(serial) }, "~").unwrap();
        }
        assert_eq!(notes.text, "newer");
    }

    #[test]
    fn two_full_texts_fit_but_not_three() {
        let mut notes = Notes::default();
        let full = |letter: &str| letter.repeat(limits::NOTES_LENGTH);
        let too_long = Err(InputError::NotesTooLong { length: 100_001 });
        assert_eq!(save(&mut notes, "a", 0, &(full("é") + "!")), too_long);
        save(&mut notes, "a", 0, &full("é")).unwrap();
        save(&mut notes, "b", 0, &full("b")).unwrap();
        let third = save(&mut notes, "c", 0, &full("c"));
        assert!(matches!(third, Err(InputError::NotesTooLong { length: 300_000.. })));
        assert!(notes.text.contains(&full("é")) && notes.text.contains(&full("b")));
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn no_line_of_either_tab_is_lost(first in "[ab\n]{0,12}", second in "[ab\n]{0,12}") {
            let mut notes = Notes::default();
            save(&mut notes, "a", 0, &first).unwrap();
            save(&mut notes, "b", 0, &second).unwrap();
            prop_assert!(notes.text.starts_with(&second));
            prop_assert!(first.lines().all(|line| notes.text.contains(line)));
        }
    }
}
