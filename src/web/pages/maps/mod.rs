//! A title's map: drawn, listed, and saved as a file.

mod page;
mod section_notes;

use askama::Template;
use axum::extract::{Query, State};
use axum::response::{Redirect, Response};
use axum::routing::{get, post};
use axum::{Form, Router};
use serde::Deserialize;
use uuid::Uuid;

use crate::rules::trail::TitleName;
use crate::store::{Author, Owner, SectionOf};
use crate::web::App;
use crate::web::error::Result;
use crate::web::extract::context::{Page, Ui};
use crate::web::extract::id::Id;
use crate::web::view::collection::NewName;
use crate::web::view::download::attachment;
use page::MapPage;
pub use section_notes::{SectionForm, SectionView};

pub fn routes() -> Router<App> {
    Router::new()
        .route("/characters/{id}/map", get(of_hero))
        .route("/maps/{id}", get(show))
        .route("/maps/{id}/download", get(download))
        .route("/maps/{id}/section", post(edit_section))
        .route("/maps/{id}/rename", post(rename))
}

#[derive(Default, Deserialize)]
pub struct View {
    /// Whose path to show.
    hero: Option<Uuid>,
    /// The section to tell of, and to draw a large map around.
    at: Option<String>,
}

/// Leads to the map of whichever title the hero is in.
async fn of_hero(State(app): State<App>, owner: Owner, Id(id): Id) -> Result<Redirect> {
    let map = app
        .store
        .title_of_hero(&owner, id)
        .await?
        .map(|title| page::url(&app.urls.map(&title.uuid), Some(id), None));
    Ok(Redirect::to(&map.unwrap_or_else(|| app.urls.sheet(&id))))
}

async fn show(
    State(app): State<App>,
    ui: Ui,
    owner: Owner,
    Id(id): Id,
    Query(view): Query<View>,
) -> Result<Response> {
    respond(&app, ui, &owner, id, view).await
}

async fn respond(app: &App, ui: Ui, owner: &Owner, id: Uuid, view: View) -> Result<Response> {
    let page = MapPage::load(app, ui, owner, id, view).await?;
    // Only a whole page has the picture, whose layout must wait its turn.
    if page.ui().htmx {
        return page.respond();
    }
    app.maps.run(move || page.respond()).await?
}

async fn download(
    State(app): State<App>,
    ui: Ui,
    owner: Owner,
    Id(id): Id,
    Query(view): Query<View>,
) -> Result<Response> {
    let page = MapPage::load(&app, ui, &owner, id, view).await?;
    let name = page.name.clone();
    let file = app.maps.run(move || page.picture(true).render()).await??;
    // XML has no way to write U+FFFE and U+FFFF.
    let file = file.replace(['\u{fffe}', '\u{ffff}'], "");
    Ok(attachment([&name, "map"], "svg", "image/svg+xml", file))
}

async fn edit_section(
    State(app): State<App>,
    mut ui: Ui,
    author: Author,
    Id(id): Id,
    Query(view): Query<View>,
    Form(form): Form<SectionForm>,
) -> Result<Response> {
    let view = View { at: Some(form.section().to_owned()), ..view };
    let saved = form.save(&app, &mut ui, &author, SectionOf::Title(id, view.hero)).await;
    match ui.settle(saved)? {
        Some(()) => Ok(ui.go_to(&page::url(&ui.urls.map(&id), view.hero, view.at.as_deref()))),
        None => respond(&app, ui, &author.owner, id, view).await,
    }
}

async fn rename(
    State(app): State<App>,
    mut ui: Ui,
    author: Author,
    Id(id): Id,
    Form(NewName { name }): Form<NewName>,
) -> Result<Response> {
    ui.keep("edit-name", &name);
    let family = app.store.title(&author.owner, id).await?.family;
    let book = app.named_book(&author.owner, &family).await.ok().map(|(book, _)| book);
    let name = TitleName::given(&name, book.as_deref());
    match ui.settle(async { app.store.rename_title(&author, id, name?).await }.await)? {
        Some(Some(id)) => Ok(ui.go_to(&ui.urls.map(&id))),
        // A repeated request, whose title may have joined another.
        Some(None) => Ok(ui.go_to(&ui.urls.shelf())),
        None => respond(&app, ui, &author.owner, id, View::default()).await,
    }
}
