//! The choices of the latest round that can still be made otherwise, and taking one up.

use std::collections::BTreeMap;

use super::round::{Play, Table};
use crate::rules::character::{
    Change, Edit, FightResult, Move, OpenChoice, Pick, Progress, Round, Turn,
};
use crate::rules::encounter::Combatant;
use crate::rules::fight::{Combat, Duel, FightError, Numbers, Position};
use crate::rules::rulebook::fight::{Branch, EffectKind, Source};

/// One option of an open choice.
pub struct Offer<'a> {
    /// What its button posts: its price, with a suffix if an earlier offer has the same.
    pub key: String,
    pub option: &'a Branch,
    pub pick: Pick,
    pub foe: &'a Combatant,
    /// Each number that it is paid from, and how much.
    pub price: Vec<(&'a Source, i32)>,
    /// What the fighter and the foe then lose, before any more dice.
    pub losses: [i32; 2],
    /// Whether the fighter then falls.
    pub is_fatal: bool,
    /// Whether it is the default of a choice that play waits for.
    pub is_default: bool,
    /// The index of its choice in the round, and how many lines came before that.
    pub choice: usize,
    pub line: usize,
    pub(in crate::rules::fight) at: Position,
    /// As they were at the choice.
    pub(in crate::rules::fight) numbers: Numbers,
}

impl Duel<'_> {
    /// The rolls that the turn can still read, by name.
    pub(super) fn locals(&self, at: Position, numbers: &Numbers) -> Vec<(String, i32)> {
        let slots = self.fight.slots.iter().enumerate();
        let live = slots.filter(|(index, _)| self.step(at.step).live >> index & 1 == 1);
        live.filter_map(|(index, slot)| match &slot.source {
            Source::Local(name) => Some((name.clone(), numbers.get(index))),
            _ => None,
        })
        .collect()
    }

    /// Goes back to a choice, with the turn's rolls as they were.
    pub(super) fn resume(
        &self,
        turn: Turn,
        choice: &OpenChoice,
        numbers: &mut Numbers,
    ) -> Option<Position> {
        self.enter(turn, numbers);
        for (name, value) in &choice.locals {
            if let Some(slot) = self.fight.slot_of(&Source::Local(name.clone())) {
                numbers.set(slot, *value);
            }
        }
        let step = self.fight.step_index(&choice.step).filter(|step| self.step(*step).is_choice)?;
        Some(Position { turn, step })
    }

    pub(super) fn leads_to_dice(&self, at: Position, pick: Pick, numbers: &Numbers) -> bool {
        let (next, numbers) = self.preview(at, pick, numbers);
        let is_in_turn = |next: &Position| next.turn == at.turn && self.ending(&numbers).is_none();
        next.filter(is_in_turn).is_some_and(|next| self.rolls_dice(self.step(next.step)))
    }

    /// A step's picks, without each amount that moves a roll to nothing better than a cheaper one does.
    pub(super) fn worthwhile_picks(&self, at: Position, numbers: &Numbers) -> Vec<Pick> {
        let (step, [own, foes]) = (self.step(at.step), self.healths);
        let mut picks = self.picks(step, numbers);
        let spend =
            |pick: &Pick| step.branches.get(pick.0)?.spend.as_ref().filter(|it| it.moves.is_some());
        let Some(from) = picks.iter().find_map(spend).map(|spend| spend.from) else { return picks };
        picks.get_mut(1..).unwrap_or_default().sort_by_key(|pick| pick.1);
        let mut cheaper: Vec<(Option<Position>, Numbers)> = Vec::new();
        picks.retain(|pick| {
            let (next, after) = self.preview(at, *pick, numbers);
            let is_as_good = |(place, other): &(Option<Position>, Numbers)| {
                let mut pairs = other.0.iter().zip(&after.0).enumerate();
                *place == next
                    && pairs.all(|(slot, (theirs, ours))| {
                        theirs == ours
                            || slot == from
                            || (slot == own && theirs > ours)
                            || (slot == foes && theirs < ours)
                    })
            };
            let is_worthwhile = spend(pick).is_none() || !cheaper.iter().any(is_as_good);
            cheaper.push((next, after));
            is_worthwhile
        });
        picks
    }
}

