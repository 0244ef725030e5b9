//! Encounters as documents with a journal.

use crate::rules::encounter::Encounter;
use crate::rules::player_data::QuotaError;
use crate::store::{Document, WithJournal};

impl Document for Encounter {
    const KIND: &'static str = "encounter";
    const VERSION: i64 = 1;
    const QUOTA: QuotaError = QuotaError::Encounters;
}

impl WithJournal for Encounter {}
