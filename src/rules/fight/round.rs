//! Plays the rounds of a hero's fight, by rolling the dice of the stages that a `Duel` defines.

use std::collections::VecDeque;

use super::{FightError, RollOutcome, Stage};
use crate::rules::character::{Blow, Change, Edit, FightResult, Halt, Pause, Stat};
use crate::rules::encounter::{Cause, TrackerChange};

/// "Fight to the end" stops after this many rounds, divided by the number of foes who take part.
const ROUNDS_AT_ONCE: usize = 100;

/// A round in progress.
struct Play<'r> {
    /// The stages to come, each with the id of its foe.
    queue: VecDeque<(Stage, u64)>,
    log: Vec<Blow>,
    is_escape: bool,
    may_pause: bool,
    dice: &'r mut RealDice,
}

/// The totals of the player's real dice, in order. Harp rolls any that are missing.
#[derive(Default)]
struct RealDice {
    real: VecDeque<String>,
    have_rolled: bool,
}

impl RealDice {
    fn of(rolls: &str) -> Self {
        let totals = rolls.split(|c: char| c.is_whitespace() || ",;./".contains(c));
        Self {
            real: totals.filter(|it| !it.is_empty()).map(str::to_owned).collect(),
            have_rolled: false,
        }
    }
}

impl Edit<'_> {
    /// Plays one of the fight's buttons. A form that did not show the present pause does nothing,
    /// so a double tap never declines an offer of Luck that the player has not seen.
    pub fn play_round(&mut self, play: &str, pause: &str, rolls: &str) -> Result<(), FightError> {
        let is_paused = !self.effective_stats().offers().is_empty();
        if (is_paused || !pause.is_empty())
            && (!is_paused || pause != self.hero.fight_state.pause_key())
        {
            return Ok(());
        }
        let mut dice = RealDice::of(rolls);
        let typed = dice.real.len();
        match play {
            "next" => self.next_round(&mut dice)?,
            "to-the-end" => self.fight_to_the_end(&mut dice)?,
            "escape" => self.escape(&mut dice)?,
            price => {
                let place = self
                    .effective_stats()
                    .offers()
                    .iter()
                    .position(|it| price.parse() == Ok(it.price()));
                self.resume(place.ok_or(FightError::NoSuchOffer)?, true, &mut dice)?;
            }
        }
        if dice.real.is_empty() {
            Ok(())
        } else {
            Err(FightError::TooManyTotals(typed - dice.real.len()))
        }
    }

    fn is_escaping(&self) -> bool {
        self.hero.fight_state.pause.as_ref().is_some_and(|it| it.is_escape)
    }

    /// Plays the next round. At a pause it first declines the offer, and stops there if the rest of
    /// that round rolls any dice.
    fn next_round(&mut self, dice: &mut RealDice) -> Result<(), FightError> {
        if self.resume(0, true, dice)?
            && (dice.have_rolled || self.hero.fight_state.halt.is_some() || !self.is_undecided())
        {
            return Ok(());
        }
        self.begin(false, true, dice)
    }

    fn escape(&mut self, dice: &mut RealDice) -> Result<(), FightError> {
        let was_escaping = self.is_escaping();
        if self.resume(0, false, dice)? && (was_escaping || !self.is_undecided()) {
            return Ok(());
        }
        self.begin(true, true, dice)
    }

    /// Plays on without Luck, until the fight is decided or needs the player.
    fn fight_to_the_end(&mut self, dice: &mut RealDice) -> Result<(), FightError> {
        for _ in 0..ROUNDS_AT_ONCE.div_ceil(self.effective_stats().engaged().len().max(1)) {
            if self.effective_stats().could_die_next()? {
                self.change_fight_state(|state| state.halt = Some(Halt::Danger));
                return Ok(());
            }
            if !self.resume(0, false, dice)? {
                self.begin(false, false, dice)?;
            }
            if self.hero.fight_state.halt.is_some() || !self.is_undecided() {
                return Ok(());
            }
        }
        self.change_fight_state(|state| state.halt = Some(Halt::RoundLimit));
        Ok(())
    }

    fn is_undecided(&self) -> bool {
        !self.effective_stats().foes().is_empty() && !self.hero.is_dead(self.book)
    }

    fn begin(
        &mut self,
        is_escape: bool,
        may_pause: bool,
        dice: &mut RealDice,
    ) -> Result<(), FightError> {
        if !self.is_undecided() {
            return Err(FightError::NoFight);
        }
        let (stats, mut queue) = (self.effective_stats(), VecDeque::new());
        for (place, foe) in stats.engaged().into_iter().enumerate() {
            let (duel, _) = stats.duel(foe)?;
            let stages = match (place, is_escape) {
                (0, false) => duel.round(),
                (0, true) => Vec::from_iter(duel.escape()),
                (_, false) => vec![duel.off_target_stage()],
                (_, true) => Vec::new(),
            };
            queue.extend(stages.into_iter().map(|stage| (stage, foe.id)));
        }
        // Foes who strike first all do so before the hero.
        if queue.front().is_some_and(|(stage, _)| !stage.is_heros_roll()) {
            queue.make_contiguous().sort_by_key(|(stage, _)| stage.is_heros_roll());
        }
        self.push(Change::RoundBegun { is_escape });
        self.run(Play { queue, log: Vec::new(), is_escape, may_pause, dice }, 1)
    }

    /// Takes the offer at this index, and plays the rest of the round. Returns `false` if there was
    /// no pause.
    fn resume(
        &mut self,
        place: usize,
        may_pause: bool,
        dice: &mut RealDice,
    ) -> Result<bool, FightError> {
        let Some(Pause { blow, rest, is_escape }) = self.hero.fight_state.pause.clone() else {
            return Ok(false);
        };
        let outcome = self.effective_stats().offers().get(place).copied();
        self.push(Change::RoundResumed);
        let mut play = Play {
            queue: rest.into(),
            log: self.hero.fight_state.log.clone(),
            is_escape,
            may_pause,
            dice,
        };
        // There is no outcome if the foe was removed during the pause.
        if let Some(outcome) = outcome {
            self.apply_outcome(blow, outcome, &mut play);
        }
        self.run(play, 0).map(|()| true)
    }

    /// Plays the queued stages, until the round ends or pauses for an offer of Luck.
    fn run(&mut self, mut play: Play<'_>, new_rounds: u32) -> Result<(), FightError> {
        let mut pause = None;
        while let Some((stage, foe_id)) =
            play.queue.pop_front().filter(|_| !self.hero.is_dead(self.book))
        {
            let stats = self.hero.effective_stats(self.book);
            let Some(foe) = stats.foes().into_iter().find(|foe| foe.id == foe_id) else {
                continue;
            };
            let (duel, vitals) = stats.duel(foe)?;
            let mut throws = Vec::new();
            for dice in duel.dice(stage) {
                play.dice.have_rolled |= dice.has_dice();
                let real = if dice.has_dice() { play.dice.real.pop_front() } else { None };
                throws.push(real.map_or_else(
                    || Ok(dice.throw(&mut self.rng)),
                    |typed| dice.real_throw(&typed),
                )?);
            }
            let luck = vitals.luck + duel.luck_bonus;
            let mut blow = Blow {
                stage,
                foe_id,
                foe_name: foe.name.clone(),
                throws,
                hero: duel.hero,
                foe: duel.foe,
                luck,
                outcome: RollOutcome::default(),
            };
            let outcomes = duel.outcomes(stage, blow.totals(), vitals);
            blow.outcome = outcomes.first().copied().unwrap_or_default();
            if play.may_pause && outcomes.len() > 1 {
                pause = Some(Pause { blow, rest: play.queue.into(), is_escape: play.is_escape });
                break;
            }
            let outcome = blow.outcome;
            self.apply_outcome(blow, outcome, &mut play);
        }

        let (is_over, lowest_hp) = (pause.is_none(), self.lowest_foe_hp(&play.log));
        self.change_fight_state(|state| {
            (state.rounds, state.log, state.pause, state.halt) =
                (state.rounds.saturating_add(new_rounds), play.log, pause, None);
            if !is_over {
                return;
            }
            // Each stop is cleared once it is reached, so the player can fight on.
            let is_wounded =
                state.log.iter().any(|blow| blow.outcome.hero_loss + blow.outcome.foe_loss > 0);
            let stops = [
                (
                    state
                        .options
                        .stop_after
                        .take_if(|last| i64::from(state.rounds) >= i64::from(*last))
                        .is_some(),
                    Halt::Rounds,
                ),
                (
                    state
                        .options
                        .stop_at_hp
                        .take_if(|at| lowest_hp.is_some_and(|hp| hp <= *at))
                        .is_some(),
                    Halt::FoeWeakened,
                ),
                (is_wounded && std::mem::take(&mut state.options.stop_at_wound), Halt::Wound),
            ];
            state.halt =
                stops.into_iter().find_map(|(is_reached, halt)| is_reached.then_some(halt));
        });
        if is_over && play.is_escape && !self.hero.is_dead(self.book) {
            self.end_fight(FightResult::Escape)?;
        }
        Ok(())
    }

    fn lowest_foe_hp(&self, log: &[Blow]) -> Option<i32> {
        let foes = self.hero.fight.iter().flat_map(|foes| &foes.combatants);
        foes.filter(|foe| log.iter().any(|blow| blow.foe_id == foe.id))
            .filter_map(|foe| foe.hp)
            .min()
    }

    /// Applies an outcome: spends its Luck, wounds either side, and queues its next stage.
    fn apply_outcome(&mut self, blow: Blow, outcome: RollOutcome, play: &mut Play<'_>) {
        let book = self.book;
        let luck = book.luck_stat();
        for (rule, loss) in [(luck, outcome.cost), (book.health(), outcome.hero_loss)] {
            if let Some(rule) = rule {
                self.change_stat(rule, |stat| Stat { value: (stat.value - loss).max(0), ..stat });
            }
        }
        let foe =
            self.effective_stats().foes().into_iter().find(|foe| foe.id == blow.foe_id).cloned();
        if let Some(before) = foe.filter(|_| outcome.foe_loss > 0) {
            let mut after = before.clone();
            after.hp = before.hp.map(|hp| (hp - outcome.foe_loss).max(0));
            let change =
                TrackerChange::Updated { cause: Cause::Damage(outcome.foe_loss), before, after };
            self.push(Change::Fight { change: change.into() });
        }
        outcome.next.into_iter().for_each(|next| play.queue.push_front((next, blow.foe_id)));
        play.log.push(Blow { outcome, ..blow });
    }
}
