//! Notes the working of each step as it is played, so that a page can show the sums.

use crate::rules::character::{Applied, Line, Move, Pick, Sum, Term};
use crate::rules::dice::{Comparison, Dice, Throw};
use crate::rules::fight::duel::Values;
use crate::rules::fight::{Duel, Numbers, Position};
use crate::rules::rulebook::fight::{Branch, Effect, EffectKind, Roll, Step};

impl<'a> Duel<'a> {
    /// Does as [`Duel::land`], and returns the sum.
    pub(super) fn land_noted(&self, roll: &Roll, throw: Throw, numbers: &mut Numbers) -> Sum {
        let mut terms = self.terms(&roll.adds.terms(), numbers);
        terms.retain(|term| term.value != 0);
        self.land(roll, throw.total, &roll.parts_of(&throw), numbers);
        Sum { name: roll.name.clone(), throw, terms, total: numbers.get(roll.slot) }
    }

    /// Does as [`Duel::take`], and fills in the rest of the line.
    pub(super) fn take_noted(
        &self,
        at: Position,
        pick: Pick,
        numbers: &mut Numbers,
        line: &mut Line,
    ) -> Option<&'a Branch> {
        let (step, mut before) = (self.step(at.step), numbers.clone());
        let branch = self.take(at, pick, numbers)?;
        branch.spend.iter().for_each(|spend| before.set(spend.amount, pick.1));
        let comparisons = self.comparisons(step, pick);
        // A test such as `hits > 0`, or of a roll between two numbers, has no one target to name.
        let is_range = branch.condition.0.iter().flat_map(|it| it.comparisons()).count() > 1;
        let is_target = |other: &Dice| !self.names_a_roll(other) && *other != Dice::number(0);
        let with_target =
            comparisons.iter().find(|[_, other]| is_target(other)).filter(|_| !is_range);
        line.pick = pick;
        line.against =
            with_target.map(|sides| sides.each_ref().map(|side| self.value(side, &before)));
        let effects = branch.effects.iter().filter(|effect| self.counts(effect.slot, at.turn));
        line.effects = effects.filter_map(|it| self.applied(it, &comparisons, &before)).collect();
        let is_stored = |index: usize| self.derived.iter().all(|(slot, _)| *slot != index);
        let slots = self
            .fight
            .slots
            .iter()
            .enumerate()
            .filter(|(index, it)| !it.is_local() && is_stored(*index));
        let moves =
            slots.map(|(index, slot)| (&slot.source, before.get(index), numbers.get(index)));
        let moves = moves.filter(|(_, from, to)| from != to);
        line.moved = moves
            .map(|(source, from, to)| Move { source: source.clone(), by: to - from, to })
            .collect();
        Some(branch)
    }

    /// Whether a line has anything to show or to take back.
    pub(super) fn is_worth_telling(&self, at: Position, line: &Line) -> bool {
        let step = self.step(at.step);
        let says = step.branches.get(line.pick.0).is_some_and(|it| !it.say.is_empty());
        let has_numbers =
            !(line.rolls.is_empty() && line.effects.is_empty() && line.moved.is_empty());
        says || has_numbers
            || line.against.is_some()
            || (step.is_choice && (line.pick.0 > 0 || step.is_remembered))
    }

    fn names_a_roll(&self, formula: &Dice) -> bool {
        formula.names().any(|name| self.fight.roll(&name.text).is_some_and(|roll| roll.has_dice))
    }

    /// What the case that was taken compared with a roll, and then those before it. The roll's side comes first.
    fn comparisons(&self, step: &Step, pick: Pick) -> Vec<[Dice; 2]> {
        let cases = step.branches.iter().take(if step.is_choice { 0 } else { pick.0 + 1 }).rev();
        let all =
            cases.flat_map(|case| &case.condition.0).flat_map(|formula| formula.comparisons());
        let ordered = all.filter(|it| !matches!(it.1, Comparison::Equal | Comparison::Unequal));
        let both_ways =
            ordered.flat_map(|(left, _, right)| [[left.clone(), right.clone()], [right, left]]);
        both_ways.filter(|[side, _]| self.names_a_roll(side)).collect()
    }

    fn applied(
        &self,
        effect: &Effect,
        comparisons: &[[Dice; 2]],
        numbers: &Numbers,
    ) -> Option<Applied> {
        let mut terms = effect.amount.terms();
        let margin = match &terms[..] {
            [(false, roll), (true, target), ..]
                if comparisons.contains(&[roll.clone(), target.clone()]) =>
            {
                Some([roll, target].map(|side| self.value(side, numbers)))
                    .filter(|[roll, target]| roll >= target)
            }
            _ => None,
        };
        terms.drain(..if margin.is_some() { 2 } else { 0 });
        let amount = self.value(&effect.amount, numbers);
        Some(Applied {
            target: self.fight.slots.get(effect.slot)?.source.clone(),
            kind: effect.kind,
            margin,
            terms: self.terms(&terms, numbers),
            amount: if effect.kind == EffectKind::Set { amount } else { amount.max(0) },
        })
    }

    fn terms(&self, terms: &[(bool, Dice)], numbers: &Numbers) -> Vec<Term> {
        let term = |(is_negative, term): &(bool, Dice)| {
            let name = term.deciding_name(&Values(self.fight, numbers));
            Term {
                value: self.value(term, numbers) * if *is_negative { -1 } else { 1 },
                source: name
                    .and_then(|it| self.fight.slots.get(it.slot))
                    .map(|slot| slot.source.clone()),
                factors: term.factors().map(|sides| sides.map(|side| self.value(&side, numbers))),
            }
        };
        terms.iter().map(term).collect()
    }
}
