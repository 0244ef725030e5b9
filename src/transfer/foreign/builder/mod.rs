//! Builds a hero of any built-in book from another tool's values.
//!
//! Nothing that it is given can fail. A value is fitted to Harp's limits, or kept for the notes,
//! and its [`Log`] says which. Stats, picks and items may come in any order. None has the effects
//! that it has at creation, since the other tool has applied those already.

mod items;
mod stats;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Arc;

use jiff::Timestamp;
use rand::SeedableRng;
use rand::rngs::StdRng;

use super::budget::Room;
use super::log::{Log, flattened, shortened};
use super::trail::{MapBuilder, add_visit};
use crate::rules::character::{Change, Character};
use crate::rules::journal::Journaled;
use crate::rules::player_data::Bookmark;
use crate::rules::rulebook::{Choice, Rulebook, Text};
use crate::rules::trail::{Mark, Section, TitleName, Visit};
use crate::rules::validate::Validate;
use crate::rules::{Fields, encounter, limits};
use crate::transfer::in_memory::{Attempt, Hero, PlayerData};
use crate::transfer::{Context, Rejection, Report};
pub use items::NewItem;
use stats::GivenStat;

pub struct HeroBuilder<'a> {
    pub book: Arc<Rulebook>,
    pub log: Log<'a>,
    /// The map of the hero's title, for notes on its sections.
    pub map: MapBuilder,
    hero: Character,
    /// These are entered last, when the bonuses are known.
    stats: BTreeMap<String, GivenStat>,
    /// The player's own notes.
    notes: Vec<String>,
    bookmarks: Vec<Bookmark>,
    bookmarks_room: Room,
    visits: Vec<(Visit, u32)>,
    /// How many items there was no room for.
    unplaced: usize,
}

impl<'a> HeroBuilder<'a> {
    /// `tool` is the name of the tool that wrote the file, and `book` a built-in book's id.
    pub fn new(context: &'a Context<'a>, tool: &'a str, book: &str) -> Result<Self, Rejection> {
        Ok(Self::of(context.library.get(book)?, Log::new(context, tool)))
    }

    pub fn of(book: Arc<Rulebook>, log: Log<'a>) -> Self {
        let mut hero = Character::bare(&book);
        hero.name = shortened(book.default_name.get(log.context.language), limits::NAME_LENGTH);
        Self {
            map: MapBuilder::new(&book.id, TitleName::default()),
            book,
            log,
            hero,
            stats: BTreeMap::new(),
            notes: Vec::new(),
            bookmarks: Vec::new(),
            bookmarks_room: Room::default(),
            visits: Vec::new(),
            unplaced: 0,
        }
    }

    /// Names the hero. A blank name keeps the book's default.
    pub fn name(&mut self, name: &str) {
        let subject = self.log.context.t("import-name").to_string();
        match self.log.line(&subject, name, limits::NAME_LENGTH) {
            name if name.is_empty() => self.missing(&subject, self.hero.name.clone()),
            name => self.hero.name = name,
        }
    }

    /// Picks an option of a choice, by its id or by its name in any language. One that the book
    /// lacks is kept for the notes.
    pub fn pick(&mut self, choice: &str, option: &str) {
        let book = self.book.clone();
        let Ok(choice) = book.choices.find(choice) else {
            self.log.keep(choice, option);
            return;
        };
        let found = choice.options.find(option).ok();
        let Some(found) =
            found.or_else(|| choice.options.iter().find(|it| is_named(option, &it.id, &it.name)))
        else {
            self.log.keep(self.in_language(&choice.name), option);
            return;
        };
        let before: Vec<_> =
            self.hero.choices.options(choice).iter().map(|it| it.id.clone()).collect();
        let can_repeat = choice.points.is_some() && before.len() < limits::POINTS as usize;
        if can_repeat || !before.contains(&found.id) {
            let after = before.iter().chain([&found.id]).cloned().collect();
            self.hero.apply(&Change::Chose { choice: choice.id.clone(), before, after });
        }
    }

    /// Goes to a section. Call it for each one visited, in order, and last for the present one.
    pub fn turn_to(&mut self, section: Section) {
        let ids = self.hero.catch_up_ids();
        let id = ids.next();
        ids.mark_used(id);
        add_visit(&mut self.visits, id, section);
        self.hero.place.visit = self.visits.last().map(|(visit, _)| visit.clone());
    }

    /// Marks the present section as where the hero's attempt ended.
    pub fn end(&mut self, mark: Mark) {
        if let Some(section) = self.hero.place.section() {
            self.map.mark(section, mark, 1);
        }
    }

    /// Adds a paragraph of the player's own notes.
    pub fn note(&mut self, text: &str) {
        self.notes.extend((!text.trim().is_empty()).then(|| text.to_owned()));
    }

