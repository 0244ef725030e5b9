//! The theme and the language. They belong to a browser, so they live in cookies.

use askama::Template;
use axum::response::{Html, IntoResponse, Response};
use axum::routing::post;
use axum::{Form, Router};
use axum_extra::extract::CookieJar;
use serde::Deserialize;

use crate::web::App;
use crate::web::error::Result;
use crate::web::extract::context::Ui;
use crate::web::extract::visitor::lasting_cookie;
use crate::web::locale::Locale;

const THEME_COOKIE: &str = "harp_theme";
const LANGUAGE_COOKIE: &str = "harp_language";

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, strum::Display, strum::EnumString)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

pub fn theme(cookies: &CookieJar) -> Theme {
    cookies.get(THEME_COOKIE).and_then(|it| it.value().parse().ok()).unwrap_or_default()
}

pub fn language(cookies: &CookieJar) -> Option<Locale> {
    Locale::for_tag(cookies.get(LANGUAGE_COOKIE)?.value())
}

impl<'de> Deserialize<'de> for Locale {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let tag = String::deserialize(deserializer)?;
        Self::for_tag(&tag)
            .ok_or_else(|| serde::de::Error::custom(format!("unknown language `{tag}`")))
    }
}

pub fn routes() -> Router<App> {
    Router::new().route("/preferences", post(choose))
}

#[derive(Deserialize)]
struct Choice {
    theme: Option<Theme>,
    language: Option<Locale>,
    /// The page that the switch is on.
    #[serde(default)]
    back: String,
}

#[derive(Template)]
#[template(path = "layout/preferences_reply.html")]
struct Reply {
    ui: Ui,
    back: String,
}

async fn choose(mut ui: Ui, Form(choice): Form<Choice>) -> Result<(CookieJar, Response)> {
    let mut cookies = CookieJar::new();
    if let Some(theme) = choice.theme {
        cookies = cookies.add(lasting_cookie(THEME_COOKIE, theme.to_string(), &ui.urls));
        ui.theme = theme;
    }
    if let Some(locale) = choice.language {
        cookies = cookies.add(lasting_cookie(LANGUAGE_COOKIE, locale.code().to_owned(), &ui.urls));
    }
    let back = ui.urls.own_or_home(&choice.back);
    // A theme is one tag to swap, so only a language needs a reload.
    if ui.htmx && choice.language.is_none() {
        return Ok((cookies, Html(Reply { ui, back }.render()?).into_response()));
    }
    Ok((cookies, ui.go_to(&back)))
}
