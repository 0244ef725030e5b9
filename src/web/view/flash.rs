//! The message that tells a player how their request went.

use super::problem::{Explain, Problem};
use crate::store;
use crate::web::error::Result;
use crate::web::locale::{Locale, Message};

#[derive(Default)]
pub enum Flash {
    #[default]
    None,
    /// A success, for the page's `#status`, which a screen reader announces.
    Status(String),
    /// A failure, for the page's `#alert`. It also sets the response's status code.
    Alert(Problem),
}

impl Flash {
    /// The alert for a failed write. If the thing itself is missing, there is no page
    /// to show an alert on, so the error is passed on.
    pub fn failure(error: store::Error, locale: Locale) -> Result<Self> {
        if error.is_missing() {
            return Err(error.into());
        }
        Ok(Self::Alert(error.explain(locale)))
    }

    /// The status `done` after a write that succeeded, or else as [`Self::failure`].
    pub fn after(result: store::Result<()>, done: &Message, locale: Locale) -> Result<Self> {
        match result {
            Ok(()) => Ok(Self::Status(done.to_string())),
            Err(error) => Self::failure(error, locale),
        }
    }

    pub fn problem(&self) -> Option<&Problem> {
        match self {
            Self::Alert(problem) => Some(problem),
            Self::None | Self::Status(_) => None,
        }
    }

    pub fn status(&self) -> Option<&str> {
        match self {
            Self::Status(text) if !text.is_empty() => Some(text),
            _ => None,
        }
    }

    /// See [`Problem::with_field_label`].
    pub fn with_field_label(self, locale: Locale, label: impl Fn(&str) -> Option<String>) -> Self {
        match self {
            Self::Alert(problem) => Self::Alert(problem.with_field_label(locale, label)),
            other => other,
        }
    }
}
