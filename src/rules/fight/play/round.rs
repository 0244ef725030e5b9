//! Plays one round, step by step, and stores what happened.

use std::collections::BTreeMap;

use super::standing_pick;
use crate::rules::character::{
    Change, Edit, FightResult, FightState, Halt, Line, OpenChoice, Pick, Progress, Round, Stat,
    Turn,
};
use crate::rules::dice::{RealDice, spend};
use crate::rules::encounter::{Cause, TrackerChange};
use crate::rules::fight::duel::{Bounds, rolled_before};
use crate::rules::fight::{Combat, Duel, FightError, Numbers, Position};
use crate::rules::journal::json_bytes;
use crate::rules::limits;
use crate::rules::rulebook::fight::Source;

/// The work that each byte of a round's record counts for, which keeps a round to about 650 KB.
const WORK_PER_BYTE: usize = 30;

/// What the player brings to one tap.
pub struct Table {
    pub dice: RealDice,
    /// The answers to the remembered choices.
    pub picks: BTreeMap<String, Pick>,
    /// Whether play may wait for a choice.
    pub may_ask: bool,
    pub has_rolled: bool,
    /// The work that the tap may still do.
    pub budget: usize,
}

impl Table {
    pub fn new(dice: RealDice, picks: BTreeMap<String, Pick>, may_ask: bool) -> Self {
        Self { dice, picks, may_ask, has_rolled: false, budget: limits::TAP_STEPS }
    }
}

/// A round in progress.
pub struct Play<'t> {
    pub round: Round,
    /// Lines that were taken back for an offer. Their dice stand.
    pub kept: Vec<Line>,
    pub table: &'t mut Table,
    /// Whether to go on past the turn in hand.
    pub has_later_turns: bool,
}

impl Combat<'_> {
    /// The turns from this one to the end of the round, as far as they are known. The order of the
    /// blows is settled only after `start` and `before`.
    pub(super) fn turns_from(&self, first: Turn, target: u64) -> Vec<(Turn, u64)> {
        let Turn::Round(_, is_reversed) = first else { return vec![(first, target)] };
        let places = (0..=u8::MAX).take(self.fight.turns.round.len());
        let mut turns: Vec<_> =
            places.map(|place| (Turn::Round(place, is_reversed), target)).collect();
        let others = self.engaged().into_iter().filter(|foe| foe.id != target);
        let together = self.stats.hero.fight_state.options.together;
        // Foes who strike first all do so before the hero.
        let place = if is_reversed { 1 } else { turns.len() };
        turns.splice(place..place, others.filter(|_| together).map(|foe| (Turn::Other, foe.id)));
        turns
    }
}

