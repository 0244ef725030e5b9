//! The list of a player's own rulebooks, and of the built-in ones.

use askama::Template;
use axum::response::Response;

use crate::rules::player_data::OwnRulebook;
use crate::rules::rulebook::catalogue;
use crate::store::{Owner, Shelf, Trash};
use crate::web::error::Result;
use crate::web::extract::{FormState, RequestContext};
use crate::web::state::App;
use crate::web::urls::paths;
use crate::web::view::collection::Collection;
use crate::web::view::{Flash, Page};

#[derive(Template)]
#[template(path = "rulebooks/list.html")]
struct ListPage {
    ctx: RequestContext,
    flash: Flash,
    /// Their names.
    shelf: Shelf<String>,
    trash: Trash,
}

impl Page for ListPage {
    fn address(&self) -> String {
        self.ctx.url(paths::Rulebooks)
    }

    fn flash(&self) -> &Flash {
        &self.flash
    }
}

impl Collection for OwnRulebook {
    type ListPath = paths::Rulebooks;
    const LIST_PATH: paths::Rulebooks = paths::Rulebooks;

    async fn list(
        app: &App,
        ctx: RequestContext,
        owner: &Owner,
        flash: Flash,
        _: FormState,
    ) -> Result<Response> {
        let shelf = app.store.shelf(owner, |book: Self| book.name).await?;
        ListPage { ctx, flash, shelf, trash: app.store.trash::<Self>(owner).await? }.respond()
    }
}
