//! What a player can ask of a tracker, and the changes that each request makes.

use rand::{Rng, RngExt};
use serde::Deserialize;

use super::{Cause, Combatant, EncounterError, Field, Tracker, TrackerChange, Turn};
use crate::rules::journal::IdCounter;
use crate::rules::{Fields, Seen, limits, typed};

const INITIATIVE_DIE: i32 = 20;

/// A player's request, as its form posts it. Combatants are named by id, so two with the same name
/// never change together.
#[derive(Debug, Clone, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum Action {
    /// The fields may include a `count`, and `tags` for the new combatants.
    Add(Fields),
    Edit {
        combatant: String,
        #[serde(flatten)]
        fields: Fields,
    },
    /// Here and in `Heal`, the row of a fight's hero names its `stat`.
    Damage {
        combatant: String,
        amount: String,
        stat: Option<String>,
    },
    Heal {
        combatant: String,
        amount: String,
        stat: Option<String>,
    },
    GrantTempHp {
        combatant: String,
        amount: String,
    },
    Condition {
        combatant: String,
        add: Option<String>,
        remove: Option<String>,
    },
    Remove {
        combatant: String,
    },
    Next,
    Previous,
    RollInitiative,
    Reset,
}

impl Action {
    /// Reduces an edit to what the player changed in the combatant's editor.
    pub fn merged(
        &self,
        seen: &Seen,
        tracker: Option<&Tracker>,
        known: &[Field],
    ) -> Result<Self, EncounterError> {
        let (Self::Edit { combatant, fields }, Some(tracker)) = (self, tracker) else {
            return Ok(self.clone());
        };
        known.iter().try_for_each(|field| seen.refuse_signs(fields, &field.name(), &['+']))?;
        let fields = seen.changes(fields, &Fields::of(tracker.find(combatant)?, known))?;
        Ok(Self::Edit { combatant: combatant.clone(), fields })
    }
}

type Decision = Result<Vec<TrackerChange>, EncounterError>;

impl Tracker {
    /// Returns the changes that `action` makes. Of a form's numbers, only those in `known` are
    /// read.
    pub fn decide(
        &self,
        action: &Action,
        known: &[Field],
        ids: IdCounter,
        rng: &mut impl Rng,
    ) -> Decision {
        match action {
            Action::Add(fields) => self.add(fields, known, ids),
            Action::Edit { combatant, fields } => {
                self.update(combatant, Cause::Edit, |it| Ok(fields.write_to(it, known)?))
            }
            Action::Damage { combatant, amount, .. } => {
                let amount = typed::amount(amount)?;
                self.update(combatant, Cause::Damage(amount), |it| it.take_damage(amount))
            }
            Action::Heal { combatant, amount, .. } => {
                self.update(combatant, Cause::Healing, |it| it.heal(typed::amount(amount)?))
            }
            Action::GrantTempHp { combatant, amount } => {
                self.update(combatant, Cause::Edit, |it| {
                    it.grant_temp_hp(typed::amount(amount)?);
                    Ok(())
                })
            }
            Action::Condition { combatant, add, remove } => {
                self.update(combatant, Cause::Edit, |it| {
                    it.conditions.retain(|held| Some(held) != remove.as_ref());
                    add.as_ref().map_or(Ok(()), |text| it.add_condition(text))
                })
            }
            Action::Remove { combatant } => Ok(self.remove(self.find(combatant)?)),
            Action::Next => Ok(self.pass_turn(self.next_turn()).into_iter().collect()),
            Action::Previous => Ok(self.pass_turn(self.previous_turn()).into_iter().collect()),
            Action::RollInitiative => Ok(self.update_all(Cause::Initiative, |it| {
                it.initiative.get_or_insert_with(|| rng.random_range(1..=INITIATIVE_DIE));
            })),
            Action::Reset => {
                let mut changes = self.update_all(Cause::Reset, Combatant::restore_to_full_health);
                changes.extend(self.pass_turn(Turn::default()));
                Ok(changes)
            }
        }
    }

    fn find(&self, id: &str) -> Result<&Combatant, EncounterError> {
        self.combatants.iter().find(|it| it.is_called(id)).ok_or(EncounterError::CombatantGone)
    }

    fn add(&self, fields: &Fields, known: &[Field], ids: IdCounter) -> Decision {
        let mut model = Combatant {
            name: typed::name(fields.text("name"), limits::NAME_LENGTH)?,
            ..Combatant::default()
        };
        fields.write_to(&mut model, known)?;
        let count = fields.number("count", 1..=limits::COMBATANTS.into())?.unwrap_or(1);
        let count = usize::try_from(count).unwrap_or(usize::MAX);
        if count > usize::from(limits::COMBATANTS).saturating_sub(self.combatants.len()) {
            return Err(EncounterError::TooManyCombatants);
        }

        let (numbers, mut tags) = (self.highest_number(&model.name) + 1.., fields.tags(count));
        let added = numbers.zip(ids.next()..).take(count).map(|(number, id)| {
            let name =
                if count == 1 { model.name.clone() } else { format!("{} {number}", model.name) };
            let name = typed::name(&name, limits::NAME_LENGTH)?;
            let tag = tags.next().map(|tag| typed::name(tag, limits::NAME_LENGTH)).transpose()?;
            let combatant = Combatant { id, tag: tag.unwrap_or_default(), name, ..model.clone() };
            Ok(TrackerChange::Added { combatant })
        });
        added.collect()
    }

    /// The highest number after this name, so that more goblins are numbered on from `Goblin 3`.
    pub fn highest_number(&self, name: &str) -> u64 {
        let number =
            |it: &Combatant| it.name.strip_prefix(name)?.strip_prefix(' ')?.parse::<u32>().ok();
        self.combatants.iter().filter_map(number).max().unwrap_or(0).into()
    }

    fn update(
        &self,
        id: &str,
        cause: Cause,
        update: impl FnOnce(&mut Combatant) -> Result<(), EncounterError>,
    ) -> Decision {
        let before = self.find(id)?;
        let mut after = before.clone();
        update(&mut after)?;
        Ok(updated(cause, before, after).into_iter().collect())
    }

    fn update_all(
        &self,
        cause: Cause,
        mut update: impl FnMut(&mut Combatant),
    ) -> Vec<TrackerChange> {
        let changes = self.combatants.iter().filter_map(|before| {
            let mut after = before.clone();
            update(&mut after);
            updated(cause, before, after)
        });
        changes.collect()
    }

    /// Removes a combatant. If it was their turn, the turn passes to the next.
    fn remove(&self, combatant: &Combatant) -> Vec<TrackerChange> {
        let turn = match self.turn.holder {
            _ if self.combatants.len() == 1 => Turn::default(),
            Some(id) if id == combatant.id => self.next_turn(),
            _ => self.turn,
        };
        let removed = TrackerChange::Removed { combatant: combatant.clone() };
        [removed].into_iter().chain(self.pass_turn(turn)).collect()
    }

    fn pass_turn(&self, after: Turn) -> Option<TrackerChange> {
        let holder = self.combatants.iter().find(|it| Some(it.id) == after.holder);
        let name = holder.map(|it| it.name.clone());
        (after != self.turn).then_some(TrackerChange::Turn { before: self.turn, after, name })
    }
}

fn updated(cause: Cause, before: &Combatant, after: Combatant) -> Option<TrackerChange> {
    (after != *before).then(|| TrackerChange::Updated { cause, before: before.clone(), after })
}
