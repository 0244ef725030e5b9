//! A rehearsal of England's Year 4 multiplication tables check.

use std::collections::BTreeSet;
use std::iter::repeat_n;

use jiff::civil::DateTime;
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use serde::{Deserialize, Serialize};

use crate::rules::arithmancy::tuning::{
    CHECK_EASY_QUESTIONS, CHECK_EASY_TABLES, CHECK_FEWEST, CHECK_LENGTH, CHECK_PRACTICE,
};
use crate::rules::arithmancy::{Equation, Fact, Kind};

/// A check in progress.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Check {
    /// The practice questions, then those that count.
    pub questions: Vec<Equation>,
    /// Whether each answer so far was right.
    pub marks: Vec<bool>,
    was_paused: bool,
}

/// The result of a finished check.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CheckScore {
    /// In the learner's time zone.
    pub started: DateTime,
    pub missed: Vec<Fact>,
    /// Whether a question that counts was paused, which gives more time than a school would.
    pub was_paused: bool,
}

impl CheckScore {
    pub fn right(&self) -> usize {
        CHECK_LENGTH.saturating_sub(self.missed.len())
    }
}

impl Check {
    /// Draws both columns of factors again until no fact comes twice.
    pub fn new(rng: &mut impl Rng) -> Self {
        loop {
            let pairs = factors(rng).into_iter().zip(factors(rng));
            let counted: Vec<_> =
                pairs.map(|(a, b)| Equation { kind: Kind::Times, a, b }).collect();
            let facts: BTreeSet<_> = counted.iter().map(|it| it.fact()).collect();
            if facts.len() == CHECK_LENGTH {
                let mut easy = Fact::up_to(10);
                easy.retain(|it| CHECK_EASY_TABLES.contains(&it.small) && !facts.contains(it));
                let practice = easy.sample(rng, CHECK_PRACTICE).map(|fact| fact.equation());
                let questions = practice.chain(counted).collect();
                return Self { questions, marks: Vec::new(), was_paused: false };
            }
        }
    }

    pub fn next(&self) -> Option<Equation> {
        self.questions.get(self.marks.len()).copied()
    }

    pub fn is_practising(&self) -> bool {
        self.marks.len() < CHECK_PRACTICE
    }

    pub fn note_pause(&mut self) {
        self.was_paused |= !self.is_practising();
    }

    pub fn score(&self, started: DateTime) -> CheckScore {
        let counted = self.questions.iter().zip(&self.marks).skip(CHECK_PRACTICE);
        let missed = counted.filter(|(_, is_right)| !**is_right).map(|(it, _)| it.fact()).collect();
        CheckScore { started, missed, was_paused: self.was_paused }
    }
}

/// One factor for each question, in a random order, with each table within its quota.
fn factors(rng: &mut impl Rng) -> Vec<u8> {
    let spare: Vec<_> = CHECK_FEWEST.iter().flat_map(|(table, _)| [*table; 2]).collect();
    loop {
        let mut factors: Vec<_> =
            CHECK_FEWEST.iter().flat_map(|(table, fewest)| repeat_n(*table, *fewest)).collect();
        factors.extend(spare.sample(rng, CHECK_LENGTH - factors.len()));
        let easy = factors.iter().filter(|it| CHECK_EASY_TABLES.contains(it)).count();
        if CHECK_EASY_QUESTIONS.contains(&easy) {
            factors.shuffle(rng);
            return factors;
        }
    }
}
