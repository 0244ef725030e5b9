//! The shelf, which lists a player's heroes, and the home page, which redirects to the latest.

use std::collections::HashMap;
use std::sync::Arc;

use askama::Template;
use axum::extract::State;
use axum::response::{IntoResponse, Redirect, Response};
use uuid::Uuid;

use crate::rules::character::Character;
use crate::rules::rulebook::{DEFAULT_BOOK, Rulebook, Text, catalogue, family_of};
use crate::rules::trail::TitleName;
use crate::store::{Decision, LastPlayed, Listed, Owner, RecoveryHint, Title};
use crate::web::error::{RequestError, Result};
use crate::web::extract::{FormState, RequestContext};
use crate::web::route::{Access, Route, get, post};
use crate::web::state::App;
use crate::web::urls::paths;
use crate::web::view::collection::{self, Collection, Renamable};
use crate::web::view::{Flash, Page, recovery_hint, tracker};

pub fn routes() -> Vec<Route> {
    vec![
        get(home).open_to(Access::Children),
        get(collection::show::<Character>),
        post(collection::rename::<Character, paths::RenameCharacter>),
        post(collection::duplicate::<Character, paths::DuplicateCharacter>),
        post(collection::delete::<Character, paths::DeleteCharacter>),
        post(collection::restore::<Character, paths::RestoreCharacter>),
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
        Some(LastPlayed::Character(id)) => ctx.url(paths::Sheet(id)),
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
    heroes: Vec<(Listed<Character>, Arc<Rulebook>)>,
    deleted: Vec<Listed<Character>>,
    /// Each title with the number of the attempt at it, by the hero's id and the title's place among theirs.
    titles: HashMap<(Uuid, u32), (TitleName, u32)>,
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
    fn title(&self, hero: &Listed<Character>, book: &Rulebook) -> String {
        let attempt = self.titles.get(&(hero.id, hero.state.place.reading));
        let title = self.ctx.locale.title(&book.title, attempt.map(|(name, _)| name));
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
        let shelf = app.store.shelf::<Self>(owner).await?;
        let mut heroes = Vec::new();
        for hero in shelf.live {
            let book = app.stored_book(owner, &hero.state.book).await?;
            heroes.push((hero, book));
        }
        let maps = maps(app, &ctx, owner, &heroes).await?;
        let titles = app.store.titles_of_heroes(owner).await?;
        ShelfPage { ctx, flash, form, recovery_hint, heroes, deleted: shelf.deleted, titles, maps }
            .respond()
    }
}

/// The id and name of each map. A deleted rulebook's title is still known from the heroes who play it.
async fn maps(
    app: &App,
    ctx: &RequestContext,
    owner: &Owner,
    heroes: &[(Listed<Character>, Arc<Rulebook>)],
) -> Result<Vec<(Uuid, String)>> {
    let books = app.own_books(owner).await?;
    let named = |title: Title| {
        let played = heroes.iter().map(|(_, book)| (family_of(&book.id), ctx.text(&book.title)));
        let built_in = catalogue::find(&title.family).map(|it| (it.id, ctx.text(&it.title)));
        let own = books.iter().map(|(id, name)| (id.as_str(), name.as_str()));
        let mut known = built_in.into_iter().chain(own).chain(played);
        let book = known
            .find(|(id, _)| *id == title.family)
            .map_or_else(|| ctx.t("untitled").to_string(), |(_, name)| name.to_owned());
        (title.uuid, ctx.locale.title(&Text::plain(book), Some(&title.name)))
    };
    let titles = app.store.titles(owner).await?.into_iter();
    Ok(titles.filter_map(|(title, has_map)| has_map.then(|| named(title))).collect())
}
