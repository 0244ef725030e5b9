//! Adds the headers that responses have in common.

use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::response::Response;

use crate::store::Identity;

/// No inline script or style, no `eval`, nothing from another host, no framing.
const CONTENT_SECURITY_POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'";

/// The headers of every response, static files included.
pub async fn for_security(mut response: Response) -> Response {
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

/// The headers of a page, or of a reply to htmx.
pub async fn for_pages(mut response: Response) -> Response {
    let is_temporary = matches!(
        response.status(),
        StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE
    );
    let identity = response.extensions().get::<Identity>();
    let player = identity.and_then(|it| HeaderValue::from_str(&it.player_ids).ok());
    let headers = response.headers_mut();
    // Lets an open page notice that its browser has been signed out, or in as someone else.
    headers.extend(player.map(|ids| (HeaderName::from_static("harp-player"), ids)));
    headers.extend(is_temporary.then_some((header::RETRY_AFTER, HeaderValue::from_static("2"))));
    // Otherwise the browser's Back button shows old numbers.
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    // Lets our scripts tell Harp's answer from a proxy's or a captive portal's.
    headers.insert("harp-reply", HeaderValue::from_static("true"));
    response
}
