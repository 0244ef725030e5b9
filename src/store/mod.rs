//! All of Harp's SQL. Every call that touches a player's data takes its owner.
//!
//! Reads use a pool. Writes queue for the one [`writer`].

mod attempts;
mod authors;
mod bookmarks;
mod characters;
mod checkpoints;
mod columns;
mod devices;
mod documents;
mod drafts;
mod encounters;
mod error;
mod export;
pub mod files;
mod host;
mod import;
mod joining;
mod journal;
mod learners;
mod migrations;
mod notes;
mod open;
mod opened;
mod passes;
mod players;
mod rulebooks;
mod section_notes;
mod shelf;
mod steps;
mod sweep;
mod titles;
mod visits;
mod writer;

use jiff::Timestamp;
use sqlx::SqlitePool;

pub use authors::Author;
pub use characters::LastPlayed;
pub use devices::{Account, RecoveryHint};
pub use documents::{Document, WithJournal};
pub use drafts::{NewHero, SavedDraft};
pub use error::{Error, Result};
pub use export::SizeBudget;
pub use joining::JoinPreview;
pub use journal::{Command, Decision, Outcome};
pub use notes::SavedNotes;
pub use opened::{Opened, StepRange};
pub use passes::{Pass, PassKind};
pub use players::Owner;
pub use rulebooks::RulebookCopy;
pub use section_notes::SectionOf;
pub use shelf::{Listed, Shelf};
pub use steps::Step;
pub use titles::Title;
pub use visits::{TitleMap, TrailSummary};
use writer::Writer;

#[derive(Clone)]
pub struct Store {
    readers: SqlitePool,
    writer: Writer,
}

impl Store {
    /// Fails unless the database answers and writes are being taken.
    pub async fn check_health(&self) -> Result<()> {
        sqlx::query("SELECT 1 FROM players LIMIT 1").fetch_optional(&self.readers).await?;
        self.writer.is_running().then_some(()).ok_or(Error::NotSaved)
    }
}

const MINUTE: i64 = 60 * 1_000_000;
const DAY: i64 = 24 * 60 * MINUTE;

/// The present, as the database counts time.
fn now() -> i64 {
    Timestamp::now().as_microsecond()
}

fn timestamp(stored: i64) -> Timestamp {
    Timestamp::from_microsecond(stored).unwrap_or_default()
}
