//! Finds who is asking, from the player's cookie.

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::header::ACCEPT;
use axum::http::{Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum_extra::extract::CookieJar;

use crate::store::Identity;
use crate::web::error::{Error, RequestError, Result};
use crate::web::extract::{BufferedBody, Token};
use crate::web::state::App;

/// Adds the request's [`Token`], owner and [`Identity`] to its extensions. A visitor without a
/// token is given a new one, but nothing is stored until their first write.
///
/// The identity and the body go in the response's extensions too, for the middleware outside this one.
pub async fn identify(
    State(app): State<App>,
    cookies: CookieJar,
    mut request: Request,
    next: Next,
) -> Result<Response> {
    let is_htmx = request.headers().contains_key("hx-request");
    let is_get = request.method() == Method::GET;
    let is_stream = request.headers().get(ACCEPT).is_some_and(|it| it == "text/event-stream");
    // An edit that has waited names the player who made it.
    let made_by =
        request.headers().get("harp-player").map(|it| it.to_str().unwrap_or("").to_owned());
    let presented = Token::of(&cookies);
    let mut identity = match &presented {
        None => Some(Identity::default()),
        // A tap is spared this query, unless it fails.
        Some(token) if is_htmx && !is_get && made_by.is_none() && !token.is_child() => None,
        Some(token) => Some(app.store.identity(&token.owner()).await?),
    };
    let known = identity.clone().unwrap_or_default();
    // A child's device that was signed out starts afresh, like any other.
    let presented = presented.filter(|token| !token.is_child() || !known.player_ids.is_empty());

    // Browsers keep a cookie for 400 days at most, so each page load renews it. Nothing
    // else does: a late reply must not bring back a token that linking has just replaced.
    let needs_cookie = !is_stream && (presented.is_none() || (is_get && !is_htmx));
    let token = presented.unwrap_or_else(|| Token::new(false));
    let body = request.extensions().get::<BufferedBody>().cloned();
    let response = if made_by.is_some_and(|id| !known.has_id(&id)) {
        Error::from(RequestError::OtherPlayer).into_response()
    } else {
        request.extensions_mut().insert(token.owner());
        request.extensions_mut().insert(token.clone());
        request.extensions_mut().insert(known);
        next.run(request).await
    };

    let has_failed = response.status() >= StatusCode::BAD_REQUEST;
    if has_failed && identity.is_none() {
        identity = app.store.identity(&token.owner()).await.ok();
    }
    // A failed request, as for a missing icon, must not race the page to set the cookie.
    let sets_cookie = needs_cookie && !has_failed && !Token::is_set_by(&response);
    let cookie = sets_cookie.then(|| token.cookie(&app.urls));
    Ok((cookie, identity.map(Extension), body.map(Extension), response).into_response())
}
