//! What `templates/layout/page.html` needs from every page.

use askama::Template;
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Response};
use uuid::Uuid;

use super::flash::Flash;
use super::problem::Problem;
use crate::store::{Owner, RecoveryHint};
use crate::web::error::Result;
use crate::web::extract::{FormState, RequestContext};
use crate::web::state::App;
use crate::web::urls::paths;

/// A template that extends the layout, and so renders as a whole page or, for htmx, as its
/// regions. It also needs a [`RequestContext`] in a field named `ctx`.
pub trait Page: Template {
    /// The page's own URL, which is not where its forms post.
    fn address(&self) -> String;

    fn flash(&self) -> &Flash {
        &Flash::None
    }

    /// The one document that it shows, if changes to others need not refresh it.
    fn document(&self) -> Option<Uuid> {
        None
    }

    fn respond(&self) -> Result<Response> {
        let status = self.flash().problem().map_or(StatusCode::OK, |problem| problem.status);
        Ok((status, Html(self.render()?)).into_response())
    }
}

/// What `templates/devices/recovery_hint.html` should show: the recovery link to a visitor with no
/// saved data, or a reminder to a player with no recovery key. A reply to htmx shows neither.
pub async fn recovery_hint(app: &App, ctx: &RequestContext, owner: &Owner) -> Result<RecoveryHint> {
    Ok(if ctx.htmx { RecoveryHint::default() } else { app.store.recovery_hint(owner).await? })
}

/// The page for a failure that has no page of its own to appear on.
#[derive(Template)]
#[template(path = "error.html")]
pub struct ErrorPage {
    pub ctx: RequestContext,
    pub flash: Flash,
    /// If this holds a hero's notes, the page shows them for the player to copy.
    pub form: FormState,
    /// For something that is damaged, the path of the list where it can be downloaded or deleted.
    pub list: Option<&'static str>,
}

impl ErrorPage {
    pub fn new(ctx: RequestContext, problem: Problem) -> Self {
        Self { ctx, flash: Flash::Alert(problem), form: FormState::default(), list: None }
    }
}

impl Page for ErrorPage {
    fn address(&self) -> String {
        self.ctx.url(paths::Home)
    }

    fn flash(&self) -> &Flash {
        &self.flash
    }
}
