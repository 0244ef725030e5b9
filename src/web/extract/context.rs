//! What every template needs to know about one request, and how it went.

use std::collections::HashMap;
use std::convert::Infallible;
use std::fmt::Display;

use askama::Template;
use axum::extract::FromRequestParts;
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum_extra::extract::CookieJar;

use crate::rules::character::Picks;
use crate::rules::rulebook::{Choice, Text};
use crate::rules::trail::TitleName;
use crate::store::{self, Owner, RecoveryHint};
use crate::web::App;
use crate::web::error::{Error, Problem, Result};
use crate::web::extract::visitor::Token;
use crate::web::locale::{Locale, Message};
use crate::web::pages::preferences::{self, Theme};
use crate::web::pages::transfer::Report;
use crate::web::urls::Urls;

#[expect(clippy::struct_excessive_bools, reason = "each is a fact of its own")]
pub struct Ui {
    pub urls: Urls,
    pub locale: Locale,
    pub theme: Theme,
    pub has_arithmancy: bool,
    /// Whether this device may use only Arithmancy.
    pub is_child: bool,
    /// Looked up only by the pages that speak of it.
    pub recovery_hint: RecoveryHint,
    /// Whether to answer with regions instead of a page.
    pub htmx: bool,
    /// Only the odds, an import and failures can answer so.
    pub wants_json: bool,
    /// The latest step of the journal that the asking tab shows.
    pub seen_step: Option<i64>,
    /// The combatant or item whose editor is open, or is to be.
    pub editing: Option<String>,
    /// What a screen reader is told about a success.
    pub status: String,
    pub problem: Option<Problem>,
    /// Of the import that led to this page.
    pub report: Option<Report>,
    /// What a refused plain form held, by the id of its field.
    typed: HashMap<String, String>,
}

impl FromRequestParts<App> for Ui {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Infallible> {
        let cookies = CookieJar::from_headers(&parts.headers);
        let text = |name| parts.headers.get(name).and_then(|value| value.to_str().ok());
        Ok(Self {
            urls: app.urls.clone(),
            locale: preferences::language(&cookies)
                .unwrap_or_else(|| Locale::negotiate(text("accept-language").unwrap_or(""))),
            theme: preferences::theme(&cookies),
            has_arithmancy: app.settings.has_arithmancy,
            is_child: parts.extensions.get::<Owner>().map_or_else(
                || Token::of(&cookies).is_some_and(|it| it.is_child()),
                |it| it.is_child,
            ),
            recovery_hint: RecoveryHint::default(),
            htmx: parts.headers.contains_key("hx-request"),
            wants_json: text("accept")
                .is_some_and(|it| it.trim_start().starts_with("application/json")),
            seen_step: text("harp-step").and_then(|step| step.parse().ok()),
            editing: text("harp-editing").map(str::to_owned),
            status: String::new(),
            problem: None,
            report: Report::of(&cookies).filter(|_| !parts.headers.contains_key("hx-request")),
            typed: HashMap::new(),
        })
    }
}

impl Ui {
    pub fn t(&self, key: &'static str) -> Message {
        self.locale.t(key)
    }

    pub fn of<'a>(&self, text: &'a Text) -> &'a str {
        self.locale.of(text)
    }

    /// The names of the options picked for a choice.
    pub fn picks(&self, picks: &Picks, choice: &Choice) -> String {
        picks
            .options(choice)
            .iter()
            .map(|option| self.of(&option.name))
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// A title with its rulebook's, such as `Book 2 · Lone Wolf`.
    pub fn title(&self, book: &Text, name: Option<&TitleName>) -> String {
        match name.filter(|name| !name.is_empty()) {
            Some(name) => format!("{} · {}", name.as_str(), self.of(book)),
            None => self.of(book).to_owned(),
        }
    }

    /// Has a whole page offer a newcomer the way back in, or a player a recovery key.
    pub async fn greet(&mut self, app: &App, owner: &Owner) -> Result<()> {
        if !self.htmx {
            self.recovery_hint = app.store.recovery_hint(owner).await?;
        }
        Ok(())
    }

    /// Takes in the result of a write. A failure becomes the page's alert, and
    /// gives `None`; only "not found" leaves no page to show it on.
    pub fn settle<T>(&mut self, result: store::Result<T>) -> Result<Option<T>> {
        match result {
            Ok(value) => Ok(Some(value)),
            Err(error) if error.is_missing() => Err(error.into()),
            Err(error) => {
                self.problem = Some(Error::from(error).worded(self.locale));
                Ok(None)
            }
        }
    }

    /// Whether a plain form has succeeded, and so needs only a redirect.
    pub fn is_plain_success(&self) -> bool {
        !self.htmx && self.problem.is_none()
    }

    /// Sends the browser to another page, with or without htmx.
    pub fn go_to(&self, url: &str) -> Response {
        if self.htmx {
            [("hx-redirect", url)].into_response()
        } else {
            Redirect::to(url).into_response()
        }
    }

    /// Has a refused page show `text` in this field. With htmx it is still there.
    pub fn keep(&mut self, field: impl Into<String>, text: impl Into<String>) {
        if !self.htmx {
            self.typed.insert(field.into(), text.into());
        }
    }

    pub fn kept(&self, field: impl Display) -> Option<&str> {
        self.typed.get(&field.to_string()).map(String::as_str)
    }

    /// What a field shows: the text kept for it, else `stored`.
    pub fn value(&self, field: impl Display, stored: impl Display) -> String {
        self.kept(field).map_or_else(|| stored.to_string(), str::to_owned)
    }
}

/// A template that extends `layout/page.html`, and so renders as a whole page
/// or, for htmx, as its regions.
pub trait Page: Template {
    fn ui(&self) -> &Ui;

    /// Where the page lives, which is not where its forms post.
    fn address(&self) -> String;

    /// A route under the page's own, such as `undo`.
    fn url(&self, part: impl AsRef<str>) -> String {
        Urls::under(&self.address(), part.as_ref())
    }

    /// Where the page returns to after an undo without JavaScript.
    fn undo_anchor(&self) -> &'static str {
        ""
    }

    fn respond(&self) -> Result<Response> {
        let status = self.ui().problem.as_ref().map_or(StatusCode::OK, |problem| problem.status);
        let shown = self.ui().report.as_ref().map(|_| Report::forget(&self.ui().urls));
        Ok((status, shown, Html(self.render()?)).into_response())
    }
}
