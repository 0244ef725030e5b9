//! The handler that searches the roster from an encounter.

use askama::Template;
use axum::extract::{Query, State};
use axum::http::Uri;
use axum::response::{Html, IntoResponse, Response};
use serde::Deserialize;

use super::page::EncounterPage;
use super::suggestions::Suggestions;
use crate::rules::encounter::Encounter;
use crate::store::Owner;
use crate::web::error::Result;
use crate::web::extract::{FormState, RequestContext};
use crate::web::state::App;
use crate::web::urls::paths;
use crate::web::view::{Flash, Page};

#[derive(Deserialize)]
pub struct NameQuery {
    #[serde(default)]
    name: String,
}

#[derive(Template)]
#[template(path = "encounters/adding/suggestions_reply.html")]
struct Reply {
    ctx: RequestContext,
    suggestions: Suggestions,
}

/// Answers htmx as the player types. Without JavaScript, it is the encounter's page with the suggestions.
pub async fn show(
    paths::EncounterCreatures(id): paths::EncounterCreatures,
    State(app): State<App>,
    ctx: RequestContext,
    owner: Owner,
    Query(NameQuery { name }): Query<NameQuery>,
    uri: Uri,
) -> Result<Response> {
    let suggestions = Suggestions::find(&app, &owner, &name).await?;
    if ctx.htmx {
        app.store.document::<Encounter>(&owner, id).await?;
        return Ok(Html(Reply { ctx, suggestions }.render()?).into_response());
    }
    let mut page = EncounterPage::load(&app, ctx, &owner, id).await?;
    page.suggestions = suggestions;
    page.with(Flash::None, FormState::of_query(&uri)).respond()
}
