//! Validates an imported encounter.

use super::{AtPath, Validate, Validated, each, require, rising, within};
use crate::rules::encounter::{
    Change, Combatant, Encounter, EncounterError, Field, Tracker, TrackerChange,
};
use crate::rules::journal::IdCounter;
use crate::rules::{Refusal, limits, typed};

impl Validate for Encounter {
    type Rules = ();

    fn check(&self, (): &()) -> Validated {
        typed::check_name(&self.name, limits::NAME_LENGTH).at("name")?;
        require(self.last_id.next() <= limits::HIGHEST_ID, Refusal::Inconsistent).at("last_id")?;
        self.tracker.check().at("tracker")
    }

    fn check_change(change: &Change) -> Validated {
        change.in_tracker().map_or(Ok(()), TrackerChange::check).at("change")
    }

    fn catch_up_ids(&mut self) -> &mut IdCounter {
        self.last_id.mark_used(self.tracker.combatants.last().map_or(0, |it| it.id));
        &mut self.last_id
    }
}

impl TrackerChange {
    /// Validates the one field of a change that is not copied into the tracker.
    pub fn check(&self) -> Validated {
        let Self::Turn { name: Some(name), .. } = self else { return Ok(()) };
        Ok(typed::check_name(name, limits::NAME_LENGTH)?)
    }
}

impl Tracker {
    pub fn check(&self) -> Validated {
        require(
            self.combatants.len() <= limits::COMBATANTS.into(),
            EncounterError::TooManyCombatants,
        )?;
        rising(self.combatants.iter().map(|it| it.id)).at("combatants")?;
        within(self.turn.round, 1..=i32::MAX).at("turn.round")?;
        each("combatants", &self.combatants, check_combatant)
    }
}

fn check_combatant(combatant: &Combatant) -> Validated {
    typed::check_name(&combatant.name, limits::NAME_LENGTH).at("name")?;
    if !combatant.tag.is_empty() {
        typed::check_name(&combatant.tag, limits::NAME_LENGTH).at("tag")?;
    }
    within(combatant.temp_hp, Field::TempHp.range()).at("temp_hp")?;
    let stats = combatant.stats.keys().map(|id| Field::Stat(id));
    for field in Field::OF_ENCOUNTER.into_iter().chain(stats) {
        if let Some(number) = field.get(combatant) {
            within(number, field.range()).at(field.name())?;
        }
    }
    require(combatant.conditions.len() <= limits::CONDITIONS, EncounterError::TooManyConditions)?;
    each("conditions", &combatant.conditions, |it| typed::check_name(it, limits::CONDITION_LENGTH))
}
