//! Serves Harp under the sub-path of `--public-url`, such as `/harp`.

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use axum_extra::routing::TypedPath;

use crate::web::urls::{Urls, paths};

/// Takes the sub-path off a request, so that no route needs to know it.
pub async fn strip(State(urls): State<Urls>, mut request: Request, next: Next) -> Response {
    let requested = request.uri().path_and_query().map_or("/", |it| it.as_str());
    match requested.strip_prefix(urls.root()) {
        // A monitor asks Harp directly, and need not know the sub-path.
        _ if request.uri().path() == paths::Health::PATH => {}
        Some(rest) if rest.starts_with('/') => {
            *request.uri_mut() = rest.parse().unwrap_or_default();
        }
        Some(rest) if rest.is_empty() || rest.starts_with('?') => {
            return Redirect::to(&urls.to(paths::Home)).into_response();
        }
        // No redirect, which would loop behind a proxy that strips the sub-path itself.
        _ => {
            let cause = format!(
                "Harp is under {}, as --public-url says. A proxy must pass the path on unchanged.\n",
                urls.to(paths::Home)
            );
            return (StatusCode::NOT_FOUND, cause).into_response();
        }
    }
    next.run(request).await
}
