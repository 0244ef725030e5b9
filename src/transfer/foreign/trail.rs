//! Builds a title's map from another tool's values.

use std::collections::BTreeMap;

use super::log::{Log, flattened};
use crate::rules::limits;
use crate::rules::trail::{Annotation, Mark, Section, SectionNotes, TitleName, Visit};
use crate::transfer::in_memory::{Attempt, MapData};

/// The attempt of an annotation that the file credits to none. Attempts count from 1.
pub const NO_ATTEMPT: u32 = 0;
/// How many notes, and how many marks, an import gives one section. It leaves room for the player's.
const MOST_OF_A_KIND: usize = limits::ANNOTATIONS / 5;
/// The memory that one map's notes may take, and what each takes besides its text.
const MOST_NOTE_BYTES: usize = 8 << 20;
const NOTE_BYTES: usize = 100;

#[derive(Default)]
pub struct MapBuilder {
    family: String,
    /// Empty for the book that the rulebook is named after.
    pub title: TitleName,
    pub attempts: Vec<Attempt>,
    sections: BTreeMap<Section, SectionNotes>,
    /// An estimate of the memory that its notes take.
    pub note_bytes: usize,
}

impl MapBuilder {
    pub fn new(family: &str, title: TitleName) -> Self {
        Self { family: family.to_owned(), title, ..Self::default() }
    }

    /// Whether it has no name of its own, and nothing on any section.
    pub fn is_blank(&self) -> bool {
        self.title.is_empty() && !self.has_sections()
    }

    pub fn has_sections(&self) -> bool {
        !self.sections.is_empty()
    }

    /// Adds a text to a section, as a note for each line. A long line is split between words.
    pub fn note(&mut self, section: &Section, text: &str, log: &mut Log) {
        let mut left_out = 0;
        for text in text.lines().flat_map(|line| pieces(&flattened(line))) {
            let (bytes, has_room) = (NOTE_BYTES + text.len(), self.note_bytes < MOST_NOTE_BYTES);
            if has_room && add(&mut self.entry(section).notes, text, NO_ATTEMPT, MOST_OF_A_KIND) {
                self.note_bytes += bytes;
            } else {
                left_out += 1;
            }
        }
        log.past_limit(&format!("§{section}"), left_out);
    }

    /// Notes that one section can lead to another.
    pub fn choice(&mut self, section: &Section, to: Section, log: &mut Log) {
        let label = format!("§{section} → {to}");
        if !add(&mut self.entry(section).choices, to, NO_ATTEMPT, limits::CHOICES) {
            log.adjust(&label, log.context.t("adjusted-no-room"));
        }
    }

    pub fn mark(&mut self, section: &Section, mark: Mark, attempt: u32) {
        let notes = self.entry(section);
        if attempt != NO_ATTEMPT || !notes.has(mark) {
            add(&mut notes.marks, mark, attempt, MOST_OF_A_KIND);
        }
    }

    pub fn finish(self) -> MapData {
        let Self { family, title, attempts, sections, .. } = self;
        MapData {
            family,
            title,
            is_untitled: false,
            attempts,
            section_notes: sections.into_iter().collect(),
        }
    }

    fn entry(&mut self, section: &Section) -> &mut SectionNotes {
        self.sections.entry(section.clone()).or_default()
    }
}

/// Adds a visit that follows the last.
pub fn add_visit(visits: &mut Vec<(Visit, u32)>, id: u64, section: Section) {
    let last = visits.last().map(|(visit, _)| visit);
    let visit = Visit {
        id,
        section,
        from: last.map(|it| it.section.clone()),
        parent: last.map(|it| it.id),
    };
    visits.push((visit, 0));
}

/// Adds an annotation unless it is there already. Returns `false` if there is no room for it.
fn add<T: PartialEq>(all: &mut Vec<Annotation<T>>, text: T, attempt: u32, most: usize) -> bool {
    let annotation = Annotation { attempt, text };
    let is_new = !all.contains(&annotation);
    let fits = all.len() < most;
    all.extend((is_new && fits).then_some(annotation));
    fits || !is_new
}

/// Splits a line into notes that are within the limit.
fn pieces(line: &str) -> Vec<String> {
    let (mut pieces, mut rest) = (Vec::new(), line);
    while let Some((limit, _)) = rest.char_indices().nth(limits::SECTION_NOTE_LENGTH) {
        let end = rest.split_at(limit).0.rfind(' ').unwrap_or(limit);
        let (piece, after) = rest.split_at(end);
        pieces.push(piece.trim_end().to_owned());
        rest = after.trim_start();
    }
    pieces.extend((!rest.is_empty()).then(|| rest.to_owned()));
    pieces
}
