//! The list of a player's encounters, and the form for a new one.

use askama::Template;
use axum::Form;
use axum::extract::State;
use axum::response::Response;

use crate::rules::InputError;
use crate::rules::encounter::Encounter;
use crate::store::{Author, Decision, Owner, RecoveryHint, Shelf, Trash};
use crate::web::error::Result;
use crate::web::extract::{FormState, RequestContext};
use crate::web::locale::Locale;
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
    shelf: Shelf<Card>,
    trash: Trash,
}

/// What the list shows of an encounter.
struct Card {
    name: String,
    round: u32,
    /// The names of its first few combatants.
    roster: Option<String>,
}

impl Page for ListPage {
    fn address(&self) -> String {
        self.ctx.url(paths::Encounters)
    }

    fn flash(&self) -> &Flash {
        &self.flash
    }
}

impl Card {
    fn of(encounter: Encounter, locale: Locale) -> Self {
        let names: Vec<_> = encounter.tracker.in_order().iter().map(|it| it.name.clone()).collect();
        let roster = TrackerFormatter::of_encounter(locale).listed(&names);
        Self { name: encounter.name, round: encounter.tracker.turn.round, roster }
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
        let shelf = app.store.shelf(owner, |encounter| Card::of(encounter, ctx.locale)).await?;
        let trash = app.store.trash::<Self>(owner).await?;
        ListPage { ctx, flash, form, recovery_hint, shelf, trash }.respond()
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
