//! The page where a stranger types a closed server's access code.

use askama::Template;
use axum::extract::State;
use axum::response::Response;
use axum::{Extension, Form};
use serde::Deserialize;
use sha2::{Digest, Sha256};

use crate::store::{Author, Owner};
use crate::web::error::{RequestError, Result};
use crate::web::extract::{FormState, RequestContext};
use crate::web::route::{Access, Route, get, post};
use crate::web::state::App;
use crate::web::state::rate_limits::ClientAddress;
use crate::web::urls::paths;
use crate::web::view::{Explain, Flash, Page};

pub fn routes() -> Vec<Route> {
    vec![get(show).open_to(Access::Anyone), post(enter).open_to(Access::Anyone)]
}

#[derive(Template)]
#[template(path = "access.html")]
struct AccessPage {
    ctx: RequestContext,
    flash: Flash,
    form: FormState,
}

impl Page for AccessPage {
    fn address(&self) -> String {
        self.ctx.url(paths::Access)
    }

    fn flash(&self) -> &Flash {
        &self.flash
    }
}

async fn show(
    _: paths::Access,
    State(app): State<App>,
    ctx: RequestContext,
    owner: Owner,
) -> Result<Response> {
    if !app.needs_access_code(&owner).await? {
        return Ok(ctx.redirect(paths::Home));
    }
    AccessPage { ctx, flash: Flash::None, form: FormState::default() }.respond()
}

#[derive(Deserialize)]
struct CodeForm {
    #[serde(default)]
    code: String,
}

async fn enter(
    _: paths::Access,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
    Extension(address): Extension<ClientAddress>,
    form: FormState,
    Form(CodeForm { code }): Form<CodeForm>,
) -> Result<Response> {
    let flash = match check_code(&app, address, &code) {
        Err(error) => Flash::Alert(error.explain(ctx.locale)),
        Ok(()) => match app.store.register_player(&author).await {
            Ok(()) => return Ok(ctx.redirect(paths::Home)),
            Err(error) => Flash::failure(error, ctx.locale)?,
        },
    };
    AccessPage { ctx, flash, form }.respond()
}

fn check_code(app: &App, address: ClientAddress, code: &str) -> Result<(), RequestError> {
    if !app.rate_limits.wrong_codes.has_room(address) {
        return Err(RequestError::TooManyGuesses);
    }
    // Hashes are compared, so that the time taken tells nothing about the code.
    let is_right =
        |expected: &String| Sha256::digest(expected.trim()) == Sha256::digest(code.trim());
    if app.settings.access_code.as_ref().is_none_or(is_right) {
        return Ok(());
    }
    app.rate_limits.wrong_codes.take(address);
    Err(RequestError::WrongAccessCode)
}
