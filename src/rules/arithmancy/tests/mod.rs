//! Whole games, played on a clock of their own.

mod activity;
mod answering;
mod check;
mod kinds;
mod placement;
mod properties;
mod rewards;
mod rounds;

use jiff::{SignedDuration, Timestamp};
use rand::SeedableRng;
use rand::rngs::StdRng;

use super::tuning::Millis;
use super::*;
use crate::rules::arithmancy::ArithmancyError;

const DAY: Millis = 86_400_000;

struct Game {
    learner: Learner,
    now: Timestamp,
    rng: StdRng,
}

impl Game {
    fn new(pace: Pace, seed: u64) -> Self {
        let mut learner = Learner::new("Ada", Item::Sky, "UTC").unwrap();
        learner.settings.pace = pace;
        Self {
            learner,
            now: "2026-03-02T16:00Z".parse().unwrap(),
            rng: StdRng::seed_from_u64(seed),
        }
    }

    /// On the first question of a round.
    fn started(pace: Pace) -> Self {
        let mut game = Self::new(pace, 1);
        game.act(Action::Start);
        game
    }

    fn with_charms(mut self) -> Self {
        self.learner.trunk.gold = 140;
        for (charm, bought) in Category::Charm.items().iter().flat_map(|it| [(*it, 0), (*it, 1)]) {
            self.learner.trunk.buy(charm, bought).unwrap();
        }
        self
    }

    fn wait(&mut self, time: Millis) -> &mut Self {
        self.now += SignedDuration::from_millis(time);
        self
    }

    fn attempt(&mut self, action: Action) -> Result<Vec<Event>, ArithmancyError> {
        self.learner.play(action, None, self.now, &mut self.rng)
    }

    fn act(&mut self, action: Action) -> Vec<Event> {
        self.attempt(action).unwrap()
    }

    fn round(&self) -> &Round {
        self.learner.round.as_ref().unwrap()
    }

    fn question(&self) -> Question {
        self.learner.question().unwrap().clone()
    }

    fn limit(&self) -> Millis {
        self.question().limit.unwrap()
    }

    fn gold(&self) -> u32 {
        self.learner.trunk.gold
    }

    /// An answer that is this far above the right one.
    fn answer(&self, error: u16) -> Action {
        self.typed(self.question().equation.answer() + error, None)
    }

    fn typed(&self, answer: u16, took: Option<u32>) -> Action {
        let question = self.question();
        Action::Cast {
            question: question.serial,
            misses_seen: question.misses.len(),
            answer: Some(answer),
            took,
        }
    }

    fn today(&self) -> Date {
        self.learner.settings.today(self.now)
    }

    fn learn(&mut self, facts: impl IntoIterator<Item = Fact>) {
        for fact in facts {
            self.learner.progress.card_mut(fact).box_number = Some(3);
        }
    }

    fn cast(&mut self, error: u16) -> Vec<Event> {
        self.act(self.answer(error))
    }

    /// Answers rightly, and tells how that counted.
    fn solve(&mut self) -> Outcome {
        match self.cast(0).first() {
            Some(Event::Solved { outcome, .. }) => *outcome,
            Some(Event::Failed { .. }) => Outcome::Failed,
            other => panic!("{other:?}"),
        }
    }

    /// Misses three times, reads the answer and goes on.
    fn fail(&mut self) {
        for error in 1..=3 {
            self.cast(error);
        }
        self.wait(1000).cast(0);
    }

    fn charm(&mut self, charm: Item) -> bool {
        self.act(Action::Use { question: self.question().serial, charm }) == [Event::Used(charm)]
    }

    /// Answers to the end of the round, each time after this long. Returns the facts asked.
    fn finish(&mut self, thinking: Millis) -> Vec<Fact> {
        let mut asked = Vec::new();
        while let Some(question) = self.learner.question() {
            asked.push(question.fact());
            self.wait(thinking).solve();
        }
        asked
    }

    fn configure(&mut self, change: impl FnOnce(&mut Settings)) -> Result<(), ArithmancyError> {
        let mut settings = self.learner.settings.clone();
        change(&mut settings);
        self.learner.configure(settings)
    }
}
