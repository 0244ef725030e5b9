//! Adds combatants, each under a name of its own.

use std::collections::HashSet;

use super::combatant::split_number;
use super::edit::{Edit, EditResult};
use super::{Combatant, EncounterError, Tracker, TrackerChange};
use crate::rules::typed::truncated;
use crate::rules::{Fields, limits, typed};

impl Tracker {
    /// The highest number after this name, so that more goblins are numbered on from `Goblin 3`.
    /// A plain `Goblin` counts as the first.
    pub fn highest_number(&self, name: &str) -> u64 {
        let name = name.to_lowercase();
        let number = |it: &Combatant| {
            let own = it.name.to_lowercase();
            let (stem, number) = split_number(&own);
            if own == name { Some(1) } else { number.filter(|_| stem == name) }
        };
        self.combatants.iter().filter_map(number).max().unwrap_or(0).into()
    }

    /// This name if nobody has it, and otherwise the next in its series.
    pub fn free_name(&self, name: &str) -> String {
        let lower = name.to_lowercase();
        let is_free = self.combatants.iter().all(|it| it.name.to_lowercase() != lower);
        if is_free { name.to_owned() } else { self.numbered(split_number(name).0) }
    }

    /// The next name in a series. A long one is cut to make room for its number.
    fn numbered(&self, stem: &str) -> String {
        let taken: HashSet<_> = self.combatants.iter().map(|it| it.name.to_lowercase()).collect();
        let with_number = |number: u64| {
            let suffix = format!(" {number}");
            let start = truncated(stem, limits::NAME_LENGTH - suffix.len());
            start + &suffix
        };
        let mut names = (self.highest_number(stem) + 1..).map(with_number);
        names.find(|name| !taken.contains(&name.to_lowercase())).unwrap_or_default()
    }
}

impl Edit<'_> {
    /// Adds `count` combatants. Any dice are rolled for each of them.
    pub fn add(&mut self, fields: &Fields, stat_block: Option<u64>) -> EditResult {
        let name = typed::name(fields.text("name"), limits::NAME_LENGTH)?;
        let count = fields.number("count", 1..=limits::COMBATANTS.into())?.unwrap_or(1);
        let count = usize::try_from(count).unwrap_or(usize::MAX);
        if count > usize::from(limits::COMBATANTS).saturating_sub(self.tracker.combatants.len()) {
            return Err(EncounterError::TooManyCombatants);
        }

        let mut tags = fields.tags(count);
        for _ in 0..count {
            let name = if count == 1
                && (split_number(&name).1.is_some() || self.tracker.highest_number(&name) == 0)
            {
                self.tracker.free_name(&name)
            } else {
                self.tracker.numbered(&name)
            };
            let tag = typed::optional_name(tags.next().unwrap_or(""), limits::NAME_LENGTH)?;
            let mut combatant =
                Combatant { id: self.ids.next(), tag, name, stat_block, ..Combatant::default() };
            fields.write_to(&mut combatant, self.known, &mut self.roller)?;
            if fields.text("full") == "true" && combatant.max_hp.is_none() {
                // Dice that come to less than 1 must not add a creature that is already down.
                let is_rolled = typed::signed(fields.text("hp")).is_err();
                combatant.hp = combatant.hp.map(|hp| if is_rolled { hp.max(1) } else { hp });
                combatant.max_hp = combatant.hp.filter(|hp| *hp > 0);
            }
            self.push(TrackerChange::Added { combatant });
        }
        Ok(())
    }
}
