//! What each step of a fight does to its numbers, and which step comes next.

use std::ops::RangeInclusive;

use crate::rules::character::{Line, Pick, Turn};
use crate::rules::dice::{Dice, DiceError, Name, Scope, Table};
use crate::rules::limits;
use crate::rules::rulebook::fight::{
    Branch, EffectKind, FOE_DAMAGE, Fight, HERO_DAMAGE, Roll, Source, Spend, Step,
};

/// One fighter against one foe.
#[derive(Debug, Clone)]
pub struct Duel<'a> {
    pub fight: &'a Fight,
    /// Where both sides stand now.
    pub numbers: Numbers,
    /// Those of each slot.
    pub bounds: Vec<Bounds>,
    /// The slots of the stats that follow others as the fight goes on, with their formulas.
    pub derived: Vec<(usize, Dice)>,
    /// The slots of the fighter's health and of the foe's.
    pub healths: [usize; 2],
    /// The dice that replace those of the rolls `hero_damage` and `foe_damage`.
    pub damage: [Option<&'a Dice>; 2],
    pub foe_first: bool,
    /// Whether the fight's `start` is still to be played against this foe.
    pub is_new: bool,
}

/// The number in each of a fight's slots.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Numbers(pub Vec<i32>);

#[derive(Debug, Clone)]
pub struct Bounds {
    pub low: i32,
    pub high: i32,
    /// A price cannot take it below this.
    pub empty: i32,
    /// Outside this, the fighter has fallen.
    pub alive: RangeInclusive<i32>,
}

/// The step that comes next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    pub turn: Turn,
    pub step: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Won,
    Lost,
}

impl Numbers {
    pub fn get(&self, slot: usize) -> i32 {
        self.0.get(slot).copied().unwrap_or(0)
    }

    pub fn set(&mut self, slot: usize, value: i32) {
        if let Some(number) = self.0.get_mut(slot) {
            *number = value;
        }
    }
}

impl Bounds {
    /// No number moves further than this at once.
    pub const WIDEST: i32 = 8 * limits::NUMBER;

    pub const fn of(low: i32, high: i32) -> Self {
        Self { low, high, empty: if low > 0 { low } else { 0 }, alive: i32::MIN..=i32::MAX }
    }

    /// Where a number stops on its way to another. One that is already past a bound is not pulled back.
    pub fn stop(&self, from: i32, to: i32) -> i32 {
        to.max(self.low.min(from)).min(self.high.max(from))
    }
}

/// Gives a fight's formulas their values.
pub struct Values<'a>(pub &'a Fight, pub &'a Numbers);

impl Scope for Values<'_> {
    fn value(&self, name: &Name) -> i32 {
        self.1.get(name.slot)
    }

    fn table(&self, name: &str) -> Option<&Table> {
        self.0.tables.get(name).map(|table| &*table.0)
    }
}

impl<'a> Duel<'a> {
    pub fn value(&self, formula: &Dice, numbers: &Numbers) -> i32 {
        limits::clamped(formula.value_in(&Values(self.fight, numbers)))
    }

