//! Encounters as documents with a journal.

use crate::rules::encounter::Encounter;
use crate::rules::{Refusal, limits};
use crate::store::{Document, WithJournal};

impl Document for Encounter {
    const KIND: &'static str = "encounter";
    const VERSION: i64 = 1;
    const LIMIT: (usize, Refusal) = (limits::ENCOUNTERS, Refusal::TooManyEncounters);
}

impl WithJournal for Encounter {}
