//! Making a hero: roll, choose, start. The draft lives on the server.

mod page;

use std::collections::HashMap;
use std::sync::Arc;

use axum::extract::{FromRequestParts, Query, State};
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Form, RequestPartsExt, Router};
use serde::Deserialize;
use uuid::Uuid;

use crate::rules::Refusal;
use crate::rules::character::{Character, Draft, TypedStat};
use crate::rules::rulebook::{DEFAULT_BOOK, Rulebook, StatRule};
use crate::rules::trail::TitleName;
use crate::store::{self, Author, NewHero, RulebookCopy, SavedDraft};
use crate::web::App;
use crate::web::error::Result;
use crate::web::extract::context::{Page, Ui};
use crate::web::extract::id::Id;
use page::CreationPage;

pub fn routes() -> Router<App> {
    Router::new()
        .route("/characters/new", get(show))
        .route("/characters/new/roll", post(roll))
        .route("/characters/new/stats", post(type_stats))
        .route("/characters/new/choose", post(choose))
        .route("/characters/new/start", post(start))
        .route("/characters/{id}/again", post(try_again))
}

/// What each step needs: who is asking, and for which `?book=`.
struct Creation {
    ui: Ui,
    app: App,
    author: Author,
    book: Arc<Rulebook>,
    /// Of a player's own rulebook.
    copy: Option<RulebookCopy>,
}

impl FromRequestParts<App> for Creation {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Response> {
        #[derive(Deserialize)]
        struct Wanted {
            book: Option<String>,
        }
        let (ui, author, Query(Wanted { book })): (_, Author, _) =
            parts.extract_with_state(app).await?;
        let named = app.named_book(&author.owner, book.as_deref().unwrap_or(DEFAULT_BOOK)).await;
        let (book, copy) = named.map_err(IntoResponse::into_response)?;
        Ok(Self { ui, app: app.clone(), author, book, copy })
    }
}

async fn show(creation: Creation) -> Result<Response> {
    creation.page().await?.respond()
}

async fn roll(creation: Creation) -> Result<Response> {
    creation
        .edit(|book, draft| Ok(draft.unwrap_or_else(|| Draft::roll(book, &mut rand::rng()))))
        .await
}

/// The fields are named for the book's stats: `hp`, `hp.max`, `dex`…
async fn type_stats(
    mut creation: Creation,
    Form(form): Form<HashMap<String, String>>,
) -> Result<Response> {
    for (name, text) in &form {
        creation.ui.keep(format!("typed-{name}"), text);
    }
    let field = move |name: &str| form.get(name).cloned().unwrap_or_default();
    let typed = move |rule: &StatRule| TypedStat {
        value: field(&rule.id),
        max: field(&format!("{}.max", rule.id)),
    };
    let edit = creation.edit(|book, draft| {
        let mut draft = draft.unwrap_or_else(|| Draft::unrolled(&mut rand::rng()));
        draft.type_stats(book, typed).map(|()| draft)
    });
    edit.await
}

#[derive(Deserialize)]
struct Pick {
    choice: String,
    option: String,
}

async fn choose(creation: Creation, Form(pick): Form<Pick>) -> Result<Response> {
    let edit = creation.edit(move |book, draft| {
        let mut draft = draft.or_else(|| without_roll(book)).ok_or(Refusal::NotRolledYet)?;
        draft.choose(book, &pick.choice, &pick.option).map(|()| draft)
    });
    edit.await
}

#[derive(Deserialize)]
struct StartForm {
    draft: Uuid,
    #[serde(default)]
    name: String,
    /// Which book of a series: typed, or else one of the earlier titles.
    #[serde(default)]
    title: String,
    #[serde(default)]
    earlier: String,
}

