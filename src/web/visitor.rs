//! Who is asking. A player is a random token in a cookie, and nothing more.

use axum::extract::{FromRequestParts, Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum_extra::extract::CookieJar;
use axum_extra::extract::cookie::{Cookie, SameSite};
use rand::distr::{Alphanumeric, SampleString};

use super::App;
use super::urls::Urls;
use crate::store::{Author, Owner};

const COOKIE: &str = "harp_player";
/// 256 random bits.
const TOKEN_LENGTH: usize = 43;

/// Not `Secure`, which a browser would drop on a LAN's plain http.
pub fn lasting_cookie(name: &'static str, value: String, urls: &Urls) -> Cookie<'static> {
    let cookie = Cookie::build((name, value)).path(urls.home());
    cookie.http_only(true).same_site(SameSite::Lax).permanent().build()
}

/// Gives each request an [`Owner`], with a new token if it came without one.
/// Nothing is stored until that token's first write.
pub async fn identify(
    State(app): State<App>,
    cookies: CookieJar,
    mut request: Request,
    next: Next,
) -> Response {
    let token = match cookies.get(COOKIE).map(Cookie::value) {
        Some(token) if is_token(token) => token.to_owned(),
        _ => Alphanumeric.sample_string(&mut rand::rng(), TOKEN_LENGTH),
    };
    request.extensions_mut().insert(Owner::from_token(&token));
    let response = next.run(request).await;

    // A stray request for a missing icon must not race the page for the cookie.
    if response.status() >= StatusCode::BAD_REQUEST {
        return response;
    }
    // Sent every time, because browsers keep a cookie for 400 days at most.
    (CookieJar::new().add(lasting_cookie(COOKIE, token, &app.urls)), response).into_response()
}

fn is_token(text: &str) -> bool {
    text.len() == TOKEN_LENGTH && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

impl FromRequestParts<App> for Author {
    type Rejection = StatusCode;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self, StatusCode> {
        let owner = parts.extensions.get().cloned().ok_or(StatusCode::INTERNAL_SERVER_ERROR)?;
        let key = parts.headers.get("idempotency-key").map(HeaderValue::as_bytes);
        Ok(Self::new(owner, key.filter(|key| !key.is_empty())))
    }
}
