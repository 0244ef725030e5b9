//! Making a hero: roll, choose, start. The draft lives on the server.

use std::collections::HashMap;
use std::sync::Arc;

use askama::Template;
use axum::extract::{FromRequestParts, Query};
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Form, RequestPartsExt, Router};
use serde::Deserialize;
use uuid::Uuid;

use super::App;
use super::error::{Error, Result};
use super::ui::{Page, Ui};
use crate::rules::Refusal;
use crate::rules::character::{Draft, Stat, TypedStat};
use crate::rules::dice::Throw;
use crate::rules::rulebook::{DEFAULT_BOOK, Rulebook, StatRule};
use crate::store::{Author, SavedDraft, Store};

pub fn routes() -> Router<App> {
    Router::new()
        .route("/characters/new", get(show))
        .route("/characters/new/roll", post(roll))
        .route("/characters/new/stats", post(type_stats))
        .route("/characters/new/choose", post(choose))
        .route("/characters/new/start", post(start))
}

/// What each step needs: who is asking, and for which `?book=`.
struct Creation {
    ui: Ui,
    store: Store,
    author: Author,
    book: Arc<Rulebook>,
}

impl FromRequestParts<App> for Creation {
    type Rejection = Response;

    async fn from_request_parts(
        parts: &mut Parts,
        app: &App,
    ) -> std::result::Result<Self, Response> {
        #[derive(Deserialize)]
        struct Wanted {
            book: Option<String>,
        }
        let (ui, author, Query(Wanted { book })) = parts.extract_with_state(app).await?;
        let book = app.library.get(book.as_deref().unwrap_or(DEFAULT_BOOK));
        let book = book.map_err(|refusal| Error::from(refusal).into_response())?;
        Ok(Self { ui, store: app.store.clone(), author, book })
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
        let mut draft = draft.unwrap_or_default();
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
        let mut draft = draft.ok_or(Refusal::NotRolledYet)?;
        draft.choose(book, &pick.choice, &pick.option).map(|()| draft)
    });
    edit.await
}

#[derive(Deserialize)]
struct Departure {
    draft: Uuid,
    #[serde(default)]
    name: String,
}

async fn start(
    mut creation: Creation,
    Form(Departure { draft: id, name }): Form<Departure>,
) -> Result<Response> {
    let Creation { ui, store, author, book } = &mut creation;
    ui.keep("input-name", &name);
    let (rules, language) = (book.clone(), ui.words.code());
    let started = store
        .start_adventure(author, &book.id, id, move |draft| draft.start(&rules, &name, language));
    match ui.settle(started.await)? {
        Some(()) => Ok(ui.go_to(&ui.urls.sheet(&id))),
        None => creation.page().await?.respond(),
    }
}

impl Creation {
    async fn edit(
        mut self,
        edit: impl FnOnce(&Rulebook, Option<Draft>) -> std::result::Result<Draft, Refusal>
        + Send
        + 'static,
    ) -> Result<Response> {
        let book = self.book.clone();
        let result = self
            .store
            .edit_draft(&self.author, &self.book.id, move |draft| edit(&book, draft))
            .await;
        self.ui.settle(result)?;
        let words = self.ui.words;
        if let Some(problem) = &mut self.ui.problem {
            problem
                .name_field(words, |id| Some(words.of(&self.book.stat(id).ok()?.name).to_owned()));
        }
        if self.ui.is_plain_success() {
            return Ok(self.ui.go_to(&self.ui.urls.creation(&self.book.id)));
        }
        let mut page = self.page().await?;
        page.ui.status = page.summary();
        page.respond()
    }

    async fn page(self) -> Result<CreationPage> {
        let draft = self.store.draft(&self.author.owner, &self.book.id).await?;
        Ok(CreationPage { ui: self.ui, book: self.book, draft })
    }
}

#[derive(Template)]
#[template(path = "creation/page.html")]
struct CreationPage {
    ui: Ui,
    book: Arc<Rulebook>,
    draft: Option<SavedDraft>,
}

impl Page for CreationPage {
    fn ui(&self) -> &Ui {
        &self.ui
    }

    fn address(&self) -> String {
        self.ui.urls.creation(&self.book.id)
    }
}

impl CreationPage {
    fn step_url(&self, step: &str) -> String {
        self.ui.urls.creation_step(&self.book.id, step)
    }

    fn stat(&self, rule: &StatRule) -> Option<Stat> {
        self.draft.as_ref()?.state.stats.get(&rule.id).copied()
    }

    fn throw(&self, rule: &StatRule) -> Option<&Throw> {
        self.draft.as_ref()?.state.throws.get(&rule.id)
    }

    /// An empty purse is not worth a place among the stats.
    fn shown_stats(&self) -> impl Iterator<Item = &StatRule> {
        let purse = self.book.money().filter(|money| money.start.fixed() == Some(0));
        let hidden = purse.filter(|money| self.stat(money).is_none_or(|stat| stat.value == 0));
        self.book.stats.iter().filter(move |rule| hidden.is_none_or(|money| money.id != rule.id))
    }

    /// What the form for typed values starts from.
    fn prefill(&self, rule: &StatRule) -> TypedStat {
        let text =
            |number: Option<i32>| number.map(|number| number.to_string()).unwrap_or_default();
        let stat = self.stat(rule);
        TypedStat {
            value: text(stat.map(|stat| stat.value).or(rule.start.fixed())),
            // Left empty at full health, so that typing another HP moves both.
            max: text(stat.and_then(|stat| stat.max.filter(|max| *max != stat.value))),
        }
    }

    fn typing_was_refused(&self) -> bool {
        self.book.stats.iter().any(|rule| self.ui.kept(format!("typed-{}", rule.id)).is_some())
    }

    /// The draft so far, for a screen reader.
    fn summary(&self) -> String {
        let ui = &self.ui;
        let stats = self
            .shown_stats()
            .filter_map(|rule| Some((&rule.name, self.stat(rule)?.value.to_string())));
        let picks = self.book.choices.iter().filter_map(|choice| {
            let option = self.draft.as_ref()?.state.choices.option(choice)?;
            Some((&choice.name, ui.of(&option.name).to_owned()))
        });
        let parts = stats.chain(picks).map(|(name, value)| format!("{} {value}", ui.of(name)));
        parts.collect::<Vec<_>>().join(", ")
    }
}
