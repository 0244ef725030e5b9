//! What the tests of import and export share.

mod files;

use std::collections::BTreeMap;
use std::io;
use std::sync::LazyLock;

use jiff::Timestamp;
use serde_json::Value;
use uuid::Uuid;

use super::in_memory::{Attempt, Hero, MapData, PlayerData};
use super::{Context, ExportScope, Exporter, Rejection, Report, read};
use crate::rules::player_data::{MapHead, Record, Sink};
use crate::rules::rulebook::Library;

/// A message in English. The importers use none that has more than one line.
fn translate(key: &str, arguments: &[(String, String)]) -> String {
    static MESSAGES: LazyLock<BTreeMap<&str, &str>> = LazyLock::new(|| {
        let files = [
            include_str!("../../../locales/en/transfer.ftl"),
            include_str!("../../../locales/en/common.ftl"),
            include_str!("../../../locales/en/trail.ftl"),
            include_str!("../../../locales/en/tracker.ftl"),
            include_str!("../../../locales/en/encounters.ftl"),
        ];
        files.into_iter().flat_map(str::lines).filter_map(|line| line.split_once(" = ")).collect()
    });
    let fill = |text: String, (name, value): &(String, String)| {
        text.replace(&format!("{{ ${name} }}"), value)
    };
    arguments.iter().fold(MESSAGES[key].to_owned(), fill)
}

pub fn context() -> Context<'static> {
    static LIBRARY: LazyLock<Library> = LazyLock::new(Library::default);
    Context {
        own_rulebooks: &[],
        library: &LIBRARY,
        language: "en",
        translate: &translate,
        now: Timestamp::UNIX_EPOCH,
        new_id: Uuid::nil,
    }
}

impl Sink for Vec<Record> {
    fn push(&mut self, record: Record) -> io::Result<()> {
        self.push(record);
        Ok(())
    }
}

fn records_in(bytes: &[u8], context: &Context) -> Result<(Vec<Record>, Report), Rejection> {
    let mut records = Vec::new();
    read(io::Cursor::new(bytes), context, &mut records).map(|report| (records, report))
}

pub fn import(bytes: impl AsRef<[u8]>) -> Result<(PlayerData, Report), Rejection> {
    import_in(bytes.as_ref(), &context())
}

pub fn import_in(bytes: &[u8], context: &Context) -> Result<(PlayerData, Report), Rejection> {
    records_in(bytes, context).map(|(records, report)| (gathered(records), report))
}

pub fn export(all: PlayerData, scope: ExportScope) -> Vec<u8> {
    let mut exporter = Exporter::new(Vec::new(), scope);
    all.send(&mut exporter).unwrap();
    exporter.finish().unwrap()
}

/// Gathers the records that another tool's file could give.
fn gathered(records: Vec<Record>) -> PlayerData {
    let mut all = PlayerData::default();
    for record in records {
        let map = all.maps.last_mut();
        match record {
            Record::Hero { state, notes, .. } => {
                all.heroes.push(Hero { state: *state, notes, bookmarks: Vec::new() });
            }
            Record::Bookmark(bookmark) => all.heroes.last_mut().unwrap().bookmarks.push(*bookmark),
            Record::Map(MapHead { family, title, is_untitled }) => {
                let (attempts, section_notes) = Default::default();
                all.maps.push(MapData { family, title, is_untitled, attempts, section_notes });
            }
            Record::Attempt { uuid, number, hero, .. } => {
                map.unwrap().attempts.push(Attempt { uuid, number, hero, visits: Vec::new() });
            }
            Record::Visit { visit, deaths, .. } => {
                map.unwrap().attempts.last_mut().unwrap().visits.push((visit, deaths));
            }
            Record::SectionNotes(section, notes) => {
                map.unwrap().section_notes.push((section, notes));
            }
            Record::Encounter(state) => all.encounters.push(*state),
            Record::Creature(creature) => all.roster.push(*creature),
            _ => {}
        }
    }
    all
}

/// The JSON pointer of every value in it.
pub fn pointers(value: &Value, at: &str) -> Vec<String> {
    let inner: Vec<(String, &Value)> = match value {
        Value::Array(values) => {
            values.iter().enumerate().map(|(place, it)| (place.to_string(), it)).collect()
        }
        Value::Object(fields) => fields.iter().map(|(key, it)| (key.clone(), it)).collect(),
        _ => Vec::new(),
    };
    inner
        .into_iter()
        .flat_map(|(key, it)| pointers(it, &format!("{at}/{key}")))
        .chain([at.to_owned()])
        .collect()
}
