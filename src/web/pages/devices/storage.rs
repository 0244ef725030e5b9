//! The page that shows what a player stores against their quota, and deletes things for good.

use askama::Template;
use axum::Form;
use axum::extract::State;
use axum::response::Response;
use jiff::Timestamp;
use serde::Deserialize;

use crate::rules::rulebook::{Text, catalogue};
use crate::rules::trail::TitleName;
use crate::store::{self, Author, Owner, Storage, StoredThing, Usage};
use crate::web::error::Result;
use crate::web::extract::RequestContext;
use crate::web::state::App;
use crate::web::urls::paths;
use crate::web::view::{Flash, Page};

#[derive(Template)]
#[template(path = "devices/storage.html")]
struct StoragePage {
    ctx: RequestContext,
    flash: Flash,
    usage: Usage,
    storage: Storage,
    /// When the trash was read. Emptying it spares what was deleted later, which this page does not count.
    as_of: Timestamp,
}

impl Page for StoragePage {
    fn address(&self) -> String {
        self.ctx.url(paths::Storage)
    }

    fn flash(&self) -> &Flash {
        &self.flash
    }
}

impl StoragePage {
    async fn load(app: &App, ctx: RequestContext, owner: &Owner, flash: Flash) -> Result<Self> {
        let (as_of, storage) = (Timestamp::now(), app.store.storage(owner).await?);
        Ok(Self { ctx, flash, usage: app.store.usage(owner).await?, storage, as_of })
    }

    fn name(&self, thing: &StoredThing) -> String {
        let untitled = Text::plain(self.ctx.t("untitled").to_string());
        let book = catalogue::find(&thing.family).map(|it| &it.title);
        match book {
            Some(book) => self.ctx.locale.title(book, TitleName::typed(&thing.name).ok().as_ref()),
            None if thing.name.is_empty() => self.ctx.text(&untitled).to_owned(),
            None => thing.name.clone(),
        }
    }

    /// The page from which a thing that is in use can be deleted.
    fn list_of(&self, thing: &StoredThing) -> String {
        match thing.kind.as_str() {
            "map" => self.ctx.url(paths::Map(thing.id)),
            "encounter" => self.ctx.url(paths::Encounters),
            "creature" => self.ctx.url(paths::Roster),
            "rulebook" => self.ctx.url(paths::Rulebooks),
            "learner" if self.ctx.has_arithmancy => self.ctx.url(paths::Learners),
            _ => format!("{}#card-{}", self.ctx.url(paths::Shelf), thing.id),
        }
    }
}

pub async fn show(
    _: paths::Storage,
    State(app): State<App>,
    ctx: RequestContext,
    owner: Owner,
) -> Result<Response> {
    StoragePage::load(&app, ctx, &owner, Flash::None).await?.respond()
}

pub async fn delete_for_good(
    paths::DeleteForGood(id): paths::DeleteForGood,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
) -> Result<Response> {
    let result = app.store.delete_for_good(&author, id).await;
    reply(&app, ctx, &author.owner, result).await
}

#[derive(Deserialize)]
pub struct EmptyTrashForm {
    before: Option<Timestamp>,
}

pub async fn empty_trash(
    _: paths::EmptyTrash,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
    Form(EmptyTrashForm { before }): Form<EmptyTrashForm>,
) -> Result<Response> {
    let result = app.store.empty_trash(&author, before.unwrap_or_else(Timestamp::now)).await;
    reply(&app, ctx, &author.owner, result).await
}

async fn reply(
    app: &App,
    ctx: RequestContext,
    owner: &Owner,
    result: store::Result<()>,
) -> Result<Response> {
    if result.is_ok() && !ctx.htmx {
        return Ok(ctx.redirect(paths::Storage));
    }
    let flash = Flash::after(result, &ctx.t("storage-deleted"), ctx.locale)?;
    StoragePage::load(app, ctx, owner, flash).await?.respond()
}
