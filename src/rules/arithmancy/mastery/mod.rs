//! What a learner knows, and which fact to ask next. This is spaced repetition with Leitner boxes.

mod card;
mod choice;
mod facts;
mod hint;
mod progress;

pub use card::{Card, Outcome};
pub use choice::{Choice, QuestionSlot, choose};
pub use facts::{Equation, Fact, Kind, Kinds, Syllabus, TABLES, Tables};
pub use hint::{Hint, Method};
pub use progress::{Level, Progress};
