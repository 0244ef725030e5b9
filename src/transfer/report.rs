//! What an import changed, or could not carry over.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// What one of Harp's own files lost.
    pub omissions: Omissions,
    /// Each value of another tool that had to be changed.
    pub adjusted: Lines,
    /// Each thing of another tool that only the notes have a place for.
    pub kept: Lines,
}

/// The first of some lines in the player's language, and how many there are in all.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Lines {
    pub first: Vec<String>,
    pub count: usize,
}

impl Lines {
    const MOST: usize = 20;

    pub fn extend(&mut self, lines: impl ExactSizeIterator<Item = String>) {
        self.count += lines.len();
        self.first.extend(lines.take(Self::MOST - self.first.len()));
    }
}

/// Something in one of Harp's own files that an import could not carry over.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Omission {
    /// Steps that do not lead to the present state, or are past the journal's limit.
    Steps,
    /// Steps that an older Harp's export had no room for.
    StepsLeftOut,
    /// Records that were damaged when they were exported.
    Damaged,
}

/// How many things of each kind were left out.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Omissions(pub BTreeMap<Omission, usize>);

impl Omissions {
    pub fn add(&mut self, omission: Omission, count: usize) {
        if count > 0 {
            let total = self.0.entry(omission).or_default();
            *total = total.saturating_add(count);
        }
    }
}
