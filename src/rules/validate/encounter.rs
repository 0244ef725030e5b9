//! Validates an imported encounter.

use super::{AtPath, Validate, Validated, ValidationError, each, require, rising, within};
use crate::rules::dice::Throw;
use crate::rules::encounter::{
    Change, Combatant, Creature, DeathSaves, Encounter, EncounterError, Field, Tracker,
    TrackerChange,
};
use crate::rules::journal::IdCounter;
use crate::rules::{InputError, Refusal, limits, typed};

impl Validate for Encounter {
    type Rules = ();

    fn check(&self, (): &()) -> Validated {
        typed::check_name(&self.name, limits::NAME_LENGTH).at("name")?;
        require(self.last_id.next() <= limits::HIGHEST_ID, Refusal::Inconsistent).at("last_id")?;
        check_lines(&self.notes).at("notes")?;
        require(
            self.stat_blocks.len() <= 2 * usize::from(limits::COMBATANTS)
                && Self::has_room_for(self.stat_blocks.values()),
            EncounterError::TooManyStatBlocks,
        )?;
        rising(self.stat_blocks.keys().copied()).at("stat_blocks")?;
        self.tracker.check().at("tracker")
    }

    fn check_change(change: &Change) -> Validated {
        match change {
            Change::Tracker { change } => change.check().at("change"),
            Change::Rolled { throws } => {
                require(throws.iter().all(Throw::is_possible), Refusal::Inconsistent)
            }
            Change::StatBlock { before, after, .. } => {
                before.iter().chain(after).try_for_each(|block| block.tidied().map(drop))
            }
            Change::Renamed { .. } | Change::Notes { .. } => Ok(()),
        }
    }

    fn catch_up_ids(&mut self) -> &mut IdCounter {
        self.last_id.mark_used(self.tracker.combatants.last().map_or(0, |it| it.id));
        self.last_id.mark_used(self.stat_blocks.keys().last().copied().unwrap_or(0));
        &mut self.last_id
    }
}

impl Encounter {
    /// Validates the stat blocks. [`Validate::check`] leaves them out, since it runs for every change in a journal.
    pub fn check_stat_blocks(&self) -> Validated {
        let mut blocks = self.stat_blocks.iter();
        blocks.try_for_each(|(id, block)| block.tidied().map(drop).at(id)).at("stat_blocks")
    }
}

impl Creature {
    /// An imported creature, as the roster's form would have read it.
    pub fn tidied(&self) -> Validated<Self> {
        within(self.wounds, 0..=limits::NUMBER).at("wounds")?;
        each("former_names", &self.former_names, |it| typed::check_name(it, limits::NAME_LENGTH))?;
        let former_names = self.former_names.iter().take(limits::FORMER_NAMES).cloned().collect();
        let tidied = Self::typed(&self.fields()).map(|it| Self { former_names, ..it });
        tidied.map_err(|error| match error {
            EncounterError::InField(name, error) => {
                ValidationError { path: name, refusal: (*error).into() }
            }
            EncounterError::Input(InputError::FieldOutOfRange(name, range)) => {
                ValidationError { path: name, refusal: InputError::OutOfRange(range).into() }
            }
            other => other.into(),
        })
    }
}

/// A character takes at least a byte, so a short text need not be counted.
fn check_lines(text: &str) -> Validated {
    if text.len() > limits::STAT_BLOCK_LENGTH {
        typed::lines(text, limits::STAT_BLOCK_LENGTH)?;
    }
    Ok(())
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
    typed::check_note(&combatant.note, limits::COMBATANT_NOTE_LENGTH).at("note")?;
    within(combatant.tie_break, -i32::from(limits::COMBATANTS)..=0).at("tie_break")?;
    for count in [combatant.death_saves.successes, combatant.death_saves.failures] {
        within(count, 0..=DeathSaves::BOXES).at("death_saves")?;
    }
    let most = combatant.conditions.len().max(combatant.timers.len());
    require(most <= limits::CONDITIONS, EncounterError::TooManyConditions)?;
    each("timers", &combatant.timers, |it| {
        typed::check_name(&it.condition, limits::CONDITION_LENGTH)
    })?;
    each("conditions", &combatant.conditions, |it| typed::check_name(it, limits::CONDITION_LENGTH))
}
