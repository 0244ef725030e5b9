//! Who is asking. A player has no account: only a random token in a cookie on each device.

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::Response;
use axum_extra::extract::CookieJar;
use rand::distr::{Alphanumeric, SampleString};
use rand::rngs::StdRng;
use rand::{CryptoRng, SeedableRng};
use sha2::{Digest, Sha256};

use super::form_state::BufferedBody;
use crate::rules::Seen;
use crate::store::{Author, Owner, PageState, Pass};
use crate::web::state::App;
use crate::web::state::rate_limits::ClientAddress;
use crate::web::urls::Urls;

const COOKIE: &str = "harp_player";
/// In letters and digits, which makes 256 random bits.
const TOKEN_LENGTH: usize = 43;
/// Marks a child's device. It is part of what is hashed, so removing it gives an unknown token, not the parent's.
const CHILD_PREFIX: &str = "child-";
/// The longest id that a page may give a tab or a request.
pub const MAX_ID_LENGTH: usize = 64;

/// The secret in a device's cookie. The store keeps only its hash.
#[derive(Clone)]
pub struct Token(String);

impl Token {
    pub fn new(is_child: bool) -> Self {
        Self::random_from(&mut rand::rng(), is_child)
    }

    /// The token that replaces this one when its device joins by `pass`. It is derived from both,
    /// so nobody else can work it out, and a device that missed the reply gets the same one again.
    pub fn successor(&self, pass: Pass, is_child: bool) -> Self {
        let seed = Sha256::new().chain_update(&self.0).chain_update(pass.digest()).finalize();
        Self::random_from(&mut StdRng::from_seed(seed.into()), is_child)
    }

    fn random_from(rng: &mut impl CryptoRng, is_child: bool) -> Self {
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
        CookieJar::new().add(urls.cookie(COOKIE, self.0))
    }

    /// Whether a handler has already put a token's cookie on this response.
    pub fn is_set_by(response: &Response) -> bool {
        let mut cookies = response.headers().get_all(header::SET_COOKIE).into_iter();
        cookies.any(|cookie| cookie.as_bytes().starts_with(COOKIE.as_bytes()))
    }
}

/// Whose data a request may read, as `middleware/identity.rs` found.
impl FromRequestParts<App> for Owner {
    type Rejection = StatusCode;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self, StatusCode> {
        parts.extensions.get().cloned().ok_or(StatusCode::INTERNAL_SERVER_ERROR)
    }
}

/// The owner behind a write, with the request's idempotency key and what its page showed.
impl FromRequestParts<App> for Author {
    type Rejection = StatusCode;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, StatusCode> {
        let owner = Owner::from_request_parts(parts, app).await?;
        let address: ClientAddress =
            *parts.extensions.get().ok_or(StatusCode::INTERNAL_SERVER_ERROR)?;
        let key = parts.headers.get("idempotency-key").map(HeaderValue::as_bytes);
        let agent = parts.headers.get(header::USER_AGENT).and_then(|it| it.to_str().ok());
        let app = app.clone();
        Ok(Self::new(
            owner,
            device_label(agent.unwrap_or_default()),
            page_state(parts),
            key.filter(|key| !key.is_empty()),
            move || app.rate_limits.new_players.take(address),
        ))
    }
}

fn page_state(parts: &Parts) -> PageState {
    let id = |header| {
        let text = parts.headers.get(header)?.to_str().ok()?;
        (text.len() <= MAX_ID_LENGTH).then(|| text.to_owned())
    };
    let body = parts.extensions.get::<BufferedBody>();
    let [seen, revision] = body.map(|it| it.find(["seen", "revision"])).unwrap_or_default();
    PageState {
        tab: id("harp-tab"),
        key: id("idempotency-key"),
        // One that is not a number matches no revision.
        revision: revision.map(|text| text.parse().unwrap_or(-1)),
        seen: Seen::from_json(&seen.unwrap_or_default()),
    }
}

/// A name to tell one's own devices apart by, such as `Firefox · Android`. Order
/// matters, since most browsers also claim to be those that came before.
fn device_label(user_agent: &str) -> String {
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
