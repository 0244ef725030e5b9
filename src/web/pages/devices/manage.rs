//! The handlers of the page of devices.

use askama::Template;
use axum::Form;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Response};
use axum_extra::extract::CookieJar;
use serde::Deserialize;

use super::page::{DevicesPage, Secret, device_name};
use crate::rules::{limits, typed};
use crate::store::{Author, Owner, PassKind};
use crate::web::error::Result;
use crate::web::extract::{ALL_DELETED_COOKIE, FormState, RequestContext, Token};
use crate::web::state::App;
use crate::web::urls::paths;
use crate::web::view::collection::NameForm;
use crate::web::view::{Flash, Page, Problem};

pub async fn show(
    _: paths::Devices,
    State(app): State<App>,
    ctx: RequestContext,
    owner: Owner,
) -> Result<Response> {
    DevicesPage::load(&app, ctx, &owner, Flash::None, None).await?.respond()
}

#[derive(Deserialize)]
pub struct LinkForm {
    /// Whether the linked device may use only Arithmancy.
    #[serde(default)]
    child: bool,
}

pub async fn make_link(
    _: paths::NewLink,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
    Form(LinkForm { child }): Form<LinkForm>,
) -> Result<Response> {
    let kind = if child { PassKind::ChildLink } else { PassKind::Link };
    let (secret, flash) = issue(&app, &ctx, &author, kind).await?;
    let link = secret
        .map(|secret| Secret::Link { url: ctx.full_url(paths::Link(secret)), is_for_child: child });
    DevicesPage::load(&app, ctx, &author.owner, flash, link).await?.respond()
}

pub async fn make_key(
    _: paths::NewKey,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
) -> Result<Response> {
    let (key, flash) = issue(&app, &ctx, &author, PassKind::Key).await?;
    DevicesPage::load(&app, ctx, &author.owner, flash, key.map(Secret::Key)).await?.respond()
}

/// Returns a new link's or key's secret, or an alert that says why there is none.
async fn issue(
    app: &App,
    ctx: &RequestContext,
    author: &Author,
    kind: PassKind,
) -> Result<(Option<String>, Flash)> {
    Ok(match app.store.issue_pass(author, kind).await {
        Ok(Some(secret)) => (Some(secret), Flash::None),
        // The request was a repeat. Only a hash is stored, so the secret was lost with the first reply.
        Ok(None) => (None, Flash::Alert(Problem::new(StatusCode::OK, ctx.t("secret-lost")))),
        Err(error) => (None, Flash::failure(error, ctx.locale)?),
    })
}

#[derive(Deserialize)]
pub struct DeclineForm {
    /// The URL of the page that the reminder is on.
    #[serde(default)]
    back: String,
}

#[derive(Template)]
#[template(path = "devices/reminder_gone.html")]
struct ReminderGone;

/// Stops the reminder to make a recovery key.
pub async fn decline_key(
    _: paths::DeclineKey,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
    Form(DeclineForm { back }): Form<DeclineForm>,
) -> Result<Response> {
    app.store.decline_key(&author).await?;
    Ok(if ctx.htmx {
        Html(ReminderGone.render()?).into_response()
    } else {
        ctx.redirect_back(&back)
    })
}

pub async fn rename(
    paths::RenameDevice(device): paths::RenameDevice,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
    form: FormState,
    Form(NameForm { name }): Form<NameForm>,
) -> Result<Response> {
    let (seen, locale) = (author.page.seen.clone(), ctx.locale);
    let rename = move |label: &str| {
        let name = seen.change("name", &name, device_name(locale, label))?;
        name.map(|name| typed::name(&name, limits::NAME_LENGTH)).transpose()
    };
    let flash = match app.store.rename_device(&author, device, rename).await {
        Ok(()) if !ctx.htmx => return Ok(ctx.redirect(paths::Devices)),
        result => Flash::after(result, &ctx.t("shelf-renamed"), locale)?,
    };
    let mut page = DevicesPage::load(&app, ctx, &author.owner, flash, None).await?;
    page.form = form;
    page.respond()
}

pub async fn sign_out(
    paths::SignOut(device): paths::SignOut,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
) -> Result<Response> {
    let flash = match app.store.sign_out(&author, device).await {
        Ok(()) if !app.store.knows(&author.owner).await? => return Ok(become_stranger(&ctx)),
        Ok(()) if !ctx.htmx => return Ok(ctx.redirect(paths::Devices)),
        result => Flash::after(result, &ctx.t("device-signed-out"), ctx.locale)?,
    };
    DevicesPage::load(&app, ctx, &author.owner, flash, None).await?.respond()
}

#[derive(Deserialize)]
pub struct DeleteAllForm {
    #[serde(default)]
    confirm: bool,
}

pub async fn delete_all(
    _: paths::DeleteAll,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
    Form(DeleteAllForm { confirm }): Form<DeleteAllForm>,
) -> Result<Response> {
    let flash = if confirm {
        match app.store.delete_player(&author).await {
            Ok(()) => {
                let notice = CookieJar::new().add(ctx.urls.cookie(ALL_DELETED_COOKIE, "1".into()));
                return Ok((notice, become_stranger(&ctx)).into_response());
            }
            Err(error) => Flash::failure(error, ctx.locale)?,
        }
    } else {
        Flash::Alert(Problem::new(
            StatusCode::UNPROCESSABLE_ENTITY,
            ctx.t("delete-all-unconfirmed"),
        ))
    };
    DevicesPage::load(&app, ctx, &author.owner, flash, None).await?.respond()
}

/// Gives this device a new token, which belongs to no player, and sends it home.
fn become_stranger(ctx: &RequestContext) -> Response {
    (Token::new(false).cookie(&ctx.urls), ctx.redirect(paths::Home)).into_response()
}