impl Edit<'_> {
    pub(super) fn begin(&mut self, is_escape: bool, table: &mut Table) -> Result<(), FightError> {
        let combat = self.combat().ok().filter(Combat::is_undecided).ok_or(FightError::NoFight)?;
        let engaged = combat.engaged();
        let duels = engaged.iter().map(|foe| combat.duel(foe)).collect::<Result<Vec<_>, _>>()?;
        let (target, duel) = engaged.first().zip(duels.first()).ok_or(FightError::NoFight)?;
        let first = if is_escape { Turn::Flee } else { duel.first_turn(&duel.numbers) };
        let turns = combat.turns_from(first, target.id);
        let round = Round { fighter: combat.fighter.to_owned(), turns, ..Round::default() };

        self.push(Change::RoundBegun { is_escape });
        let before = self.hero.fight_state.clone();
        let (state, foes) = (&mut self.hero.fight_state, &self.hero.fight);
        for ids in [&mut state.met, &mut state.beaten] {
            ids.retain(|id| foes.as_ref().is_some_and(|foes| foes.get(*id).is_some()));
        }
        (state.rounds, state.log, state.halt) =
            (state.rounds.saturating_add(1).min(i32::MAX.unsigned_abs()), Vec::new(), None);
        self.run(Play { round, kept: Vec::new(), table, has_later_turns: true }, None, before)
    }

    /// Plays the round's turns, or those from a choice on. The fight's state is changed in place as they
    /// go, and is then recorded as one change from what it was `before`.
    pub(super) fn run(
        &mut self,
        mut play: Play<'_>,
        mut resumed: Option<(OpenChoice, Pick)>,
        before: FightState,
    ) -> Result<(), FightError> {
        (self.hero.fight_state.round, self.hero.fight_state.pause) = (None, None);
        play.round.progress = Progress::Played;
        let mut place = resumed.as_ref().map_or(0, |(choice, _)| choice.turn);
        while place < play.round.turns.len() && play.round.progress != Progress::Waiting {
            self.play_turn(&mut play, place, resumed.take())?;
            place = if play.has_later_turns { place + 1 } else { usize::MAX };
        }

        let Play { round, table, .. } = play;
        let has_ended = round.progress == Progress::Fled && round.choices.is_empty();
        let halt =
            (round.progress != Progress::Waiting).then(|| self.reached_stop(&round)).flatten();
        let state = &mut self.hero.fight_state;
        state.halt =
            halt.or(state.halt.filter(|it| !matches!(it, Halt::Danger | Halt::RoundLimit)));
        (state.round, state.picks) = (Some(round), table.picks.clone());
        let after = state.clone().into();
        self.push(Change::FightState { before: before.into(), after });
        if has_ended { self.end_fight(FightResult::Escape) } else { Ok(()) }
    }

    fn play_turn(
        &mut self,
        play: &mut Play<'_>,
        place: usize,
        resumed: Option<(OpenChoice, Pick)>,
    ) -> Result<(), FightError> {
        let (hero, Some((turn, foe_id))) =
            (self.hero.clone(), play.round.turns.get(place).copied())
        else {
            return Ok(());
        };
        let combat = hero.combat(self.book).and_then(|it| it.fought_by(&play.round.fighter));
        let Some(combat) = combat.filter(|combat| !combat.has_lost()) else { return Ok(()) };
        let Some(foe) = combat.foe(foe_id).filter(|foe| !combat.is_beaten(foe)) else {
            return Ok(());
        };
        let duel = combat.duel(foe)?;
        let mut numbers = duel.numbers.clone();
        let (mut position, mut given, mut stays) = (duel.enter(turn, &mut numbers), None, false);
        if let Some((choice, pick)) = resumed {
            (position, given) = (duel.resume(turn, &choice, &mut numbers), Some(pick));
        }

        let mut steps = 0..limits::TURN_STEPS;
        while let Some(at) = position.filter(|_| duel.ending(&numbers).is_none()) {
            steps.next().ok_or(FightError::EndlessTurn)?;
            let step = duel.step(at.step).id.clone();
            let mut line =
                Line { turn, foe_id, foe_name: foe.name.clone(), step, ..Line::default() };
            self.roll(play, &duel, at, &mut line, &mut numbers)?;
            let picks = duel.picks(duel.step(at.step), &numbers).len();
            let work = picks * (1000 + 20 * picks + 10 * duel.step(at.step).size());
            spend(&mut play.table.budget, work).map_err(|_| FightError::RoundTooLarge)?;
            let Some(pick) = given.take().or_else(|| play.choose(&duel, at, place, &numbers))
            else {
                play.round.progress = Progress::Waiting;
                return Ok(());
            };
            let branch = duel.take_noted(at, pick, &mut numbers, &mut line);
            for moved in &line.moved {
                self.move_number(combat.fighter, foe_id, &moved.source, moved.by);
            }
            if duel.is_worth_telling(at, &line) {
                spend(&mut play.table.budget, WORK_PER_BYTE * json_bytes(&line))
                    .map_err(|_| FightError::RoundTooLarge)?;
                play.round.lines.push(line);
            }
            stays |= branch.is_some_and(|it| it.stays);
            position = branch.and_then(|it| it.next).map(|step| Position { turn, step });
        }

        let FightState { met, beaten, .. } = &mut self.hero.fight_state;
        beaten.extend(duel.is_won_for_now(&numbers).then_some(foe_id));
        met.extend((turn == Turn::Start && !met.contains(&foe_id)).then_some(foe_id));
        if let (Turn::Start | Turn::Before, Some(next)) = (turn, duel.turn_after(turn, &numbers)) {
            play.round.turns.splice(place + 1.., combat.turns_from(next, foe_id));
        } else if turn == Turn::Flee && !stays && duel.ending(&numbers).is_none() {
            play.round.progress = Progress::Fled;
        }
        Ok(())
    }

    /// Rolls a step's dice. Those that stand from before come first, then the player's own, then Harp's.
    fn roll(
        &mut self,
        play: &mut Play<'_>,
        duel: &Duel<'_>,
        at: Position,
        line: &mut Line,
        numbers: &mut Numbers,
    ) -> Result<(), FightError> {
        let step = duel.step(at.step);
        let first = play.kept.iter().position(|it| (it.turn, it.foe_id) == (at.turn, line.foe_id));
        let own = play.kept.split_at(first.unwrap_or(play.kept.len())).1;
        let own = own.chunk_by(|a, b| a.foe_id == b.foe_id).next().unwrap_or_default();
        let place =
            first.zip(rolled_before(own, at.turn, step)).map(|(first, place)| first + place);
        let kept = place.and_then(|place| play.kept.drain(..=place).next_back());
        for roll in &step.rolls {
            let dice = duel.dice(roll, numbers)?.if_storable()?;
            let throw = match kept.as_ref().and_then(|line| line.throw_of(&roll.name, &dice)) {
                Some(throw) => throw.clone(),
                None if dice.has_dice() && !play.table.dice.is_empty() => {
                    play.table.dice.faces(&dice, !roll.parts.is_empty())?
                }
                None => dice.throw(&mut self.rng),
            };
            play.table.has_rolled |= dice.has_dice();
            line.rolls.push(duel.land_noted(roll, throw, numbers));
        }
        Ok(())
    }

    /// Moves one of the fight's lasting numbers, where it is stored.
    pub(super) fn move_number(&mut self, fighter: &str, foe_id: u64, source: &Source, by: i32) {
        let (book, Some(fight)) = (self.book, self.hero.fight_rules(self.book)) else { return };
        let moved = |number: i32| limits::clamped(i64::from(number) + i64::from(by));
        match source {
            Source::Hero(id) if let Some(rule) = book.stat_of(fighter, id) => {
                self.change_stat(rule, |stat| Stat {
                    value: moved(stat.value).clamp(rule.floor(), stat.ceiling()),
                    ..stat
                });
            }
            Source::Value(id) if let Some(value) = fight.values.iter().find(|it| it.id == *id) => {
                let number = self.hero.fight_state.values.entry(id.clone()).or_insert(value.start);
                *number = moved(*number);
            }
            Source::Foe(id) => {
                let mut foes = self.hero.fight.iter().flat_map(|foes| &foes.combatants);
                let Some(before) = foes.find(|foe| foe.id == foe_id).cloned() else { return };
                let (mut after, usual) =
                    (before.clone(), fight.foe_stat(id).and_then(|it| it.default));
                let cause = if *id == fight.foe_health.id {
                    let most = after.max_hp.unwrap_or(limits::NUMBER);
                    after.hp = after.hp.or(usual).map(|hp| Bounds::of(0, most).stop(hp, moved(hp)));
                    if by < 0 {
                        Cause::Damage(limits::clamped((-by).into()))
                    } else {
                        Cause::Healing
                    }
                } else {
                    let number = after.stats.entry(id.clone()).or_insert(usual.unwrap_or(0));
                    *number = moved(*number);
                    Cause::Edit
                };
                self.push(Change::Fight {
                    change: TrackerChange::Updated { cause, before, after }.into(),
                });
            }
            _ => {}
        }
    }

    /// The stop among the fight's options that this round has reached. Each is cleared, so the player can fight on.
    fn reached_stop(&mut self, round: &Round) -> Option<Halt> {
        let fight = self.hero.fight_rules(self.book)?;
        let foes = self.hero.fight.iter().flat_map(|foes| &foes.combatants);
        let fought = foes.filter(|foe| round.turns.iter().any(|(_, id)| *id == foe.id));
        let lowest = fought.filter_map(|foe| foe.hp).min();
        let mut moves = round.lines.iter().flat_map(|line| &line.moved);
        let is_wounded = moves.any(|it| it.by < 0 && fight.is_health(&it.source));
        let FightState { options, rounds, .. } = &mut self.hero.fight_state;
        let stops = [
            (
                options.stop_after.take_if(|last| i64::from(*rounds) >= (*last).into()).is_some(),
                Halt::Rounds,
            ),
            (
                options.stop_at_hp.take_if(|at| lowest.is_some_and(|hp| hp <= *at)).is_some(),
                Halt::FoeWeakened,
            ),
            (is_wounded && std::mem::take(&mut options.stop_at_wound), Halt::Wound),
        ];
        stops.into_iter().find_map(|(is_reached, halt)| is_reached.then_some(halt))
    }
}

