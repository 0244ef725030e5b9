//! Adds combatants, each under a name of its own.

use super::combatant::split_number;
use super::edit::{Edit, Outcome};
use super::{Combatant, EncounterError, Tracker, TrackerChange};
use crate::rules::{Fields, InputError, limits, typed};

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
    pub fn free_name(&self, name: &str) -> Result<String, InputError> {
        let lower = name.to_lowercase();
        if self.combatants.iter().all(|it| it.name.to_lowercase() != lower) {
            return Ok(name.to_owned());
        }
        let (stem, _) = split_number(name);
        numbered(stem, self.highest_number(stem) + 1)
    }
}

fn numbered(stem: &str, number: u64) -> Result<String, InputError> {
    typed::name(&format!("{stem} {number}"), limits::NAME_LENGTH)
}

impl Edit<'_> {
    /// Adds `count` combatants. Any dice are rolled for each of them.
    pub fn add(&mut self, fields: &Fields, stat_block: Option<u64>) -> Outcome {
        let name = typed::name(fields.text("name"), limits::NAME_LENGTH)?;
        let count = fields.number("count", 1..=limits::COMBATANTS.into())?.unwrap_or(1);
        let count = usize::try_from(count).unwrap_or(usize::MAX);
        if count > usize::from(limits::COMBATANTS).saturating_sub(self.tracker.combatants.len()) {
            return Err(EncounterError::TooManyCombatants);
        }

        let (numbers, mut tags) = (self.tracker.highest_number(&name) + 1.., fields.tags(count));
        for number in numbers.take(count) {
            let name =
                if count == 1 { self.tracker.free_name(&name) } else { numbered(&name, number) }?;
            let tag = typed::optional_name(tags.next().unwrap_or(""), limits::NAME_LENGTH)?;
            let mut combatant =
                Combatant { id: self.ids.next(), tag, name, stat_block, ..Combatant::default() };
            fields.write_to(&mut combatant, self.known, &mut self.roller)?;
            if fields.text("full") == "true" && combatant.max_hp.is_none() {
                // Dice that come to less than 1 must not add a creature that is already down.
                let is_rolled = typed::means_dice(fields.text("hp"));
                combatant.hp = combatant.hp.map(|hp| if is_rolled { hp.max(1) } else { hp });
                combatant.max_hp = combatant.hp.filter(|hp| *hp > 0);
            }
            self.push(TrackerChange::Added { combatant });
        }
        Ok(())
    }
}
