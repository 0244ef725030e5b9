//! A player's devices: linking one, the recovery key, signing out, and leaving for good.

mod join;
mod page;

use askama::Template;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Form, Router};
use serde::Deserialize;

use crate::store::{Author, Owner, PassKind};
use crate::web::App;
use crate::web::error::{Problem, Result};
use crate::web::extract::context::Ui;
use crate::web::extract::id::Id;
use crate::web::extract::visitor::Token;
use page::{Secret, page};

pub fn routes() -> Router<App> {
    Router::new()
        .route("/devices", get(show))
        .route("/devices/link", post(link))
        .route("/devices/key", post(make_key))
        .route("/devices/no-key", post(decline_key))
        .route("/devices/delete-all", post(delete_all))
        .route("/devices/{id}/sign-out", post(sign_out))
        .route("/link/{id}", get(join::ask).post(join::confirm))
        .route("/recover", get(join::show_recovery).post(join::recover))
}

async fn show(State(app): State<App>, ui: Ui, owner: Owner) -> Result<Response> {
    page(&app, ui, &owner, None).await
}

#[derive(Deserialize)]
struct NewLink {
    #[serde(default)]
    child: bool,
}

async fn link(
    State(app): State<App>,
    mut ui: Ui,
    author: Author,
    headers: HeaderMap,
    Form(NewLink { child }): Form<NewLink>,
) -> Result<Response> {
    let secret =
        issue(&app, &mut ui, &author, if child { PassKind::ChildLink } else { PassKind::Link })
            .await?;
    // Without --public-url, the other device is sent to where this one is.
    let text = |name| headers.get(name).and_then(|value| value.to_str().ok());
    let own = text(header::ORIGIN).filter(|it| it.starts_with("http")).map(str::to_owned);
    let own =
        own.unwrap_or_else(|| format!("http://{}", text(header::HOST).unwrap_or("localhost")));
    let origin = app.settings.public_url.as_ref().map_or(own, |url| url.origin.clone());
    let link = secret
        .map(|secret| Secret::Link { url: origin + &ui.urls.link(&secret), is_for_child: child });
    page(&app, ui, &author.owner, link).await
}

async fn make_key(State(app): State<App>, mut ui: Ui, author: Author) -> Result<Response> {
    let key = issue(&app, &mut ui, &author, PassKind::Key).await?;
    page(&app, ui, &author.owner, key.map(Secret::Key)).await
}

async fn issue(app: &App, ui: &mut Ui, author: &Author, kind: PassKind) -> Result<Option<String>> {
    let issued = ui.settle(app.store.issue_pass(author, kind).await)?;
    // A repeated request: the secret went out with a reply that was lost.
    if issued == Some(None) {
        ui.problem = Some(Problem::new(StatusCode::OK, &ui.t("secret-lost")));
    }
    Ok(issued.flatten())
}

#[derive(Deserialize)]
struct Back {
    #[serde(default)]
    back: String,
}

#[derive(Template)]
#[template(path = "devices/reminder_gone.html")]
struct ReminderGone;

async fn decline_key(
    State(app): State<App>,
    ui: Ui,
    author: Author,
    Form(Back { back }): Form<Back>,
) -> Result<Response> {
    app.store.decline_key(&author).await?;
    if ui.htmx {
        return Ok(Html(ReminderGone.render()?).into_response());
    }
    Ok(ui.go_to(&ui.urls.own_or_home(&back)))
}

async fn sign_out(
    State(app): State<App>,
    mut ui: Ui,
    author: Author,
    Id(id): Id,
) -> Result<Response> {
    ui.settle(app.store.sign_out(&author, id).await)?;
    if ui.problem.is_none() && !app.store.knows(&author.owner).await? {
        return Ok(start_afresh(&ui));
    } else if ui.is_plain_success() {
        return Ok(ui.go_to(&ui.urls.devices()));
    }
    ui.status = ui.t("device-signed-out").to_string();
    page(&app, ui, &author.owner, None).await
}

#[derive(Deserialize)]
struct Farewell {
    #[serde(default)]
    confirm: bool,
}

async fn delete_all(
    State(app): State<App>,
    mut ui: Ui,
    author: Author,
    Form(Farewell { confirm }): Form<Farewell>,
) -> Result<Response> {
    if !confirm {
        ui.problem =
            Some(Problem::new(StatusCode::UNPROCESSABLE_ENTITY, &ui.t("delete-all-unconfirmed")));
    } else if ui.settle(app.store.delete_player(&author).await)?.is_some() {
        return Ok(start_afresh(&ui));
    }
    page(&app, ui, &author.owner, None).await
}

fn start_afresh(ui: &Ui) -> Response {
    (Token::new(false).cookie(&ui.urls), ui.go_to(&ui.urls.home())).into_response()
}