impl<'a> Combat<'a> {
    /// The offers of the latest round, in the order of its choices.
    pub fn offers(&self) -> Vec<Offer<'a>> {
        let Some(round) = self.round().filter(|round| !round.choices.is_empty()) else {
            return Vec::new();
        };
        let Some(combat) = self.fought_by(&round.fighter) else { return Vec::new() };
        let choices = (0..round.choices.len()).filter_map(|index| combat.offers_of(&round, index));
        let mut offers: Vec<_> = choices.flatten().collect();
        let mut counts = BTreeMap::from([("0".to_owned(), 1)]);
        // The key `0` always declines, so no free option but a default can have it.
        for offer in offers.iter_mut().filter(|offer| !(offer.is_default && offer.key == "0")) {
            let count = counts.entry(offer.key.clone()).or_default();
            *count += 1;
            if *count > 1 {
                offer.key = format!("{}-{count}", offer.key);
            }
        }
        offers
    }

    fn offers_of(&self, round: &Round, index: usize) -> Option<Vec<Offer<'a>>> {
        let choice = round.choices.get(index)?;
        let (turn, foe_id) = *round.turns.get(choice.turn)?;
        let foe = self.foe(foe_id)?;
        let duel = self.duel(foe).ok()?;
        let mut numbers = duel.numbers.clone();
        for line in round.lines.get(choice.line..)?.iter().rev() {
            let is_ours =
                |it: &&Move| line.foe_id == foe_id || !matches!(it.source, Source::Foe(_));
            for moved in line.moved.iter().filter(is_ours) {
                // Once the player has changed a number by hand, what the round did to it cannot be taken back.
                let slot = self
                    .fight
                    .slot_of(&moved.source)
                    .filter(|slot| numbers.get(*slot) == moved.to)?;
                numbers.set(slot, moved.to - moved.by);
            }
        }
        duel.settle(&duel.numbers, &mut numbers);
        let at =
            duel.resume(turn, choice, &mut numbers).filter(|_| duel.ending(&numbers).is_none())?;

        let is_waiting = round.progress == Progress::Waiting && index + 1 == round.choices.len();
        let picks = duel.worthwhile_picks(at, &numbers).into_iter().enumerate();
        let offer = |(place, pick): (usize, Pick)| {
            let option = duel.step(at.step).branches.get(pick.0)?;
            let mut paying = numbers.clone();
            option.spend.iter().for_each(|spend| paying.set(spend.amount, pick.1));
            let prices = option.effects.iter().filter(|it| it.kind == EffectKind::Price);
            let prices = prices.map(|it| (it.slot, duel.value(&it.amount, &paying)));
            let price = option.spend.iter().map(|spend| (spend.from, pick.1)).chain(prices);
            let price: Vec<_> = price
                .filter_map(|(slot, amount)| Some((&self.fight.slots.get(slot)?.source, amount)))
                .collect();
            let after = duel.preview(at, pick, &numbers).1;
            Some(Offer {
                key: price.iter().map(|it| i64::from(it.1)).sum::<i64>().to_string(),
                losses: duel.healths.map(|slot| numbers.get(slot) - after.get(slot)),
                is_fatal: duel.has_lost(&after),
                is_default: place == 0,
                choice: index,
                line: choice.line,
                numbers: numbers.clone(),
                option,
                pick,
                foe,
                price,
                at,
            })
        };
        Some(picks.skip(usize::from(!is_waiting)).filter_map(offer).collect())
    }

    /// The default of the choice that play waits for, if there is one.
    pub fn waiting_choice(&self) -> Option<Offer<'a>> {
        self.round().filter(|round| round.progress == Progress::Waiting)?;
        self.offers().into_iter().find(|offer| offer.is_default)
    }

    pub(super) fn is_waiting_to_flee(&self) -> bool {
        self.waiting_choice().is_some_and(|choice| choice.at.turn == Turn::Flee)
    }
}

impl Edit<'_> {
    /// Takes the offer with this key. The key `0` lets the round stand as it is.
    pub(super) fn take_offer(&mut self, key: &str, table: &mut Table) -> Result<(), FightError> {
        let (combat, mut is_open) = (self.combat()?, false);
        let mut offers = combat.offers().into_iter().inspect(|_| is_open = true);
        match offers.find(|offer| offer.key == key).map(|offer| (offer.choice, offer.pick)) {
            Some((choice, pick)) => self.resume(choice, pick, table, true),
            None if key != "0" || !is_open => Err(FightError::NoSuchOffer),
            None if combat.has_fled() => self.end_fight(FightResult::Escape),
            None if self.decline(table, true)? => Ok(()),
            None => {
                self.push(Change::RoundResumed);
                self.change_fight_state(|state| {
                    state.round.iter_mut().for_each(|it| it.choices.clear());
                });
                Ok(())
            }
        }
    }

    /// Takes the default of the choice that play waits for. Returns `false` if there is none.
    pub(super) fn decline(
        &mut self,
        table: &mut Table,
        has_later_turns: bool,
    ) -> Result<bool, FightError> {
        let Some((choice, pick)) = self.combat()?.waiting_choice().map(|it| (it.choice, it.pick))
        else {
            return Ok(false);
        };
        self.resume(choice, pick, table, has_later_turns).map(|()| true)
    }

    /// Takes back all that followed a choice, and plays on from there with this pick.
    fn resume(
        &mut self,
        index: usize,
        pick: Pick,
        table: &mut Table,
        has_later_turns: bool,
    ) -> Result<(), FightError> {
        let mut round = self.combat()?.round().ok_or(FightError::NoSuchOffer)?.into_owned();
        let choice = std::mem::take(&mut round.choices)
            .into_iter()
            .nth(index)
            .ok_or(FightError::NoSuchOffer)?;
        let kept = round.lines.split_off(choice.line.min(round.lines.len()));
        self.push(Change::RoundResumed);
        let before = self.hero.fight_state.clone();
        for line in kept.iter().rev() {
            for moved in &line.moved {
                self.move_number(&round.fighter, line.foe_id, &moved.source, -moved.by);
            }
            self.hero.fight_state.beaten.retain(|id| *id != line.foe_id);
        }
        self.run(Play { round, kept, table, has_later_turns }, Some((choice, pick)), before)
    }
}
