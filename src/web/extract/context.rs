//! The facts about a request that every page needs.

use std::convert::Infallible;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Redirect, Response};
use axum_extra::extract::CookieJar;
use axum_extra::routing::TypedPath;
use jiff::Timestamp;
use uuid::Uuid;

use super::form_state::BufferedBody;
use super::import_report::ImportReport;
use super::preferences::{self, Theme};
use super::visitor::Token;
use crate::rules::rulebook::Text;
use crate::store::{Identity, Owner, Spoilers};
use crate::web::locale::{Locale, Message};
use crate::web::state::App;
use crate::web::urls::{Urls, paths};

/// Set by Delete all my data, for the page that it leads to.
pub const ALL_DELETED_COOKIE: &str = "harp_deleted";

/// Read from the request's headers and the settings. Templates know it as `ctx`.
#[expect(clippy::struct_excessive_bools, reason = "each is a fact of its own")]
pub struct RequestContext {
    pub urls: Urls,
    /// Where another device reaches Harp: at `--public-url`, or else where this device does.
    origin: String,
    pub locale: Locale,
    pub theme: Theme,
    pub spoilers: Spoilers,
    pub has_arithmancy: bool,
    /// Whether this is a child's device, which may use only Arithmancy.
    pub is_child: bool,
    /// Whether htmx sent the request, and so wants regions instead of a page.
    pub htmx: bool,
    /// Whether the client asked for JSON, which the odds and errors can give.
    pub wants_json: bool,
    /// Who the device is signed in as. It is not looked up for a tap that succeeds.
    pub identity: Identity,
    /// A time before any read that the request makes. A page hears of every later change.
    pub started_at: Timestamp,
    /// The posted form, once middleware has read it.
    pub body: Option<BufferedBody>,
    /// The revision of the document that the asking page shows.
    pub seen_revision: Option<i64>,
    /// The number of its latest journal step, which a program may give instead.
    pub seen_step: Option<i64>,
    /// The id of the combatant whose editor is open in the asking page.
    pub editing: Option<String>,
    /// The report of the import that led to this page.
    pub import_report: Option<ImportReport>,
    /// Whether deleting all of a player's data led to this page.
    pub has_deleted_all: bool,
}

impl FromRequestParts<App> for RequestContext {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Infallible> {
        let cookies = CookieJar::from_headers(&parts.headers);
        let header = |name| parts.headers.get(name).and_then(|value| value.to_str().ok());
        let htmx = parts.headers.contains_key("hx-request");
        // An error page can be made before the middleware has found the owner.
        let is_child = match parts.extensions.get::<Owner>() {
            Some(owner) => owner.is_child,
            None => Token::of(&cookies).is_some_and(|token| token.is_child()),
        };
        let origin = match (&app.settings.public_url, header("origin")) {
            (Some(url), _) => url.origin.clone(),
            (None, Some(origin)) if origin.starts_with("http") => origin.to_owned(),
            (None, _) => format!("http://{}", header("host").unwrap_or("localhost")),
        };
        Ok(Self {
            origin,
            urls: app.urls.clone(),
            locale: preferences::language(&cookies)
                .unwrap_or_else(|| Locale::negotiate(header("accept-language").unwrap_or(""))),
            theme: preferences::theme(&cookies),
            spoilers: preferences::spoilers(&cookies),
            has_deleted_all: cookies.get(ALL_DELETED_COOKIE).is_some(),
            has_arithmancy: app.settings.has_arithmancy,
            is_child,
            htmx,
            wants_json: header("accept")
                .is_some_and(|it| it.trim_start().starts_with("application/json")),
            identity: parts.extensions.get().cloned().unwrap_or_default(),
            started_at: Timestamp::now(),
            body: parts.extensions.get().cloned(),
            seen_revision: header("harp-revision").and_then(|it| it.parse().ok()),
            seen_step: header("harp-step").and_then(|step| step.parse().ok()),
            editing: header("harp-editing").map(str::to_owned),
            import_report: ImportReport::of(&cookies).filter(|_| !htmx),
        })
    }
}

impl RequestContext {
    /// Translates the message with this key.
    pub fn t(&self, key: &'static str) -> Message {
        self.locale.t(key)
    }

    /// A rulebook's text, in the reader's language.
    pub fn text<'a>(&self, text: &'a Text) -> &'a str {
        self.locale.text(text)
    }

    pub fn hides_spoilers(&self) -> bool {
        self.spoilers == Spoilers::Hidden
    }

    pub fn url(&self, path: impl TypedPath) -> String {
        self.urls.to(path)
    }

    /// A URL with its scheme and host, for another device to open.
    pub fn full_url(&self, path: impl TypedPath) -> String {
        format!("{}{}", self.origin, self.url(path))
    }

    /// As [`Self::url`], for templates, which hold an id by reference: `ctx.url_for(paths::Sheet, hero.id)`.
    pub fn url_for<P: TypedPath>(&self, path: impl Fn(Uuid) -> P, id: &Uuid) -> String {
        self.url(path(*id))
    }

    /// The URL of a file in `static/`, such as `/css/base.css`.
    pub fn asset(&self, file: impl AsRef<str>) -> String {
        self.urls.asset(file.as_ref())
    }

    /// A URL with `?book=ID`.
    pub fn book_url(&self, path: impl TypedPath, book: &str) -> String {
        self.url(paths::with_book(path, book))
    }

    /// The URL of the stream that tells this page of changes: to one document, or to anything.
    pub fn events_url(&self, document: Option<Uuid>) -> String {
        let since = Some(self.started_at.as_microsecond().to_string());
        let query = [("since", since), ("document", document.map(|id| id.to_string()))];
        self.url(paths::with_query(paths::Events, query))
    }

    /// What was typed in the editor that was posted. A refusal repeats it, since that editor may be gone.
    pub fn typed_texts(&self) -> Vec<String> {
        self.body.as_ref().map(BufferedBody::typed_texts).unwrap_or_default()
    }

    /// Sends the browser to another page: the "redirect" of Post/Redirect/Get.
    pub fn redirect(&self, path: impl TypedPath) -> Response {
        self.redirect_to_url(&self.url(path))
    }

    /// As [`Self::redirect`], to a URL that a form has sent, if that is one of Harp's own.
    pub fn redirect_back(&self, url: &str) -> Response {
        self.redirect_to_url(&self.urls.own_or_home(url))
    }

    /// htmx would follow a 303 without leaving the page, so it is told by a header.
    fn redirect_to_url(&self, url: &str) -> Response {
        if self.htmx {
            [("hx-redirect", url)].into_response()
        } else {
            Redirect::to(url).into_response()
        }
    }
}
