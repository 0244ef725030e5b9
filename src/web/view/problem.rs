//! How every error is shown: as a status code, and one sentence in the reader's language.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::json;

use crate::store;
use crate::web::error::{Error, RequestError};
use crate::web::locale::{Locale, Message};
use crate::web::route::Body;
use crate::web::state::rate_limits::{NEW_PLAYERS_AN_HOUR, WRONG_CODES_A_MINUTE};

/// An error that can be shown to a player. Each area's error type implements it.
pub trait Explain {
    fn message(&self, locale: Locale) -> Message;

    fn status(&self) -> StatusCode {
        StatusCode::UNPROCESSABLE_ENTITY
    }

    /// The name of the field at fault, in a form that has several.
    fn field(&self) -> Option<&str> {
        None
    }
}

/// An error, put into words.
pub struct Problem {
    pub status: StatusCode,
    pub message: String,
    field: Option<String>,
}

impl Problem {
    pub fn new(status: StatusCode, message: &Message) -> Self {
        Self { status, message: message.to_string(), field: None }
    }

    pub fn of(error: &dyn Explain, locale: Locale) -> Self {
        Self {
            field: error.field().map(str::to_owned),
            ..Self::new(error.status(), &error.message(locale))
        }
    }

    /// Puts the label of the field at fault, if there is one, before the message.
    pub fn with_field_label(
        mut self,
        locale: Locale,
        label: impl FnOnce(&str) -> Option<String>,
    ) -> Self {
        if let Some(label) = self.field.take().and_then(|field| label(&field)) {
            self.message =
                locale.t("labelled").with("label", label).with("text", &self.message).to_string();
        }
        self
    }

    pub fn into_json(self) -> Response {
        (self.status, Json(json!({ "error": self.message }))).into_response()
    }
}

/// A failure of the server's own is logged here, since the player is told only that it happened.
impl Explain for Error {
    fn message(&self, locale: Locale) -> Message {
        match self {
            Self::Store(error) => error.message(locale),
            Self::Request(error) => error.message(locale),
            Self::Template(_) | Self::Worker(_) | Self::Export(_) => {
                tracing::error!(error = %self, "a page could not be made");
                locale.t("error-internal")
            }
        }
    }

    fn status(&self) -> StatusCode {
        match self {
            Self::Store(error) => error.status(),
            Self::Request(error) => error.status(),
            Self::Template(_) | Self::Worker(_) | Self::Export(_) => {
                StatusCode::INTERNAL_SERVER_ERROR
            }
        }
    }

    fn field(&self) -> Option<&str> {
        if let Self::Store(error) = self { error.field() } else { None }
    }
}

impl Explain for store::Error {
    fn message(&self, locale: Locale) -> Message {
        match self {
            Self::NotFound => locale.t("error-not-found"),
            Self::Deleted => locale.t("error-deleted"),
            Self::Refused(refusal) => refusal.message(locale),
            Self::Busy => RequestError::Busy.message(locale),
            Self::TooManyNewPlayers => {
                locale.t("error-many-players").with("limit", NEW_PLAYERS_AN_HOUR)
            }
            // The writer has logged the cause.
            Self::NotSaved => locale.t("error-database"),
            Self::Database(_) | Self::RulebookNotLoaded(_) => {
                tracing::error!(error = %self, "the database failed");
                locale.t("error-database")
            }
        }
    }

    fn status(&self) -> StatusCode {
        match self {
            Self::NotFound | Self::Deleted => StatusCode::NOT_FOUND,
            Self::Refused(refusal) => refusal.status(),
            Self::TooManyNewPlayers => StatusCode::TOO_MANY_REQUESTS,
            Self::Busy | Self::NotSaved | Self::Database(_) | Self::RulebookNotLoaded(_) => {
                StatusCode::SERVICE_UNAVAILABLE
            }
        }
    }

    fn field(&self) -> Option<&str> {
        if let Self::Refused(refusal) = self { refusal.field() } else { None }
    }
}

impl Explain for RequestError {
    fn message(&self, locale: Locale) -> Message {
        match self {
            Self::TooManyWrites { per_second } => {
                locale.t("error-many-writes").with("limit", per_second)
            }
            Self::TooManyGuesses => {
                locale.t("error-many-guesses").with("limit", WRONG_CODES_A_MINUTE)
            }
            Self::TooLarge { limit_mib } => locale.t("error-too-large").with("limit", limit_mib),
            Self::TooSlow => locale.t("error-too-slow"),
            Self::Busy => locale.t("error-busy"),
            Self::NeedsAccessCode => locale.t("error-needs-code"),
            Self::WrongAccessCode => locale.t("access-wrong"),
            Self::ChildDevice => locale.t("error-child-device"),
        }
    }

    fn status(&self) -> StatusCode {
        match self {
            Self::TooManyWrites { .. } | Self::TooManyGuesses => StatusCode::TOO_MANY_REQUESTS,
            Self::TooLarge { .. } => StatusCode::PAYLOAD_TOO_LARGE,
            Self::TooSlow => StatusCode::REQUEST_TIMEOUT,
            Self::Busy => StatusCode::SERVICE_UNAVAILABLE,
            Self::NeedsAccessCode | Self::WrongAccessCode | Self::ChildDevice => {
                StatusCode::FORBIDDEN
            }
        }
    }
}

/// A rejection by one of Axum's extractors or tower's layers: its status, and any text that it gave.
pub struct BareStatus<'a>(pub StatusCode, pub &'a str);

impl Explain for BareStatus<'_> {
    fn message(&self, locale: Locale) -> Message {
        let Self(status, detail) = self;
        match *status {
            StatusCode::FORBIDDEN => locale.t("error-cross-site"),
            StatusCode::NOT_FOUND => locale.t("error-not-found"),
            StatusCode::METHOD_NOT_ALLOWED => locale.t("error-method"),
            StatusCode::PAYLOAD_TOO_LARGE => {
                RequestError::TooLarge { limit_mib: Body::Form.limit_mib() }.message(locale)
            }
            _ if status.is_client_error() => {
                locale.t("error-malformed").with("detail", shortened(detail, 300))
            }
            _ => locale.t("error-internal"),
        }
    }

    fn status(&self) -> StatusCode {
        self.0
    }
}

/// Cuts a user's text to a length that a message can quote.
pub fn shortened(text: &str, length: usize) -> String {
    text.chars().take(length).collect()
}
