//! Everything that can follow one state: each result of its dice, and where the player can go from there.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::rules::character::{Line, Pick};
use crate::rules::dice::{Dice, Throw, TooCostly, spend};
use crate::rules::fight::duel::rolled_before;
use crate::rules::fight::play::standing_pick;
use crate::rules::fight::{Duel, Numbers, Position};
use crate::rules::limits;
use crate::rules::rulebook::fight::{Roll, Slot, Step};

/// Which options the player may take.
#[derive(Clone, Copy)]
pub enum Policy<'a> {
    Default,
    /// The default, or any that uses Luck.
    Luck,
    Best,
    /// The answers to the remembered choices, and else the default.
    Standing(&'a BTreeMap<String, Pick>),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct State {
    /// `None` between two rounds.
    pub position: Option<Position>,
    pub numbers: Numbers,
    /// While a round is played again after an offer: the index of the first of its lines whose dice still stand.
    pub kept: Option<usize>,
}

/// Each total of some dice with the parts that a fight asks about, and its chance.
type Results = Rc<[((i64, Vec<i32>), f64)]>;

pub struct Explorer<'a> {
    pub policy: Policy<'a>,
    pub kept: &'a [Line],
    /// The work that may still be done. A step is about a nanosecond.
    pub budget: usize,
    /// The work of telling whether the fight has ended.
    pub ending_cost: usize,
    /// By their dice, and the slot of their roll.
    results: Vec<(Dice, usize, Results)>,
    /// The work of going through each step once.
    costs: Vec<usize>,
}

impl<'a> Explorer<'a> {
    pub fn new(duel: &Duel<'_>, policy: Policy<'a>, kept: &'a [Line], budget: usize) -> Self {
        let derived: usize = duel.derived.iter().map(|(_, formula)| formula.size()).sum();
        let endings = duel.fight.lost.iter().chain([&duel.fight.won]).flat_map(|it| &it.0);
        let cost = |step: &Step| 60 + 2 * duel.fight.slots.len() + 4 * (step.size() + derived);
        Self {
            policy,
            kept,
            budget,
            results: Vec::new(),
            ending_cost: duel.fight.slots.len() + 4 * endings.map(|it| it.size()).sum::<usize>(),
            costs: duel.fight.steps.iter().map(cost).collect(),
        }
    }

    /// Calls `found` for each result of a state's dice, with its chance and the states to choose from.
    ///
    /// Each of those is as far as play goes with no more dice, short of a new turn, and short of going
    /// on after a change that could end the fight.
    pub fn explore(
        &mut self,
        duel: &Duel<'_>,
        state: &State,
        mut found: impl FnMut(f64, &mut Vec<State>) -> Result<(), TooCostly>,
    ) -> Result<(), TooCostly> {
        let mut numbers = state.numbers.clone();
        let position = state.position.or_else(|| duel.enter(duel.opening(&numbers), &mut numbers));
        let at = position.ok_or(TooCostly)?;
        let step = duel.step(at.step);
        let later = state.kept.and_then(|first| self.kept.get(first..)).unwrap_or_default();
        let place = rolled_before(later, at.turn, step);
        let (line, kept) = (
            place.and_then(|it| later.get(it)),
            state.kept.map(|it| it + place.map_or(0, |it| it + 1)),
        );

        let mut results = vec![(numbers, 1.0)];
        for roll in &step.rolls {
            let mut rolled = Vec::new();
            for (numbers, so_far) in results {
                let throws = self.results(duel, roll, &numbers, line)?;
                self.charge(at, throws.len())?;
                rolled.extend(throws.iter().map(|((total, parts), chance)| {
                    let mut numbers = numbers.clone();
                    duel.land(roll, *total, parts, &mut numbers);
                    (numbers, so_far * chance)
                }));
            }
            results = rolled;
        }
        let mut reached = Vec::new();
        for (numbers, chance) in results {
            self.branch(duel, at, State { position, numbers, kept }, &mut reached)?;
            drop_wasteful(duel, &mut reached);
            found(chance, &mut reached)?;
            reached.clear();
        }
        Ok(())
    }

    fn charge(&mut self, at: Position, times: usize) -> Result<(), TooCostly> {
        spend(&mut self.budget, times * self.costs.get(at.step).copied().unwrap_or(0))
    }

