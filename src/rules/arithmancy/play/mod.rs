//! The flow of a round: what each action does, given the time and the dice.

mod action;
mod assessing;
mod charms;
mod scoring;

use jiff::Timestamp;
use rand::{Rng, RngExt};

use crate::rules::arithmancy::mastery::{Choice, QuestionSlot, choose};
use crate::rules::arithmancy::settings::check_tables;
use crate::rules::arithmancy::tuning::{
    FLUENT_ENOUGH, IDLE_TIMEOUTS_TO_PAUSE, LONG_FREEZE, MISSES_TO_FAIL, MISSES_TO_GRID, Millis,
    ROUNDS_KEPT, SHORT_FREEZE, SILENCE,
};
use crate::rules::arithmancy::{
    ArithmancyError, Assessment, Check, Learner, Outcome, Pace, Placement, Question, Round, Score,
    Settings, Summary, SummaryOf,
};
pub use action::{Action, Event};

impl Learner {
    /// Performs an action at the time `now`, and returns what happened. `tab` names the browser tab
    /// that sent it, if it says.
    pub fn play(
        &mut self,
        action: Action,
        tab: Option<String>,
        now: Timestamp,
        rng: &mut impl Rng,
    ) -> Result<Vec<Event>, ArithmancyError> {
        let playing = self.round.as_ref().and_then(|round| round.tab.as_ref());
        let is_onlooker = playing.zip(tab.as_ref()).is_some_and(|(playing, own)| playing != own);
        let interrupts = matches!(action, Action::Pause | Action::Timeout { .. } | Action::Leave);
        if is_onlooker && interrupts && self.running_question().is_some() {
            return Ok(Vec::new());
        }
        self.run_clocks(now);
        self.discount_lag(&action);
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
            Action::Start => {
                let score = Score { tables: self.settings.default_tables(), ..Score::default() };
                self.start(Round { score, tab, ..Round::default() }, now);
            }
            Action::Practise(tables) if tables.is_empty() => return Err(ArithmancyError::NoTables),
            Action::Practise(tables) => {
                check_tables(&tables, self.settings.highest_table())?;
                let score = Score { tables, is_practice: true, ..Score::default() };
                self.start(Round { score, tab, ..Round::default() }, now);
            }
            Action::StartPlacement if !self.is_offered_placement() => {}
            Action::StartPlacement => {
                let assessment = Some(Assessment::Placement(Placement::default()));
                self.start(Round { assessment, tab, ..Round::default() }, now);
            }
            Action::StartCheck => {
                let assessment = Some(Assessment::Check(Check::new(rng)));
                self.start(Round { assessment, tab, ..Round::default() }, now);
            }
            Action::Cast { question, misses_seen, answer, .. } => {
                events.extend(self.cast(question, misses_seen, answer, now));
            }
            Action::GiveUp { question } => events.extend(self.give_up(question, now)),
            Action::Timeout { .. } => self.end_gap(),
            Action::Use { question, charm } => events.extend(self.use_charm(question, charm)?),
            Action::Catch { visit } => events.extend(self.catch(visit)),
            Action::Pause => self.round.iter_mut().for_each(Round::pause),
            Action::Resume => self.resume(tab, now),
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
        } else if before.is_asking() && round.assessment.is_none() {
            self.flitter.pass(time, &before, round.base);
        }
    }

    /// The open question, unless the round is paused.
    pub fn running_question(&self) -> Option<&Question> {
        self.round.as_ref().filter(|round| !round.is_paused())?.question.as_ref()
    }

    /// Opens a round, unless one is open.
    fn start(&mut self, round: Round, now: Timestamp) {
        let score = Score { started: self.settings.local_time(now), ..round.score };
        self.summary = None;
        self.round.get_or_insert(Round { score, running_at: Some(now), ..round });
    }

    /// Takes the network's time off the clock of the question that an answer is for.
    fn discount_lag(&mut self, action: &Action) {
        let Action::Cast { question: serial, misses_seen, answer: Some(answer), took: Some(took) } =
            *action
        else {
            return;
        };
        if let Some(question) = self.round.as_mut().and_then(|round| round.question.as_mut())
            && question.serial == serial
            && question.is_asking()
            && !question.is_repeat(answer, misses_seen)
        {
            question.discount_lag(took.into());
        }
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
        if round.assessment.is_some() {
            if !question.is_asking() || answer.is_none() {
                return Vec::new();
            }
            round.idle_timeouts = 0;
            return self.mark(answer, now);
        }
        let is_right = answer == Some(question.equation.answer());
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

    fn give_up(&mut self, serial: u64, now: Timestamp) -> Vec<Event> {
        let is_open = self.running_question().is_some_and(|it| it.serial == serial);
        match self.assessment() {
            Some(Assessment::Placement(_)) if is_open => self.mark(None, now),
            _ => Vec::new(),
        }
    }

    fn end_gap(&mut self) {
        if let Some(round) = self.round.as_mut().filter(|round| !round.is_paused()) {
            round.question.take_if(|it| it.is_check && !it.is_asking() && it.reading_left() == 0);
        }
    }

    fn time_out(&mut self, has_typed: bool, now: Timestamp) -> Vec<Event> {
        // The check does not wait for anybody.
        if matches!(self.assessment(), Some(Assessment::Check(_))) {
            return self.mark(None, now);
        }
        let is_idle = !has_typed && self.question().is_some_and(|it| it.misses.is_empty());
        let events =
            if self.assessment().is_some() { self.mark(None, now) } else { self.fail(true, now) };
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

    fn resume(&mut self, tab: Option<String>, now: Timestamp) {
        if let Some(round) = &mut self.round {
            (round.tab, round.running_at) = (tab, Some(now));
        }
    }

    fn relax(&mut self) -> Result<(), ArithmancyError> {
        if !self.is_offered_relaxed() {
            return Ok(());
        }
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
        let (serial, today) = (self.last_serial.saturating_add(1), self.settings.today(now));
        if round.assessment.is_some() {
            return self.assess_on(serial, now, rng);
        }
        if round.score.is_finished() {
            let offers_relaxed = round.score.fluent < FLUENT_ENOUGH
                && self.settings.pace == Pace::Normal
                && self.relaxed_offered_on.replace(today) != Some(today);
            self.end_round();
            self.summary = Some(Summary { of: SummaryOf::Round, offers_relaxed });
            return;
        }
        let slot = QuestionSlot {
            serial,
            number: round.number(),
            follows_failure: round.follows_failure,
            follows_retry: round.follows_retry,
            today,
        };
        if let Some(choice) = choose(&self.progress, &self.pool(), &slot, rng) {
            self.ask(serial, &choice, rng);
        }
    }

    fn ask(&mut self, serial: u64, &Choice { fact, is_focus }: &Choice, rng: &mut impl Rng) {
        let Some(round) = &mut self.round else { return };
        let equation = if rng.random() { fact.equation() } else { fact.equation().reversed() };
        let limit = self.settings.pace.time_for(fact);
        round.question = Some(Question { is_focus, ..Question::new(serial, equation, limit) });
        self.last_serial = serial;
        self.progress.card_mut(fact).asked = serial;
        self.flitter.visit_if_due(serial, round.base, rng);
    }
}
