//! What goes into play, and what comes out.

use crate::rules::arithmancy::{Equation, Fact, Item, Outcome, Tables};

/// What a learner can do. An action that does not fit the state of play, such as a stale answer,
/// does nothing.
#[derive(Debug, Clone, PartialEq)]
pub enum Action {
    /// Starts the default round, on the pinned tables or else on the levels.
    Start,
    Practise(Tables),
    StartPlacement,
    StartCheck,
    /// Answers an open question, or moves on from a revealed answer.
    Cast {
        question: u64,
        misses_seen: usize,
        answer: Option<u16>,
        /// How many milliseconds the page had shown the question, without its pauses.
        took: Option<u32>,
    },
    /// Gives up on a question of the placement.
    GiveUp {
        question: u64,
    },
    /// The page reports that time is up, for a question or for the check's gap. Only the server's clock decides whether it is.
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
    Solved {
        equation: Equation,
        outcome: Outcome,
        gold: u32,
    },
    Missed(u16),
    Failed {
        timed_out: bool,
    },
    Mastered(Fact),
    LevelComplete(usize),
    FocusQueued(Fact),
    Used(Item),
    FrogNotNeeded,
    /// A question of the placement has ended.
    Marked {
        equation: Equation,
        is_right: bool,
    },
    Caught,
}