    pub fn step(&self, index: usize) -> &'a Step {
        static NONE: std::sync::LazyLock<Step> = std::sync::LazyLock::new(Step::default);
        self.fight.steps.get(index).unwrap_or_else(|| &NONE)
    }

    /// A fight in which both sides fall is lost.
    pub fn ending(&self, numbers: &Numbers) -> Option<Ending> {
        if self.has_lost(numbers) {
            return Some(Ending::Lost);
        }
        self.has_won(numbers).then_some(Ending::Won)
    }

    pub fn has_lost(&self, numbers: &Numbers) -> bool {
        self.bounds.iter().zip(&numbers.0).any(|(bounds, number)| !bounds.alive.contains(number))
            || self.fight.lost.as_ref().is_some_and(|it| it.holds(&Values(self.fight, numbers)))
    }

    pub fn has_won(&self, numbers: &Numbers) -> bool {
        numbers.get(self.healths[1]) <= 0 || self.fight.won.holds(&Values(self.fight, numbers))
    }

    /// Whether it is won by a condition that could cease to hold as the fighter goes on to other foes.
    pub fn is_won_for_now(&self, numbers: &Numbers) -> bool {
        let mut slots = self
            .fight
            .won
            .0
            .iter()
            .flat_map(|it| it.names())
            .filter_map(|it| self.fight.slots.get(it.slot));
        numbers.get(self.healths[1]) > 0
            && self.has_won(numbers)
            && slots.any(|slot| !slot.is_foes())
    }

    /// Another duel's numbers, with this duel's foe in place of that one's.
    pub fn facing(&self, mut numbers: Numbers) -> Numbers {
        for (index, _) in self.fight.slots.iter().enumerate().filter(|(_, slot)| slot.is_foes()) {
            numbers.set(index, self.numbers.get(index));
        }
        numbers
    }

    /// The turn that opens the next round.
    pub fn first_turn(&self, numbers: &Numbers) -> Turn {
        if self.is_new { Turn::Start } else { self.opening(numbers) }
    }

    /// The same, once the fight's `start` has been played.
    pub fn opening(&self, numbers: &Numbers) -> Turn {
        if self.fight.turns.before.is_some() { Turn::Before } else { self.first_blow(numbers) }
    }

    fn first_blow(&self, numbers: &Numbers) -> Turn {
        let by_rule = self.fight.foe_first.as_ref();
        let by_rule = by_rule.is_some_and(|it| it.holds(&Values(self.fight, numbers)));
        Turn::Round(0, self.fight.turns.round.len() > 1 && (self.foe_first || by_rule))
    }

    /// The next turn of the same round against this foe, if there is one.
    pub fn turn_after(&self, turn: Turn, numbers: &Numbers) -> Option<Turn> {
        match turn {
            Turn::Start => Some(self.opening(numbers)),
            Turn::Before => Some(self.first_blow(numbers)),
            Turn::Round(place, is_reversed) => (usize::from(place) + 1
                < self.fight.turns.round.len())
            .then(|| Turn::Round(place + 1, is_reversed)),
            Turn::Other | Turn::Flee => None,
        }
    }

    /// Begins a turn. It has no position if the fight has no steps for it.
    pub fn enter(&self, turn: Turn, numbers: &mut Numbers) -> Option<Position> {
        let turns = &self.fight.turns;
        if let Some(slot) = self.fight.slot_of(&Source::Parrying) {
            numbers.set(slot, turn.is_parry().into());
        }
        let step = match turn {
            Turn::Start => turns.start,
            Turn::Before => turns.before,
            Turn::Round(place, false) => turns.round.get(usize::from(place)).copied(),
            Turn::Round(place, true) => turns.round.iter().rev().nth(place.into()).copied(),
            Turn::Other => Some(turns.others),
            Turn::Flee => turns.flee,
        };
        step.map(|step| Position { turn, step })
    }

    /// Sets the rolls that nothing can read any more to 0, so that like states are equal.
    pub fn forget_rolls(&self, step: Option<usize>, numbers: &mut Numbers) {
        let live = step.map_or(0, |step| self.step(step).live);
        for (index, (slot, number)) in self.fight.slots.iter().zip(&mut numbers.0).enumerate() {
            if slot.is_local() && live >> index & 1 == 0 {
                *number = 0;
            }
        }
    }

    fn replaced(&self, roll: &Roll) -> Option<&'a Dice> {
        let side = [HERO_DAMAGE, FOE_DAMAGE].iter().position(|name| *name == roll.name)?;
        *self.damage.get(side)?
    }

    /// The dice that a roll throws now.
    pub fn dice(&self, roll: &Roll, numbers: &Numbers) -> Result<Dice, DiceError> {
        let values = Values(self.fight, numbers);
        match self.replaced(roll) {
            // The shorthand's `damage` is one weapon's, so it gives way whole.
            Some(dice) if roll.dice.is_plain() && !self.fight.shorthand.is_empty() => {
                dice.filled(&values)
            }
            Some(dice) => roll.dice.with_dice(dice).filled(&values),
            None => roll.dice.filled(&values),
        }
    }

    /// Whether a step may throw dice. A fixed `hero_damage` may have been given some.
    pub fn rolls_dice(&self, step: &Step) -> bool {
        step.rolls.iter().any(|roll| roll.has_dice || self.replaced(roll).is_some())
    }

    /// Sets the names of a step that has no dice.
    pub fn work_out(&self, step: &Step, numbers: &mut Numbers) {
        for roll in &step.rolls {
            let total = self.value(&roll.dice, numbers) + self.value(&roll.adds, numbers);
            numbers.set(roll.slot, limits::clamped(total.into()));
        }
    }

    /// Notes how a roll's dice fell: their total, and each of its parts.
    pub fn land(&self, roll: &Roll, total: i64, parts: &[i32], numbers: &mut Numbers) {
        let adds = self.value(&roll.adds, numbers);
        numbers.set(roll.slot, limits::clamped(total.saturating_add(adds.into())));
        roll.parts.iter().zip(parts).for_each(|((_, slot), part)| numbers.set(*slot, *part));
    }

    /// The branches that a step can take, with the default first. Only a choice has several.
    pub fn picks(&self, step: &Step, numbers: &Numbers) -> Vec<Pick> {
        let last = Pick(step.branches.len().saturating_sub(1), 0);
        let mut branches = step.branches.iter().enumerate();
        if !step.is_choice {
            let case = branches.find(|(_, it)| it.condition.holds(&Values(self.fight, numbers)));
            return vec![case.map_or(last, |(index, _)| Pick(index, 0))];
        }
        let (mut picks, mut numbers) = (Vec::new(), numbers.clone());
        for (index, option) in branches.filter(|(_, it)| !it.name.is_empty()) {
            for amount in
                option.spend.as_ref().map_or_else(|| vec![0], |it| self.amounts(it, &numbers))
            {
                option.spend.iter().for_each(|spend| numbers.set(spend.amount, amount));
                picks.extend(self.allows(option, &numbers).then_some(Pick(index, amount)));
            }
        }
        picks.extend(picks.is_empty().then_some(last));
        picks
    }

    /// How much of a slot's number there is to pay with.
    fn spare(&self, slot: usize, numbers: &Numbers) -> i32 {
        numbers.get(slot).saturating_sub(self.bounds.get(slot).map_or(0, |it| it.empty))
    }

    /// The amounts that can be paid.
    pub fn affordable(&self, spend: &Spend, numbers: &Numbers) -> RangeInclusive<i32> {
        self.value(&spend.least, numbers).max(0)
            ..=self.spare(spend.from, numbers).min(limits::AMOUNT_SPENT)
    }

    /// The amounts that can be spent. A roll can be moved only to a total that its dice can show.
    fn amounts(&self, spend: &Spend, numbers: &Numbers) -> Vec<i32> {
        let (least, spare) = self.affordable(spend, numbers).into_inner();
        let all =
            least..=spend.most.iter().map(|most| self.value(most, numbers)).fold(spare, i32::min);
        let moved = spend
            .moves
            .as_ref()
            .and_then(|(roll, sign)| Some((roll, sign, self.dice(roll, numbers).ok()?)));
        let Some((roll, sign, dice)) = moved else { return all.collect() };
        let (shown, can_show) =
            (numbers.get(roll.slot) - self.value(&roll.adds, numbers), dice.totals());
        all.filter(|amount| can_show((shown + sign * amount).into())).collect()
    }

    fn allows(&self, option: &Branch, numbers: &Numbers) -> bool {
        let mut prices = option.effects.iter().filter(|it| it.kind == EffectKind::Price);
        option.condition.holds(&Values(self.fight, numbers))
            && prices.all(|it| self.value(&it.amount, numbers) <= self.spare(it.slot, numbers))
    }

    /// Applies a branch's effects, all at once. Returns the branch.
    pub fn take(&self, at: Position, pick: Pick, numbers: &mut Numbers) -> Option<&'a Branch> {
        let branch = self.step(at.step).branches.get(pick.0)?;
        if branch.effects.is_empty() && branch.spend.is_none() {
            return Some(branch);
        }
        branch.spend.iter().for_each(|spend| numbers.set(spend.amount, pick.1));
        let before = numbers.clone();
        let effects = || branch.effects.iter().filter(|it| self.counts(it.slot, at.turn));
        for effect in effects().filter(|effect| effect.kind == EffectKind::Set) {
            numbers.set(effect.slot, self.value(&effect.amount, &before));
        }
        let mut add = |slot, by: i32| numbers.set(slot, numbers.get(slot).saturating_add(by));
        for effect in effects().filter(|effect| effect.kind != EffectKind::Set) {
            let amount = self.value(&effect.amount, &before).max(0);
            add(effect.slot, if effect.kind == EffectKind::Gain { amount } else { -amount });
        }
        if let Some(spend) = &branch.spend {
            add(spend.from, -pick.1);
            spend.moves.iter().for_each(|(roll, sign)| add(roll.slot, sign * pick.1));
        }
        self.settle(&before, numbers);
        Some(branch)
    }

    /// Whether an effect on this slot happens in this turn.
    pub fn counts(&self, slot: usize, turn: Turn) -> bool {
        !turn.is_parry()
            || self.fight.slots.get(slot).is_none_or(|it| !(it.is_foes() && it.decides))
    }

    /// Keeps each number that has moved within its bounds, and has the derived ones follow.
    pub fn settle(&self, before: &Numbers, numbers: &mut Numbers) {
        for ((number, from), bounds) in numbers.0.iter_mut().zip(&before.0).zip(&self.bounds) {
            *number = bounds.stop(*from, *number);
        }
        for (slot, formula) in &self.derived {
            numbers.set(*slot, self.value(formula, numbers));
        }
    }
}

/// The index of the first of these lines that rolled at this step of this turn. When an offer is
/// taken up, the dice that had fallen after it stand.
pub fn rolled_before(lines: &[Line], turn: Turn, step: &Step) -> Option<usize> {
    lines
        .iter()
        .position(|line| line.turn == turn && line.step == step.id && !line.rolls.is_empty())
}
