//! Reads and validates the maps of one of Harp's own files.

use super::format::VisitPart;
use super::part::Part;
use super::read::Importer;
use crate::rules::player_data::{MapHead, QuotaError, Record};
use crate::rules::rulebook::catalogue;
use crate::rules::trail::{Section, SectionNotes, Visit};
use crate::rules::validate::{AtPath, require, rising, within};
use crate::rules::{Refusal, limits};
use crate::transfer::{Expected, Flaw, Rejection};

impl Importer<'_> {
    pub(super) fn map(&mut self, part: &Part) -> Result<(), Rejection> {
        let map = part.object("book title untitled attempts sections")?;
        let book: String = map.required("book")?;
        let family = match catalogue::find(&book) {
            Some(built_in) => built_in.id.to_owned(),
            None => self.own_family(&book).at("book")?.to_string(),
        };
        let (title, is_untitled) = (map.or_default("title")?, map.or_default("untitled")?);
        self.sink.push(Record::Map(MapHead { family, title, is_untitled }))?;
        self.list(&map, "attempts", QuotaError::Attempts, Self::attempt)?;
        let section_notes = |label: String, notes: Part| {
            let section =
                Section::try_from(label).map_err(|_| Flaw::Expected(Expected::Section))?;
            let notes: SectionNotes = notes.read().map_err(|it| it.under(&section))?;
            notes.check().at(&section)?;
            Ok(self.sink.push(Record::SectionNotes(section, notes))?)
        };
        map.with("sections", |sections| sections.entries(section_notes)).map(drop)
    }

    fn attempt(&mut self, part: &Part) -> Result<(), Rejection> {
        let attempt = part.object("id number character reading visits")?;
        let (uuid, number) = (attempt.optional("id")?, attempt.required("number")?);
        let (hero, reading) = (attempt.optional("character")?, attempt.or_default("reading")?);
        within(number, 1..=limits::NUMBER).at("number")?;
        if let Some(hero) = hero {
            // No two attempts may be the same reading of one hero, who cannot read more titles than a player has.
            let readings = self
                .readings
                .get_mut::<usize>(hero)
                .filter(|it| it.len() < limits::TITLES as usize);
            require(readings.is_some_and(|it| it.insert(reading)), Refusal::Inconsistent)
                .at("character")?;
        }
        self.sink.push(Record::Attempt { uuid, number, hero, reading })?;

        let mut last = None;
        attempt.each("visits", |_, part| {
            let VisitPart { id, section, from, parent, deaths, events } = part.read()?;
            rising(last.replace(id).into_iter().chain([id]))?;
            require(parent < Some(id), Refusal::Inconsistent)?;
            within(deaths, 0..=limits::NUMBER).at("deaths")?;
            events.check()?;
            let visit = Visit { id, section, from, parent };
            Ok(self.sink.push(Record::Visit { visit, deaths, events })?)
        })
    }
}
