//! A hero's chances in the open fight, and the price of each choice that it offers.

use super::outcomes::{State, after};
use super::{Chances, solve};
use crate::rules::character::Turn;
use crate::rules::fight::Combat;

#[derive(Debug, Clone, PartialEq)]
pub struct FightOdds {
    /// The best chances count the offers that are still open.
    pub chances: Chances,
    /// The best chance if no offer is taken.
    pub declined: f64,
    /// The best chance after each of [`Combat::offers`].
    pub offers: Vec<f64>,
    /// The best chance after each answer to the first of [`Combat::remembered`], if the next round opens with it.
    pub answers: Vec<f64>,
}

/// Why a fight's odds cannot be given.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NoOdds {
    /// Several foes attack at once.
    Together,
    /// The options stop the fight before it is decided.
    StopsEarly,
    TooCostly,
    Escaping,
    /// A foe lacks a number.
    Unknown,
}

impl Combat<'_> {
    /// Computes the odds against all the foes in turn. This can take milliseconds, so keep it off the
    /// writer and the async threads.
    pub fn odds(&self, budget: usize) -> Result<FightOdds, NoOdds> {
        let (options, round) = (&self.stats.hero.fight_state.options, self.round());
        let (mut foes, mut offers) = (self.foes(), self.offers());
        let turns = round.iter().flat_map(|it| &it.turns).filter(|_| !offers.is_empty());
        let has_turn = |turn| turns.clone().any(|it| it.0 == turn);
        if options.together && foes.len() > 1 {
            return Err(NoOdds::Together);
        } else if options.stops_early() {
            return Err(NoOdds::StopsEarly);
        } else if has_turn(Turn::Flee) && (self.has_fled() || self.waiting_choice().is_some()) {
            return Err(NoOdds::Escaping);
        }
        // An offer has a price only where taking it up leads on to the same line of foes.
        let is_priced = !has_turn(Turn::Other)
            && !has_turn(Turn::Flee)
            && round.as_ref().is_some_and(|round| round.fighter == self.fighter)
            && offers.iter().all(|it| self.is_beaten(it.foe) || foes.first() == Some(&it.foe));
        offers.retain(|_| is_priced);
        foes.splice(..0, offers.first().map(|it| it.foe).filter(|foe| self.is_beaten(foe)));
        let line = foes.into_iter().map(|foe| self.duel(foe)).collect::<Result<Vec<_>, _>>();
        let line = line.map_err(|_| NoOdds::Unknown)?;
        let duel = line.first().ok_or(NoOdds::Unknown)?;

        let waiting = self.waiting_choice().map(|it| State::at(Some(it.at), it.numbers));
        let state = waiting.or_else(|| State::opening(duel)).ok_or(NoOdds::Unknown)?;
        let taken = offers.iter().map(|offer| {
            let kept = Some(offer.line);
            after(
                duel,
                offer.at,
                offer.pick,
                State { kept, ..State::at(None, offer.numbers.clone()) },
            )
            .0
        });
        let first =
            self.remembered().into_iter().next().filter(|_| duel.ending(&state.numbers).is_none());
        let opening =
            state.position.zip(first).filter(|(at, it)| duel.step(at.step).id == it.step.id);
        let answered = opening.iter().flat_map(|(at, choice)| {
            choice.picks.iter().map(|pick| after(duel, *at, *pick, state.clone()).0)
        });
        let others: Vec<_> = taken.chain(answered).collect();
        let kept = round.as_ref().map_or(&[][..], |round| &round.lines);
        let has_luck = self.fight.uses_luck();
        let (mut chances, mut prices) =
            solve(&line, &state, &others, kept, has_luck, budget).map_err(|_| NoOdds::TooCostly)?;

        let (declined, answers) =
            (chances.win_best.unwrap_or(0.0), prices.split_off(offers.len().min(prices.len())));
        chances.win_best = chances.win_best.map(|best| prices.iter().copied().fold(best, f64::max));
        if !self.fight.has_other_choices() {
            chances.win_with_luck = chances.win_best.filter(|_| has_luck);
        }
        Ok(FightOdds { chances, declined, offers: prices, answers })
    }
}
