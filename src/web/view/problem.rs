//! How every error is shown: as a status code, and one sentence in the reader's language.

use std::fmt::Display;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::json;

use crate::rules::typed::truncated;
use crate::store;
use crate::web::error::{Error, RequestError};
use crate::web::locale::Locale;
use crate::web::route::FORM_MIB;
use crate::web::state::rate_limits::{NEW_PLAYERS_AN_HOUR, WRONG_CODES_A_MINUTE};

/// An error that can be shown to a player. Each area's error type implements it.
pub trait Explain {
    fn explain(&self, locale: Locale) -> Problem;
}

/// An error, put into words.
pub struct Problem {
    pub status: StatusCode,
    pub message: String,
    /// The names of the fields at fault, in a form that has several.
    pub fields: Vec<String>,
    /// After a conflict, the JSON of the values that are stored now, for the outbox to build on.
    pub theirs: Option<String>,
    /// Whether making room would help, so that the alert links to Storage.
    pub needs_room: bool,
}

impl Problem {
    pub fn new(status: StatusCode, message: impl Display) -> Self {
        Self {
            status,
            message: message.to_string(),
            fields: Vec::new(),
            theirs: None,
            needs_room: false,
        }
    }

    pub fn in_field(mut self, field: &str) -> Self {
        self.fields.push(field.to_owned());
        self
    }

    /// Puts the labels of any fields at fault before the message.
    pub fn with_field_label(
        mut self,
        locale: Locale,
        label: impl Fn(&str) -> Option<String>,
    ) -> Self {
        let labels: Vec<_> = self.fields.drain(..).filter_map(|field| label(&field)).collect();
        if !labels.is_empty() {
            let label = labels.join(", ");
            self.message = locale.labelled(label, &self.message).to_string();
        }
        self
    }

    pub fn into_json(self) -> Response {
        (self.status, Json(json!({ "error": self.message }))).into_response()
    }
}

/// A failure of the server's own is logged here, since the player is told only that it happened.
impl Explain for Error {
    fn explain(&self, locale: Locale) -> Problem {
        match self {
            Self::Store(error) => error.explain(locale),
            Self::Request(error) => error.explain(locale),
            Self::Template(_) | Self::Worker(_) => {
                tracing::error!(error = %self, "a page could not be made");
                Problem::new(StatusCode::INTERNAL_SERVER_ERROR, locale.t("error-internal"))
            }
        }
    }
}

impl Explain for store::Error {
    fn explain(&self, locale: Locale) -> Problem {
        let (status, message) = match self {
            Self::Refused(refusal) => return refusal.explain(locale),
            Self::Account(error) => return error.explain(locale),
            Self::Busy => return RequestError::Busy.explain(locale),
            Self::NotFound => (StatusCode::NOT_FOUND, locale.t("error-not-found")),
            Self::NoPlayer => (StatusCode::NOT_FOUND, locale.t("error-no-player")),
            Self::Deleted => (StatusCode::NOT_FOUND, locale.t("error-deleted")),
            Self::JournalMoved => (StatusCode::CONFLICT, locale.t("refused-journal-moved")),
            Self::SavedAlready => (StatusCode::CONFLICT, locale.t("refused-saved-already")),
            Self::RulebookChanged { .. } => {
                (StatusCode::CONFLICT, locale.t("refused-rulebook-changed"))
            }
            Self::TooManyNewPlayers => (
                StatusCode::TOO_MANY_REQUESTS,
                locale.t("error-many-players").with("limit", NEW_PLAYERS_AN_HOUR),
            ),
            Self::Locked => (StatusCode::SERVICE_UNAVAILABLE, locale.t("error-locked")),
            Self::OverQuota(mib) => {
                let message = locale.t("error-over-quota").with("limit", mib);
                return Problem {
                    needs_room: true,
                    ..Problem::new(StatusCode::PAYLOAD_TOO_LARGE, message)
                };
            }
            Self::InUse => (StatusCode::CONFLICT, locale.t("refused-in-use")),
            Self::DiskFull => (StatusCode::SERVICE_UNAVAILABLE, locale.t("error-disk-full")),
            Self::RecordTooLarge => {
                (StatusCode::UNPROCESSABLE_ENTITY, locale.t("error-record-too-large"))
            }
            Self::Damaged(_) => {
                tracing::warn!(error = %self, "a record could not be read");
                (StatusCode::UNPROCESSABLE_ENTITY, locale.t("error-damaged"))
            }
            Self::DamagedStep => {
                (StatusCode::UNPROCESSABLE_ENTITY, locale.t("refused-step-damaged"))
            }
            // The writer has logged the cause.
            Self::NotSaved => (StatusCode::SERVICE_UNAVAILABLE, locale.t("error-database")),
            Self::Database(_) | Self::Io(_) | Self::RulebookNotLoaded(_) => {
                tracing::error!(error = %self, "the database failed");
                (StatusCode::SERVICE_UNAVAILABLE, locale.t("error-database"))
            }
        };
        Problem::new(status, message)
    }
}

impl Explain for RequestError {
    fn explain(&self, locale: Locale) -> Problem {
        let (status, message) = match self {
            Self::TooManyWrites { per_second } => (
                StatusCode::TOO_MANY_REQUESTS,
                locale.t("error-many-writes").with("limit", per_second),
            ),
            Self::TooManyGuesses => (
                StatusCode::TOO_MANY_REQUESTS,
                locale.t("error-many-guesses").with("limit", WRONG_CODES_A_MINUTE),
            ),
            Self::TooLarge { limit_mib } => (
                StatusCode::PAYLOAD_TOO_LARGE,
                locale.t("error-too-large").with("limit", limit_mib),
            ),
            Self::TooManyFields { limit } => (
                StatusCode::UNPROCESSABLE_ENTITY,
                locale.t("error-many-fields").with("limit", limit),
            ),
            Self::TooSlow => (StatusCode::REQUEST_TIMEOUT, locale.t("error-too-slow")),
            Self::Busy => (StatusCode::SERVICE_UNAVAILABLE, locale.t("error-busy")),
            Self::NeedsAccessCode => (StatusCode::FORBIDDEN, locale.t("error-needs-code")),
            Self::WrongAccessCode => (StatusCode::FORBIDDEN, locale.t("access-wrong")),
            Self::ChildDevice => (StatusCode::FORBIDDEN, locale.t("error-child-device")),
            Self::OtherPlayer => (StatusCode::FORBIDDEN, locale.t("error-other-player")),
        };
        Problem::new(status, message)
    }
}

/// A rejection by one of Axum's extractors or tower's layers: its status, and any text that it gave.
pub struct BareStatus<'a>(pub StatusCode, pub &'a str);

impl Explain for BareStatus<'_> {
    fn explain(&self, locale: Locale) -> Problem {
        let Self(status, detail) = *self;
        let message = match status {
            StatusCode::FORBIDDEN => locale.t("error-cross-site"),
            StatusCode::NOT_FOUND => locale.t("error-not-found"),
            StatusCode::METHOD_NOT_ALLOWED => locale.t("error-method"),
            StatusCode::PAYLOAD_TOO_LARGE => {
                return RequestError::TooLarge { limit_mib: FORM_MIB }.explain(locale);
            }
            _ if status.is_client_error() => {
                locale.t("error-malformed").with("detail", truncated(detail, 300))
            }
            _ => locale.t("error-internal"),
        };
        Problem::new(status, message)
    }
}
