//! All of Harp's SQL. Every call that touches a player's data takes its owner.
//!
//! Each file adds methods to two types. Those of [`Store`] are what the rest of Harp calls. They
//! open a transaction, and those of [`db::scope::Scope`] are the queries that run inside it.
//! Reads use a pool of connections, and writes queue for the one [`db::writer`]. Work that would
//! keep the writer too long is a [`long_write`].

mod accounts;
mod collections;
mod damage;
mod db;
mod documents;
mod error;
mod journal;
mod long_write;
mod revision;
mod sweep;
mod trail;
mod transfer;

use std::sync::Arc;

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
pub use collections::storage::{Storage, StoredThing};
pub use damage::find_damage;
pub use db::author::{Author, PageState};
use db::events::Events;
pub use db::events::Subscription;
pub use db::files;
use db::locks::Locks;
use db::quota::Quota;
pub use db::quota::Usage;
pub use db::scope::Owner;
use db::writer::Writer;
pub use documents::Document;
pub use error::{AccountError, Error, Result};
pub use journal::commands::{Command, Decision};
pub use journal::hooks::WithJournal;
pub use journal::opened::{Opened, Outcome, StepRange};
pub use journal::steps::{LeftOut, Step};
pub use trail::maps::{Spoilers, TitleMap, TrailSummary};
pub use trail::section_notes::SectionOf;
pub use trail::titles::Title;
pub use transfer::import::{Found, Imported};
pub use transfer::spool::Spool;

/// A handle on the database, which is cheap to clone.
#[derive(Clone)]
pub struct Store {
    readers: SqlitePool,
    writer: Writer,
    events: Events,
    locks: Arc<Locks>,
    quota: Quota,
}

impl Store {
    /// Fails unless the database can be read, and has room to be written.
    pub async fn check_health(&self) -> Result<()> {
        sqlx::query("SELECT 1 FROM players LIMIT 1").fetch_optional(&self.readers).await?;
        let disk = self.quota.disk.clone();
        let job = self.writer.run(Box::new(|db| {
            Box::pin(async move { disk.has_room(db).await?.then(Vec::new).ok_or(Error::DiskFull) })
        }));
        job.await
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
