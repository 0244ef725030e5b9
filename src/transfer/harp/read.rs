//! Reads one of Harp's own files a part at a time, and validates each.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use uuid::Uuid;

use super::format::{BookmarkPart, CHARACTER_FORMAT, PLAYER_FORMAT, RulebookPart, VERSION};
use super::journal::Journal;
use super::part::{Object, Part, Source};
use crate::rules::arithmancy::Learner;
use crate::rules::character::Character;
use crate::rules::encounter::{Creature, Encounter};
use crate::rules::notes::typed_notes;
use crate::rules::player_data::{Bookmark, OwnRulebook, QuotaError, Record, Sink};
use crate::rules::rulebook::{self, Rulebook, RulebookError, catalogue, family_of};
use crate::rules::typed::truncated;
use crate::rules::validate::{AtPath, Validate, Validated};
use crate::rules::{InputError, decode, limits, typed};
use crate::transfer::{Context, Omission, Omissions, Rejection};

const FILE_KEYS: &str =
    "format version characters maps encounters roster rulebooks learners damaged";
/// A character's file has these keys at its top, and a player's has them for each hero.
const HERO_KEYS: &str = "character notes notes_continued rulebook bookmarks journal";

pub(super) struct Importer<'a> {
    context: &'a Context<'a>,
    omissions: &'a mut Omissions,
    pub sink: &'a mut dyn Sink,
    /// The new id of each of the file's own rulebooks, by its id in the file.
    families: HashMap<Uuid, Uuid>,
    /// The ids of the copies of rulebooks that have been sent.
    copies: HashSet<String>,
    /// For each hero so far, the readings that attempts have claimed.
    pub readings: Vec<HashSet<u32>>,
}

