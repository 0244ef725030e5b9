//! Cuts off requests that are slow or huge, and turns away those that would only pile up.

use std::time::Duration;

use axum::RequestExt;
use axum::body::{Bytes, HttpBody};
use axum::extract::{Request, State};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use tokio::sync::Semaphore;
use tokio::time::timeout;

use crate::rules::limits;
use crate::web::App;
use crate::web::error::{Denial, Result};

/// Room for the longest notes, of four-byte characters, percent-encoded.
pub const BODY_LIMIT_MIB: usize = 2;
/// For the head of a request, for a form's body, and for any silence in an upload or a download.
pub const PATIENCE: Duration = Duration::from_secs(15);
const REQUESTS_AT_ONCE: usize = 512;
const LARGE_BODIES_AT_ONCE: usize = 32;
const SMALL_BODY_BYTES: u64 = 16 * 1024;

pub struct Load {
    requests: Semaphore,
    large_bodies: Semaphore,
}

impl Default for Load {
    fn default() -> Self {
        Self {
            requests: Semaphore::new(REQUESTS_AT_ONCE),
            large_bodies: Semaphore::new(LARGE_BODIES_AT_ONCE),
        }
    }
}

/// A request counts only once its body is in, so that slow senders hold up nobody.
pub async fn shed(State(app): State<App>, mut request: Request, next: Next) -> Result<Response> {
    let (size, is_import) = (request.body().size_hint(), request.uri().path() == "/import");
    let limit_mib = if is_import { limits::IMPORT_BYTES >> 20 } else { BODY_LIMIT_MIB };
    // A body just over its limit is read first, or its sender would not hear the refusal.
    if size.lower() >> 20 > 4 * limit_mib as u64 {
        return Err(Denial::TooLarge(limit_mib).into());
    }
    let is_large = size.upper().is_none_or(|bytes| bytes > SMALL_BODY_BYTES);
    let _large = is_large
        .then(|| app.load.large_bodies.try_acquire())
        .transpose()
        .map_err(|_| Denial::Busy)?;
    // An import reads its own.
    if !is_import && size.upper() != Some(0) {
        let (parts, body) = request.into_parts();
        match timeout(PATIENCE, Request::from_parts(parts.clone(), body).extract::<Bytes, _>())
            .await
        {
            Ok(Ok(bytes)) => request = Request::from_parts(parts, bytes.into()),
            Ok(Err(rejection)) => return Ok(rejection.into_response()),
            Err(_) => return Err(Denial::TooSlow.into()),
        }
    }
    let _turn = app.load.requests.try_acquire().map_err(|_| Denial::Busy)?;
    Ok(next.run(request).await)
}
