//! The menu's switches for the theme, the language and spoilers.

use askama::Template;
use axum::Form;
use axum::response::{Html, IntoResponse, Response};
use axum_extra::extract::CookieJar;
use serde::Deserialize;

use crate::store::Spoilers;
use crate::web::error::Result;
use crate::web::extract::RequestContext;
use crate::web::extract::preferences::{LANGUAGE_COOKIE, SPOILERS_COOKIE, THEME_COOKIE, Theme};
use crate::web::locale::Locale;
use crate::web::route::{Access, Route, post};
use crate::web::urls::paths;

pub fn routes() -> Vec<Route> {
    vec![post(choose).open_to(Access::Anyone)]
}

#[derive(Deserialize)]
struct PreferencesForm {
    theme: Option<Theme>,
    language: Option<Locale>,
    spoilers: Option<Spoilers>,
    /// The URL of the page that the switch is on.
    #[serde(default)]
    back: String,
}

#[derive(Template)]
#[template(path = "layout/preferences_reply.html")]
struct ThemeReply {
    ctx: RequestContext,
    back: String,
}

async fn choose(
    _: paths::Preferences,
    mut ctx: RequestContext,
    Form(form): Form<PreferencesForm>,
) -> Result<(CookieJar, Response)> {
    let mut cookies = CookieJar::new();
    if let Some(theme) = form.theme {
        cookies = cookies.add(ctx.urls.cookie(THEME_COOKIE, theme.to_string()));
        ctx.theme = theme;
    }
    if let Some(locale) = form.language {
        cookies = cookies.add(ctx.urls.cookie(LANGUAGE_COOKIE, locale.code().to_owned()));
    }
    if let Some(spoilers) = form.spoilers {
        cookies = cookies.add(ctx.urls.cookie(SPOILERS_COOKIE, spoilers.to_string()));
    }
    // A theme is one tag to swap, so only the others need a reload.
    if ctx.htmx && form.language.is_none() && form.spoilers.is_none() {
        let back = ctx.urls.own_or_home(&form.back);
        return Ok((cookies, Html(ThemeReply { ctx, back }.render()?).into_response()));
    }
    Ok((cookies, ctx.redirect_back(&form.back)))
}