/// Whether a file that starts like this says that it is one of Harp's own.
pub fn is_harps(start: &[u8]) -> bool {
    let start = String::from_utf8_lossy(start).replace(char::is_whitespace, "");
    let start = start.trim_start_matches('\u{feff}');
    start.starts_with('{')
        && [CHARACTER_FORMAT, PLAYER_FORMAT]
            .iter()
            .any(|it| start.contains(&format!(r#""format":"{it}""#)))
}

/// Reads these `bytes` of a file, which must be valid JSON in UTF-8.
pub fn read(
    file: impl Source,
    bytes: Range<u64>,
    context: &Context,
    omissions: &mut Omissions,
    sink: &mut dyn Sink,
) -> Result<(), Rejection> {
    let file = RefCell::new(file);
    let root = Part::new(&file, bytes);
    let lists = root.object(FILE_KEYS)?;
    let header = || Ok((lists.required::<String>("format")?, lists.optional("version")?));
    let (format, version) = header().map_err(|_: Rejection| Rejection::Foreign)?;
    let is_one_hero = format == CHARACTER_FORMAT;
    match version.unwrap_or(VERSION) {
        _ if !is_one_hero && format != PLAYER_FORMAT => return Err(Rejection::Foreign),
        version if version > VERSION => return Err(Rejection::Newer("Harp", version)),
        _ => {}
    }
    let (families, copies, readings) = Default::default();
    let mut importer = Importer { context, omissions, sink, families, copies, readings };

    importer.list(&lists, "rulebooks", QuotaError::Rulebooks, Importer::rulebook)?;
    if is_one_hero {
        importer.hero(&root)?;
    }
    importer.list(&lists, "characters", QuotaError::Characters, Importer::hero)?;
    importer.list(&lists, "maps", QuotaError::Titles, Importer::map)?;
    importer.list(&lists, "encounters", QuotaError::Encounters, Importer::encounter)?;
    importer.list(&lists, "roster", QuotaError::Creatures, |importer, part| {
        let creature = part.read::<Creature>()?.tidied()?;
        Ok(importer.sink.push(Record::Creature(creature.into()))?)
    })?;
    importer.list(&lists, "learners", QuotaError::Learners, |importer, part| {
        let learner: Learner = part.read()?;
        learner.check()?;
        Ok(importer.sink.push(Record::Learner(learner.into()))?)
    })?;
    lists.each("damaged", |_, _| {
        importer.omissions.add(Omission::Damaged, 1);
        Ok(())
    })
}

/// Returns the elements of a list. It counts them first, and stops at the first one too many.
fn at_most<'a>(
    owner: &Object<'a>,
    key: &str,
    quota: QuotaError,
) -> Result<Vec<Part<'a>>, Rejection> {
    let mut parts = Vec::new();
    let counted = owner.each(key, |place, part| {
        parts.push(part);
        if place < quota.limit() { Ok(()) } else { Err(quota.into()) }
    });
    if parts.len() > quota.limit() { Err(quota.into()) } else { counted.map(|()| parts) }
}

impl Importer<'_> {
    /// Calls `add` with each element of a list.
    pub(super) fn list(
        &mut self,
        owner: &Object,
        key: &str,
        quota: QuotaError,
        add: fn(&mut Self, &Part) -> Result<(), Rejection>,
    ) -> Result<(), Rejection> {
        at_most(owner, key, quota)?.iter().enumerate().try_for_each(|(place, part)| {
            add(self, part).map_err(|error| error.under(format_args!("{key}[{place}]")))
        })
    }

    fn rulebook(&mut self, part: &Part) -> Result<(), Rejection> {
        let RulebookPart { id, name, text } = part.read()?;
        let text = decode(text.as_bytes()).into_owned();
        let title = rulebook::load_stored(&text).map_err(RulebookError::Mistake)?.book.title;
        let name = name.as_deref().unwrap_or(title.get(self.context.language));
        let name = truncated(name, limits::NAME_LENGTH);
        // Two rulebooks with the same text have maps of their own, so each is matched once.
        let same = self.context.own_rulebooks.iter().filter(|(own, book)| {
            book.has_text(&text) && !self.families.values().any(|used| used == own)
        });
        let known = same.map(|(own, _)| *own).min_by_key(|own| Some(*own) != id);
        let new_id = known.unwrap_or_else(self.context.new_id);
        self.families.insert(id.unwrap_or(new_id), new_id);
        Ok(self.sink.push(Record::Rulebook(new_id, OwnRulebook { name, text }))?)
    }

    /// The family of a player's own rulebook. One that is not in the file keeps its id, so it is
    /// found again if the player still has it.
    pub(super) fn own_family(&self, book: &str) -> Result<Uuid, RulebookError> {
        let old = Uuid::try_parse(family_of(book))
            .map_err(|_| RulebookError::UnknownBook(book.to_owned()))?;
        Ok(self.families.get(&old).copied().unwrap_or(old))
    }

    /// Finds a hero's rulebook, and returns its text too if it is a copy that has not been sent yet.
    /// A copy's id is computed from its text and never taken from the file, because all players
    /// share a cache of parsed copies under that id.
    fn book(
        &mut self,
        id: &str,
        text: Option<String>,
    ) -> Validated<(Arc<Rulebook>, Option<String>)> {
        let (Err(_), Some(text)) = (self.context.library.get(id), text) else {
            return Ok((self.context.library.get(id).at("character.book")?, None));
        };
        let loaded = rulebook::load_stored(&text).map_err(RulebookError::Mistake).at("rulebook")?;
        let id = loaded.copy_id(self.own_family(id).at("character.book")?);
        let copy = self.copies.insert(id.clone()).then_some(loaded.resolved);
        Ok((Arc::new(Rulebook { id, ..loaded.book }), copy))
    }

    fn hero(&mut self, part: &Part) -> Result<(), Rejection> {
        let hero = part.object(HERO_KEYS)?;
        let state: Character = hero.required("character")?;
        let (book, rulebook) = self.book(&state.book, hero.optional("rulebook")?)?;
        // A journal and a bookmark may be of another book, from which the hero was carried over.
        let (Context { library, now, .. }, entry) = (*self.context, catalogue::find(&book.id));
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
        let bookmark = |(place, part): (usize, &Part)| {
            let read = || {
                let BookmarkPart { name, at, character } = part.read()?;
                let name = typed::optional_name(&name, limits::NAME_LENGTH).at("name")?;
                Ok(Bookmark { name, at: at.unwrap_or(now), state: checked(character)? })
            };
            read().map_err(|error: Rejection| error.under(format_args!("bookmarks[{place}]")))
        };

        // The hero's record comes first, and its id counter depends on the rest, so that is read twice.
        let mut state = checked(state)?;
        let bookmarks = at_most(&hero, "bookmarks", QuotaError::Bookmarks)?;
        for earlier in bookmarks.iter().enumerate().map(bookmark) {
            state.catch_up_ids().catch_up(*earlier?.state.catch_up_ids());
        }
        state.catch_up_ids();
        let check = |state: &Character| state.check(&*book_of(state)?);
        let journal = Journal::replay(&hero, &mut state, &check, self.omissions)?;

        let mut notes = typed_notes(&hero.or_default::<String>("notes")?).at("notes")?;
        notes += &continued_notes(&hero.or_default::<String>("notes_continued")?)
            .at("notes_continued")?;
        self.sink.push(Record::Hero { state: state.into(), notes, rulebook })?;
        self.readings.push(HashSet::new());
        for earlier in bookmarks.iter().enumerate().map(bookmark) {
            let mut earlier = earlier?;
            earlier.state.catch_up_ids();
            self.sink.push(Record::Bookmark(earlier.into()))?;
        }
        journal.send::<Character>(now, self.sink)
    }

    fn encounter(&mut self, part: &Part) -> Result<(), Rejection> {
        let part = part.object("encounter journal")?;
        let mut state: Encounter = part.required("encounter")?;
        state.check(&()).and_then(|()| state.check_stat_blocks()).at("encounter")?;
        state.catch_up_ids();
        let journal =
            Journal::replay(&part, &mut state, &|state| state.check(&()), self.omissions)?;
        self.sink.push(Record::Encounter(state.into()))?;
        journal.send::<Encounter>(self.context.now, self.sink)
    }
}

/// Reads the overflow of merged notes, which has room for a second full text and the heading above
/// it.
fn continued_notes(text: &str) -> Result<String, InputError> {
    let (heading, rest): (String, String) =
        (truncated(text, limits::NOTE_LENGTH), text.chars().skip(limits::NOTE_LENGTH).collect());
    Ok(typed_notes(&heading)? + &typed_notes(&rest)?)
}
