//! Turning from section to section, and ticking their boxes.

use serde::{Deserialize, Serialize};

use super::edit::{Done, Edit};
use super::{Change, Character, FightResult};
use crate::rules::rulebook::{BookAction, Trigger};
use crate::rules::trail::{Place, Section, TitleName, Visit};
use crate::rules::{Refusal, limits};

/// How many boxes are ticked in one section of one title.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ticks {
    #[serde(default)]
    pub reading: u32,
    pub section: Section,
    pub count: u8,
}

impl Character {
    /// In the title that the hero is reading.
    pub fn ticks_at(&self, section: &Section) -> u8 {
        let is_there = |it: &&Ticks| it.reading == self.place.reading && it.section == *section;
        self.ticks.iter().find(is_there).map_or(0, |it| it.count)
    }

    pub(super) fn set_ticks(&mut self, ticks: Ticks) {
        self.ticks.retain(|it| (it.reading, &it.section) != (ticks.reading, &ticks.section));
        let place = self
            .ticks
            .partition_point(|it| (it.reading, &it.section) < (ticks.reading, &ticks.section));
        self.ticks.splice(place..place, (ticks.count > 0).then_some(ticks));
    }

    /// To another title, with everything that the hero carries.
    pub fn move_on(&self, reading: u32, title: TitleName) -> Vec<Change> {
        let (before, after) = (self.place.clone(), Place { reading, ..Place::default() });
        Vec::from_iter((reading != before.reading).then_some(Change::MovedOn {
            title,
            before,
            after,
        }))
    }
}

impl Edit<'_> {
    /// A fight that is won is closed on the way. One that is not goes on, as some books ask.
    pub fn turn_to(&mut self, typed: &str) -> Done {
        let before = self.hero.place.clone();
        let visit = Visit {
            id: self.hero.last_id.next(),
            section: Section::typed(typed)?,
            from: before.section().cloned(),
            parent: before.visit.as_ref().map(|visit| visit.id),
        };
        let was_peaceful = !before.has_fought && self.hero.fight.is_none();
        let after = Place { reading: before.reading, visit: Some(visit), ..Place::default() };
        self.push(Change::Turned { before, after });
        if self.hero.fight_result(self.book) == Some(FightResult::Victory) {
            self.end_fight(FightResult::Victory)?;
        }
        let is_due = |book_action: &&BookAction| {
            book_action.on.is_some_and(|on| on == Trigger::Turn || was_peaceful)
        };
        for book_action in self.book.actions.iter().filter(is_due) {
            if !self.hero.is_dead(self.book) && self.effective_stats().can_do(book_action) {
                self.perform_unasked(book_action)?;
            }
        }
        Ok(())
    }

    pub fn tick(&mut self, section: &str, by: i32) -> Done {
        let section = Section::typed(section)?;
        let before = self.hero.ticks_at(&section);
        let count = (i32::from(before) + by).clamp(0, limits::TICKS.into());
        let count = u8::try_from(count).unwrap_or(before);
        if before == 0 && count > 0 && self.hero.ticks.len() >= limits::TICKED_SECTIONS {
            return Err(Refusal::TooManyTicks);
        }
        if count != before {
            self.push(Change::Ticked {
                before,
                after: Ticks { reading: self.hero.place.reading, section, count },
            });
        }
        Ok(())
    }

    /// Notes a fight or a death in the present section, for the next turn and for the map.
    pub(super) fn note_events(&mut self, is_fighting: bool, was_dead: bool) {
        let (before, is_dead) = (self.hero.place.clone(), self.hero.is_dead(self.book));
        let minds_fights = self
            .book
            .actions
            .iter()
            .any(|book_action| book_action.on == Some(Trigger::TurnWithoutFight));
        let after = Place {
            has_fought: before.has_fought || (is_fighting && minds_fights),
            has_died: is_dead && before.visit.is_some() && (before.has_died || !was_dead),
            ..before.clone()
        };
        if after != before {
            self.push(Change::Happened { before, after });
        }
    }
}
