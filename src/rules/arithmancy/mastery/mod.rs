//! What a learner knows, and which fact to ask next. This is spaced repetition with Leitner boxes.

mod card;
mod choice;
mod facts;
mod progress;

pub use card::{Card, Outcome};
pub use choice::{Choice, QuestionSlot, choose};
pub use facts::{Fact, TABLES, Tables};
pub use progress::{Level, Progress};