    fn results(
        &mut self,
        duel: &Duel<'_>,
        roll: &Roll,
        numbers: &Numbers,
        kept: Option<&Line>,
    ) -> Result<Results, TooCostly> {
        let dice = duel.dice(roll, numbers).map_err(|_| TooCostly)?;
        let result = |throw: &Throw| (throw.total, roll.parts_of(throw));
        if let Some(throw) = kept.and_then(|line| line.throw_of(&roll.name, &dice)) {
            return Ok([(result(throw), 1.0)].into());
        } else if !dice.has_dice() {
            return Ok([(result(&dice.typed(dice.lowest())), 1.0)].into());
        }
        spend(&mut self.budget, 10 * self.results.len())?;
        if let Some((.., results)) =
            self.results.iter().find(|it| it.1 == roll.slot && it.0 == dice)
        {
            return Ok(results.clone());
        }
        let mut chances = BTreeMap::<_, f64>::new();
        if roll.parts.is_empty() {
            let totals = dice.distribution_within(&mut self.budget)?.0;
            chances.extend(totals.into_iter().map(|(total, chance)| ((total, Vec::new()), chance)));
        } else {
            for (throw, chance) in dice.throws(&mut self.budget)? {
                spend(&mut self.budget, 200 * roll.parts.len() * throw.faces.len())?;
                *chances.entry(result(&throw)).or_default() += chance;
            }
        }
        spend(&mut self.budget, 100 * chances.len())?;
        let results: Results = chances.into_iter().collect();
        self.results.push((dice, roll.slot, results.clone()));
        Ok(results)
    }

    /// Takes each allowed branch of a step whose dice have fallen.
    fn branch(
        &mut self,
        duel: &Duel<'_>,
        at: Position,
        state: State,
        reached: &mut Vec<State>,
    ) -> Result<(), TooCostly> {
        let step = duel.step(at.step);
        let mut picks = duel.picks(step, &state.numbers);
        self.charge(at, picks.len())?;
        let default = picks.first().copied().unwrap_or_default();
        match self.policy {
            Policy::Best => {}
            Policy::Default => picks.truncate(1),
            Policy::Luck => picks.retain(|pick| {
                *pick == default || step.branches.get(pick.0).is_some_and(|it| it.uses_luck)
            }),
            Policy::Standing(answers) => picks = vec![standing_pick(step, &picks, answers)],
        }
        for (pick, state) in picks.iter().zip(std::iter::repeat_n(state, picks.len())) {
            let (mut state, could_end) = after(duel, at, *pick, state);
            let next = state.position.filter(|next| next.turn == at.turn && !could_end);
            if let Some(next) = next.filter(|next| !duel.rolls_dice(duel.step(next.step))) {
                duel.work_out(duel.step(next.step), &mut state.numbers);
                self.branch(duel, next, state, reached)?;
            } else {
                duel.forget_rolls(state.position.map(|it| it.step), &mut state.numbers);
                reached.push(state);
            }
        }
        Ok(())
    }

    /// Where a pick leads before the next dice, if every later choice is left to its default.
    pub fn preview(duel: &Duel<'_>, at: Position, pick: Pick, numbers: Numbers) -> State {
        let (state, could_end) = after(duel, at, pick, State::at(Some(at), numbers));
        let next = state.position.filter(|next| next.turn == at.turn && !could_end);
        let mut reached = Vec::new();
        if next.is_some_and(|next| !duel.rolls_dice(duel.step(next.step))) {
            let mut explorer = Explorer::new(duel, Policy::Default, &[], limits::LOOKAHEAD_STEPS);
            // With no dice and one pick at each step, the work is far within the budget.
            let _ = explorer.explore(duel, &state, |_, found| {
                reached.append(found);
                Ok(())
            });
        }
        let mut state = reached.pop().unwrap_or(state);
        duel.forget_rolls(state.position.map(|it| it.step), &mut state.numbers);
        state
    }
}

/// The state right after a pick, and whether it changed a number that the fight's end depends on.
pub fn after(duel: &Duel<'_>, at: Position, pick: Pick, mut state: State) -> (State, bool) {
    let Some(branch) = duel.take(at, pick, &mut state.numbers) else { return (state, true) };
    let decides = |slot| duel.fight.slots.get(slot).is_some_and(|it: &Slot| it.decides);
    let mut changed =
        branch.effects.iter().map(|it| it.slot).chain(branch.spend.iter().map(|it| it.from));
    let could_end = changed.any(decides);
    state.position = match branch.next {
        Some(step) => Some(Position { step, ..at }),
        None => duel
            .turn_after(at.turn, &state.numbers)
            .and_then(|it| duel.enter(it, &mut state.numbers)),
    };
    state.kept = state.kept.filter(|_| state.position.is_some());
    (state, could_end)
}

/// Drops each state that is the same as an earlier one, but for having less of a reserve.
fn drop_wasteful(duel: &Duel<'_>, reached: &mut Vec<State>) {
    reached.dedup_by(|state, earlier| {
        let mut numbers = duel.fight.slots.iter().zip(&state.numbers.0).zip(&earlier.numbers.0);
        (state.position, state.kept) == (earlier.position, earlier.kept)
            && numbers
                .all(|((slot, ours), theirs)| ours == theirs || (slot.is_reserve && ours < theirs))
    });
}
