//! Writes a player's data as one of Harp's own files.

use std::borrow::Cow;

use serde::Serialize;

use super::format::{
    AttemptPart, BookmarkPart, CHARACTER_FORMAT, Collections, EncounterPart, Header, HeroPart,
    JournalPart, MapPart, PLAYER_FORMAT, RulebookPart, StepPart, VERSION, VisitPart,
};
use crate::rules::limits;
use crate::rules::player_data::{Attempt, Entry, Hero, Journal, MapData, PlayerData};
use crate::rules::trail::Visit;
use crate::transfer::lenient::Lenient;

/// The most bytes that a step takes in a file, besides its changes.
pub const STEP_OVERHEAD: i64 = 64;

/// Whether an export holds one character, or all that a player owns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ExportScope {
    Character,
    Everything,
}

#[derive(Serialize)]
struct File<'a> {
    #[serde(flatten)]
    header: Header,
    #[serde(flatten)]
    hero: Option<HeroPart<'a>>,
    #[serde(flatten)]
    lists: Collections<'a>,
}

/// Returns the file's bytes. `notice` is a message for a person who opens the file.
pub fn write(
    all: &PlayerData,
    scope: ExportScope,
    notice: Option<String>,
) -> serde_json::Result<Vec<u8>> {
    let header =
        |format: &str| Header { format: format.into(), version: Some(Lenient(VERSION)), notice };
    let mut heroes = all.heroes.iter().map(|it| hero(it, all)).collect::<Result<Vec<_>, _>>()?;
    let maps = Some(all.maps.iter().map(map).collect());
    let file = match scope {
        ExportScope::Character => File {
            header: header(CHARACTER_FORMAT),
            hero: heroes.pop(),
            lists: Collections { maps, ..Collections::default() },
        },
        ExportScope::Everything => {
            let encounters = all.encounters.iter().map(|(state, steps)| {
                Ok(EncounterPart {
                    encounter: Lenient(Cow::Borrowed(state)),
                    journal: Some(journal(steps)?),
                })
            });
            let rulebooks = all.rulebooks.iter().map(|(id, book)| RulebookPart {
                id: Some(*id),
                name: Some(book.name.as_str().into()),
                text: book.text.as_str().into(),
            });
            let lists = Collections {
                characters: Some(heroes),
                maps,
                encounters: Some(encounters.collect::<serde_json::Result<_>>()?),
                roster: Some(all.roster.iter().map(|it| Lenient(Cow::Borrowed(it))).collect()),
                rulebooks: Some(rulebooks.collect()),
                learners: Some(all.learners.iter().map(|it| Lenient(Cow::Borrowed(it))).collect()),
            };
            File { header: header(PLAYER_FORMAT), hero: None, lists }
        }
    };
    serde_json::to_vec_pretty(&file)
}

fn hero<'a>(hero: &'a Hero, all: &'a PlayerData) -> serde_json::Result<HeroPart<'a>> {
    let limit = hero.notes.char_indices().nth(limits::NOTES_LENGTH);
    let (notes, continued) = hero.notes.split_at(limit.map_or(hero.notes.len(), |(at, _)| at));
    let bookmarks = hero.bookmarks.iter().map(|it| {
        Lenient(BookmarkPart {
            name: it.name.as_str().into(),
            at: Some(it.at),
            character: Cow::Borrowed(&it.state),
        })
    });
    Ok(HeroPart {
        character: Lenient(Cow::Borrowed(&hero.state)),
        notes: Some(notes.into()),
        notes_continued: limit.map(|_| continued.into()),
        rulebook: all.copies.get(&hero.state.book).map(|text| text.as_str().into()),
        bookmarks: Some(bookmarks.collect()),
        journal: Some(journal(&hero.journal)?),
    })
}

fn journal(journal: &Journal) -> serde_json::Result<JournalPart<'_>> {
    fn step(entry: &Entry) -> serde_json::Result<StepPart<'_>> {
        Ok(StepPart { at: Some(entry.at), changes: serde_json::from_str(&entry.changes)? })
    }
    let mut steps = journal.steps.iter().map(step).collect::<Result<Vec<_>, _>>()?;
    let undone = steps.split_off(steps.len().saturating_sub(journal.undone));
    let count = |number: i64| Lenient(u32::try_from(number).unwrap_or(u32::MAX));
    Ok(JournalPart {
        forgotten: count(journal.forgotten),
        left_out: count(journal.left_out),
        steps,
        undone,
    })
}

fn map(map: &MapData) -> MapPart {
    let visit = |(visit, deaths): &(Visit, u32), attempt: &Attempt| {
        let Visit { id, section, from, parent } = visit.clone();
        let events = attempt.events.get(&id).cloned().unwrap_or_default();
        Lenient(VisitPart { id, section, from, parent, deaths: *deaths, events })
    };
    let attempt = |attempt: &Attempt| AttemptPart {
        id: attempt.uuid,
        number: Lenient(attempt.number),
        character: attempt.hero.map(Lenient),
        reading: Lenient(attempt.hero.map_or(0, |_| attempt.reading)),
        visits: attempt.visits.iter().map(|it| visit(it, attempt)).collect(),
    };
    MapPart {
        book: map.family.clone(),
        title: Lenient(map.title.clone()),
        untitled: map.is_untitled,
        attempts: map.attempts.iter().map(attempt).collect(),
        sections: map
            .section_notes
            .iter()
            .map(|(section, notes)| (section.clone(), Lenient(notes.clone())))
            .collect(),
    }
}
