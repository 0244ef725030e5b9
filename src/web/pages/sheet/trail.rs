//! What the trail does beside turning, which is an action like any other:
//! notes on a section, bookmarks, and rewinds.

use axum::Form;
use axum::extract::State;
use axum::response::Response;
use serde::Deserialize;
use uuid::Uuid;

use super::actions::answer;
use super::page::SheetPage;
use crate::rules::character::Character;
use crate::rules::{limits, typed};
use crate::store::{self, Author, Command, SectionOf};
use crate::web::App;
use crate::web::error::Result;
use crate::web::extract::context::{Page, Ui};
use crate::web::extract::id::Id;
use crate::web::locale::Message;
use crate::web::pages::maps::SectionForm;

pub async fn edit_section(
    State(app): State<App>,
    mut ui: Ui,
    author: Author,
    Id(id): Id,
    Form(form): Form<SectionForm>,
) -> Result<Response> {
    let of = SectionOf::Hero(id, form.reading());
    let saved = form.save(&app, &mut ui, &author, of).await;
    let done = ui.t("section-saved");
    answer_unjournaled(app, ui, author, id, saved, done).await
}

#[derive(Deserialize)]
pub struct Rewind {
    visit: u64,
}

pub async fn rewind(
    State(app): State<App>,
    ui: Ui,
    author: Author,
    Id(id): Id,
    Form(Rewind { visit }): Form<Rewind>,
) -> Result<Response> {
    let earlier = app.store.hero_at_visit(&author.owner, id, visit).await;
    go_back(app, ui, author, id, earlier.map(|hero| (hero, None))).await
}

/// With neither id, it adds one.
#[derive(Deserialize)]
pub struct BookmarkForm {
    #[serde(default)]
    name: String,
    restore: Option<i64>,
    remove: Option<i64>,
}

pub async fn bookmarks(
    State(app): State<App>,
    mut ui: Ui,
    author: Author,
    Id(id): Id,
    Form(form): Form<BookmarkForm>,
) -> Result<Response> {
    if let Some(bookmark) = form.restore {
        let earlier = app.store.bookmark(&author.owner, id, bookmark).await;
        return go_back(app, ui, author, id, earlier.map(|it| (it.state, Some(it.name)))).await;
    }
    let (result, done) = if let Some(bookmark) = form.remove {
        (app.store.remove_bookmark(&author, id, bookmark).await, ui.t("bookmark-removed"))
    } else {
        ui.keep("input-bookmark", &form.name);
        let add = async {
            app.store
                .add_bookmark(&author, id, typed::optional_name(&form.name, limits::NAME_LENGTH)?)
                .await
        };
        (add.await, ui.t("bookmark-added"))
    };
    answer_unjournaled(app, ui, author, id, result, done).await
}

async fn go_back(
    app: App,
    ui: Ui,
    author: Author,
    id: Uuid,
    to: store::Result<(Character, Option<String>)>,
) -> Result<Response> {
    let play = async {
        let (earlier, bookmark) = to?;
        app.store
            .play(
                &author,
                id,
                Command::act(move |hero: &Character| Ok(hero.restore(&earlier, bookmark))),
            )
            .await
    };
    let played = play.await;
    answer(app, ui, author, id, played).await
}

/// For a write that adds no step.
async fn answer_unjournaled(
    app: App,
    mut ui: Ui,
    author: Author,
    id: Uuid,
    result: store::Result<()>,
    done: Message,
) -> Result<Response> {
    ui.settle(result)?;
    if ui.is_plain_success() {
        return Ok(ui.go_to(&ui.urls.sheet(&id)));
    }
    ui.status = done.to_string();
    SheetPage::load(&app, ui, &author.owner, id).await?.respond()
}
