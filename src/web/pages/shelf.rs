//! The shelf, which lists a player's heroes, and the home page, which redirects to the latest.

use std::collections::HashMap;
use std::sync::Arc;

use askama::Template;
use axum::extract::State;
use axum::response::{IntoResponse, Redirect, Response};
use uuid::Uuid;

use crate::rules::character::Character;
use crate::rules::rulebook::{DEFAULT_BOOK, Text, catalogue};
use crate::rules::trail::TitleName;
use crate::rules::typed::truncated;
use crate::store::{Decision, LastPlayed, Listed, Owner, RecoveryHint, Shelf, Title, Trash};
use crate::web::error::{RequestError, Result};
use crate::web::extract::{FormState, RequestContext};
use crate::web::route::{Access, Route, Work, get, post};
use crate::web::state::App;
use crate::web::state::hero_cards::HeroCard;
use crate::web::urls::paths;
use crate::web::view::collection::{self, Collection, Renamable};
use crate::web::view::{Flash, Page, recovery_hint, tracker};

/// How much of a rulebook's title names a map. An old one may have any length.
const TITLE_LENGTH: usize = 200;

pub fn routes() -> Vec<Route> {
    vec![
        get(home).open_to(Access::Children),
        get(collection::show::<Character>),
        post(collection::rename::<Character, paths::RenameCharacter>),
        post(collection::duplicate::<Character, paths::DuplicateCharacter>).doing(Work::LongWrite),
        post(collection::delete::<Character, paths::DeleteCharacter>),
        post(collection::restore::<Character, paths::RestoreCharacter>),
        get(collection::download),
    ]
}

async fn home(
    _: paths::Home,
    State(app): State<App>,
    ctx: RequestContext,
    owner: Owner,
) -> Result<Response> {
    if owner.is_child {
        let game = ctx.has_arithmancy.then(|| ctx.redirect(paths::Learners));
        return Ok(game.ok_or(RequestError::ChildDevice)?);
    }
    let url = match app.store.last_played(&owner).await? {
        Some(LastPlayed::Character(id)) => {
            let book = async { app.rules_of(&owner, &app.store.document(&owner, id).await?).await };
            if book.await.is_err_and(|error| error.is_damaged()) {
                ctx.url(paths::Shelf)
            } else {
                ctx.url(paths::Sheet(id))
            }
        }
        // A draft can outlive the rulebook that it was for.
        Some(LastPlayed::Draft { book, is_again })
            if app.named_book(&owner, &book).await.is_ok() =>
        {
            ctx.url(paths::with_again(paths::Creation, &book, is_again.then_some(true)))
        }
        _ => ctx.book_url(paths::Creation, DEFAULT_BOOK),
    };
    Ok(Redirect::to(&url).into_response())
}

#[derive(Template)]
#[template(path = "shelf/page.html")]
struct ShelfPage {
    ctx: RequestContext,
    flash: Flash,
    form: FormState,
    recovery_hint: RecoveryHint,
    heroes: Shelf<Arc<HeroCard>>,
    trash: Trash,
    /// Each hero's title with the number of their attempt at it, by the hero's id.
    titles: HashMap<Uuid, (TitleName, u32)>,
    /// Each map's id and name.
    maps: Vec<(Uuid, String)>,
}

impl Page for ShelfPage {
    fn address(&self) -> String {
        self.ctx.url(paths::Shelf)
    }

    fn flash(&self) -> &Flash {
        &self.flash
    }
}

impl ShelfPage {
    /// The title that a hero is reading, with the attempt if it is not the first.
    fn title(&self, hero: &Listed<Arc<HeroCard>>) -> String {
        let attempt = self.titles.get(&hero.id);
        let title = self.ctx.locale.title(&hero.state.book_title, attempt.map(|(name, _)| name));
        match attempt {
            Some((_, number @ 2..)) => {
                format!("{title} · {}", self.ctx.t("attempt").with("number", number))
            }
            _ => title,
        }
    }
}

impl Renamable for Character {
    fn name(&self) -> &str {
        &self.name
    }

    fn decide_rename(&self, name: &str) -> Decision<Self> {
        self.rename(name)
    }
}

impl Collection for Character {
    type ListPath = paths::Shelf;
    const LIST_PATH: paths::Shelf = paths::Shelf;

    async fn list(
        app: &App,
        ctx: RequestContext,
        owner: &Owner,
        flash: Flash,
        form: FormState,
    ) -> Result<Response> {
        let recovery_hint = recovery_hint(app, &ctx, owner).await?;
        let heroes = app.hero_shelf(owner, ctx.locale).await?;
        let trash = app.hero_trash(owner, ctx.locale).await?;
        let maps = maps(app, &ctx, owner, &heroes.live).await?;
        let readings: Vec<_> = heroes.live.iter().map(|it| (it.id, it.state.reading)).collect();
        let titles = app.store.titles_of_heroes(owner, &readings).await?;
        ShelfPage { ctx, flash, form, recovery_hint, heroes, trash, titles, maps }.respond()
    }
}

/// The id and name of each map. A deleted rulebook's title is still known from the heroes who play it.
async fn maps(
    app: &App,
    ctx: &RequestContext,
    owner: &Owner,
    heroes: &[Listed<Arc<HeroCard>>],
) -> Result<Vec<(Uuid, String)>> {
    let books = app.own_books(owner).await?;
    let named = |title: Title| {
        let played = heroes.iter().map(|it| (&*it.state.family, ctx.text(&it.state.book_title)));
        let built_in = catalogue::find(&title.family).map(|it| (it.id, ctx.text(&it.title)));
        let own = books.iter().map(|(id, name)| (id.as_str(), name.as_str()));
        let mut known = built_in.into_iter().chain(own).chain(played);
        let book = known.find(|(id, _)| *id == title.family).map_or_else(
            || ctx.t("untitled").to_string(),
            |(_, name)| truncated(name, TITLE_LENGTH),
        );
        (title.uuid, ctx.locale.title(&Text::plain(book), Some(&title.name)))
    };
    let titles = app.store.titles(owner).await?.into_iter();
    Ok(titles.filter_map(|(title, has_map)| has_map.then(|| named(title))).collect())
}
