//! Reads one of Harp's own files, and validates every part of it.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use serde_json::value::RawValue;
use uuid::Uuid;

use super::format::{
    CHARACTER_FORMAT, Collections, EncounterPart, Header, HeroPart, MapPart, PLAYER_FORMAT,
    RulebookPart, VERSION, VisitPart,
};
use super::journal::import_journal;
use crate::rules::character::Character;
use crate::rules::notes::typed_notes;
use crate::rules::player_data::{
    Attempt, Bookmark, Hero, MapData, OwnRulebook, PlayerData, QuotaError,
};
use crate::rules::rulebook::{self, Rulebook, RulebookError, catalogue, family_of};
use crate::rules::trail::{Events, Visit};
use crate::rules::validate::{AtPath, Validate, Validated, require, rising, within};
use crate::rules::{InputError, Refusal, decode, limits, typed};
use crate::transfer::lenient::{Lenient, read_exact};
use crate::transfer::{Context, Omissions, Rejection};

struct Importer<'a> {
    context: &'a Context<'a>,
    omissions: &'a mut Omissions,
    all: PlayerData,
    /// The new id of each of the file's own rulebooks, by its id in the file.
    families: HashMap<Uuid, Uuid>,
    /// Each pair of a hero's index and a reading that an attempt has used, since no two may share
    /// one.
    readings: HashSet<(usize, u32)>,
}

pub fn read(
    json: &RawValue,
    context: &Context,
    omissions: &mut Omissions,
) -> Result<PlayerData, Rejection> {
    let Header { format, version, .. } = read_exact(json).map_err(|_| Rejection::Foreign)?;
    let is_one_hero = format == CHARACTER_FORMAT;
    match version.map_or(VERSION, |Lenient(version)| version) {
        _ if !is_one_hero && format != PLAYER_FORMAT => return Err(Rejection::Foreign),
        version if version > VERSION => return Err(Rejection::Newer("Harp", version)),
        _ => {}
    }
    let lists: Collections = read_exact(json)?;
    let mut importer = Importer {
        context,
        omissions,
        all: PlayerData::default(),
        families: HashMap::new(),
        readings: HashSet::new(),
    };

    let rulebooks = at_most(lists.rulebooks, QuotaError::Rulebooks)?;
    importer.each("rulebooks", rulebooks, Importer::rulebook)?;
    if is_one_hero {
        importer.hero(read_exact(json)?)?;
    }
    let heroes = at_most(lists.characters, QuotaError::Characters)?;
    importer.each("characters", heroes, Importer::hero)?;
    let maps = at_most(lists.maps, QuotaError::Titles)?;
    importer.each("maps", maps, Importer::map)?;
    let encounters = at_most(lists.encounters, QuotaError::Encounters)?;
    importer.each("encounters", encounters, Importer::encounter)?;
    let roster = at_most(lists.roster, QuotaError::Creatures)?;
    importer.each("roster", roster, |importer, Lenient(creature)| {
        creature.tidied().map(|creature| importer.all.roster.push(creature))
    })?;
    let learners = at_most(lists.learners, QuotaError::Learners)?;
    importer.each("learners", learners, |importer, Lenient(learner)| {
        learner.check().map(|()| importer.all.learners.push(learner.into_owned()))
    })?;
    Ok(importer.all)
}

fn at_most<T>(parts: Option<Vec<T>>, quota: QuotaError) -> Result<Vec<T>, QuotaError> {
    Some(parts.unwrap_or_default()).filter(|parts| parts.len() <= quota.limit()).ok_or(quota)
}

