//! Which book a hero is in: correcting its title, or moving on to another.

use std::sync::Arc;

use askama::Template;
use axum::Form;
use axum::extract::State;
use axum::response::Response;
use serde::Deserialize;
use uuid::Uuid;

use crate::rules::Refusal;
use crate::rules::character::Character;
use crate::rules::rulebook::Rulebook;
use crate::rules::trail::TitleName;
use crate::store::{self, Author, Owner};
use crate::web::App;
use crate::web::error::Result;
use crate::web::extract::context::{Page, Ui};
use crate::web::extract::id::Id;

#[derive(Template)]
#[template(path = "sheet/title.html")]
struct TitlePage {
    ui: Ui,
    id: Uuid,
    hero: Character,
    book: Arc<Rulebook>,
    title: TitleName,
    others: Vec<TitleName>,
}

impl Page for TitlePage {
    fn ui(&self) -> &Ui {
        &self.ui
    }

    fn address(&self) -> String {
        self.ui.urls.character(&self.id, "title")
    }
}

pub async fn show(State(app): State<App>, ui: Ui, owner: Owner, Id(id): Id) -> Result<Response> {
    page(&app, ui, &owner, id).await
}

async fn page(app: &App, ui: Ui, owner: &Owner, id: Uuid) -> Result<Response> {
    let hero: Character = app.store.document(owner, id).await?;
    let book = app.stored_book(owner, &hero.book).await?;
    let title = app.store.title_name(owner, id).await?;
    let mut others = app.store.titles_in(owner, &hero.book).await?;
    others.retain(|other| *other != title);
    TitlePage { ui, id, hero, book, title, others }.respond()
}

#[derive(Deserialize)]
pub struct Named {
    #[serde(default)]
    title: String,
}

pub async fn correct(
    State(app): State<App>,
    mut ui: Ui,
    author: Author,
    Id(id): Id,
    Form(Named { title }): Form<Named>,
) -> Result<Response> {
    ui.keep("input-title", &title);
    let name = name_for(&app, &author.owner, id, &title).await?;
    let result = async { app.store.correct_title(&author, id, name?).await }.await;
    answer(app, ui, author, id, result).await
}

pub async fn move_on(
    State(app): State<App>,
    mut ui: Ui,
    author: Author,
    Id(id): Id,
    Form(Named { title }): Form<Named>,
) -> Result<Response> {
    ui.keep("input-next-title", &title);
    let name = name_for(&app, &author.owner, id, &title).await?;
    let result = async { app.store.move_on(&author, id, name?).await }.await;
    answer(app, ui, author, id, result).await
}

async fn name_for(
    app: &App,
    owner: &Owner,
    id: Uuid,
    typed: &str,
) -> Result<Result<TitleName, Refusal>> {
    let book =
        app.stored_book(owner, &app.store.document::<Character>(owner, id).await?.book).await?;
    Ok(TitleName::given(typed, Some(&book)))
}

async fn answer(
    app: App,
    mut ui: Ui,
    author: Author,
    id: Uuid,
    result: store::Result<()>,
) -> Result<Response> {
    match ui.settle(result)? {
        Some(()) => Ok(ui.go_to(&ui.urls.sheet(&id))),
        None => page(&app, ui, &author.owner, id).await,
    }
}

impl TitlePage {
    fn shown<'a>(&'a self, name: &'a TitleName) -> &'a str {
        if name.is_empty() { self.ui.of(&self.book.title) } else { name.as_str() }
    }
}
