//! Shows a notice only once: an import's report, or that all was deleted. Each comes in a cookie.

use axum::extract::{Request, State};
use axum::http::header;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum_extra::extract::CookieJar;

use crate::web::extract::{ALL_DELETED_COOKIE, import_report};
use crate::web::state::App;

/// Removes those cookies when the response is a whole page, since every page shows them.
pub async fn forget_once_shown(State(app): State<App>, request: Request, next: Next) -> Response {
    if request.headers().contains_key("hx-request") {
        return next.run(request).await;
    }
    let mut cookies = CookieJar::from_headers(request.headers());
    let response = next.run(request).await;
    let content_type = response.headers().get(header::CONTENT_TYPE);
    if content_type.is_some_and(|value| value.as_bytes().starts_with(b"text/html")) {
        // A jar sends a removal only for a cookie that the request had.
        for name in [import_report::COOKIE, ALL_DELETED_COOKIE] {
            cookies = cookies.remove(app.urls.cookie(name, String::new()));
        }
    }
    (cookies, response).into_response()
}
