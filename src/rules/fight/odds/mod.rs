//! The exact chance to win a fight.
//!
//! A fight is a Markov decision process. `outcomes.rs` lists where one roll can lead, `solver.rs`
//! searches the states, and `equations.rs` solves those that lead back to each other.

mod counters;
mod equations;
mod hero;
mod lookahead;
mod outcomes;
mod solver;

use serde::Serialize;

use super::{Duel, Numbers, Position};
use crate::rules::character::Line;
use crate::rules::dice::TooCostly;
pub use hero::{FightOdds, NoOdds};
use outcomes::{Policy, State};
use solver::Solver;

/// The chance to win, from 0 to 1, under each way to choose.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Chances {
    /// Always taking the first option.
    pub win: f64,
    /// With the best use of Luck, in a book that has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub win_with_luck: Option<f64>,
    /// With every choice made as well as possible. This and the last are `None` if they are too much work.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub win_best: Option<f64>,
}

/// The chances against these foes in turn, from the start of a round.
pub fn chances(line: &[Duel<'_>], has_luck: bool, budget: usize) -> Result<Chances, TooCostly> {
    let state = line.first().and_then(State::opening).ok_or(TooCostly)?;
    Ok(solve(line, &state, &[], &[], has_luck, budget)?.0)
}

/// The chances from one state, and the best chance from each of some `others`. `kept` holds the rolls
/// that stand for those.
fn solve(
    line: &[Duel<'_>],
    state: &State,
    others: &[State],
    kept: &[Line],
    has_luck: bool,
    budget: usize,
) -> Result<(Chances, Vec<f64>), TooCostly> {
    let fight = line.first().ok_or(TooCostly)?.fight;
    let starts: Vec<_> = others.iter().chain([state]).map(|state| &state.numbers).collect();
    let mut solver = Solver::new(line, &starts, Policy::Default, kept, budget)?;
    let mut chances = Chances { win: solver.chance(state)?, win_with_luck: None, win_best: None };
    let mut with_choices = || -> Result<_, TooCostly> {
        if fight.uses_luck() {
            solver = Solver::new(line, &starts, Policy::Luck, kept, solver.budget())?;
        }
        chances.win_with_luck = has_luck.then_some(solver.chance(state)?);
        if fight.has_other_choices() {
            solver = Solver::new(line, &starts, Policy::Best, kept, solver.budget())?;
        }
        let others = others.iter().map(|other| solver.chance(other)).collect::<Result<_, _>>()?;
        chances.win_best = Some(solver.chance(state)?);
        Ok(others)
    };
    let others = with_choices().unwrap_or_default();
    Ok((chances, others))
}

impl State {
    fn at(position: Option<Position>, numbers: Numbers) -> Self {
        Self { position, numbers, kept: None }
    }

    /// The start of a duel's next round.
    fn opening(duel: &Duel<'_>) -> Option<Self> {
        let mut numbers = duel.numbers.clone();
        let position = duel.enter(duel.first_turn(&numbers), &mut numbers)?;
        Some(Self::at(Some(position), numbers))
    }
}
