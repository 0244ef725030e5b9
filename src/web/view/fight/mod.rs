//! A fight in plain words, for the sheet, its journal and the rulebook editor.

mod blows;
mod formatter;
mod lines;
mod question;

pub use formatter::{FightFormatter, is_round};
pub use lines::{LineFormatter, Paragraph};
pub use question::Question;
