//! What a step of play tells of its section, and fighting a remembered fight again.

use rand::Rng;

use super::Decision;
use crate::rules::character::{Change, Character, Edit, FightResult, Item};
use crate::rules::encounter::{Action, Cause, Combatant, Field, Tracker, TrackerChange};
use crate::rules::rulebook::Rulebook;
use crate::rules::trail::{Ending, Event, Foe, PastFight, Place, TrailError};
use crate::rules::{Fields, limits};

impl Character {
    /// The events of the step that has led to this state, and the place where they happened.
    pub fn events_of<'a>(&'a self, step: &'a [Change]) -> (&'a Place, Vec<Event>) {
        let (mut place, mut foes) = (&self.place, self.fight.as_ref());
        // What the rulebook does by itself, such as a meal or a round, is not a find or a correction.
        let mut is_by_hand = true;
        for change in step {
            match change {
                Change::Restored { after, .. } => return (&after.place, vec![Event::Returned]),
                Change::Turned { before, .. } | Change::MovedOn { before, .. } => {
                    (place, is_by_hand) = (before, false);
                }
                Change::FightEnded { foes: ended, .. } => (foes, is_by_hand) = (Some(ended), false),
                Change::Performed { .. }
                | Change::Chose { .. }
                | Change::CarriedOver { .. }
                | Change::FightState { .. }
                | Change::RoundBegun { .. }
                | Change::RoundResumed => is_by_hand = false,
                _ => {}
            }
        }
        let is_start = step.first() == Some(&Change::FightStarted);
        let event = |change: &Change| match change {
            Change::FightStarted => Some(Event::FightStarted),
            Change::Fight { change } => match &**change {
                TrackerChange::Added { combatant } => Some(Event::FoeMet {
                    foe: at_full_health(combatant),
                    kind: self.fight_state.kind.clone(),
                }),
                other => foe_correction(other, self.fight_state.rounds > 0).filter(|_| is_by_hand),
            },
            Change::FightState { before, after }
                if before.kind != after.kind && after.rounds == 0 && !is_start =>
            {
                Some(Event::KindCorrected { foes: ids(foes), kind: after.kind.clone() })
            }
            Change::FightDecided { result } | Change::FightEnded { result, .. } => {
                Some(Event::FightEnded { foes: ids(foes), ending: ending(*result) })
            }
            other => find(other).filter(|_| is_by_hand),
        };
        (place, step.iter().filter_map(event).collect())
    }

    /// Starts a remembered fight, with its foes at full health. If it is the open fight, as after a
    /// double tap, nothing changes.
    pub fn fight_again(&self, past: &PastFight, book: &Rulebook, rng: &mut impl Rng) -> Decision {
        if let Some(open) = &self.fight {
            let foes = open.combatants.iter().map(at_full_health).collect();
            let is_same = PastFight { foes, ..past.clone() }.key() == past.key();
            return if is_same { Ok(Vec::new()) } else { Err(TrailError::FightGone.into()) };
        }
        let mut edit = Edit::of(self, book, "", rng);
        for foe in &past.foes {
            let stats = foe.stats.iter().map(|(id, it)| (Field::Stat(id).name(), it.to_string()));
            let own = [
                ("name".to_owned(), foe.name.clone()),
                ("fight".to_owned(), past.kind.clone().unwrap_or_default()),
                (Field::Hp.name(), Fields::optional(foe.hp)),
                (Field::MaxHp.name(), Fields::optional(foe.hp)),
            ];
            edit.perform_in_tracker(&Action::Add(stats.chain(own).collect()))?;
        }
        edit.finish()
    }
}

fn ids(foes: Option<&Tracker>) -> Vec<u64> {
    foes.iter().flat_map(|it| &it.combatants).map(|foe| foe.id).collect()
}

fn at_full_health(foe: &Combatant) -> Foe {
    Foe { id: foe.id, name: foe.name.clone(), hp: foe.hp.max(foe.max_hp), stats: foe.stats.clone() }
}

fn ending(result: FightResult) -> Ending {
    match result {
        FightResult::Victory => Ending::Won,
        FightResult::Escape => Ending::Fled,
        FightResult::Defeat => Ending::Lost,
        FightResult::Stalemate => Ending::Drawn,
    }
}

/// What an edit or a removal says about a foe as the book prints it. Wounds say nothing, and nor does
/// a stat that changes once the fight `has_begun`, as by a spell.
fn foe_correction(change: &TrackerChange, has_begun: bool) -> Option<Event> {
    match change {
        TrackerChange::Removed { combatant } if combatant.hp >= combatant.max_hp => {
            Some(Event::FoeRemoved { id: combatant.id })
        }
        TrackerChange::Updated { cause: Cause::Edit, before, after } => {
            let (old, mut foe) = (at_full_health(before), at_full_health(after));
            if has_begun {
                foe.stats.clone_from(&old.stats);
            }
            if foe == old {
                return None;
            }
            if foe.name == old.name {
                foe.name.clear();
            }
            foe.hp = foe.hp.filter(|hp| Some(*hp) != old.hp);
            foe.stats.retain(|id, number| old.stats.get(id) != Some(number));
            Some(Event::FoeCorrected { foe })
        }
        _ => None,
    }
}

/// A change to what the hero carries. Money is among the stats that have no maximum.
fn find(change: &Change) -> Option<Event> {
    let item = |item: &Item, by| Event::Item { id: item.id, name: item.name.clone(), by };
    match change {
        Change::ItemAdded { item: added } => Some(item(added, added.quantity)),
        Change::ItemRemoved { item: removed } => Some(item(removed, -removed.quantity)),
        Change::ItemChanged { before, after }
            if before.name != after.name || before.quantity != after.quantity =>
        {
            Some(item(after, after.quantity - before.quantity))
        }
        Change::Stat { stat, name: None, before, after } if after.max.is_none() => {
            let by = limits::clamped(i64::from(after.value) - i64::from(before.value));
            Some(Event::Stat { stat: stat.clone(), by })
        }
        _ => None,
    }
}
