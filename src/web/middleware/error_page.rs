//! Gives every failure a body in the reader's language, whether it came from a handler or from Axum.

use std::sync::Arc;

use axum::Extension;
use axum::body::to_bytes;
use axum::extract::Request;
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::store::Identity;
use crate::web::error::{Error, Result};
use crate::web::extract::RequestContext;
use crate::web::urls::paths;
use crate::web::view::{BareStatus, ErrorPage, Explain, Page};

/// Answers with an error page, an alert for htmx, or JSON.
pub async fn render(mut ctx: RequestContext, request: Request, next: Next) -> Result<Response> {
    let list = paths::list_for(request.uri().path());
    let response = next.run(request).await;
    let content_type = response.headers().get(header::CONTENT_TYPE);
    let has_own_page =
        content_type.is_some_and(|value| !value.as_bytes().starts_with(b"text/plain"));
    if has_own_page || response.status() < StatusCode::BAD_REQUEST {
        return Ok(response);
    }

    let (parts, body) = response.into_parts();
    let problem = if let Some(error) = parts.extensions.get::<Arc<Error>>() {
        error.explain(ctx.locale)
    } else {
        let detail = to_bytes(body, usize::MAX).await.unwrap_or_default();
        BareStatus(parts.status, &String::from_utf8_lossy(&detail)).explain(ctx.locale)
    };
    // These were not known yet when `ctx` was extracted.
    let identity = parts.extensions.get::<Identity>().cloned();
    ctx.identity = identity.clone().unwrap_or_default();
    ctx.body = parts.extensions.get().cloned();
    let page = if ctx.wants_json {
        problem.into_json()
    } else {
        let is_damaged = parts.extensions.get::<Arc<Error>>().is_some_and(|it| it.is_damaged());
        ErrorPage { list: is_damaged.then_some(list), ..ErrorPage::new(ctx, problem) }.respond()?
    };
    Ok((identity.map(Extension), page).into_response())
}
