use serde::{Deserialize, Serialize};

use crate::rules::dice::Throw;

/// A throw made on the sheet, and what it was for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roll {
    pub id: u64,
    pub throw: Throw,
    pub purpose: Purpose,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Purpose {
    Plain,
    Check { check: String, stat: String, target: i32, passed: bool },
    Damage { applied: bool },
}
