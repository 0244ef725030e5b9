//! The flow of a round: what each action does, given the time and the dice.

use jiff::Timestamp;
use rand::{Rng, RngExt};

use super::mastery::{Choice, QuestionSlot, choose};
use super::settings::check_tables;
use super::tuning::{
    FLUENT_ENOUGH, IDLE_TIMEOUTS_TO_PAUSE, LONG_FREEZE, MISSES_TO_FAIL, MISSES_TO_GRID, Millis,
    ROUNDS_KEPT, SHORT_FREEZE, SILENCE,
};
use super::{
    ArithmancyError, Fact, Item, Learner, Outcome, Pace, Question, Round, Score, Settings, Summary,
    Tables,
};

/// What a learner can do. An action that does not fit the state of play, such as a stale answer,
/// does nothing.
#[derive(Debug, Clone, PartialEq)]
pub enum Action {
    /// Starts the default round, on the pinned tables or else on the levels.
    Start,
    Practise(Tables),
    /// Answers an open question, or moves on from a revealed answer.
    Cast {
        question: u64,
        misses_seen: usize,
        answer: Option<u16>,
    },
    /// The page reports that time is up. Only the server's clock decides whether it is.
    Timeout {
        has_typed: bool,
    },
    Use {
        question: u64,
        charm: Item,
    },
    Catch {
        visit: u64,
    },
    Pause,
    Resume,
    /// Ends the round early, or puts its summary away.
    Leave,
    /// Accepts the offer of the Relaxed pace.
    Relax,
}

/// Something that happened, for the page to announce.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Event {
    Solved { a: u8, b: u8, outcome: Outcome, gold: u32 },
    Missed(u16),
    Failed { timed_out: bool },
    Mastered(Fact),
    LevelComplete(usize),
    FocusQueued(Fact),
    Used(Item),
    Caught,
}

impl Learner {
    /// Performs an action at the time `now`, and returns what happened.
    pub fn play(
        &mut self,
        action: Action,
        now: Timestamp,
        rng: &mut impl Rng,
    ) -> Result<Vec<Event>, ArithmancyError> {
        self.run_clocks(now);
        let has_timed_out = self.running_question().is_some_and(|question| question.is_late_by(0));
        let mut events = match action {
            // A page reports a timeout at once. This one did not, so it was offline, and the
            // question is dropped.
            Action::Pause | Action::Resume if has_timed_out => {
                self.round.iter_mut().for_each(Round::void);
                Vec::new()
            }
            Action::Timeout { has_typed } if has_timed_out => self.time_out(has_typed, now),
            _ if has_timed_out => self.time_out(true, now),
            _ => Vec::new(),
        };
        match action {
            Action::Start => self.start(self.settings.default_tables(), now)?,
            Action::Practise(tables) if tables.is_empty() => return Err(ArithmancyError::NoTables),
            Action::Practise(tables) => self.start(tables, now)?,
            Action::Cast { question, misses_seen, answer } => {
                events.extend(self.cast(question, misses_seen, answer, now));
            }
            Action::Timeout { .. } => {}
            Action::Use { question, charm } => events.extend(self.use_charm(question, charm)?),
            Action::Catch { visit } => events.extend(self.catch(visit)),
            Action::Pause => self.round.iter_mut().for_each(Round::pause),
            Action::Resume => self.resume(now),
            Action::Leave => self.end_round(),
            Action::Relax => self.relax()?,
        }
        self.move_on(now, rng);
        Ok(events)
    }

    /// Brings every clock up to `now`. If the page has been silent for too long, the question is
    /// dropped.
    pub fn run_clocks(&mut self, now: Timestamp) {
        let Some(round) = &mut self.round else { return };
        let (Some(then), Some(question)) = (&mut round.running_at, &mut round.question) else {
            return;
        };
        // The system's clock can be set back.
        let time: Millis = (now.as_millisecond() - then.as_millisecond()).max(0);
        *then = now;

        let before = question.clone();
        question.pass(time);
        if question.is_late_by(SILENCE) {
            round.void();
        } else if before.is_asking() {
            self.flitter.pass(time, &before, round.base);
        }
    }

    /// The open question, unless the round is paused.
    pub fn running_question(&self) -> Option<&Question> {
        self.round.as_ref().filter(|round| !round.is_paused())?.question.as_ref()
    }

    fn start(&mut self, tables: Tables, now: Timestamp) -> Result<(), ArithmancyError> {
        check_tables(&tables, self.settings.highest_table())?;
        self.summary = None;
        self.round.get_or_insert(Round {
            score: Score { started: self.settings.local_time(now), tables, ..Score::default() },
            question: None,
            running_at: Some(now),
            base: 0,
            follows_failure: false,
            idle_timeouts: 0,
        });
        Ok(())
    }

