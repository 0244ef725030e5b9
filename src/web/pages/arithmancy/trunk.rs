//! The shop. Choosing a thing previews it; a second tap buys it.

use askama::Template;
use axum::Form;
use axum::extract::{Query, State};
use axum::response::Response;
use axum_extra::routing::TypedPath;
use serde::Deserialize;
use uuid::Uuid;

use super::formatter::{self, ItemView};
use crate::rules::arithmancy::{Category, Item, Learner, Pace};
use crate::store::{Author, Owner};
use crate::web::error::Result;
use crate::web::extract::RequestContext;
use crate::web::state::App;
use crate::web::urls::paths;
use crate::web::view::{Flash, Page};

#[derive(Template)]
#[template(path = "arithmancy/trunk.html")]
struct TrunkPage {
    ctx: RequestContext,
    flash: Flash,
    id: Uuid,
    learner: Learner,
    chosen: Item,
    /// Just after a purchase, no button takes Buy's place, so that a double click has nothing to press.
    is_just_bought: bool,
    /// Whether a purchase did nothing, because its page was out of date.
    is_unbought: bool,
}

impl Page for TrunkPage {
    fn address(&self) -> String {
        self.preview_url(self.chosen)
    }

    fn flash(&self) -> &Flash {
        &self.flash
    }
}

impl TrunkPage {
    fn preview_url(&self, item: Item) -> String {
        self.ctx.url(preview_path(self.id, item, false))
    }

    /// What the scene shows of this category: the chosen thing, else the one worn.
    fn shown(&self, category: Category) -> Option<Item> {
        Some(self.chosen)
            .filter(|item| item.category() == category)
            .or(self.learner.trunk.worn(category))
    }

    /// The item that a category's tab previews.
    fn first_of(&self, category: Category) -> Item {
        self.shown(category).or(category.items().first().copied()).unwrap_or_default()
    }

    /// Whether the chosen charm acts on the clock, which this learner plays without.
    fn lacks_clock(&self) -> bool {
        matches!(self.chosen, Item::Frog | Item::Hourglass)
            && self.learner.settings.pace == Pace::Untimed
    }

    fn is_worn(&self, item: Item) -> bool {
        self.learner.trunk.worn(item.category()) == Some(item)
    }
}

fn preview_path(id: Uuid, item: Item, is_unbought: bool) -> impl TypedPath {
    let unbought = is_unbought.then(|| true.to_string());
    paths::with_query(paths::Trunk(id), [("item", Some(item.to_string())), ("unbought", unbought)])
}

#[derive(Deserialize)]
pub struct TrunkQuery {
    /// The item to preview.
    item: Option<Item>,
    /// Set by the redirect after a purchase that did nothing.
    #[serde(default)]
    unbought: bool,
}

pub async fn show(
    paths::Trunk(id): paths::Trunk,
    State(app): State<App>,
    ctx: RequestContext,
    owner: Owner,
    Query(TrunkQuery { item, unbought }): Query<TrunkQuery>,
) -> Result<Response> {
    let (learner, chosen) =
        (app.store.document::<Learner>(&owner, id).await?, item.unwrap_or(Item::Frog));
    let flash = Flash::Status(chosen.about(&ctx).to_string());
    TrunkPage { ctx, flash, id, learner, chosen, is_just_bought: false, is_unbought: unbought }
        .respond()
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Verb {
    Buy,
    Wear,
    PutAway,
}

#[derive(Deserialize)]
pub struct TrunkForm {
    #[serde(rename = "do")]
    verb: Verb,
    item: Item,
    /// How many had been bought when the page was drawn, so that a repeated post buys nothing.
    #[serde(default)]
    bought: u32,
}

pub async fn act(
    paths::Trunk(id): paths::Trunk,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
    Form(TrunkForm { verb, item, bought }): Form<TrunkForm>,
) -> Result<Response> {
    // The edit says whether a purchase was made. A resent request cannot know, so it claims neither.
    let edit = app.store.edit_learner(&author, id, move |Learner { trunk, .. }| match verb {
        Verb::Buy => trunk.buy(item, bought).map(Some),
        Verb::Wear => trunk.wear(item).map(|()| None),
        Verb::PutAway => {
            trunk.put_away(item);
            Ok(None)
        }
    });
    let outcome = edit.await;
    let is_just_bought = matches!(outcome, Ok(Some(true)));
    let is_unbought = matches!(outcome, Ok(Some(false)));
    let flash = match outcome {
        Ok(_) if !ctx.htmx => return Ok(ctx.redirect(preview_path(id, item, is_unbought))),
        Ok(Some(true)) => Flash::Status(ctx.t("trunk-bought").to_string()),
        Ok(Some(false)) => Flash::Status(ctx.t("trunk-unbought").to_string()),
        Ok(None) => Flash::None,
        Err(error) => Flash::failure(error, ctx.locale)?,
    };
    let learner = app.store.document::<Learner>(&author.owner, id).await?;
    TrunkPage { ctx, flash, id, learner, chosen: item, is_just_bought, is_unbought }.respond()
}
