//! What a handler or middleware can fail with. `view/problem.rs` puts it into words.

use std::sync::Arc;

use axum::Extension;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

use crate::rules::Refusal;
use crate::store;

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
    Request(#[from] RequestError),
}

impl Error {
    pub fn is_damaged(&self) -> bool {
        matches!(self, Self::Store(store::Error::Damaged(_)))
    }
}

/// Why a request is turned away before any rule of the game has seen it.
#[derive(Debug, Clone, Copy, thiserror::Error)]
#[error("turned away: {self:?}")]
pub enum RequestError {
    TooManyWrites {
        per_second: u32,
    },
    TooManyGuesses,
    TooLarge {
        limit_mib: usize,
    },
    TooManyFields {
        limit: usize,
    },
    TooSlow,
    Busy,
    NeedsAccessCode,
    WrongAccessCode,
    ChildDevice,
    /// The edit was made by a player who is no longer signed in on this device.
    OtherPlayer,
}

impl<E: Into<Refusal>> From<E> for Error {
    fn from(refusal: E) -> Self {
        Self::Store(store::Error::Refused(refusal.into()))
    }
}

/// An error does not know the reader's language, so it travels in the response's extensions
/// to `middleware/error_page.rs`, which sets the real status and body.
impl IntoResponse for Error {
    fn into_response(self) -> Response {
        (StatusCode::INTERNAL_SERVER_ERROR, Extension(Arc::new(self))).into_response()
    }
}
