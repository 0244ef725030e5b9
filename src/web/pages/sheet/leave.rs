//! The New Character button. It changes nothing stored: the old hero stays on the shelf.

use askama::Template;
use axum::extract::State;
use axum::response::Response;
use uuid::Uuid;

use crate::rules::character::Character;
use crate::store::Owner;
use crate::web::error::Result;
use crate::web::extract::RequestContext;
use crate::web::state::App;
use crate::web::urls::paths;
use crate::web::view::Page;

#[derive(Template)]
#[template(path = "sheet/leave.html")]
struct LeavePage {
    ctx: RequestContext,
    id: Uuid,
    hero: Character,
}

impl Page for LeavePage {
    fn address(&self) -> String {
        self.ctx.url(paths::Leave(self.id))
    }
}

/// With htmx, `hx-confirm` has already asked the player. Without it, [`confirm`] does.
pub async fn start_new(
    paths::Leave(id): paths::Leave,
    State(app): State<App>,
    ctx: RequestContext,
    owner: Owner,
) -> Result<Response> {
    let hero: Character = app.store.document(&owner, id).await?;
    Ok(if ctx.htmx {
        ctx.redirect(paths::with_book(paths::Creation, &hero.book))
    } else {
        ctx.redirect(paths::Leave(id))
    })
}

pub async fn confirm(
    paths::Leave(id): paths::Leave,
    State(app): State<App>,
    ctx: RequestContext,
    owner: Owner,
) -> Result<Response> {
    let hero = app.store.document(&owner, id).await?;
    LeavePage { ctx, id, hero }.respond()
}
