//! What a player has written about one section. Undo and rewinds leave it alone.

use serde::{Deserialize, Serialize};

use super::Section;
use crate::rules::encounter::Fields;
use crate::rules::{Refusal, limits, typed};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Mark {
    Death,
    Victory,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Lore {
    pub note: String,
    /// Where it can lead. One is untried until a visit comes that way.
    pub choices: Vec<Section>,
    pub mark: Option<Mark>,
    /// The attempt on which the note or the choices last changed.
    pub written_on: Option<u32>,
    pub marked_on: Option<u32>,
}

impl Lore {
    pub fn is_empty(&self) -> bool {
        self.note.is_empty() && self.choices.is_empty() && self.mark.is_none()
    }

    /// What its editor starts from.
    pub fn fields(&self) -> Fields {
        let choices = self.choices.iter().map(Section::as_str).collect::<Vec<_>>().join(", ");
        let mark = self.mark.map(|mark| mark.to_string()).unwrap_or_default();
        let named = [("note", self.note.clone()), ("choices", choices), ("mark", mark)];
        Fields(named.into_iter().map(|(name, text)| (name.to_owned(), text)).collect())
    }

    /// Takes the fields that differ from `seen`, which the editor showed. What
    /// another tab has written since is kept too.
    pub fn edit(
        &mut self,
        typed: &Fields,
        seen: &Fields,
        attempt: Option<u32>,
    ) -> Result<(), Refusal> {
        let (stored, mut theirs) = (self.fields(), Self::default());
        for (field, text) in &typed.changed_from(seen).0 {
            let is_stale = seen.0.get(field).is_some_and(|seen| seen != stored.text(field));
            match field.as_str() {
                "note" => {
                    let old = std::mem::replace(
                        &mut self.note,
                        typed::note(text, limits::SECTION_NOTE_LENGTH)?,
                    );
                    theirs.note = if is_stale { old } else { String::new() };
                    self.written_on = attempt;
                }
                "choices" => {
                    let old = std::mem::replace(&mut self.choices, Section::typed_list(text)?);
                    theirs.choices = if is_stale { old } else { Vec::new() };
                    self.written_on = attempt;
                }
                "mark" => {
                    self.mark =
                        [Mark::Death, Mark::Victory].into_iter().find(|it| it.to_string() == *text);
                    self.marked_on = self.mark.and(attempt);
                }
                _ => {}
            }
        }
        self.absorb(theirs)
    }

    /// Adds what `other` knows, and loses nothing of its own. If it would not fit, nothing changes.
    pub fn absorb(&mut self, other: Self) -> Result<(), Refusal> {
        let mut both = self.clone();
        if other.note.contains(&both.note) {
            both.note = other.note;
        } else if !both.note.contains(&other.note) {
            both.note = format!("{} / {}", both.note, other.note);
        }
        both.choices.extend(other.choices.into_iter().filter(|it| !self.choices.contains(it)));
        both.written_on = both.written_on.or(other.written_on);
        if both.mark.is_none() {
            (both.mark, both.marked_on) = (other.mark, other.marked_on);
        }
        both.check().map(|()| *self = both)
    }

    /// Takes out what this attempt wrote. A text is only copied if it `is_shared` with others who came here.
    pub fn take_from(&mut self, attempt: u32, is_shared: bool) -> Self {
        let mut taken = Self::default();
        if self.marked_on.take_if(|on| *on == attempt).is_some() {
            (taken.mark, taken.marked_on) = (self.mark.take(), Some(attempt));
        }
        if self.written_on.take_if(|on| *on == attempt).is_some() {
            (taken.note, taken.choices) = (self.note.clone(), self.choices.clone());
            taken.written_on = Some(attempt);
            if !is_shared {
                (self.note, self.choices) = Default::default();
            }
        }
        taken
    }

    /// For a map on which its attempts have other numbers.
    pub fn renumbered(self, number: impl Fn(u32) -> Option<u32>) -> Self {
        Self {
            written_on: self.written_on.and_then(&number),
            marked_on: self.marked_on.and_then(&number),
            ..self
        }
    }

    pub fn check(&self) -> Result<(), Refusal> {
        typed::check_note(&self.note, limits::SECTION_NOTE_LENGTH)?;
        if self.choices.len() > limits::CHOICES { Err(Refusal::TooManyChoices) } else { Ok(()) }
    }
}