    /// Adds a foe to the open fight. `numbers` are by their names in the form for a new foe.
    pub fn foe(&mut self, name: &str, numbers: &[(&str, Option<i64>)]) {
        let subject = self.log.context.t("import-foe").to_string();
        let name =
            Some(self.log.line(&subject, name, limits::NAME_LENGTH)).filter(|it| !it.is_empty());
        let given = || numbers.iter().filter_map(|(field, number)| Some((*field, (*number)?)));
        let name = name.unwrap_or_else(|| subject.clone());
        let fields: Fields = given()
            .map(|(field, number)| (field, number.to_string()))
            .chain([("name", name.clone())])
            .collect();
        let add = encounter::Action::Add(fields);
        // Adding a foe rolls no dice, so the seed does not matter.
        if let Ok(changes) = self.hero.decide_fight(&add, &self.book, &mut StdRng::seed_from_u64(0))
        {
            let is_of_fight = |it: &&Change| {
                matches!(
                    it,
                    Change::FightStarted | Change::Fight { .. } | Change::FightState { .. }
                )
            };
            changes.iter().filter(is_of_fight).for_each(|change| self.hero.apply(change));
        } else {
            let numbers = given()
                .map(|(field, number)| format!("{} {number}", field.trim_start_matches("stat-")));
            self.log
                .keep(subject, [name].into_iter().chain(numbers).collect::<Vec<_>>().join(", "));
        }
    }

    /// Keeps another tool's history of rolls, newest first. The notes get those that a sheet has no room for.
    pub fn old_rolls(&mut self, rolls: &[String]) {
        let subject = self.log.context.t("import-rolls").to_string();
        let mut rolls = rolls.iter().filter(|roll| !flattened(roll).is_empty());
        let latest = rolls.by_ref().take(limits::REMEMBERED_ROLLS);
        self.hero.old_rolls =
            latest.map(|it| self.log.line(&subject, it, limits::NOTE_LENGTH)).collect();
        self.log.keep(subject, rolls.map(|it| flattened(it)).collect::<Vec<_>>().join(" / "));
    }

    /// Adds a bookmark, whose state `enter` builds. Call it before the hero's own sections.
    pub fn bookmark(&mut self, name: &str, at: Timestamp, enter: impl FnOnce(&mut Self)) {
        let name = shortened(&flattened(name), limits::NAME_LENGTH);
        if self.bookmarks.len() >= limits::BOOKMARKS.into() || self.bookmarks_room.is_full() {
            return self.log.adjust(&name, self.log.context.t("adjusted-no-room"));
        }
        // Each state continues the ids of the one before, so that no id means two things.
        let mut earlier = Self::of(self.book.clone(), self.log.fresh());
        earlier.hero.catch_up_ids().catch_up(*self.hero.catch_up_ids());
        enter(&mut earlier);
        earlier.complete();
        self.hero.catch_up_ids().catch_up(*earlier.hero.catch_up_ids());
        self.log.absorb(earlier.log, &name);
        self.bookmarks_room.take_for(&earlier.hero);
        self.bookmarks.push(Bookmark { name, at, state: earlier.hero });
    }

    /// The contents of a file that holds one hero.
    pub fn finish(mut self, report: &mut Report) -> Result<PlayerData, Rejection> {
        let mut map = std::mem::take(&mut self.map);
        let (hero, visits) = self.into_hero(None, report)?;
        let has_map = !visits.is_empty() || !map.is_blank();
        map.attempts.push(Attempt { hero: Some(0), ..Attempt::of_visits(1, visits) });
        let maps = Vec::from_iter(has_map.then(|| map.finish()));
        Ok(PlayerData { heroes: vec![hero], maps, ..PlayerData::default() })
    }

    /// The hero and their visits. `title` names their book in the report, for a file of several.
    pub fn into_hero(
        mut self,
        title: Option<&str>,
        report: &mut Report,
    ) -> Result<(Hero, Vec<(Visit, u32)>), Rejection> {
        self.complete();
        self.hero.check(&self.book)?;
        for Bookmark { state, .. } in &mut self.bookmarks {
            state.name.clone_from(&self.hero.name);
            state.check(&self.book)?;
        }
        let notes = self.log.finish(&self.notes.join("\n\n"), title, report);
        Ok((Hero { state: self.hero, notes, bookmarks: self.bookmarks }, self.visits))
    }

    /// Enters what depends on all the rest, and lists what the file did not give.
    fn complete(&mut self) {
        self.enter_stats();
        let book = self.book.clone();
        let is_unmade = |choice: &&Choice| {
            !choice.is_spent_at_creation()
                && choice.pick > 0
                && self.hero.choices.options(choice).is_empty()
        };
        for choice in
            self.hero.choices.open_choices(&book).into_iter().filter(is_unmade).collect::<Vec<_>>()
        {
            self.log
                .adjust(self.in_language(&choice.name), self.log.context.t("adjusted-not-picked"));
        }
        if let Some((_, deaths)) = self.visits.last_mut().filter(|_| self.hero.is_dead(&book)) {
            (*deaths, self.hero.place.has_died) = (1, true);
        }
    }

    fn missing(&mut self, subject: &str, now: impl Display) {
        self.log.adjust(subject, self.log.context.t("adjusted-missing").with("now", now));
    }

    fn in_language<'t>(&self, text: &'t Text) -> &'t str {
        text.get(self.log.context.language)
    }
}

/// Whether a text is this id, or this name in any language, whatever its case, accents and punctuation.
pub fn is_named(text: &str, id: &str, name: &Text) -> bool {
    let folded = |text: &str| slug::slugify(shortened(text, limits::NOTE_LENGTH)).replace('-', "");
    let wanted = folded(text);
    !wanted.is_empty() && name.all().into_iter().chain([id]).any(|it| folded(it) == wanted)
}
