//! All of Harp's SQL. Every call that touches a player's data takes its owner.
//!
//! Each file adds methods to two types. Those of [`Store`] are what the rest of Harp calls. They
//! open a transaction, and those of [`db::scope::Scope`] are the queries that run inside it.
//! Reads use a pool of connections, and writes queue for the one [`db::writer`].

mod accounts;
mod collections;
mod db;
mod documents;
mod error;
mod export;
mod import;
mod journal;
mod revision;
mod sweep;
mod trail;

use jiff::Timestamp;
use sqlx::SqlitePool;

pub use accounts::devices::{Account, Device, RecoveryHint};
pub use accounts::identity::Identity;
pub use accounts::join::JoinPreview;
pub use accounts::passes::{Pass, PassKind};
pub use collections::characters::LastPlayed;
pub use collections::drafts::{NewHero, SavedDraft};
pub use collections::encounters::EncounterExtras;
pub use collections::listing::{Label, Listed, Shelf, StoredText, Trash};
pub use collections::notes::SavedNotes;
pub use collections::roster::{RosterEntry, RosterSearch};
pub use collections::rulebooks::RulebookCopy;
pub use db::author::{Author, PageState};
use db::events::Events;
pub use db::events::Subscription;
pub use db::files;
pub use db::scope::Owner;
use db::writer::Writer;
pub use documents::Document;
pub use error::{AccountError, Error, Result};
pub use export::SizeBudget;
pub use import::Imported;
pub use journal::commands::{Command, Decision};
pub use journal::hooks::WithJournal;
pub use journal::opened::{Opened, Outcome, StepRange};
pub use journal::steps::{LeftOut, Step};
pub use trail::maps::{Spoilers, TitleMap, TrailSummary};
pub use trail::section_notes::SectionOf;
pub use trail::titles::Title;

/// A handle on the database, which is cheap to clone.
#[derive(Clone)]
pub struct Store {
    readers: SqlitePool,
    writer: Writer,
    events: Events,
}

impl Store {
    /// Fails unless the database answers and the writer is running.
    pub async fn check_health(&self) -> Result<()> {
        sqlx::query("SELECT 1 FROM players LIMIT 1").fetch_optional(&self.readers).await?;
        self.writer.is_running().then_some(()).ok_or(Error::NotSaved)
    }
}

// The database keeps times as microseconds since the Unix epoch.
const MINUTE: i64 = 60 * 1_000_000;
const DAY: i64 = 24 * 60 * MINUTE;

fn now() -> i64 {
    Timestamp::now().as_microsecond()
}

fn timestamp(stored: i64) -> Timestamp {
    Timestamp::from_microsecond(stored).unwrap_or_default()
}
