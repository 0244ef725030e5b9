//! The game's front page: a player's learners, and the form for a new one.

use askama::Template;
use axum::Form;
use axum::extract::State;
use axum::response::Response;
use serde::Deserialize;

use super::formatter::{self, ItemView};
use crate::rules::arithmancy::{Category, Item, Learner};
use crate::store::{Author, Owner, RecoveryHint, Shelf, Trash};
use crate::web::error::Result;
use crate::web::extract::{FormState, RequestContext};
use crate::web::state::App;
use crate::web::urls::paths;
use crate::web::view::collection::{self, Collection, NameForm};
use crate::web::view::{Flash, Page, recovery_hint};

#[derive(Template)]
#[template(path = "arithmancy/learners.html")]
struct LearnersPage {
    ctx: RequestContext,
    flash: Flash,
    form: FormState,
    recovery_hint: RecoveryHint,
    shelf: Shelf<Learner>,
    trash: Trash,
}

impl Page for LearnersPage {
    fn address(&self) -> String {
        self.ctx.url(paths::Learners)
    }

    fn flash(&self) -> &Flash {
        &self.flash
    }
}

impl Collection for Learner {
    type ListPath = paths::Learners;
    const LIST_PATH: paths::Learners = paths::Learners;

    async fn list(
        app: &App,
        ctx: RequestContext,
        owner: &Owner,
        flash: Flash,
        form: FormState,
    ) -> Result<Response> {
        let recovery_hint = recovery_hint(app, &ctx, owner).await?;
        let shelf = app.store.shelf(owner, |learner| learner).await?;
        let trash = app.store.trash::<Self>(owner).await?;
        LearnersPage { ctx, flash, form, recovery_hint, shelf, trash }.respond()
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct LearnerForm {
    name: String,
    /// The scene that the learner starts with.
    house: Item,
    time_zone: String,
}

pub async fn create(
    _: paths::Learners,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
    form: FormState,
    Form(LearnerForm { name, house, time_zone }): Form<LearnerForm>,
) -> Result<Response> {
    let learner = Learner::new(&name, house, &time_zone);
    collection::create(&app, ctx, &author, form, learner.map_err(Into::into), paths::Game).await
}

/// A learner has no journal, so [`collection::rename`] does not serve.
pub async fn rename(
    paths::RenameLearner(id): paths::RenameLearner,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
    form: FormState,
    Form(NameForm { name }): Form<NameForm>,
) -> Result<Response> {
    let (seen, is_child) = (author.page.seen.clone(), author.owner.is_child);
    let rename = move |learner: &mut Learner| {
        learner.check_unlocked(is_child)?;
        seen.change("name", &name, &learner.name)?.map_or(Ok(()), |name| learner.rename(&name))
    };
    let result = app.store.edit_learner(&author, id, rename).await;
    let done = ctx.t("shelf-renamed");
    collection::reply::<Learner>(&app, ctx, &author.owner, form, result, done).await
}
