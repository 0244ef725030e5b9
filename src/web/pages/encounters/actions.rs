//! The handlers that change an encounter, each by a step of its journal.

use axum::Form;
use axum::extract::State;
use axum::response::Response;
use serde::Deserialize;
use uuid::Uuid;

use super::page::EncounterPage;
use super::suggestions;
use crate::rules::character::Character;
use crate::rules::encounter::{Action, Combatant, Encounter, EncounterError, Field, Side};
use crate::rules::{Fields, Seen};
use crate::store::{Author, Command};
use crate::web::error::Result;
use crate::web::extract::{FormState, RequestContext};
use crate::web::state::App;
use crate::web::urls::paths;
use crate::web::view::collection::NameForm;
use crate::web::view::{Flash, Page, history};

pub async fn act(
    paths::EncounterActions(id): paths::EncounterActions,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
    form: FormState,
    Form(action): Form<Action>,
) -> Result<Response> {
    let Action::Add(fields) = action else {
        return play(&app, ctx, &author, id, form, command_for(action)).await;
    };
    let command = match suggestions::chosen(&app, &author.owner, fields).await {
        Ok((None, fields)) => command_for(Action::Add(fields)),
        Ok((Some(creature), fields)) => Command::act(move |encounter: &Encounter, _| {
            Ok(encounter.add_creature(&creature, &fields, &mut rand::rng())?)
        }),
        Err(error) if error.is_missing() => {
            Command::act(|_, _| Err(EncounterError::CreatureGone.into()))
        }
        Err(error) => return Err(error.into()),
    };
    play(&app, ctx, &author, id, form, command).await
}

#[derive(Deserialize)]
pub struct HeroForm {
    character: Uuid,
}

/// Adds a copy of a hero, so damage in the encounter does not reach their sheet.
pub async fn add_hero(
    paths::EncounterHeroes(id): paths::EncounterHeroes,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
    Form(HeroForm { character }): Form<HeroForm>,
) -> Result<Response> {
    let hero: Character = app.store.document(&author.owner, character).await?;
    let copy = hero.as_combatant(&*app.rules_of(&author.owner, &hero).await?);
    let fields = Fields::of(&Combatant { side: Side::Party, ..copy }, &Field::OF_ENCOUNTER);
    play(&app, ctx, &author, id, FormState::default(), command_for(Action::Add(fields))).await
}

pub async fn add_party(
    paths::EncounterParty(id): paths::EncounterParty,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
) -> Result<Response> {
    let party = app.store.joining_party(&author.owner).await;
    let command = Command::Act(Box::new(move |encounter: &Encounter, _: &Seen| {
        Ok(encounter.add_party(&party?, &mut rand::rng())?)
    }));
    play(&app, ctx, &author, id, FormState::default(), command).await
}

#[derive(Deserialize)]
pub struct CombatantForm {
    combatant: String,
}

/// Copies a combatant to the roster. A plain post leads there, since nothing changes in the encounter.
pub async fn save_combatant(
    paths::SaveCombatant(id): paths::SaveCombatant,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
    Form(CombatantForm { combatant }): Form<CombatantForm>,
) -> Result<Response> {
    let (saved, locale) = (app.store.save_combatant(&author, id, combatant).await, ctx.locale);
    if let (Ok(name), false) = (&saved, ctx.htmx) {
        return Ok(ctx.redirect(paths::with_query(paths::Roster, [("q", name)])));
    }
    let page = EncounterPage::load(&app, ctx, &author.owner, id).await?;
    match saved {
        Ok(_) => page.with_same_rows().announcing(locale.t("roster-saved").to_string()).respond(),
        Err(error) => page.with(Flash::failure(error, locale)?, FormState::default()).respond(),
    }
}

pub async fn rename(
    paths::EncounterName(id): paths::EncounterName,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
    form: FormState,
    Form(NameForm { name }): Form<NameForm>,
) -> Result<Response> {
    let command = Command::act(move |encounter: &Encounter, seen| {
        let name = seen.change("name", &name, &encounter.name)?;
        Ok(name.map(|name| encounter.rename(&name)).transpose()?.unwrap_or_default())
    });
    play(&app, ctx, &author, id, form, command).await
}

pub async fn undo(
    paths::EncounterUndo(id): paths::EncounterUndo,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
) -> Result<Response> {
    let command = history::undo_command(&ctx);
    play(&app, ctx, &author, id, FormState::default(), command).await
}

pub async fn redo(
    paths::EncounterRedo(id): paths::EncounterRedo,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
) -> Result<Response> {
    let command = Command::Redo { step: ctx.seen_step };
    play(&app, ctx, &author, id, FormState::default(), command).await
}

fn command_for(action: Action) -> Command<Encounter> {
    Command::act(move |encounter: &Encounter, seen| {
        Ok(encounter.decide(&action, seen, &mut rand::rng())?)
    })
}

async fn play(
    app: &App,
    ctx: RequestContext,
    author: &Author,
    id: Uuid,
    form: FormState,
    command: Command<Encounter>,
) -> Result<Response> {
    match app.store.play(author, id, command).await {
        Ok(_) if !ctx.htmx => Ok(ctx.redirect(paths::Encounter(id))),
        Ok(opened) => EncounterPage::new(app, ctx, &author.owner, id, opened).await?.respond(),
        Err(error) => {
            let flash = Flash::failure(error, ctx.locale)?;
            EncounterPage::load(app, ctx, &author.owner, id).await?.with(flash, form).respond()
        }
    }
}
