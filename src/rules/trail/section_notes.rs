//! What a player has written about one section. Undo and rewinds leave it alone.

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::{Section, TrailError};
use crate::rules::{Fields, limits, typed};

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

    /// The initial text of its editor.
    pub fn fields(&self) -> Fields {
        let choices = self.all_choices().into_iter().map(Section::as_str).collect::<Vec<_>>();
        Fields([("note".into(), self.note()), ("choices".into(), choices.join(", "))].into())
    }

    /// Applies a form's `note`, `choices`, `mark` and `unmark`. Only what the editor had `seen` can
    /// be removed, so what another tab has written since is kept.
    pub fn edit(
        &mut self,
        typed: &Fields,
        seen: Option<&Fields>,
        attempt: u32,
    ) -> Result<(), TrailError> {
        let stored = self.fields();
        let seen = seen.unwrap_or(&stored);
        let typed = typed.changed_from(seen);
        // Merging two maps can take a text past its limit. It can then be edited, but not
        // lengthened.
        if let Some(text) = typed.0.get("note") {
            let note = typed::note(
                text,
                limits::SECTION_NOTE_LENGTH.max(stored.text("note").chars().count()),
            )?;
            let parts = |text: &str| {
                text.split(SEPARATOR)
                    .map(str::trim)
                    .filter(|it| !it.is_empty())
                    .map(str::to_owned)
                    .collect::<Vec<_>>()
            };
            let (old, new) = (parts(seen.text("note")), parts(&note));
            // A reworded note keeps the attempt that first wrote it.
            let reworded =
                self.notes.iter().find(|it| old.contains(&it.text) && !new.contains(&it.text));
            let author = reworded.map_or(attempt, |it| it.attempt);
            replace(&mut self.notes, &old, &new, author);
        }
        if let Some(text) = typed.0.get("choices") {
            let most = limits::CHOICES.max(self.all_choices().len());
            let old = Section::typed_list(seen.text("choices"), most).unwrap_or_default();
            replace(&mut self.choices, &old, &Section::typed_list(text, most)?, attempt);
        }
        if let Ok(mark) = typed.text("mark").parse() {
            self.marks.retain(|it| it.attempt != attempt);
            self.marks.push(Annotation { attempt, text: mark });
        }
        self.marks.retain(|it| typed.text("unmark").parse() != Ok(it.text));
        self.check()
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

/// Replaces the texts `old` with `new`, in the order of `new`. A text that is in neither is kept.
fn replace<T: Clone + PartialEq>(all: &mut Vec<Annotation<T>>, old: &[T], new: &[T], attempt: u32) {
    all.retain(|it| new.contains(&it.text) || !old.contains(&it.text));
    for text in new {
        if all.iter().all(|it| it.text != *text) {
            all.push(Annotation { attempt, text: text.clone() });
        }
    }
    all.sort_by_key(|it| new.iter().position(|text| *text == it.text).unwrap_or(usize::MAX));
}