    fn cast(
        &mut self,
        serial: u64,
        misses_seen: usize,
        answer: Option<u16>,
        now: Timestamp,
    ) -> Vec<Event> {
        let Some(round) = self.round.as_mut().filter(|round| !round.is_paused()) else {
            return Vec::new();
        };
        let Some(question) = round.question.as_mut().filter(|it| it.serial == serial) else {
            return Vec::new();
        };
        let is_right = answer == Some(question.fact().product());
        if !question.is_asking() {
            // A second post of the wrong answer that revealed it must not move on.
            round.question.take_if(|it| it.reading_left() == 0 && (is_right || answer.is_none()));
            return Vec::new();
        }
        let Some(answer) = answer.filter(|answer| !question.is_repeat(*answer, misses_seen)) else {
            return Vec::new();
        };

        round.idle_timeouts = 0;
        if is_right {
            let outcome = question.outcome_if_right();
            return self.settle(outcome, now);
        }
        question.misses.push(answer);
        question.cap_at(Outcome::Helped);
        match question.misses.len() {
            MISSES_TO_FAIL.. => return self.fail(false, now),
            MISSES_TO_GRID => question.freeze(LONG_FREEZE),
            _ => question.freeze(SHORT_FREEZE),
        }
        vec![Event::Missed(answer)]
    }

    fn time_out(&mut self, has_typed: bool, now: Timestamp) -> Vec<Event> {
        let is_idle = !has_typed && self.question().is_some_and(|it| it.misses.is_empty());
        let events = self.fail(true, now);
        if let Some(round) = &mut self.round {
            round.idle_timeouts = if is_idle { round.idle_timeouts + 1 } else { 0 };
            if round.idle_timeouts >= IDLE_TIMEOUTS_TO_PAUSE {
                round.idle_timeouts = 0;
                round.pause();
            }
        }
        events
    }

    fn fail(&mut self, timed_out: bool, now: Timestamp) -> Vec<Event> {
        [vec![Event::Failed { timed_out }], self.settle(Outcome::Failed, now)].concat()
    }

    fn resume(&mut self, now: Timestamp) {
        if let Some(round) = &mut self.round {
            round.running_at = Some(now);
        }
    }

    fn relax(&mut self) -> Result<(), ArithmancyError> {
        self.summary = self.summary.map(|_| Summary { offers_relaxed: false });
        self.configure(Settings { pace: Pace::Relaxed, ..self.settings.clone() })
    }

    fn end_round(&mut self) {
        self.summary = None;
        if let Some(round) = self.round.take().filter(|round| round.score.answered > 0) {
            self.history.insert(0, round.score);
            self.history.truncate(ROUNDS_KEPT);
        }
    }

    /// Gives a running round that has no question its next one, or its summary.
    fn move_on(&mut self, now: Timestamp, rng: &mut impl Rng) {
        let Some(round) = self.round.as_ref().filter(|it| !it.is_paused() && it.question.is_none())
        else {
            return;
        };
        let today = self.settings.today(now);
        if round.score.is_finished() {
            let offers_relaxed = round.score.fluent < FLUENT_ENOUGH
                && self.settings.pace == Pace::Normal
                && self.relaxed_offered_on.replace(today) != Some(today);
            self.end_round();
            self.summary = Some(Summary { offers_relaxed });
            return;
        }
        let serial = self.last_serial.saturating_add(1);
        let slot = QuestionSlot {
            serial,
            number: round.number(),
            follows_failure: round.follows_failure,
            today,
        };
        if let Some(choice) = choose(&self.progress, &self.pool(), &slot, rng) {
            self.ask(serial, &choice, rng);
        }
    }

    fn ask(&mut self, serial: u64, &Choice { fact, is_focus }: &Choice, rng: &mut impl Rng) {
        let Some(round) = &mut self.round else { return };
        let (a, b) = if rng.random() { (fact.small, fact.large) } else { (fact.large, fact.small) };
        round.question = Some(Question {
            serial,
            a,
            b,
            is_focus,
            limit: self.settings.pace.time_for(fact),
            elapsed: 0,
            frozen: 0,
            shown: 0,
            misses: Vec::new(),
            charms_used: Vec::new(),
            at_best: Outcome::Fluent,
            revealed: None,
        });
        self.last_serial = serial;
        self.progress.card_mut(fact).asked = serial;
        self.flitter.visit_if_due(serial, round.base, rng);
    }
}