impl Importer<'_> {
    fn each<T>(
        &mut self,
        key: &str,
        parts: Vec<T>,
        add: impl Fn(&mut Self, T) -> Validated,
    ) -> Validated {
        parts
            .into_iter()
            .enumerate()
            .try_for_each(|(place, part)| add(self, part).at(format_args!("{key}[{place}]")))
    }

    fn rulebook(&mut self, RulebookPart { id, name, text }: RulebookPart) -> Validated {
        let text = decode(text.as_bytes()).into_owned();
        let title = rulebook::load_stored(&text).map_err(RulebookError::Mistake)?.book.title;
        let name = name.as_deref().unwrap_or(title.get(self.context.language));
        let name = name.chars().take(limits::NAME_LENGTH).collect();
        // Two rulebooks with the same text have maps of their own, so each is matched once.
        let same = self.context.own_rulebooks.iter().filter(|(own, book)| {
            book.has_text(&text) && !self.families.values().any(|used| used == own)
        });
        let known = same.map(|(own, _)| *own).min_by_key(|own| Some(*own) != id);
        let new_id = known.unwrap_or_else(self.context.new_id);
        self.families.insert(id.unwrap_or(new_id), new_id);
        self.all.rulebooks.push((new_id, OwnRulebook { name, text }));
        Ok(())
    }

    /// The family of a player's own rulebook. One that is not in the file keeps its id, so it is
    /// found again if the player still has it.
    fn own_family(&self, book: &str) -> Result<Uuid, RulebookError> {
        let old = Uuid::try_parse(family_of(book))
            .map_err(|_| RulebookError::UnknownBook(book.to_owned()))?;
        Ok(self.families.get(&old).copied().unwrap_or(old))
    }

    /// Finds a hero's rulebook. A copy's id is computed from its text and never taken from the
    /// file, because all players share a cache of parsed copies under that id.
    fn book(&mut self, id: &str, text: Option<&str>) -> Validated<Arc<Rulebook>> {
        let (built_in, Some(text)) = (self.context.library.get(id), text) else {
            return self.context.library.get(id).at("character.book");
        };
        built_in.or_else(|_| {
            let loaded =
                rulebook::load_stored(text).map_err(RulebookError::Mistake).at("rulebook")?;
            let id = loaded.copy_id(self.own_family(id).at("character.book")?);
            self.all.copies.insert(id.clone(), loaded.resolved);
            Ok(Arc::new(Rulebook { id, ..loaded.book }))
        })
    }

    fn hero(&mut self, part: HeroPart) -> Validated {
        let book = self.book(&part.character.0.book, part.rulebook.as_deref())?;
        // A journal and a bookmark may be of another book, from which the hero was carried over.
        let (library, entry) = (self.context.library, catalogue::find(&book.id));
        let book_of = |state: &Character| match &state.book {
            id if *id == book.id => Ok(book.clone()),
            id if entry.is_some_and(|entry| entry.shares_heroes_with(id)) => library.get(id),
            id => Err(RulebookError::UnknownBook(id.clone())),
        };
        let checked = |mut state: Character| {
            let book = book_of(&state).unwrap_or_else(|_| book.clone());
            state.book.clone_from(&book.id);
            state.tidy(&book);
            state.check(&book).at("character").map(|()| state)
        };
        let mut state = checked(part.character.0.into_owned())?;

        let mut bookmarks = Vec::new();
        let parts = at_most(part.bookmarks, QuotaError::Bookmarks)?;
        for (place, Lenient(part)) in parts.into_iter().enumerate() {
            let key = format!("bookmarks[{place}]");
            let name = typed::optional_name(&part.name, limits::NAME_LENGTH).at("name").at(&key)?;
            let mut earlier = checked(part.character.into_owned()).at(&key)?;
            state.catch_up_ids().catch_up(*earlier.catch_up_ids());
            bookmarks.push(Bookmark {
                name,
                at: part.at.unwrap_or(self.context.now),
                state: earlier,
            });
        }
        state.catch_up_ids();
        let journal = import_journal(
            &mut state,
            &|state: &Character| state.check(&*book_of(state)?),
            &part.journal.unwrap_or_default(),
            self.context.now,
            self.omissions,
        );

        let mut notes = typed_notes(&part.notes.unwrap_or_default()).at("notes")?;
        notes +=
            &continued_notes(&part.notes_continued.unwrap_or_default()).at("notes_continued")?;
        self.all.heroes.push(Hero { state, notes, journal, bookmarks });
        Ok(())
    }

    fn map(&mut self, part: MapPart) -> Validated {
        let family = match catalogue::find(&part.book) {
            Some(built_in) => built_in.id.to_owned(),
            None => self.own_family(&part.book).at("book")?.to_string(),
        };
        let mut map = MapData {
            family,
            title: part.title.0,
            is_untitled: part.untitled,
            attempts: Vec::new(),
            section_notes: Vec::new(),
        };
        for (section, Lenient(notes)) in part.sections {
            notes.check().at(&section).at("sections")?;
            map.section_notes.push((section, notes));
        }
        require(part.attempts.len() <= limits::ATTEMPTS, Refusal::Inconsistent).at("attempts")?;
        for (place, part) in part.attempts.into_iter().enumerate() {
            let (mut visits, mut by_visit) = (Vec::new(), BTreeMap::new());
            for Lenient(VisitPart { id, section, from, parent, deaths, events }) in part.visits {
                visits.push((Visit { id, section, from, parent }, deaths));
                by_visit.extend((!events.is_empty()).then_some((id, events)));
            }
            let attempt = Attempt {
                uuid: part.id,
                number: part.number.0,
                hero: part.character.map(|Lenient(place)| place),
                reading: part.reading.0,
                visits,
                events: by_visit,
            };
            self.check_attempt(&attempt).at(format_args!("attempts[{place}]"))?;
            map.attempts.push(attempt);
        }
        self.all.maps.push(map);
        Ok(())
    }

    fn check_attempt(&mut self, attempt: &Attempt) -> Validated {
        within(attempt.number, 1..=limits::NUMBER).at("number")?;
        rising(attempt.visits.iter().map(|(visit, _)| visit.id)).at("visits")?;
        for (visit, deaths) in &attempt.visits {
            require(visit.parent < Some(visit.id), Refusal::Inconsistent)
                .and(within(*deaths, 0..=limits::NUMBER))
                .at("visits")?;
        }
        attempt.events.values().try_for_each(Events::check).at("visits")?;
        let Some(place) = attempt.hero else { return Ok(()) };
        let is_unclaimed = self.readings.insert((place, attempt.reading));
        let hero = self
            .all
            .heroes
            .get_mut(place)
            .filter(|_| is_unclaimed)
            .ok_or(Refusal::Inconsistent)
            .at("character")?;
        hero.state.catch_up_ids().mark_used(attempt.visits.last().map_or(0, |(visit, _)| visit.id));
        Ok(())
    }

    fn encounter(&mut self, part: EncounterPart) -> Validated {
        let mut state = part.encounter.0.into_owned();
        state.check(&()).and_then(|()| state.check_stat_blocks()).at("encounter")?;
        state.catch_up_ids();
        let journal = import_journal(
            &mut state,
            &|state| state.check(&()),
            &part.journal.unwrap_or_default(),
            self.context.now,
            self.omissions,
        );
        self.all.encounters.push((state, journal));
        Ok(())
    }
}

/// Reads the overflow of merged notes, which has room for a second full text and the heading above
/// it.
fn continued_notes(text: &str) -> Result<String, InputError> {
    let (heading, rest): (String, String) = (
        text.chars().take(limits::NOTE_LENGTH).collect(),
        text.chars().skip(limits::NOTE_LENGTH).collect(),
    );
    Ok(typed_notes(&heading)? + &typed_notes(&rest)?)
}
