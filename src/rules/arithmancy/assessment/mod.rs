//! Rounds that measure rather than teach. Each question has one try, and there is no shade, helper
//! or reward for an answer.

mod check;
mod placement;

use serde::{Deserialize, Serialize};

pub use check::{Check, CheckScore};
pub use placement::Placement;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Assessment {
    Placement(Placement),
    Check(Check),
}

impl Assessment {
    pub fn answered(&self) -> u32 {
        let answered = match self {
            Self::Placement(placement) => placement.marks.len(),
            Self::Check(check) => check.marks.len(),
        };
        answered.try_into().unwrap_or(u32::MAX)
    }
}