async fn start(
    mut creation: Creation,
    Form(StartForm { draft: id, name, title, earlier }): Form<StartForm>,
) -> Result<Response> {
    let Creation { ui, app, author, book, copy } = &mut creation;
    ui.keep("input-name", &name);
    ui.keep("input-title", &title);
    ui.keep("earlier-title", &earlier);
    let (rules, default_name, language) = (book.clone(), default_name(ui, book), ui.locale.code());
    let started = async {
        let title = TitleName::typed(if title.trim().is_empty() { &earlier } else { &title })?;
        let is_untitled = book.series && title.is_empty();
        let title =
            if is_untitled { TitleName::typed(&ui.t("untitled").to_string())? } else { title };
        let new_hero = NewHero { book: book.id.clone(), id, copy: copy.take(), title, is_untitled };
        let start = move |draft: Option<Draft>| {
            let draft = draft.or_else(|| without_roll(&rules)).ok_or(store::Error::NotFound)?;
            Ok(draft.start(&rules, &name, &default_name, language)?)
        };
        app.store.start_adventure(author, new_hero, start).await
    };
    let started = started.await;
    match ui.settle(started)? {
        Some(()) => Ok(ui.go_to(&ui.urls.sheet(&id))),
        None => creation.page().await?.respond(),
    }
}

/// Rolls a new hero for this one's title, unless a draft has been rolled already.
async fn try_again(State(app): State<App>, ui: Ui, author: Author, Id(id): Id) -> Result<Response> {
    let hero: Character = app.store.document(&author.owner, id).await?;
    let (book, _) = app.named_book(&author.owner, &hero.book).await?;
    let rules = book.clone();
    let follow = move |draft: Option<Draft>| {
        let mut draft = draft.unwrap_or_else(|| Draft::roll(&rules, &mut rand::rng()));
        draft.follows = Some(id);
        Ok(draft)
    };
    app.store.edit_draft(&author, &book.id, follow).await?;
    Ok(ui.go_to(&ui.urls.creation(&book.id)))
}

/// A book with no stats has nothing to roll, and so needs no stored draft.
fn without_roll(book: &Rulebook) -> Option<Draft> {
    let needs_roll =
        !book.stats.is_empty() || book.choices.iter().any(|choice| choice.roll.is_some());
    (!needs_roll).then(Draft::default)
}

fn default_name(ui: &Ui, book: &Rulebook) -> String {
    let own = Some(ui.of(&book.default_name)).filter(|name| !name.trim().is_empty());
    own.map_or_else(|| ui.t("creation-default-name").to_string(), str::to_owned)
}

impl Creation {
    async fn edit(
        mut self,
        edit: impl FnOnce(&Rulebook, Option<Draft>) -> Result<Draft, Refusal> + Send + 'static,
    ) -> Result<Response> {
        let book = self.book.clone();
        let result = self
            .app
            .store
            .edit_draft(&self.author, &self.book.id, move |draft| edit(&book, draft))
            .await;
        self.ui.settle(result)?;
        let locale = self.ui.locale;
        if let Some(problem) = &mut self.ui.problem {
            problem.name_field(locale, |id| {
                Some(locale.of(&self.book.stat(id.trim_end_matches(".max")).ok()?.name).to_owned())
            });
        }
        if self.ui.is_plain_success() {
            return Ok(self.ui.go_to(&self.ui.urls.creation(&self.book.id)));
        }
        let mut page = self.page().await?;
        page.ui.status = page.summary();
        page.respond()
    }

    async fn page(self) -> Result<CreationPage> {
        let Self { mut ui, app, author, book, .. } = self;
        ui.greet(&app, &author.owner).await?;
        let saved = app.store.draft(&author.owner, &book.id).await?;
        let draft = saved
            .or_else(|| without_roll(&book).map(|state| SavedDraft { id: Uuid::new_v4(), state }));
        let hero = draft.as_ref().and_then(|draft| draft.state.hero(&book, ui.locale.code()).ok());
        let titles = if ui.htmx {
            Vec::new()
        } else {
            app.book_titles(&author.owner, ui.locale.code()).await?
        };
        let mut earlier = app.store.titles_in(&author.owner, &book.id).await?;
        earlier.retain(|title| !title.is_empty());
        let again = match draft.as_ref().and_then(|draft| draft.state.follows) {
            Some(hero) => app.store.title_name(&author.owner, hero).await.ok(),
            None => None,
        };
        Ok(CreationPage {
            earlier,
            again,
            needs_roll: without_roll(&book).is_none(),
            ui,
            book,
            draft,
            hero,
            titles,
        })
    }
}
