//! What a player has written about one section. Undo and rewinds leave it alone.

use std::collections::HashSet;

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::choices::typed_choices;
use super::{Section, TrailError};
use crate::rules::{Fields, Seen, limits, typed};

/// Separates the notes of one section when they are shown as one text.
const SEPARATOR: &str = " / ";

/// How an attempt ended at a section.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumString,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Mark {
    Death,
    Victory,
}

/// A note, a choice or a mark, with the attempt that wrote it. That lets two maps be merged and
/// split again.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Annotation<T> {
    pub attempt: u32,
    pub text: T,
}

/// The notes, choices and marks of one section, from every attempt.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct SectionNotes {
    pub notes: Vec<Annotation<String>>,
    /// The sections that it can lead to. A choice is untried until a hero goes that way.
    pub choices: Vec<Annotation<Section>>,
    pub marks: Vec<Annotation<Mark>>,
}

impl SectionNotes {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// All its notes, joined into one text.
    pub fn note(&self) -> String {
        Vec::from_iter(self.notes.iter().map(|it| it.text.as_str()).collect::<IndexSet<_>>())
            .join(SEPARATOR)
    }

    pub fn all_choices(&self) -> IndexSet<&Section> {
        self.choices.iter().map(|it| &it.text).collect()
    }

    pub fn has(&self, mark: Mark) -> bool {
        self.marks.iter().any(|it| it.text == mark)
    }

    /// What its editor shows.
    pub fn fields(&self) -> Fields {
        let choices = self.all_choices().into_iter().map(Section::as_str).collect::<Vec<_>>();
        Fields::from_iter([
            ("note", self.note()),
            ("choices", choices.join(", ")),
            ("death", Fields::flag(self.has(Mark::Death))),
            ("victory", Fields::flag(self.has(Mark::Victory))),
        ])
    }

    /// Applies a form's `note`, `choices`, `mark` and `unmark`. It adds what the player added and
    /// removes what they removed, so another device's changes are kept and nothing conflicts.
    ///
    /// With `own=true`, the form showed only what this attempt wrote, and the rest is left alone.
    pub fn edit(&mut self, typed: &Fields, seen: &Seen, attempt: u32) -> Result<(), TrailError> {
        if typed.text("own") == "true" {
            let mut own = self.take_from(attempt);
            own.apply(typed, seen, attempt)?;
            self.absorb(own, |number| number);
        } else {
            self.apply(typed, seen, attempt)?;
        }
        self.check()
    }

    fn apply(&mut self, typed: &Fields, seen: &Seen, attempt: u32) -> Result<(), TrailError> {
        let (typed, stored) = (seen.touched(typed), self.fields());
        let shown = |name: &str| seen.get(name).unwrap_or(stored.text(name));
        // Merging two maps can take a text past its limit. It can then be edited, but not
        // lengthened.
        if let Some(text) = typed.0.get("note") {
            let (old, stored) = (shown("note"), stored.text("note"));
            let note = typed::note(text, limits::SECTION_NOTE_LENGTH.max(stored.chars().count()))?;
            let mut new = parts(&note);
            new.retain(|part| has_part(stored, part) || !has_part(old, part));
            let was_shown = |text: &String| has_part(old, text);
            // A reworded note keeps the attempt that first wrote it.
            let reworded =
                self.notes.iter().find(|it| was_shown(&it.text) && !new.contains(&it.text));
            let author = reworded.map_or(attempt, |it| it.attempt);
            replace(&mut self.notes, was_shown, &new, author);
        }
        if let Some(text) = typed.0.get("choices") {
            let most = limits::CHOICES.max(self.all_choices().len());
            let old = shown("choices").split(',').take(limits::ANNOTATIONS);
            let old: Vec<_> = old.filter_map(|it| Section::typed(it).ok()).collect();
            let known = self.all_choices().into_iter().chain(&old).collect();
            let mut new = typed_choices(text, &known, most)?;
            new.retain(|it| self.all_choices().contains(it) || !old.contains(it));
            replace(&mut self.choices, |it| old.contains(it), &new, attempt);
        }
        if let Ok(mark) = typed.text("mark").parse() {
            // An attempt ends in one way, so this replaces its other mark, if the player saw that.
            let is_replaced = |old: Mark| old == mark || !shown(&old.to_string()).is_empty();
            self.marks.retain(|it| it.attempt != attempt || !is_replaced(it.text));
            self.marks.push(Annotation { attempt, text: mark });
        }
        self.marks.retain(|it| typed.text("unmark").parse() != Ok(it.text));
        Ok(())
    }

    /// Merges in the notes of another map. `number` gives each of its attempts' numbers on this
    /// map.
    pub fn absorb(&mut self, other: Self, number: impl Fn(u32) -> u32) {
        fn add<T: PartialEq>(
            own: &mut Vec<Annotation<T>>,
            other: Vec<Annotation<T>>,
            number: impl Fn(u32) -> u32,
        ) {
            for annotation in
                other.into_iter().map(|it| Annotation { attempt: number(it.attempt), ..it })
            {
                if !own.contains(&annotation) {
                    own.push(annotation);
                }
            }
        }
        add(&mut self.notes, other.notes, &number);
        add(&mut self.choices, other.choices, &number);
        add(&mut self.marks, other.marks, &number);
    }

    /// Removes and returns what this attempt wrote.
    pub fn take_from(&mut self, attempt: u32) -> Self {
        Self {
            notes: self.notes.extract_if(.., |it| it.attempt == attempt).collect(),
            choices: self.choices.extract_if(.., |it| it.attempt == attempt).collect(),
            marks: self.marks.extract_if(.., |it| it.attempt == attempt).collect(),
        }
    }

    /// Fails if there are too many annotations, or a note could not have been typed.
    pub fn check(&self) -> Result<(), TrailError> {
        if self.notes.len() + self.choices.len() + self.marks.len() > limits::ANNOTATIONS {
            return Err(TrailError::SectionFull);
        }
        for note in &self.notes {
            typed::check_note(&note.text, limits::SECTION_NOTE_LENGTH)?;
        }
        Ok(())
    }
}

/// Splits a typed text into notes that join to the same text. Equal notes are shown once, so a part
/// that repeats, or is blank, stays with the one before it.
fn parts(text: &str) -> Vec<String> {
    let (mut parts, mut known) = (Vec::<String>::new(), HashSet::new());
    for part in text.split(SEPARATOR).filter(|_| !text.is_empty()) {
        let stands_alone = known.insert(part) && !part.trim().is_empty();
        match parts.last_mut() {
            Some(last) if !stands_alone => last.extend([SEPARATOR, part]),
            _ => parts.push(part.to_owned()),
        }
    }
    parts
}

/// Whether `text` has `part` whole, between separators.
fn has_part(text: &str, part: &str) -> bool {
    [SEPARATOR, text, SEPARATOR].concat().contains(&[SEPARATOR, part, SEPARATOR].concat())
}

/// Replaces the texts that the editor showed with `new`, in that order. Any others are kept.
fn replace<T: Clone + PartialEq>(
    all: &mut Vec<Annotation<T>>,
    was_shown: impl Fn(&T) -> bool,
    new: &[T],
    attempt: u32,
) {
    all.retain(|it| new.contains(&it.text) || !was_shown(&it.text));
    for text in new {
        if all.iter().all(|it| it.text != *text) {
            all.push(Annotation { attempt, text: text.clone() });
        }
    }
    all.sort_by_key(|it| new.iter().position(|text| *text == it.text).unwrap_or(usize::MAX));
}
