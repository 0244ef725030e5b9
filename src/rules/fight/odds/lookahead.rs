//! Looks a little way ahead, for a round that could kill or a fight that nobody can win.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::outcomes::{Explorer, Policy, State};
use crate::rules::character::{Pick, Turn};
use crate::rules::dice::TooCostly;
use crate::rules::fight::{Combat, Duel, Ending, FightError, Numbers, Position};
use crate::rules::limits;

/// Every state that can follow these, as far as those that `stops` accepts, which it returns. It fails at
/// once if `is_sought` accepts one, as it does if the budget runs out.
fn search(
    explorer: &mut Explorer<'_>,
    duel: &Duel<'_>,
    mut waiting: Vec<State>,
    stops: impl Fn(&State) -> bool,
    is_sought: impl Fn(&State) -> bool,
) -> Result<Vec<State>, TooCostly> {
    let (mut seen, mut last) = (FxHashSet::default(), Vec::new());
    while let Some(state) = waiting.pop() {
        explorer.explore(duel, &state, |_, reached| {
            for state in reached.drain(..).filter(|state| seen.insert(state.clone())) {
                if is_sought(&state) {
                    return Err(TooCostly);
                }
                if stops(&state) { &mut last } else { &mut waiting }.push(state);
            }
            Ok(())
        })?;
    }
    Ok(last)
}

impl Duel<'_> {
    /// Where a pick leads before the next dice: the step, if the round goes on, and the numbers.
    pub(in crate::rules::fight) fn preview(
        &self,
        at: Position,
        pick: Pick,
        numbers: &Numbers,
    ) -> (Option<Position>, Numbers) {
        let state = Explorer::preview(self, at, pick, numbers.clone());
        (state.position, state.numbers)
    }

    /// The start of this foe's part in a round, from where another duel has left the fighter.
    fn joining(&self, is_target: bool, numbers: Numbers) -> State {
        let mut numbers = self.facing(numbers);
        let turn = if is_target { self.first_turn(&numbers) } else { Turn::Other };
        State::at(self.enter(turn, &mut numbers), numbers)
    }
}

impl Combat<'_> {
    /// Whether the rest of a waiting round, or else the next one, could fell a fighter who takes no
    /// offer. A round that is too large to search counts as one that could.
    pub(in crate::rules::fight) fn could_fall_next(
        &self,
        picks: &BTreeMap<String, Pick>,
    ) -> Result<bool, FightError> {
        let policy = Policy::Standing(picks);
        let mut explorer = Explorer::new(&self.own, policy, &[], limits::LOOKAHEAD_STEPS);
        let mut waiting = self.waiting_choice();
        let mut foes = self.engaged();
        foes.sort_by_key(|foe| waiting.as_ref().is_none_or(|it| it.foe.id != foe.id));
        let mut ends = vec![self.own.numbers.clone()];
        for (place, foe) in foes.into_iter().enumerate() {
            let duel = self.duel(foe)?;
            let starts: FxHashSet<_> = match waiting.take() {
                Some(choice) => [State::at(Some(choice.at), choice.numbers)].into_iter().collect(),
                None => ends.into_iter().map(|numbers| duel.joining(place == 0, numbers)).collect(),
            };
            let stops = |it: &State| it.position.is_none() || duel.has_won(&it.numbers);
            let falls = |it: &State| duel.ending(&it.numbers) == Some(Ending::Lost);
            match search(&mut explorer, &duel, starts.into_iter().collect(), stops, falls) {
                Ok(last) => ends = last.into_iter().map(|it| it.numbers).collect(),
                Err(TooCostly) => return Ok(true),
            }
        }
        Ok(false)
    }

    /// Whether no dice and no choice can ever change a number that the fight's end depends on.
    pub(in crate::rules::fight) fn is_stalemate(&self) -> bool {
        let mut explorer = Explorer::new(&self.own, Policy::Best, &[], limits::LOOKAHEAD_STEPS);
        let mut is_stuck = |(place, foe)| {
            let Ok(duel) = self.duel(foe) else { return false };
            let slots = || self.fight.slots.iter().zip(&duel.numbers.0);
            let has_moved = |it: &State| {
                slots()
                    .zip(&it.numbers.0)
                    .any(|((slot, before), now)| slot.decides && before != now)
            };
            let stops = |it: &State| place > 0 && it.position.is_none();
            let start = vec![duel.joining(place == 0, duel.numbers.clone())];
            search(&mut explorer, &duel, start, stops, has_moved).is_ok()
        };
        self.engaged().into_iter().enumerate().all(&mut is_stuck)
    }
}
