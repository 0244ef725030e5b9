//! The dice that a round asks for, so that a player can roll real ones.

use crate::rules::character::Turn;
use crate::rules::dice::Dice;
use crate::rules::encounter::Combatant;
use crate::rules::fight::Combat;
use crate::rules::limits;
use crate::rules::rulebook::fight::{Branch, Roll, Step};

/// Dice that the player may have to roll.
pub struct WantedDice<'a> {
    pub foe: &'a str,
    /// The option that leads to them, if not every option does.
    pub option: Option<&'a Branch>,
    pub step: &'a Step,
    pub roll: &'a Roll,
    pub dice: String,
}

impl<'a> Combat<'a> {
    /// The dice that the next round may ask for, in order.
    pub fn wanted_dice(&self) -> Vec<WantedDice<'a>> {
        let (mut wanted, foes) = (Vec::new(), self.engaged());
        let Some((target, duel)) = foes.first().and_then(|foe| Some((foe, self.duel(foe).ok()?)))
        else {
            return wanted;
        };
        let mut turn = duel.first_turn(&duel.numbers);
        let mut turns = Vec::new();
        while let (Turn::Start | Turn::Before, Some(next)) =
            (turn, duel.turn_after(turn, &duel.numbers))
        {
            turns.push((std::mem::replace(&mut turn, next), target.id));
        }
        for (turn, foe) in
            turns.into_iter().chain(self.turns_from(turn, target.id)).take(limits::TURNS + 2)
        {
            let first = duel.enter(turn, &mut duel.numbers.clone()).map(|at| at.step);
            wanted
                .extend(self.foe(foe).into_iter().flat_map(|foe| self.dice_from(foe, first, None)));
        }
        wanted
    }

    /// The dice that each offer leads to.
    pub fn dice_of_offers(&self) -> Vec<WantedDice<'a>> {
        let mut offers = self.offers();
        offers.dedup_by_key(|offer| (offer.at.step, offer.pick.0));
        offers
            .iter()
            .flat_map(|it| self.dice_from(it.foe, it.option.next, Some(it.option)))
            .collect()
    }

    /// The dice from a step to the end of its turn, but for those that only an offer leads to.
    fn dice_from(
        &self,
        foe: &'a Combatant,
        first: Option<usize>,
        option: Option<&'a Branch>,
    ) -> Vec<WantedDice<'a>> {
        let (mut wanted, mut seen) = (Vec::new(), Vec::from_iter(first));
        let Ok(duel) = self.duel(foe) else { return wanted };
        let mut waiting = Vec::from_iter(first.map(|index| (index, option)));
        while let Some((index, option)) = waiting.pop() {
            let step = duel.step(index);
            for roll in &step.rolls {
                let dice = duel
                    .dice(roll, &duel.numbers)
                    .ok()
                    .filter(Dice::has_dice)
                    .map(|dice| dice.wanted());
                wanted.extend(dice.map(|dice| WantedDice {
                    foe: &foe.name,
                    option,
                    step,
                    roll,
                    dice,
                }));
            }
            let forks = step.is_remembered
                && step.options().any(|it| it.next != step.branches.first().and_then(|it| it.next));
            let branches = step.branches.iter().take(if step.is_choice && !step.is_remembered {
                1
            } else {
                usize::MAX
            });
            let new = branches.filter_map(|branch| {
                let next = branch.next.filter(|next| !seen.contains(next))?;
                seen.push(next);
                Some((next, if forks { Some(branch) } else { option }))
            });
            waiting.extend(new.collect::<Vec<_>>().into_iter().rev());
        }
        wanted
    }
}
