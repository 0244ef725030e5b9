//! The numbers that tune the game. They were tuned on simulated learners, not on children.

/// A span of time, in milliseconds.
pub type Millis = i64;

const SECOND: Millis = 1000;

// Facts and rounds

/// Each level adds the facts of these tables that no earlier level has.
pub const LEVELS: [&[u8]; 8] = [&[2], &[10], &[5], &[3], &[4], &[11], &[9, 6], &[8, 7, 12]];
pub const ROUND_LENGTH: u32 = 20;
pub const ROUNDS_KEPT: usize = 50;
/// A round with fewer Fluent answers ends with an offer of the Relaxed pace.
pub const FLUENT_ENOUGH: u32 = 8;
pub const DAY_TURNS_AT_HOUR: i64 = 4;

// The clock

pub const TIME_BASE: Millis = 9 * SECOND;
/// Added for each unit of the sum of the factors.
pub const TIME_PER_UNIT: Millis = 400;
pub const RELAXED_TIMES: Millis = 2;
pub const FLUENT_PERCENT_OF_TIME: Millis = 40;
/// How long after the bar has drained an answer still counts.
pub const GRACE: Millis = 1500;
/// If the page says nothing for this long after a timeout, the question is dropped without penalty.
pub const SILENCE: Millis = 10 * SECOND;
pub const SHORT_FREEZE: Millis = 2 * SECOND;
pub const LONG_FREEZE: Millis = 10 * SECOND;
/// How long a revealed answer stays before CAST moves on.
pub const READING_TIME: Millis = SECOND;
/// A question left on the screen adds no more than this to a round's minutes.
pub const LONGEST_COUNTED: Millis = 120 * SECOND;
/// The most that a slow network can take off a question's clock.
pub const LONGEST_LAG: Millis = 10 * SECOND;
pub const MISSES_TO_GRID: usize = 2;
pub const MISSES_TO_FAIL: usize = 3;
pub const IDLE_TIMEOUTS_TO_PAUSE: u32 = 3;

// Mastery

pub const BOX_AT_FLUENT_FIRST_SIGHT: u8 = 2;
pub const LEARNED_BOX: u8 = 3;
/// A fact gets here by a Fluent review, which is always on a later day.
pub const KNOWN_BOX: u8 = 4;
pub const MASTERED_BOX: u8 = 5;
pub const TOP_BOX: u8 = 7;
/// Days to the next review, from the Learned box up.
pub const REVIEW_DAYS: [i32; 5] = [1, 3, 7, 14, 30];
pub const STREAK_TO_LEAVE_TROUBLE: u8 = 3;

// Choosing a question

pub const NOT_REPEATED_WITHIN: u64 = 2;
pub const RETRY_AFTER: u64 = 3;
pub const FOCUS_EVERY: u32 = 4;
pub const XP_PER_FOCUS: u32 = 100;
pub const FOCUS_QUEUE: usize = 5;
pub const NEW_FACTS_AT_ONCE: usize = 6;
/// A fact not yet Learned is drawn with this weight, less its box.
pub const DRAW_WEIGHT: u8 = 4;

// The placement

/// This many Fluent answers pass a level.
pub const PLACEMENT_PASS: usize = 4;
/// This many other answers fail it.
pub const PLACEMENT_FAIL: usize = 2;
pub const FAILED_LEVELS_TO_END: usize = 2;

// The Year 4 check, from published summaries of its assessment framework

pub const CHECK_PRACTICE: usize = 3;
pub const CHECK_LENGTH: usize = 25;
pub const CHECK_TIME: Millis = 6 * SECOND;
pub const CHECK_GAP: Millis = 3 * SECOND;
/// The fewest questions of each table. It may have up to two more.
pub const CHECK_FEWEST: [(u8, usize); 11] =
    [(2, 0), (3, 1), (4, 1), (5, 1), (6, 2), (7, 2), (8, 2), (9, 2), (10, 0), (11, 1), (12, 2)];
/// The tables of Key Stage 1, and how many questions they share.
pub const CHECK_EASY_TABLES: [u8; 3] = [2, 5, 10];
pub const CHECK_EASY_QUESTIONS: std::ops::RangeInclusive<usize> = 3..=7;

// The parent's view

pub const TIMES_KEPT: usize = 5;
/// A longer answer is not timed, since the child had probably looked away. No bar lasts this long.
pub const LONGEST_TIMED: Millis = 40 * SECOND;
pub const WEEKS_KEPT: usize = 260;
pub const CHECKS_KEPT: usize = 200;
pub const HIGHEST_DAILY_GOAL: u8 = 10;
pub const WORKSHEET_FACTS: usize = 12;

// Pressure, from 0 to 100, and the flitter

pub const HIGHEST_BASE: i64 = 60;
/// Under this, the shade cannot be seen, so a frog is not spent on it.
pub const FROG_FROM_PRESSURE: i64 = 10;
pub const OPACITY_PER_PRESSURE: f64 = 0.008;
pub const BRIGHT_FROM_PRESSURE: i64 = 50;
pub const FLITTER_WAIT: std::ops::RangeInclusive<Millis> = 45 * SECOND..=75 * SECOND;
pub const FLITTER_STAY: Millis = 6 * SECOND;
pub const FLITTER_COMES_UNDER_BASE: i64 = 40;
pub const FLITTER_HIDES_FROM_PRESSURE: i64 = 60;
/// A catch may be this late, to allow for the network's round trip.
pub const CATCH_LAG: Millis = SECOND;

// Rewards

/// What one outcome of a question earns.
pub struct Reward {
    pub gold: u32,
    pub xp: u32,
    /// What it adds to the pressure that the next question starts at.
    pub base: i64,
}

pub const FLUENT: Reward = Reward { gold: 3, xp: 10, base: -20 };
pub const FLUENT_UNTIMED: Reward = Reward { gold: 2, ..FLUENT };
pub const SLOW: Reward = Reward { gold: 2, xp: 7, base: -10 };
pub const HELPED: Reward = Reward { gold: 1, xp: 3, base: 0 };
pub const FAILED: Reward = Reward { gold: 0, xp: 0, base: 20 };

/// The stars for so many first tries, from one to three. Finishing is worth one, so nobody goes without.
pub fn stars(right: usize, asked: usize) -> usize {
    1 + usize::from(right * 2 >= asked) + usize::from(right * 10 >= asked * 9)
}

pub const ROUND_GOLD: u32 = 10;
pub const LEVEL_GOLD: u32 = 50;
pub const MASTERY_GOLD: u32 = 5;
pub const FOCUS_GOLD: u32 = 2;
pub const FLITTER_GOLD: u32 = 10;

// The trunk

pub const CHARMS_HELD: u32 = 9;
pub const LUCKY_QUESTIONS: u32 = 10;
