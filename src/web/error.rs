//! Every failure becomes a status and one sentence in the reader's language.

use std::sync::Arc;

use askama::Template;
use axum::body::to_bytes;
use axum::extract::Request;
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json, http};
use serde_json::json;

use crate::rules::Refusal;
use crate::store;
use crate::web::extract::context::{Page, Ui};
use crate::web::locale::{Locale, Message};
use crate::web::middleware::load::BODY_LIMIT_MIB;
use crate::web::state::rates::{NEW_PLAYERS_AN_HOUR, WRONG_CODES_A_MINUTE};
use crate::web::view::refusals;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Store(#[from] store::Error),
    #[error(transparent)]
    Template(#[from] askama::Error),
    #[error(transparent)]
    Worker(tokio::task::JoinError),
    #[error(transparent)]
    Export(#[from] serde_json::Error),
    #[error(transparent)]
    Denied(#[from] Denial),
}

/// Why a request is turned away before any rule has seen it.
#[derive(Debug, Clone, Copy, thiserror::Error)]
#[error("denied: {self:?}")]
pub enum Denial {
    /// More than this many a second.
    TooManyWrites(u32),
    TooManyGuesses,
    /// Over this many MiB.
    TooLarge(usize),
    TooSlow,
    Busy,
    NeedsCode,
    ChildDevice,
}

impl Denial {
    fn worded(self, locale: Locale) -> Problem {
        let (status, message) = match self {
            Self::TooManyWrites(limit) => {
                (StatusCode::TOO_MANY_REQUESTS, locale.t("error-many-writes").with("limit", limit))
            }
            Self::TooManyGuesses => (
                StatusCode::TOO_MANY_REQUESTS,
                locale.t("error-many-guesses").with("limit", WRONG_CODES_A_MINUTE),
            ),
            Self::TooLarge(limit) => {
                (StatusCode::PAYLOAD_TOO_LARGE, locale.t("error-too-large").with("limit", limit))
            }
            Self::TooSlow => (StatusCode::REQUEST_TIMEOUT, locale.t("error-too-slow")),
            Self::Busy => (StatusCode::SERVICE_UNAVAILABLE, locale.t("error-busy")),
            Self::NeedsCode => (StatusCode::FORBIDDEN, locale.t("error-needs-code")),
            Self::ChildDevice => (StatusCode::FORBIDDEN, locale.t("error-child-device")),
        };
        Problem::new(status, &message)
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::Store(refusal.into())
    }
}

/// A handler does not know how to word its error, so it leaves that to [`explain`].
impl IntoResponse for Error {
    fn into_response(self) -> Response {
        (StatusCode::INTERNAL_SERVER_ERROR, Extension(Arc::new(self))).into_response()
    }
}

pub struct Problem {
    pub status: StatusCode,
    pub message: String,
    /// The field at fault, in a form that has several.
    pub field: Option<String>,
}

impl Problem {
    pub fn new(status: StatusCode, message: &Message) -> Self {
        Self { status, message: message.to_string(), field: None }
    }

    pub fn into_json(self) -> Response {
        (self.status, Json(json!({ "error": self.message }))).into_response()
    }

    /// Puts the label of the field at fault, if there is one, before the message.
    pub fn name_field(&mut self, locale: Locale, label: impl FnOnce(&str) -> Option<String>) {
        if let Some(label) = self.field.take().and_then(|field| label(&field)) {
            self.message =
                locale.t("labelled").with("label", label).with("text", &self.message).to_string();
        }
    }
}

impl Error {
    pub fn worded(&self, locale: Locale) -> Problem {
        match self {
            Self::Store(store::Error::NotFound) => word_status(StatusCode::NOT_FOUND, "", locale),
            Self::Store(store::Error::Deleted) => {
                Problem::new(StatusCode::NOT_FOUND, &locale.t("error-deleted"))
            }
            Self::Store(store::Error::Refused(refusal)) => refusals::word(refusal, locale),
            Self::Denied(denial) => denial.worded(locale),
            Self::Store(store::Error::Busy) => Denial::Busy.worded(locale),
            Self::Store(store::Error::TooManyNewPlayers) => Problem::new(
                StatusCode::TOO_MANY_REQUESTS,
                &locale.t("error-many-players").with("limit", NEW_PLAYERS_AN_HOUR),
            ),
            Self::Store(_) => {
                if !matches!(self, Self::Store(store::Error::NotSaved)) {
                    tracing::error!(error = %self, "the database failed");
                }
                Problem::new(StatusCode::SERVICE_UNAVAILABLE, &locale.t("error-database"))
            }
            Self::Template(_) | Self::Worker(_) | Self::Export(_) => {
                tracing::error!(error = %self, "a page could not be made");
                word_status(StatusCode::INTERNAL_SERVER_ERROR, "", locale)
            }
        }
    }
}

/// For the refusals of Axum's extractors and of the layers, which explain
/// themselves in `detail` or not at all.
fn word_status(status: StatusCode, detail: &str, locale: Locale) -> Problem {
    let message = match status {
        StatusCode::FORBIDDEN => locale.t("error-cross-site"),
        StatusCode::NOT_FOUND => locale.t("error-not-found"),
        StatusCode::METHOD_NOT_ALLOWED => locale.t("error-method"),
        StatusCode::PAYLOAD_TOO_LARGE => locale.t("error-too-large").with("limit", BODY_LIMIT_MIB),
        _ if status.is_client_error() => {
            locale.t("error-malformed").with("detail", shortened(detail, 300))
        }
        _ => locale.t("error-internal"),
    };
    Problem::new(status, &message)
}

pub fn shortened(text: &str, length: usize) -> String {
    text.chars().take(length).collect()
}

#[derive(Template)]
#[template(path = "error.html")]
pub struct ErrorPage {
    pub ui: Ui,
}

impl Page for ErrorPage {
    fn ui(&self) -> &Ui {
        &self.ui
    }

    fn address(&self) -> String {
        self.ui.urls.home()
    }
}

/// Gives a page, an alert for htmx, or JSON to every failure that has none yet.
pub async fn explain(mut ui: Ui, request: Request, next: Next) -> Result<Response> {
    let response = next.run(request).await;
    let content_type = response.headers().get(header::CONTENT_TYPE);
    let is_worded = content_type.is_some_and(|value| !value.as_bytes().starts_with(b"text/plain"));
    if is_worded || response.status() < StatusCode::BAD_REQUEST {
        return Ok(response);
    }

    let (http::response::Parts { status, extensions, .. }, body) = response.into_parts();
    let problem = if let Some(error) = extensions.get::<Arc<Error>>() {
        error.worded(ui.locale)
    } else {
        let detail = to_bytes(body, usize::MAX).await.unwrap_or_default();
        word_status(status, &String::from_utf8_lossy(&detail), ui.locale)
    };
    if ui.wants_json {
        return Ok(problem.into_json());
    }
    ui.problem = Some(problem);
    ErrorPage { ui }.respond()
}
