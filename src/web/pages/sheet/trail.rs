//! The trail's handlers: notes on a section, remembered fights, bookmarks and rewinds. Turning is an ordinary action.

use std::sync::Arc;

use axum::Form;
use axum::extract::State;
use axum::response::Response;
use serde::Deserialize;
use uuid::Uuid;

use super::actions::{play_with_rulebook, reply};
use super::page::SheetPage;
use crate::rules::character::Character;
use crate::rules::rulebook::Rulebook;
use crate::rules::trail::TrailError;
use crate::rules::{Seen, limits, typed};
use crate::store::{self, Author, Command, Opened, Owner, SectionOf, Spoilers};
use crate::web::error::Result;
use crate::web::extract::{FormState, RequestContext};
use crate::web::state::App;
use crate::web::urls::paths;
use crate::web::view::section::SectionForm;
use crate::web::view::{Flash, Page};

pub async fn edit_section(
    paths::SheetSection(id): paths::SheetSection,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
    form: FormState,
    Form(section): Form<SectionForm>,
) -> Result<Response> {
    let of = SectionOf::Hero(id, section.reading());
    let flash =
        Flash::after(section.save(&app, &author, of).await, &ctx.t("section-saved"), ctx.locale)?;
    reply_without_step(&app, ctx, &author.owner, id, flash, form).await
}

/// Names the visit that the page showed, and one of its section's fights by its key.
#[derive(Deserialize)]
pub struct FightAgainForm {
    visit: u64,
    fight: u64,
}

/// Starts a fight that the hero's section held before, unless this visit has had it already.
pub async fn fight_again(
    paths::FightAgain(id): paths::FightAgain,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
    Form(FightAgainForm { visit, fight }): Form<FightAgainForm>,
) -> Result<Response> {
    let trail =
        app.store.trail_summary(&author.owner, id, Spoilers::Shown, |_| String::new()).await?;
    let decide = move |hero: &Character, book: &Rulebook, _: &Seen| {
        let visit = hero.place.visit.as_ref().filter(|it| it.id == visit);
        let info = visit.and_then(|it| trail.map.sections.get(&it.section));
        let past =
            info.and_then(|it| it.findings.fights.get(&fight)).ok_or(TrailError::FightGone)?;
        if trail.present.fights.contains_key(&fight) {
            return Ok(Vec::new());
        }
        hero.fight_again(past, book, &mut rand::rng())
    };
    let played = play_with_rulebook(&app, &author, id, Arc::new(decide)).await?;
    reply(&app, ctx, &author.owner, id, FormState::default(), played).await
}

#[derive(Deserialize)]
pub struct RewindForm {
    visit: u64,
}

pub async fn rewind(
    paths::Rewind(id): paths::Rewind,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
    Form(RewindForm { visit }): Form<RewindForm>,
) -> Result<Response> {
    let played = async {
        let earlier = app.store.hero_at_visit(&author.owner, id, visit).await?;
        restore(&app, &author, id, earlier, None).await
    };
    reply(&app, ctx, &author.owner, id, FormState::default(), played.await).await
}

/// Names a bookmark to restore or to remove. With neither, it adds one.
#[derive(Deserialize)]
pub struct BookmarkForm {
    #[serde(default)]
    name: String,
    restore: Option<i64>,
    remove: Option<i64>,
}

pub async fn bookmarks(
    paths::Bookmarks(id): paths::Bookmarks,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
    form: FormState,
    Form(fields): Form<BookmarkForm>,
) -> Result<Response> {
    if let Some(number) = fields.restore {
        let played = async {
            let bookmark = app.store.bookmark(&author.owner, id, number).await?;
            restore(&app, &author, id, bookmark.state, Some(bookmark.name)).await
        };
        return reply(&app, ctx, &author.owner, id, form, played.await).await;
    }
    let (result, done) = if let Some(number) = fields.remove {
        (app.store.remove_bookmark(&author, id, number).await, ctx.t("bookmark-removed"))
    } else {
        let name = typed::optional_name(&fields.name, limits::NAME_LENGTH);
        (async { app.store.add_bookmark(&author, id, name?).await }.await, ctx.t("bookmark-added"))
    };
    let flash = Flash::after(result, &done, ctx.locale)?;
    reply_without_step(&app, ctx, &author.owner, id, flash, form).await
}

/// Brings back an earlier state as one more step, so that it can be undone too.
async fn restore(
    app: &App,
    author: &Author,
    id: Uuid,
    earlier: Character,
    bookmark: Option<String>,
) -> store::Result<Opened<Character>> {
    let decide = move |hero: &Character, _: &Seen| Ok(hero.restore(&earlier, bookmark));
    app.store.play(author, id, Command::Rewind(Box::new(decide))).await
}

/// Replies to a write that adds no step to the journal. With no changes to go by, htmx gets every region.
async fn reply_without_step(
    app: &App,
    ctx: RequestContext,
    owner: &Owner,
    id: Uuid,
    flash: Flash,
    form: FormState,
) -> Result<Response> {
    if flash.problem().is_none() && !ctx.htmx {
        return Ok(ctx.redirect(paths::Sheet(id)));
    }
    SheetPage::load(app, ctx, owner, id).await?.with(flash, form).respond()
}
