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

/// Every way that some dice can fall, with its chance.
type Throws = Rc<[(Throw, f64)]>;

pub struct Explorer<'a> {
    pub policy: Policy<'a>,
    pub kept: &'a [Line],
    /// The work that may still be done. A step is about a nanosecond.
    pub budget: usize,
    /// By their dice, and by whether they have their faces.
    throws: Vec<(Dice, bool, Throws)>,
    /// The work of going through each step once.
    costs: Vec<usize>,
}

impl<'a> Explorer<'a> {
    pub fn new(duel: &Duel<'_>, policy: Policy<'a>, kept: &'a [Line], budget: usize) -> Self {
        let derived: usize = duel.derived.iter().map(|(_, formula)| formula.size()).sum();
        let cost = |step: &Step| 60 + 2 * duel.fight.slots.len() + 4 * (step.size() + derived);
        Self {
            policy,
            kept,
            budget,
            throws: Vec::new(),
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
                let throws = self.throws(duel, roll, &numbers, line)?;
                self.charge(at, throws.len())?;
                rolled.extend(throws.iter().map(|(throw, chance)| {
                    let mut numbers = numbers.clone();
                    duel.land(roll, throw, &mut numbers);
                    (numbers, so_far * chance)
                }));
            }
            results = rolled;
        }
        let mut reached = Vec::new();
        for (numbers, chance) in results {
            self.branch(duel, at, State { position, numbers, kept }, &mut reached)?;
            found(chance, &mut reached)?;
            reached.clear();
        }
        Ok(())
    }

    fn charge(&mut self, at: Position, times: usize) -> Result<(), TooCostly> {
        spend(&mut self.budget, times * self.costs.get(at.step).copied().unwrap_or(0))
    }

    fn throws(
        &mut self,
        duel: &Duel<'_>,
        roll: &Roll,
        numbers: &Numbers,
        kept: Option<&Line>,
    ) -> Result<Throws, TooCostly> {
        let dice = duel.dice(roll, numbers).map_err(|_| TooCostly)?;
        if let Some(throw) = kept.and_then(|line| line.throw_of(&roll.name, &dice)) {
            return Ok([(throw.clone(), 1.0)].into());
        } else if !dice.has_dice() {
            return Ok([(dice.typed(dice.lowest()), 1.0)].into());
        }
        let has_faces = !roll.parts.is_empty();
        spend(&mut self.budget, 10 * self.throws.len())?;
        if let Some((.., throws)) =
            self.throws.iter().find(|it| (&it.0, it.1) == (&dice, has_faces))
        {
            return Ok(throws.clone());
        }
        let throws: Throws = if has_faces {
            dice.throws(&mut self.budget)?.into()
        } else {
            let totals = dice.distribution_within(&mut self.budget)?.0;
            spend(&mut self.budget, 200 * totals.len())?;
            totals.into_iter().map(|(total, chance)| (dice.typed(total), chance)).collect()
        };
        self.throws.push((dice, has_faces, throws.clone()));
        Ok(throws)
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
            match next.filter(|next| !duel.rolls_dice(duel.step(next.step))) {
                Some(next) => {
                    duel.work_out(duel.step(next.step), &mut state.numbers);
                    self.branch(duel, next, state, reached)?;
                }
                None => {
                    duel.forget_rolls(state.position.map(|it| it.step), &mut state.numbers);
                    reached.push(state);
                }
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
