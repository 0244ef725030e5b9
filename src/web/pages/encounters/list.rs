//! The list of a player's encounters, and the form for a new one.

use askama::Template;
use axum::Form;
use axum::extract::State;
use axum::response::Response;

use crate::rules::InputError;
use crate::rules::encounter::Encounter;
use crate::store::{Author, Decision, Owner, RecoveryHint, Shelf};
use crate::web::error::Result;
use crate::web::extract::{FormState, RequestContext};
use crate::web::state::App;
use crate::web::urls::paths;
use crate::web::view::collection::{self, Collection, NameForm, Renamable};
use crate::web::view::tracker::TrackerFormatter;
use crate::web::view::{Flash, Page, recovery_hint};

#[derive(Template)]
#[template(path = "encounters/list.html")]
struct ListPage {
    ctx: RequestContext,
    flash: Flash,
    form: FormState,
    recovery_hint: RecoveryHint,
    shelf: Shelf<Encounter>,
}

impl Page for ListPage {
    fn address(&self) -> String {
        self.ctx.url(paths::Encounters)
    }

    fn flash(&self) -> &Flash {
        &self.flash
    }
}

impl ListPage {
    /// The names of an encounter's first few combatants.
    fn roster(&self, encounter: &Encounter) -> Option<String> {
        let names: Vec<_> = encounter.tracker.in_order().iter().map(|it| it.name.clone()).collect();
        TrackerFormatter::of_encounter(self.ctx.locale).listed(&names)
    }
}

impl Renamable for Encounter {
    fn name(&self) -> &str {
        &self.name
    }

    fn decide_rename(&self, name: &str) -> Decision<Self> {
        Ok(self.rename(name)?)
    }
}

impl Collection for Encounter {
    type ListPath = paths::Encounters;
    const LIST_PATH: paths::Encounters = paths::Encounters;

    async fn list(
        app: &App,
        ctx: RequestContext,
        owner: &Owner,
        flash: Flash,
        form: FormState,
    ) -> Result<Response> {
        let recovery_hint = recovery_hint(app, &ctx, owner).await?;
        ListPage { ctx, flash, form, recovery_hint, shelf: app.store.shelf(owner).await? }.respond()
    }
}

pub async fn create(
    _: paths::Encounters,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
    form: FormState,
    Form(NameForm { name }): Form<NameForm>,
) -> Result<Response> {
    let encounter = match Encounter::named(&name) {
        Err(InputError::EmptyName) => {
            Encounter::named(&ctx.t("encounter-default-name").to_string())
        }
        named => named,
    };
    collection::create(&app, ctx, &author, form, encounter.map_err(Into::into), paths::Encounter)
        .await
}
