//! Shows an import's report only once.

use axum::extract::{Request, State};
use axum::http::header;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum_extra::extract::CookieJar;

use crate::web::extract::import_report::ImportReport;
use crate::web::state::App;

/// Removes the report's cookie when the response is a whole page, since every page shows the report.
pub async fn forget_once_shown(State(app): State<App>, request: Request, next: Next) -> Response {
    let is_due = !request.headers().contains_key("hx-request")
        && ImportReport::of(&CookieJar::from_headers(request.headers())).is_some();
    let response = next.run(request).await;
    let content_type = response.headers().get(header::CONTENT_TYPE);
    if is_due && content_type.is_some_and(|value| value.as_bytes().starts_with(b"text/html")) {
        return (ImportReport::removal_cookie(&app.urls), response).into_response();
    }
    response
}
