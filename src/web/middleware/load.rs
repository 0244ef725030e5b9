//! Load shedding: cuts off requests that are slow or huge, and turns away those that would only pile up.

use std::sync::Arc;

use axum::body::{Bytes, HttpBody};
use axum::extract::{Request, State};
use axum::http::header::CONTENT_TYPE;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum::{Extension, RequestExt};
use tokio::sync::Semaphore;
use tokio::time::timeout;
use tower_http::timeout::TimeoutBody;

use crate::web::error::{RequestError, Result};
use crate::web::extract::BufferedBody;
use crate::web::heap::Shed;
use crate::web::route::{Body, FORM_MIB, Policy};
use crate::web::server::CLIENT_TIMEOUT;

const MAX_REQUESTS: usize = 512;
const MAX_LARGE_BODIES: usize = 32;
/// A parsed field takes fifty times the size of an empty one.
const MAX_FIELDS: usize = 10_000;
const SMALL_BODY_BYTES: u64 = 16 * 1024;

/// The permits for what may be in progress at once.
pub struct Load {
    requests: Semaphore,
    large_bodies: Semaphore,
}

impl Default for Load {
    fn default() -> Self {
        Self {
            requests: Semaphore::new(MAX_REQUESTS),
            large_bodies: Semaphore::new(MAX_LARGE_BODIES),
        }
    }
}

/// A form takes its request's permit only once its body is in, so that slow senders hold up nobody.
pub async fn shed(
    State(load): State<Arc<Load>>,
    Extension(policy): Extension<Policy>,
    request: Request,
    next: Next,
) -> Result<Response> {
    let size = request.body().size_hint();
    // A body just over its limit is read up to it first, or its sender would not hear the refusal.
    if policy.body == Body::Form && size.lower() >> 20 > 4 * FORM_MIB as u64 {
        return Err(RequestError::TooLarge { limit_mib: FORM_MIB }.into());
    }
    let is_large = size.upper().is_none_or(|bytes| bytes > SMALL_BODY_BYTES);
    if is_large && policy.body == Body::Form && Shed::LargeForms.is_due() {
        return Err(RequestError::Busy.into());
    }
    let large_permit = is_large.then(|| load.large_bodies.try_acquire()).transpose();
    let _large_permit = large_permit.map_err(|_| RequestError::Busy)?;

    let request = match policy.body {
        Body::Import => {
            request.map(|body| axum::body::Body::new(TimeoutBody::new(CLIENT_TIMEOUT, body)))
        }
        Body::Form if size.upper() == Some(0) => request,
        Body::Form => {
            let (mut parts, body) = request.into_parts();
            let read = Request::from_parts(parts.clone(), body).extract::<Bytes, _>();
            let bytes =
                match timeout(CLIENT_TIMEOUT, read).await.map_err(|_| RequestError::TooSlow)? {
                    Ok(bytes) => bytes,
                    Err(rejection) => return Ok(rejection.into_response()),
                };
            let kind = parts.headers.get(CONTENT_TYPE);
            let is_multipart = kind.is_some_and(|it| it.as_bytes().starts_with(b"multipart/"));
            if !is_multipart && bytes.split(|byte| *byte == b'&').nth(MAX_FIELDS).is_some() {
                return Err(RequestError::TooManyFields { limit: MAX_FIELDS }.into());
            }
            parts.extensions.insert(BufferedBody(bytes.clone()));
            Request::from_parts(parts, bytes.into())
        }
    };
    let _permit = load.requests.try_acquire().map_err(|_| RequestError::Busy)?;
    Ok(next.run(request).await)
}
