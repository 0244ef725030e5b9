//! The theme and the language. They belong to a browser, so they live in cookies.

use axum_extra::extract::CookieJar;
use serde::Deserialize;

use crate::web::locale::Locale;

pub const THEME_COOKIE: &str = "harp_theme";
pub const LANGUAGE_COOKIE: &str = "harp_language";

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
