//! Who may reach what: strangers on a closed server, and a child's device.

use askama::Template;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::middleware::Next;
use axum::response::Response;
use axum::routing::get;
use axum::{Extension, Form, Router};
use serde::Deserialize;
use sha2::{Digest, Sha256};

use crate::store::{Author, Owner};
use crate::web::App;
use crate::web::error::{Denial, Error, Problem, Result};
use crate::web::extract::context::{Page, Ui};
use crate::web::state::rates::Address;

pub fn routes() -> Router<App> {
    Router::new().route("/access", get(show).post(enter))
}

/// The ways in are open to all. A child's device has only what is listed, so a new route is closed to it.
pub async fn guard(
    State(app): State<App>,
    ui: Ui,
    owner: Owner,
    request: Request,
    next: Next,
) -> Result<Response> {
    let path = request.uri().path();
    match path.split('/').nth(1).unwrap_or_default() {
        "access" | "link" | "recover" | "preferences" => {}
        "" if owner.is_child && app.settings.has_arithmancy => {
            return Ok(ui.go_to(&app.urls.arithmancy()));
        }
        "arithmancy" if owner.is_child && !path.ends_with("/delete") => {}
        _ if owner.is_child => return Err(Denial::ChildDevice.into()),
        _ if app.settings.access_code.is_none() || app.store.knows(&owner).await? => {}
        _ if request.method().is_safe() => return Ok(ui.go_to(&app.urls.access())),
        _ => return Err(Denial::NeedsCode.into()),
    }
    Ok(next.run(request).await)
}

#[derive(Template)]
#[template(path = "access.html")]
struct AccessPage {
    ui: Ui,
}

impl Page for AccessPage {
    fn ui(&self) -> &Ui {
        &self.ui
    }

    fn address(&self) -> String {
        self.ui.urls.access()
    }
}

async fn show(State(app): State<App>, ui: Ui, owner: Owner) -> Result<Response> {
    if app.settings.access_code.is_none() || app.store.knows(&owner).await? {
        return Ok(ui.go_to(&ui.urls.home()));
    }
    AccessPage { ui }.respond()
}

#[derive(Deserialize)]
struct Entry {
    #[serde(default)]
    code: String,
}

async fn enter(
    State(app): State<App>,
    mut ui: Ui,
    author: Author,
    Extension(address): Extension<Address>,
    Form(Entry { code }): Form<Entry>,
) -> Result<Response> {
    // Comparing hashes tells a stopwatch nothing about the code.
    let is_right =
        |expected: &String| Sha256::digest(expected.trim()) == Sha256::digest(code.trim());
    if !app.rates.wrong_codes.has_room(address) {
        ui.problem = Some(Error::from(Denial::TooManyGuesses).worded(ui.locale));
    } else if !app.settings.access_code.as_ref().is_none_or(is_right) {
        app.rates.wrong_codes.take(address);
        ui.problem = Some(Problem::new(StatusCode::FORBIDDEN, &ui.t("access-wrong")));
    } else if ui.settle(app.store.enrol(&author).await)?.is_some() {
        return Ok(ui.go_to(&ui.urls.home()));
    }
    ui.keep("input-code", code);
    AccessPage { ui }.respond()
}
