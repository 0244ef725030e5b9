//! What a learner knows of all the facts: levels, trouble, XP and focus.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Card, Fact};
use crate::rules::arithmancy::tuning::{FOCUS_QUEUE, LEVELS, XP_PER_FOCUS};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub cards: BTreeMap<Fact, Card>,
    /// A level stays complete, even if its facts are forgotten later.
    pub complete_levels: BTreeSet<usize>,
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

    /// The levels that have a fact up to this table.
    pub fn levels(&self, highest_table: u8) -> Vec<Level> {
        let facts: Vec<_> =
            Fact::up_to(highest_table).into_iter().map(|it| (it.level(), it)).collect();
        let levels = (1..).zip(LEVELS).filter_map(|(number, tables)| {
            let own = facts.iter().filter(|(level, _)| *level == number);
            Some(Level {
                number,
                tables: tables.iter().copied().filter(|table| *table <= highest_table).collect(),
                needed: own.clone().count().checked_sub(1)?,
                learned: own.filter(|(_, fact)| self.card(*fact).is_learned()).count(),
                is_complete: self.complete_levels.contains(&number),
            })
        });
        levels.collect()
    }

    /// The first level that is not complete, if there is one.
    pub fn current_level(&self, highest_table: u8) -> Option<Level> {
        self.levels(highest_table).into_iter().find(|level| !level.is_complete)
    }

    /// The facts of the current level and of every complete one.
    pub fn unlocked(&self, highest_table: u8) -> Vec<Fact> {
        let current = self.current_level(highest_table).map(|level| level.number);
        let is_open = |level| Some(level) == current || self.complete_levels.contains(&level);
        Fact::up_to(highest_table).into_iter().filter(|fact| is_open(fact.level())).collect()
    }

    /// Marks the levels that have just become complete, and returns them.
    pub fn complete_due_levels(&mut self, highest_table: u8) -> Vec<usize> {
        let earned = self.levels(highest_table).into_iter().filter(|it| it.learned >= it.needed);
        earned.map(|level| level.number).filter(|it| self.complete_levels.insert(*it)).collect()
    }

    /// The facts on the trouble list, with the most recently asked first.
    pub fn trouble(&self, highest_table: u8) -> Vec<Fact> {
        let mut facts = Fact::up_to(highest_table);
        facts.retain(|fact| self.card(*fact).is_trouble());
        facts.sort_by_key(|fact| Reverse(self.card(*fact).asked));
        facts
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
