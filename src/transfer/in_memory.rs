//! The whole of another tool's file, which is limited enough to be held in memory.

use std::io;

use uuid::Uuid;

use crate::rules::character::Character;
use crate::rules::encounter::{Creature, Encounter};
use crate::rules::player_data::{Bookmark, MapHead, Record, Sink};
use crate::rules::trail::{Events, Section, SectionNotes, TitleName, Visit};

/// Nothing in it has a journal, since no other tool keeps one that Harp can undo.
#[derive(Default)]
pub struct PlayerData {
    pub heroes: Vec<Hero>,
    pub maps: Vec<MapData>,
    pub encounters: Vec<Encounter>,
    pub roster: Vec<Creature>,
}

impl PlayerData {
    pub fn send(self, sink: &mut dyn Sink) -> io::Result<()> {
        for Hero { state, notes, bookmarks } in self.heroes {
            sink.push(Record::Hero { state: state.into(), notes, rulebook: None })?;
            bookmarks.into_iter().try_for_each(|it| sink.push(Record::Bookmark(it.into())))?;
            sink.push(Record::Journal { forgotten: 0 })?;
        }
        for MapData { family, title, is_untitled, attempts, section_notes } in self.maps {
            sink.push(Record::Map(MapHead { family, title, is_untitled }))?;
            for Attempt { uuid, number, hero, visits } in attempts {
                sink.push(Record::Attempt { uuid, number, hero, reading: 0 })?;
                for (visit, deaths) in visits {
                    sink.push(Record::Visit { visit, deaths, events: Events::default() })?;
                }
            }
            for (section, notes) in section_notes {
                sink.push(Record::SectionNotes(section, notes))?;
            }
        }
        for state in self.encounters {
            sink.push(Record::Encounter(state.into()))?;
            sink.push(Record::Journal { forgotten: 0 })?;
        }
        self.roster.into_iter().try_for_each(|it| sink.push(Record::Creature(it.into())))
    }
}

/// A character, with what is stored beside it.
pub struct Hero {
    pub state: Character,
    pub notes: String,
    pub bookmarks: Vec<Bookmark>,
}

/// All that the map of one title is derived from. It starts as a [`MapHead`] does.
pub struct MapData {
    pub family: String,
    pub title: TitleName,
    pub is_untitled: bool,
    pub attempts: Vec<Attempt>,
    pub section_notes: Vec<(Section, SectionNotes)>,
}

/// A [`Record::Attempt`], with its visits.
pub struct Attempt {
    pub uuid: Option<Uuid>,
    pub number: u32,
    /// An index in [`PlayerData::heroes`].
    pub hero: Option<usize>,
    /// Each visit, with the number of deaths there.
    pub visits: Vec<(Visit, u32)>,
}

impl Attempt {
    pub fn of_visits(number: u32, visits: Vec<(Visit, u32)>) -> Self {
        Self { uuid: None, number, hero: None, visits }
    }
}
