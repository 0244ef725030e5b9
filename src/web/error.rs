//! Every failure becomes a status and one sentence in the reader's language.

use std::sync::Arc;

use askama::Template;
use axum::body::to_bytes;
use axum::extract::Request;
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum::{Extension, http};

use super::BODY_LIMIT_MIB;
use super::ui::{Page, Ui};
use super::words::{Message, Words};
use crate::rules::{Refusal, limits};
use crate::store;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Store(#[from] store::Error),
    #[error(transparent)]
    Template(#[from] askama::Error),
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
    field: Option<String>,
}

impl Problem {
    pub fn new(status: StatusCode, message: &Message) -> Self {
        Self { status, message: message.to_string(), field: None }
    }

    /// Puts the label of the field at fault, if there is one, before the message.
    pub fn name_field(&mut self, words: Words, label: impl FnOnce(&str) -> Option<String>) {
        if let Some(label) = self.field.take().and_then(|field| label(&field)) {
            self.message =
                words.t("labelled").with("label", label).with("text", &self.message).to_string();
        }
    }
}

impl Error {
    pub fn worded(&self, words: Words) -> Problem {
        match self {
            Self::Store(store::Error::NotFound) => word_status(StatusCode::NOT_FOUND, "", words),
            Self::Store(store::Error::Deleted) => {
                Problem::new(StatusCode::NOT_FOUND, &words.t("error-deleted"))
            }
            Self::Store(store::Error::Refused(refusal)) => word_refusal(refusal, words),
            Self::Store(_) => {
                tracing::error!(error = %self, "the database failed");
                Problem::new(StatusCode::SERVICE_UNAVAILABLE, &words.t("error-database"))
            }
            Self::Template(error) => {
                tracing::error!(%error, "a template failed");
                word_status(StatusCode::INTERNAL_SERVER_ERROR, "", words)
            }
        }
    }
}

fn word_refusal(refusal: &Refusal, words: Words) -> Problem {
    let message = match refusal {
        Refusal::OutOfRange(range) | Refusal::FieldOutOfRange(_, range) => {
            words.t("refused-range").with("min", range.start()).with("max", range.end())
        }
        Refusal::EmptyName => words.t("refused-empty-name"),
        Refusal::NameTooLong { limit, length } => {
            words.t("refused-long-name").with("limit", limit).with("length", length)
        }
        Refusal::NotesTooLong { length } => {
            words.t("refused-long-notes").with("limit", limits::NOTES_LENGTH).with("length", length)
        }
        Refusal::TooManyItems => words.t("refused-many-items").with("limit", limits::ITEMS),
        Refusal::TooManyCharacters => {
            words.t("refused-many-characters").with("limit", limits::CHARACTERS)
        }
        Refusal::TooManyEncounters => {
            words.t("refused-many-encounters").with("limit", limits::ENCOUNTERS)
        }
        Refusal::TooManyLearners => {
            words.t("refused-many-learners").with("limit", limits::LEARNERS)
        }
        Refusal::TooManyCombatants => {
            words.t("refused-many-combatants").with("limit", limits::COMBATANTS)
        }
        Refusal::TooManyConditions => {
            words.t("refused-many-conditions").with("limit", limits::CONDITIONS)
        }
        Refusal::CombatantGone => words.t("refused-combatant-gone"),
        Refusal::NoHitPoints(name) => words.t("refused-no-hp").with("name", name),
        Refusal::NoFight => words.t("refused-no-fight"),
        Refusal::NotInGamebookFight => words.t("refused-not-in-fight"),
        Refusal::UnknownBook(id) => words.t("refused-unknown-book").with("id", shortened(id, 40)),
        Refusal::NotInRulebook(id) => {
            words.t("refused-not-in-rulebook").with("id", shortened(id, 40))
        }
        Refusal::ItemGone => words.t("refused-item-gone"),
        Refusal::RollGone => words.t("refused-roll-gone"),
        Refusal::JournalMoved => words.t("refused-journal-moved"),
        Refusal::NotRolledYet => words.t("refused-not-rolled"),
        Refusal::NotChosenYet => words.t("refused-not-chosen"),
        Refusal::NoTables => words.t("refused-no-tables"),
        Refusal::NoSuchTable { table, highest } => {
            words.t("refused-no-such-table").with("table", table).with("highest", highest)
        }
        Refusal::UnknownTimeZone(name) => {
            words.t("refused-time-zone").with("name", shortened(name, 40))
        }
        Refusal::NotEnoughGold(gold) => words.t("refused-gold").count(gold),
        Refusal::NoRoomInTrunk(held) => words.t("refused-trunk-full").count(held),
        Refusal::NotOwned => words.t("refused-not-owned"),
    };
    let status = match refusal {
        Refusal::UnknownBook(_)
        | Refusal::ItemGone
        | Refusal::RollGone
        | Refusal::CombatantGone => StatusCode::NOT_FOUND,
        Refusal::JournalMoved | Refusal::NoFight => StatusCode::CONFLICT,
        _ => StatusCode::UNPROCESSABLE_ENTITY,
    };
    let field =
        if let Refusal::FieldOutOfRange(field, _) = refusal { Some(field.clone()) } else { None };
    Problem { field, ..Problem::new(status, &message) }
}

/// For the refusals of Axum's extractors and of the layers, which explain
/// themselves in `detail` or not at all.
fn word_status(status: StatusCode, detail: &str, words: Words) -> Problem {
    let message = match status {
        StatusCode::FORBIDDEN => words.t("error-cross-site"),
        StatusCode::NOT_FOUND => words.t("error-not-found"),
        StatusCode::METHOD_NOT_ALLOWED => words.t("error-method"),
        StatusCode::PAYLOAD_TOO_LARGE => words.t("error-too-large").with("limit", BODY_LIMIT_MIB),
        _ if status.is_client_error() => {
            words.t("error-malformed").with("detail", shortened(detail, 300))
        }
        _ => words.t("error-internal"),
    };
    Problem::new(status, &message)
}

fn shortened(text: &str, length: usize) -> String {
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

/// Gives a page, or an alert for htmx, to every failure that has none yet.
pub async fn explain(mut ui: Ui, request: Request, next: Next) -> Result<Response> {
    let response = next.run(request).await;
    let content_type = response.headers().get(header::CONTENT_TYPE);
    let is_page = content_type.is_some_and(|value| value.as_bytes().starts_with(b"text/html"));
    if is_page || response.status() < StatusCode::BAD_REQUEST {
        return Ok(response);
    }

    let (http::response::Parts { status, extensions, .. }, body) = response.into_parts();
    ui.problem = Some(if let Some(error) = extensions.get::<Arc<Error>>() {
        error.worded(ui.words)
    } else {
        let detail = to_bytes(body, usize::MAX).await.unwrap_or_default();
        word_status(status, &String::from_utf8_lossy(&detail), ui.words)
    });
    ErrorPage { ui }.respond()
}
