//! What a learner knows of all the facts: levels, trouble, speed, XP and focus.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{Card, Fact, Kind, Syllabus};
use crate::rules::arithmancy::tuning::{FOCUS_QUEUE, LEVELS, Millis, TIMES_KEPT, XP_PER_FOCUS};
use crate::rules::is_default;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub cards: BTreeMap<Fact, Card>,
    /// The complete levels of multiplication. One stays complete, even if its facts are forgotten later.
    pub complete_levels: BTreeSet<usize>,
    /// The same for the other kinds, which have levels when they are played without multiplication.
    #[serde(skip_serializing_if = "is_default")]
    pub other_levels: BTreeMap<Kind, BTreeSet<usize>>,
    /// How long each fact's latest first-try answers took, the latest first.
    #[serde(skip_serializing_if = "is_default")]
    pub times: BTreeMap<Fact, Vec<Millis>>,
    pub xp: u32,
    /// The queue of weak facts that are asked for a bonus.
    pub focus: Vec<Fact>,
}

/// How far a learner is through one level.
pub struct Level {
    pub number: usize,
    pub tables: Vec<u8>,
    pub learned: usize,
    /// How many facts complete it: all but one.
    pub needed: usize,
    pub is_complete: bool,
}

impl Progress {
    pub fn card(&self, fact: Fact) -> Card {
        self.cards.get(&fact).copied().unwrap_or_default()
    }

    pub fn card_mut(&mut self, fact: Fact) -> &mut Card {
        self.cards.entry(fact).or_default()
    }

    /// The levels that have a fact in the syllabus.
    pub fn levels(&self, syllabus: &Syllabus) -> Vec<Level> {
        let levels = (1..).zip(LEVELS).filter_map(|(number, tables)| {
            let facts = syllabus.level_facts(number);
            Some(Level {
                number,
                tables: tables.iter().copied().filter(|it| *it <= syllabus.highest_table).collect(),
                needed: facts.len().checked_sub(1)?,
                learned: facts.iter().filter(|fact| self.card(**fact).is_learned()).count(),
                is_complete: self.is_complete(syllabus.main_kind(), number),
            })
        });
        levels.collect()
    }

    /// The first level that is not complete, if there is one.
    pub fn current_level(&self, syllabus: &Syllabus) -> Option<Level> {
        self.levels(syllabus).into_iter().find(|level| !level.is_complete)
    }

    pub fn is_complete(&self, kind: Kind, level: usize) -> bool {
        match kind {
            Kind::Times => self.complete_levels.contains(&level),
            _ => self.other_levels.get(&kind).is_some_and(|levels| levels.contains(&level)),
        }
    }

    /// Marks a level as complete, and returns whether that is news.
    pub fn complete(&mut self, kind: Kind, level: usize) -> bool {
        match kind {
            Kind::Times => self.complete_levels.insert(level),
            _ => self.other_levels.entry(kind).or_default().insert(level),
        }
    }

    /// Marks the levels that have just become complete, and returns those of the main kind. The other
    /// kinds' are marked too, or choosing one alone would later pay for them all at once.
    pub fn complete_due_levels(&mut self, syllabus: &Syllabus) -> Vec<usize> {
        for kind in syllabus.kinds.iter().skip(1) {
            self.complete_due_levels(&Syllabus { kinds: [*kind].into(), ..*syllabus });
        }
        let earned = self.levels(syllabus).into_iter().filter(|it| it.learned >= it.needed);
        earned.map(|it| it.number).filter(|it| self.complete(syllabus.main_kind(), *it)).collect()
    }

    /// The facts that may be asked. If multiplication is chosen, a fact's other forms wait until its
    /// product is Learned, and then stay.
    pub fn ready(&self, syllabus: &Syllabus) -> Vec<Fact> {
        let mut facts = syllabus.facts();
        facts.retain(|fact| {
            fact.kind == Kind::Times
                || syllabus.main_kind() != Kind::Times
                || self.card(fact.as_kind(Kind::Times)).is_learned()
                || self.card(*fact).box_number.is_some()
        });
        facts
    }

    /// The ready facts of the current level and of every complete one. Those that the placement
    /// left unasked in a complete level come last, so that they do not hold up the current one.
    pub fn unlocked(&self, syllabus: &Syllabus) -> Vec<Fact> {
        let current = self.current_level(syllabus).map(|level| level.number);
        let is_complete = |fact: &Fact| self.is_complete(syllabus.main_kind(), fact.level());
        let mut facts = self.ready(syllabus);
        facts.retain(|fact| Some(fact.level()) == current || is_complete(fact));
        facts.sort_by_cached_key(|fact| {
            fact.kind == syllabus.main_kind()
                && is_complete(fact)
                && self.card(*fact).box_number.is_none()
        });
        facts
    }

    /// The facts on the trouble list, with the most recently asked first.
    pub fn trouble(&self, syllabus: &Syllabus) -> Vec<Fact> {
        let mut facts = syllabus.facts();
        facts.retain(|fact| self.card(*fact).is_trouble());
        facts.sort_by_key(|fact| Reverse(self.card(*fact).asked));
        facts
    }

    /// Notes how long a first-try answer took.
    pub fn note_time(&mut self, fact: Fact, time: Millis) {
        let times = self.times.entry(fact).or_default();
        times.insert(0, time);
        times.truncate(TIMES_KEPT);
    }

    /// The median of a fact's latest times, which one daydream does not move.
    pub fn usual_time(&self, fact: Fact) -> Option<Millis> {
        let mut times = self.times.get(&fact)?.clone();
        times.sort_unstable();
        Some(times.get(times.len() / 2)?.midpoint(*times.get((times.len() - 1) / 2)?))
    }

    /// How many facts are Known, of any kind.
    pub fn known(&self) -> usize {
        self.cards.values().filter(|card| card.is_known()).count()
    }

    /// How many facts first became Known within these days, and still are.
    pub fn newly_known(&self, days: &RangeInclusive<Date>) -> usize {
        let known = self.cards.values().filter(|card| card.is_known());
        known.filter(|card| card.known_on.is_some_and(|day| days.contains(&day))).count()
    }

    /// Adds XP. Each `XP_PER_FOCUS` queues the weakest fact of `pool` as a focus fact, which is
    /// returned.
    pub fn earn_xp(&mut self, xp: u32, pool: &[Fact]) -> Option<Fact> {
        let before = self.xp;
        self.xp = before.saturating_add(xp);
        if self.xp / XP_PER_FOCUS == before / XP_PER_FOCUS {
            return None;
        }
        if self.focus.len() >= FOCUS_QUEUE {
            // Facts left over from practice on locked tables must not block the queue.
            self.focus.retain(|fact| pool.contains(fact));
        }
        let weakest = pool
            .iter()
            .map(|fact| (*fact, self.card(*fact)))
            .filter(|(fact, card)| {
                card.box_number.is_some() && !card.is_mastered() && !self.focus.contains(fact)
            })
            .min_by_key(|(_, card)| (!card.is_trouble(), card.box_number, card.asked));
        let (fact, _) = weakest.filter(|_| self.focus.len() < FOCUS_QUEUE)?;
        self.focus.push(fact);
        Some(fact)
    }
}
