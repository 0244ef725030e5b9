//! Headers that every response carries.

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::Response;

/// No inline script or style, no `eval`, nothing from another host, no framing.
const CONTENT_SECURITY_POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'";

pub async fn protect(mut response: Response) -> Response {
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, CONTENT_SECURITY_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // With `no-referrer`, plain forms send `Origin: null` and look cross-site.
        (header::REFERRER_POLICY, "same-origin"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

pub async fn mark_page(mut response: Response) -> Response {
    let is_passing = matches!(
        response.status(),
        StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE
    );
    let headers = response.headers_mut();
    headers.extend(is_passing.then_some((header::RETRY_AFTER, HeaderValue::from_static("2"))));
    // Otherwise Back shows old numbers.
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    // Lets `requests.js` tell Harp's answer from a proxy's or a captive portal's.
    headers.insert("harp-reply", HeaderValue::from_static("true"));
    response
}
