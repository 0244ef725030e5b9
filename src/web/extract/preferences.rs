//! The theme, the language and the switch for spoilers. They belong to a browser, so they live in cookies.

use axum_extra::extract::CookieJar;
use serde::Deserialize;

use crate::store::Spoilers;
use crate::web::locale::Locale;

pub const THEME_COOKIE: &str = "harp_theme";
pub const LANGUAGE_COOKIE: &str = "harp_language";
pub const SPOILERS_COOKIE: &str = "harp_spoilers";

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

pub fn spoilers(cookies: &CookieJar) -> Spoilers {
    cookies.get(SPOILERS_COOKIE).and_then(|it| it.value().parse().ok()).unwrap_or(Spoilers::Shown)
}

pub fn language(cookies: &CookieJar) -> Option<Locale> {
    Locale::for_tag(cookies.get(LANGUAGE_COOKIE)?.value())
}
