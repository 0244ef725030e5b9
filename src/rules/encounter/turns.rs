//! The order of a tracker: initiative, ties, and whose turn it is.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::action::INITIATIVE_PREFIX;
use super::combatant::split_number;
use super::edit::{Edit, EditResult};
use super::error::in_field;
use super::{
    Cause, Combatant, EncounterError, Field, Initiative, Tracker, TrackerChange, Turn, TurnPosition,
};
use crate::rules::{Fields, typed};

const INITIATIVE_DIE: &str = "1d20";

/// Highest initiative first, and those without any last. Ties keep the order added until they are reordered.
fn rank(combatant: &Combatant) -> impl Ord + use<> {
    (Reverse(combatant.initiative), combatant.tie_break, combatant.id)
}

impl Tracker {
    pub fn in_order(&self) -> Vec<&Combatant> {
        let mut order: Vec<_> = self.combatants.iter().collect();
        order.sort_by_key(|combatant| rank(combatant));
        order
    }

    /// Whose turn it is.
    pub fn current(&self) -> Option<&Combatant> {
        let top = || self.combatants.iter().min_by_key(|combatant| rank(combatant));
        self.turn.holder.and_then(|id| self.get(id)).or_else(top)
    }

    pub fn turn_position_of(&self, combatant: &Combatant) -> TurnPosition {
        self.turn_position(self.current().unwrap_or(combatant), combatant)
    }

    /// Each combatant in order, with how the current turn stands to its own.
    pub fn turn_positions(&self) -> Vec<(&Combatant, TurnPosition)> {
        let Some(current) = self.current() else { return Vec::new() };
        self.in_order().into_iter().map(|it| (it, self.turn_position(current, it))).collect()
    }

    fn turn_position(&self, current: &Combatant, combatant: &Combatant) -> TurnPosition {
        TurnPosition { round: self.turn.round, turn: rank(current).cmp(&rank(combatant)) }
    }

    /// The turns that follow the current one or, going back, that led to it, for one whole round.
    fn turns(&self, is_going_back: bool) -> Vec<(Turn, &Combatant)> {
        let (mut order, round) = (self.turn_positions(), self.turn.round);
        if is_going_back {
            order.reverse();
        }
        let passed = order.iter().position(|(_, now)| now.turn.is_eq()).map_or(0, |it| it + 1);
        let other = if is_going_back { round.saturating_sub(1) } else { round.saturating_add(1) };
        let this_round = order.iter().skip(passed).map(|(it, _)| (round, *it));
        let other_round = order.iter().take(passed).map(|(it, _)| (other, *it));
        let turns = this_round.chain(other_round).filter(|(round, _)| *round > 0);
        turns.map(|(round, it)| (Turn { round, holder: Some(it.id) }, it)).collect()
    }

    /// Nobody is skipped if everybody would be.
    fn is_skipped(&self, combatant: &Combatant) -> bool {
        self.skips_defeated
            && combatant.is_defeated_foe()
            && !self.combatants.iter().all(Combatant::is_defeated_foe)
    }

    fn nearest_turn(&self, is_going_back: bool) -> Turn {
        let mut turns = self.turns(is_going_back).into_iter();
        turns.find(|(_, it)| !self.is_skipped(it)).map_or(self.turn, |(turn, _)| turn)
    }

    /// The turn that follows when its holder is removed.
    pub(super) fn turn_after_removal(&self) -> Turn {
        let next = Some(self.nearest_turn(false)).filter(|next| next.holder != self.turn.holder);
        next.or_else(|| self.turns(false).first().map(|(turn, _)| *turn)).unwrap_or_default()
    }
}

impl Edit<'_> {
    pub fn next_turn(&mut self) {
        self.advance_to(self.tracker.nearest_turn(false));
    }

    pub fn previous_turn(&mut self) {
        if self.pass_turn(self.tracker.nearest_turn(true)) {
            self.run_timers(true);
        }
    }

    pub fn advance_to(&mut self, turn: Turn) {
        if self.pass_turn(turn) {
            self.run_timers(false);
        }
    }

    /// Returns whether that is another turn.
    pub fn pass_turn(&mut self, after: Turn) -> bool {
        let before = self.tracker.turn;
        let name = after.holder.and_then(|id| self.tracker.get(id)).map(|it| it.name.clone());
        if after != before {
            self.push(TrackerChange::Turn { before, after, name });
        }
        after != before
    }

    fn run_timers(&mut self, is_going_back: bool) {
        let timed =
            self.tracker.turn_positions().into_iter().filter(|(it, _)| !it.timers.is_empty());
        for (mut after, now) in timed.map(|(it, now)| (it.clone(), now)).collect::<Vec<_>>() {
            after.run_timers(now, is_going_back);
            self.update(Cause::Timer, after);
        }
    }

    /// Rolls for those who lack initiative. A band is the foes whose names differ only by a number.
    pub fn roll_initiative(&mut self, is_by_band: bool) -> EditResult {
        let (die, mut bands) = (typed::dice(INITIATIVE_DIE)?, HashMap::new());
        let lacking = self.tracker.combatants.iter().filter(|it| it.initiative.is_none());
        for mut after in lacking.cloned().collect::<Vec<_>>() {
            let mut roll = self.roller.throw(&die).total;
            if is_by_band && !after.is_party() {
                roll = *bands.entry(split_number(&after.name).0.to_lowercase()).or_insert(roll);
            }
            let bonus = i64::from(after.initiative_bonus.unwrap_or(0));
            after.initiative = Some(Initiative::whole(roll + bonus));
            self.update(Cause::Initiative, after);
        }
        Ok(())
    }

    pub fn set_initiatives(&mut self, fields: &Fields) -> EditResult {
        for (name, typed) in fields.iter() {
            let Some(id) = name.strip_prefix(INITIATIVE_PREFIX) else { continue };
            let mut after = self.tracker.find(id)?.clone();
            in_field(name, Field::Initiative.write(&mut after, typed, &mut self.roller))?;
            self.update(Cause::Edit, after);
        }
        Ok(())
    }

    /// Swaps a combatant with the one above or below it, which must have the same initiative.
    pub fn move_in_tie(&mut self, id: &str, by: isize) -> EditResult {
        let moved = self.tracker.find(id)?.clone();
        let tied =
            self.tracker.in_order().into_iter().filter(|it| it.initiative == moved.initiative);
        let mut tied: Vec<_> = tied.cloned().collect();
        let from = tied.iter().position(|it| it.id == moved.id).unwrap_or(0);
        let to = from.checked_add_signed(by).filter(|to| *to < tied.len());
        tied.swap(from, to.ok_or(EncounterError::NotTied(moved.name))?);
        for (rank, combatant) in (1..).zip(tied.into_iter().rev()) {
            self.update(Cause::Tie, Combatant { tie_break: -rank, ..combatant });
        }
        Ok(())
    }
}
