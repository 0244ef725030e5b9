//! Finds who is asking, from the player's cookie.

use axum::extract::{Request, State};
use axum::http::{Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum_extra::extract::CookieJar;

use crate::web::error::Result;
use crate::web::extract::Token;
use crate::web::state::App;

/// Adds the request's [`Token`] and its owner to its extensions. A visitor without a token is
/// given a new one, but nothing is stored until their first write.
pub async fn identify(
    State(app): State<App>,
    cookies: CookieJar,
    mut request: Request,
    next: Next,
) -> Result<Response> {
    let presented = match Token::of(&cookies) {
        // A child's device that was signed out starts afresh, like any other.
        Some(token) if token.is_child() && !app.store.knows(&token.owner()).await? => None,
        token => token,
    };
    // Browsers keep a cookie for 400 days at most, so each page load renews it. Nothing
    // else does: a late reply must not bring back a token that linking has just replaced.
    let is_page_load =
        request.method() == Method::GET && !request.headers().contains_key("hx-request");
    let needs_cookie = presented.is_none() || is_page_load;
    let token = presented.unwrap_or_else(|| Token::new(false));
    request.extensions_mut().insert(token.owner());
    request.extensions_mut().insert(token.clone());
    let response = next.run(request).await;

    // A failed request, as for a missing icon, must not race the page to set the cookie.
    if !needs_cookie || Token::is_set_by(&response) || response.status() >= StatusCode::BAD_REQUEST
    {
        return Ok(response);
    }
    Ok((token.cookie(&app.urls), response).into_response())
}