impl Play<'_> {
    /// The branch that a step takes now, or `None` if play must wait for the player.
    fn choose(
        &mut self,
        duel: &Duel<'_>,
        at: Position,
        turn: usize,
        numbers: &Numbers,
    ) -> Option<Pick> {
        let step = duel.step(at.step);
        if step.is_remembered {
            // In a round that is played again, it is answered as it was.
            let kept = self.kept.iter().find(|line| line.turn == at.turn && line.step == step.id);
            let kept = kept.map(|line| BTreeMap::from([(step.id.clone(), line.pick)]));
            let pick = standing_pick(
                step,
                &duel.picks(step, numbers),
                kept.as_ref().unwrap_or(&self.table.picks),
            );
            if kept.is_none() && step.branches.get(pick.0).is_some_and(|option| option.is_once) {
                self.table.picks.remove(&step.id);
            }
            return Some(pick);
        }
        let picks = duel.worthwhile_picks(at, numbers);
        let (default, has_others) = (picks.first().copied().unwrap_or_default(), picks.len() > 1);
        let must_ask = has_others && duel.leads_to_dice(at, default, numbers);
        if has_others && (self.table.may_ask || !must_ask) {
            let (line, locals) = (self.round.lines.len(), duel.locals(at, numbers));
            self.round.choices.push(OpenChoice { turn, line, step: step.id.clone(), locals });
            self.round
                .choices
                .drain(..self.round.choices.len().saturating_sub(limits::OPEN_CHOICES));
        }
        (!(must_ask && self.table.may_ask)).then_some(default)
    }
}
