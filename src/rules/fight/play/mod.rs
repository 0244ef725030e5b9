//! Plays a hero's fight: what each of its buttons does.
//!
//! A round lands whole, with each choice left to its default. The other options stay on offer until
//! the next round. Play waits only for a choice whose default would roll more dice in the same turn.

mod offers;
mod paused;
mod remembered;
mod round;
mod wanted;
mod working;

use serde::Deserialize;

use super::{Combat, FightError};
use crate::rules::character::{Edit, FightResult, Halt};
use crate::rules::dice::RealDice;
use crate::rules::{Fields, limits};
pub use offers::Offer;
pub use remembered::{Remembered, standing_pick};
use round::Table;
pub use wanted::WantedDice;

/// "Fight to the end" stops after this many rounds, divided by the number of foes who take part.
const ROUNDS_AT_ONCE: usize = 100;

/// What the form of a round posts.
#[derive(Debug, Clone, Deserialize)]
pub struct RoundForm {
    /// `next`, `to-the-end`, `escape`, or the key of an offer.
    play: String,
    /// The key of the round that the page showed, if it had offers.
    #[serde(default)]
    pause: String,
    /// The face of each of the player's real dice. Harp rolls any that are missing.
    #[serde(default)]
    faces: String,
    /// The same as one number for each roll: what its dice came to, without what is added to them.
    #[serde(default)]
    rolls: String,
    /// The answers to the remembered choices, each as `pick-STEP`.
    #[serde(flatten)]
    picks: Fields,
}

impl Edit<'_> {
    pub(in crate::rules::fight) fn combat(&self) -> Result<Combat<'_>, FightError> {
        self.hero.combat(self.book).ok_or(FightError::NoFight)
    }

    /// Plays one of the fight's buttons. A form that did not show the present round neither takes an
    /// offer nor declines one that play waits for.
    pub fn play_round(&mut self, form: &RoundForm) -> Result<(), FightError> {
        let combat = self.combat()?;
        combat.fight.has_rounds().then_some(()).ok_or(FightError::NoFightInBook)?;
        let (is_waiting, has_offers) =
            (combat.waiting_choice().is_some(), !combat.offers().is_empty());
        let (is_over, has_fled) = (!is_waiting && !combat.is_undecided(), combat.has_fled());
        let is_current = has_offers && form.pause == self.hero.fight_state.pause_key();
        let dice = match (form.faces.trim(), form.rolls.trim()) {
            (faces, "") => RealDice::of(faces),
            ("", sums) => RealDice::sums(sums),
            (_, sums) => return Err(FightError::UnusedDice(sums.to_owned())),
        };
        let mut table = Table::new(dice, combat.answers(&form.picks), true);
        match form.play.as_str() {
            _ if is_waiting && !is_current => return Ok(()),
            "escape" if has_fled => self.end_fight(FightResult::Escape)?,
            // A tap too many must not raise an error over the offer that could still save the hero.
            "next" | "to-the-end" | "escape" if is_over && has_offers => return Ok(()),
            "next" => self.next_round(&mut table)?,
            "to-the-end" => self.fight_to_the_end(&mut table)?,
            "escape" => self.escape(&mut table)?,
            _ if !is_current && (has_offers || !form.pause.is_empty()) => return Ok(()),
            key => self.take_offer(key, &mut table)?,
        }
        if table.dice.is_empty() { Ok(()) } else { Err(FightError::UnusedDice(table.dice.rest())) }
    }

    fn goes_on(&self) -> bool {
        self.combat().is_ok_and(|combat| combat.is_undecided())
    }

    /// Plays the next round. A waiting one is finished first, and that is all if it rolls any dice.
    fn next_round(&mut self, table: &mut Table) -> Result<(), FightError> {
        let has_finished = self.decline(table, true)?;
        if has_finished
            && (table.has_rolled || self.hero.fight_state.halt.is_some() || !self.goes_on())
        {
            return Ok(());
        }
        self.begin(false, table)
    }

    fn escape(&mut self, table: &mut Table) -> Result<(), FightError> {
        table.may_ask = false;
        if self.decline(table, true)? && !self.goes_on() {
            return Ok(());
        }
        table.may_ask = true;
        self.begin(true, table)
    }

    /// Plays on, taking no offer, until the fight is decided or needs the player.
    fn fight_to_the_end(&mut self, table: &mut Table) -> Result<(), FightError> {
        if self.combat()?.is_waiting_to_flee() {
            return Ok(());
        }
        table.may_ask = false;
        for _ in 0..ROUNDS_AT_ONCE.div_ceil(self.combat()?.engaged().len().max(1)) {
            if self.combat()?.could_fall_next(&table.picks)? {
                self.change_fight_state(|state| {
                    (state.halt, state.picks) = (Some(Halt::Danger), table.picks.clone());
                });
                return Ok(());
            }
            if !self.decline(table, true)? {
                self.begin(false, table)?;
            }
            if self.hero.fight_state.halt.is_some() || !self.goes_on() {
                return Ok(());
            } else if table.budget < limits::TAP_STEPS / 2 || self.bytes > limits::ACTION_BYTES / 2
            {
                break;
            }
        }
        self.change_fight_state(|state| state.halt = Some(Halt::RoundLimit));
        Ok(())
    }

    fn unattended(&self) -> Table {
        Table::new(RealDice::default(), self.hero.fight_state.picks.clone(), false)
    }

    /// Plays at most this many rounds, whatever the danger.
    pub(super) fn play_unattended(&mut self, rounds: usize) -> Result<(), FightError> {
        let mut table = self.unattended();
        (0..rounds)
            .try_for_each(|_| if self.goes_on() { self.begin(false, &mut table) } else { Ok(()) })
    }

    /// Ends the fight with a result that the player declares. A turn that waits is finished first, so that
    /// no blow is lost. If that fells the fighter, the fight stays open to show it.
    pub fn declare_result(&mut self, result: FightResult) -> Result<(), FightError> {
        let mut table = self.unattended();
        if self.decline(&mut table, false)? && self.combat().ok().is_none_or(|it| it.has_lost()) {
            return Ok(());
        }
        self.end_fight(result)
    }
}
