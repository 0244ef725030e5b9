//! Who is asking. A player is a random token in a cookie, and nothing more.

use axum::extract::{FromRequestParts, Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum_extra::extract::CookieJar;
use axum_extra::extract::cookie::{Cookie, SameSite};
use rand::distr::{Alphanumeric, SampleString};
use rand::rngs::StdRng;
use rand::{CryptoRng, SeedableRng};
use sha2::{Digest, Sha256};

use crate::store::{Author, Owner, Pass};
use crate::web::App;
use crate::web::error::Result;
use crate::web::state::rates::Address;
use crate::web::urls::Urls;

const COOKIE: &str = "harp_player";
/// 256 random bits.
const TOKEN_LENGTH: usize = 43;
/// The hash covers it, so a child who removes it is only a stranger.
const CHILD_PREFIX: &str = "child-";

#[derive(Clone)]
pub struct Token(String);

impl Token {
    pub fn new(is_child: bool) -> Self {
        Self::drawn(&mut rand::rng(), is_child)
    }

    /// What this token becomes by that pass. It takes both to work it out, and it
    /// is the same each time, so a device that missed the reply can ask again.
    pub fn successor(&self, pass: Pass, is_child: bool) -> Self {
        let seed = Sha256::new().chain_update(&self.0).chain_update(pass.digest()).finalize();
        Self::drawn(&mut StdRng::from_seed(seed.into()), is_child)
    }

    fn drawn(rng: &mut impl CryptoRng, is_child: bool) -> Self {
        let random = Alphanumeric.sample_string(rng, TOKEN_LENGTH);
        Self(if is_child { format!("{CHILD_PREFIX}{random}") } else { random })
    }

    pub fn of(cookies: &CookieJar) -> Option<Self> {
        let text = cookies.get(COOKIE)?.value();
        let random = text.strip_prefix(CHILD_PREFIX).unwrap_or(text);
        let is_token =
            random.len() == TOKEN_LENGTH && random.bytes().all(|byte| byte.is_ascii_alphanumeric());
        is_token.then(|| Self(text.to_owned()))
    }

    pub fn owner(&self) -> Owner {
        Owner::new(&self.0, self.is_child())
    }

    pub fn is_child(&self) -> bool {
        self.0.starts_with(CHILD_PREFIX)
    }

    pub fn cookie(self, urls: &Urls) -> CookieJar {
        CookieJar::new().add(lasting_cookie(COOKIE, self.0, urls))
    }
}

/// `Secure` only on https, since a browser would drop such a cookie on a LAN's plain http.
pub fn lasting_cookie(name: &'static str, value: String, urls: &Urls) -> Cookie<'static> {
    let cookie = Cookie::build((name, value)).path(urls.home()).secure(urls.is_https());
    cookie.http_only(true).same_site(SameSite::Lax).permanent().build()
}

/// Gives each request an [`Owner`], with a new token if it came without one.
/// Nothing is stored until that token's first write.
pub async fn identify(
    State(app): State<App>,
    cookies: CookieJar,
    mut request: Request,
    next: Next,
) -> Result<Response> {
    let known = match Token::of(&cookies) {
        // A child's device that was signed out starts afresh, like any other.
        Some(token) if token.is_child() && !app.store.knows(&token.owner()).await? => None,
        token => token,
    };
    // Browsers keep a cookie for 400 days at most, so each page renews it. Nothing
    // else does: a late reply must not undo a token that linking has just replaced.
    let is_due = known.is_none()
        || (request.method() == Method::GET && !request.headers().contains_key("hx-request"));
    let token = known.unwrap_or_else(|| Token::new(false));
    request.extensions_mut().insert(token.owner());
    request.extensions_mut().insert(token.clone());
    let response = next.run(request).await;

    let mut set = response.headers().get_all(header::SET_COOKIE).into_iter();
    let is_replaced = set.any(|cookie| cookie.as_bytes().starts_with(COOKIE.as_bytes()));
    // A stray request for a missing icon must not race the page for the cookie.
    if !is_due || is_replaced || response.status() >= StatusCode::BAD_REQUEST {
        return Ok(response);
    }
    Ok((token.cookie(&app.urls), response).into_response())
}

/// Who is reading, as [`identify`] found.
impl FromRequestParts<App> for Owner {
    type Rejection = StatusCode;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self, StatusCode> {
        parts.extensions.get().cloned().ok_or(StatusCode::INTERNAL_SERVER_ERROR)
    }
}

/// Who is writing.
impl FromRequestParts<App> for Author {
    type Rejection = StatusCode;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, StatusCode> {
        let owner = Owner::from_request_parts(parts, app).await?;
        let address: Address = *parts.extensions.get().ok_or(StatusCode::INTERNAL_SERVER_ERROR)?;
        let key = parts.headers.get("idempotency-key").map(HeaderValue::as_bytes);
        let agent = parts.headers.get(header::USER_AGENT).and_then(|it| it.to_str().ok());
        let app = app.clone();
        Ok(Self::new(
            owner,
            label(agent.unwrap_or_default()),
            key.filter(|key| !key.is_empty()),
            move || app.rates.new_players.take(address),
        ))
    }
}

/// Enough to tell one's own devices apart, such as `Firefox · Android`. Order
/// matters, since most browsers also claim to be those that came before.
fn label(user_agent: &str) -> String {
    const BROWSERS: [(&str, &str); 8] = [
        ("Edg", "Edge"),
        ("OPR", "Opera"),
        ("SamsungBrowser", "Samsung Internet"),
        ("Firefox", "Firefox"),
        ("FxiOS", "Firefox"),
        ("Chrome", "Chrome"),
        ("CriOS", "Chrome"),
        ("Safari", "Safari"),
    ];
    const SYSTEMS: [(&str, &str); 7] = [
        ("Android", "Android"),
        ("iPhone", "iPhone"),
        ("iPad", "iPad"),
        ("Windows", "Windows"),
        ("Macintosh", "Mac"),
        ("CrOS", "ChromeOS"),
        ("Linux", "Linux"),
    ];
    let found = [&BROWSERS[..], &SYSTEMS]
        .into_iter()
        .filter_map(|known| known.iter().find(|(sign, _)| user_agent.contains(sign)));
    found.map(|(_, name)| *name).collect::<Vec<_>>().join(" · ")
}
