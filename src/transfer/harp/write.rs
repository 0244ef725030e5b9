//! Writes a stream of records as one of Harp's own files.

use std::io::{self, Write};

use serde_json::value::{RawValue, to_raw_value};

use super::format::{
    BookmarkPart, CHARACTER_FORMAT, PLAYER_FORMAT, RulebookPart, StepPart, VERSION, VisitPart,
};
use super::outline::Child::{self, List, Object};
use super::outline::Outline;
use crate::rules::limits;
use crate::rules::player_data::{Bookmark, Entry, MapHead, OwnRulebook, Record, Sink};
use crate::rules::trail::Visit;

const JOURNAL: Child = Object("journal", &[List("steps"), List("undone")]);
const HERO: &[Child] = &[List("bookmarks"), JOURNAL];
const CHARACTER_FILE: &[Child] = &[List("bookmarks"), JOURNAL, List("maps")];
const PLAYER_FILE: &[Child] = &[
    List("characters"),
    List("maps"),
    List("encounters"),
    List("roster"),
    List("rulebooks"),
    List("learners"),
];

/// Whether an export holds one character, or all that a player owns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ExportScope {
    Character,
    Everything,
}

/// It must be given the records in the order of the file's lists, with any that are damaged last.
pub struct Exporter<W> {
    file: Outline<W>,
    scope: ExportScope,
    /// The name of the hero, in a character's file.
    pub name: Option<String>,
}

impl<W: Write> Exporter<W> {
    pub fn new(out: W, scope: ExportScope) -> Self {
        Self { file: Outline::new(out), scope, name: None }
    }

    pub fn finish(mut self) -> io::Result<W> {
        self.begin_file(false)?;
        self.file.finish()
    }

    /// A damaged hero cannot stand at the top of a character's file, and so gets a player's.
    fn begin_file(&mut self, is_character: bool) -> io::Result<()> {
        if self.file.has_begun() {
            return Ok(());
        }
        let (format, children) = if is_character {
            (CHARACTER_FORMAT, CHARACTER_FILE)
        } else {
            (PLAYER_FORMAT, PLAYER_FILE)
        };
        self.file.begin(children)?;
        self.file.line(Some("format"), &format)?;
        self.file.line(Some("version"), &VERSION)
    }

    fn begin_in(&mut self, list: &'static str, children: &'static [Child]) -> io::Result<()> {
        self.file.go_to(list)?;
        self.file.begin(children)
    }

    fn within(&mut self, key: &'static str) -> io::Result<&mut Outline<W>> {
        self.file.go_to(key).map(|()| &mut self.file)
    }

    fn notes_and_rulebook(&mut self, notes: &str, rulebook: Option<String>) -> io::Result<()> {
        // Two tabs' merged notes can be longer than notes that are typed.
        let limit = notes.char_indices().nth(limits::NOTES_LENGTH);
        let (notes, continued) = notes.split_at(limit.map_or(notes.len(), |(at, _)| at));
        self.file.line(Some("notes"), &notes)?;
        limit.map_or(Ok(()), |_| self.file.line(Some("notes_continued"), &continued))?;
        rulebook.map_or(Ok(()), |text| self.file.line(Some("rulebook"), &text))
    }
}

impl<W: Write> Sink for Exporter<W> {
    fn push(&mut self, record: Record) -> io::Result<()> {
        let is_lone_hero =
            self.scope == ExportScope::Character && matches!(record, Record::Hero { .. });
        self.begin_file(is_lone_hero)?;
        match record {
            Record::Hero { state, notes, rulebook } => {
                if is_lone_hero {
                    self.name = Some(state.name.clone());
                } else {
                    self.begin_in("characters", HERO)?;
                }
                self.file.block(Some("character"), &state)?;
                self.notes_and_rulebook(&notes, rulebook)
            }
            Record::Bookmark(bookmark) => {
                let Bookmark { name, at, state } = *bookmark;
                self.within("bookmarks")?
                    .line(None, &BookmarkPart { name, at: Some(at), character: state })
            }
            Record::Journal { forgotten } => {
                self.within("journal")?
                    .line(Some("forgotten"), &u32::try_from(forgotten).unwrap_or(u32::MAX))?;
                self.file.line(Some("left_out"), &0)
            }
            Record::Step { entry: Entry { at, changes, .. }, is_undone } => {
                let step = StepPart { at: Some(at), changes: as_json(&changes)? };
                self.within(if is_undone { "undone" } else { "steps" })?.line(None, &step)
            }
            Record::Map(MapHead { family, title, is_untitled }) => {
                self.begin_in("maps", &[List("attempts"), Object("sections", &[])])?;
                self.file.line(Some("book"), &family)?;
                self.file.line(Some("title"), &title)?;
                self.file.line(Some("untitled"), &is_untitled)
            }
            Record::Attempt { uuid, number, hero, reading } => {
                self.begin_in("attempts", &[List("visits")])?;
                uuid.map_or(Ok(()), |id| self.file.line(Some("id"), &id))?;
                self.file.line(Some("number"), &number)?;
                self.file.line(Some("character"), &hero)?;
                self.file.line(Some("reading"), &hero.map_or(0, |_| reading))
            }
            Record::Visit { visit: Visit { id, section, from, parent }, deaths, events } => self
                .within("visits")?
                .line(None, &VisitPart { id, section, from, parent, deaths, events }),
            Record::SectionNotes(section, notes) => {
                self.within("sections")?.line(Some(section.as_str()), &notes)
            }
            Record::Encounter(state) => {
                self.begin_in("encounters", &[JOURNAL])?;
                self.file.block(Some("encounter"), &state)
            }
            Record::Creature(creature) => self.within("roster")?.block(None, &creature),
            Record::Rulebook(id, OwnRulebook { name, text }) => self
                .within("rulebooks")?
                .block(None, &RulebookPart { id: Some(id), name: Some(name), text }),
            Record::Learner(learner) => self.within("learners")?.block(None, &learner),
            Record::Damaged { kind, text, notes, rulebook } => {
                self.begin_in("damaged", HERO)?;
                self.file.line(Some("kind"), &kind)?;
                self.file.line(Some("stored"), &as_json(&text)?)?;
                self.notes_and_rulebook(&notes, rulebook)
            }
        }
    }
}

/// Stored JSON as it is or, if it is too damaged to be JSON, as a string.
fn as_json(stored: &str) -> serde_json::Result<Box<RawValue>> {
    serde_json::from_str(stored).or_else(|_| to_raw_value(stored))
}
