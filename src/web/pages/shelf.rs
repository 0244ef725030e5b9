//! The shelf of a player's heroes, and the front door that leads to the latest.

use std::collections::HashMap;
use std::sync::Arc;

use askama::Template;
use axum::Router;
use axum::extract::State;
use axum::response::{Redirect, Response};
use axum::routing::{get, post};
use uuid::Uuid;

use crate::rules::character::Character;
use crate::rules::rulebook::{DEFAULT_BOOK, Rulebook, Text, family_of};
use crate::rules::trail::TitleName;
use crate::store::{Decision, LastPlayed, Listed, Owner, Title};
use crate::web::App;
use crate::web::error::Result;
use crate::web::extract::context::{Page, Ui};
use crate::web::urls::Urls;
use crate::web::view::collection::{Collection, Renamed, delete, duplicate, rename, restore, show};
use crate::web::view::tracker;

pub fn routes() -> Router<App> {
    Router::new()
        .route("/", get(home))
        .route("/characters", get(show::<Character>))
        .route("/characters/{id}/rename", post(rename::<Character>))
        .route("/characters/{id}/duplicate", post(duplicate::<Character>))
        .route("/characters/{id}/delete", post(delete::<Character>))
        .route("/characters/{id}/restore", post(restore::<Character>))
}

#[derive(Template)]
#[template(path = "shelf/page.html")]
struct ShelfPage {
    ui: Ui,
    heroes: Vec<(Listed<Character>, Arc<Rulebook>)>,
    deleted: Vec<Listed<Character>>,
    titles: HashMap<(Uuid, u32), (TitleName, u32)>,
    /// Each with its name.
    maps: Vec<(Uuid, String)>,
}

impl Page for ShelfPage {
    fn ui(&self) -> &Ui {
        &self.ui
    }

    fn address(&self) -> String {
        self.ui.urls.shelf()
    }
}

impl ShelfPage {
    fn title(&self, hero: &Listed<Character>, book: &Rulebook) -> String {
        let attempt = self.titles.get(&(hero.id, hero.state.place.reading));
        let title = self.ui.title(&book.title, attempt.map(|(name, _)| name));
        match attempt {
            Some((_, number @ 2..)) => {
                format!("{title} · {}", self.ui.t("attempt").with("number", number))
            }
            _ => title,
        }
    }
}

async fn home(State(app): State<App>, owner: Owner) -> Result<Redirect> {
    Ok(Redirect::to(&match app.store.last_played(&owner).await? {
        Some(LastPlayed::Character(id)) => app.urls.sheet(&id),
        // A draft can outlive the rulebook that it was for.
        Some(LastPlayed::Draft { book }) if app.named_book(&owner, &book).await.is_ok() => {
            app.urls.creation(&book)
        }
        _ => app.urls.creation(DEFAULT_BOOK),
    }))
}

impl Renamed for Character {
    fn name(&self) -> &str {
        &self.name
    }

    fn renamed(&self, name: &str) -> Decision<Self> {
        self.rename(name)
    }
}

impl Collection for Character {
    fn list_url(urls: &Urls) -> String {
        urls.shelf()
    }

    async fn list(app: &App, mut ui: Ui, owner: &Owner) -> Result<Response> {
        ui.greet(app, owner).await?;
        let shelf = app.store.shelf::<Self>(owner).await?;
        let mut heroes = Vec::new();
        for hero in shelf.live {
            let book = app.stored_book(owner, &hero.state.book).await?;
            heroes.push((hero, book));
        }
        let books = app.book_titles(owner, ui.locale.code()).await?;
        let map = |(title, _): (Title, bool)| {
            let played = heroes.iter().map(|(_, book)| (family_of(&book.id), ui.of(&book.title)));
            let mut known =
                books.iter().map(|(id, name)| (id.as_str(), name.as_str())).chain(played);
            let book = known
                .find(|(id, _)| *id == title.family)
                .map_or_else(|| ui.t("untitled").to_string(), |(_, name)| name.to_owned());
            (title.uuid, ui.title(&Text::Plain(book), Some(&title.name)))
        };
        let maps = app
            .store
            .titles(owner)
            .await?
            .into_iter()
            .filter(|(_, has_map)| *has_map)
            .map(map)
            .collect();
        let titles = app.store.titles_of_heroes(owner).await?;
        ShelfPage { ui, heroes, deleted: shelf.deleted, titles, maps }.respond()
    }
}
