//! One rulebook's text. A mistake is never stored, and never costs the text.

use askama::Template;
use axum::Form;
use axum::extract::{Query, State};
use axum::response::Response;
use serde::Deserialize;
use uuid::Uuid;

use crate::rules::player_data::OwnRulebook;
use crate::rules::rulebook::Library;
use crate::rules::{Refusal, decode, limits};
use crate::store::{self, Author, Owner};
use crate::web::App;
use crate::web::error::{Error, Result};
use crate::web::extract::context::{Page, Ui};
use crate::web::extract::id::{Id, Name};
use crate::web::extract::upload::Upload;
use crate::web::view::download::attachment;

#[derive(Template)]
#[template(path = "rulebooks/editor.html")]
struct EditorPage {
    ui: Ui,
    /// `None` for one not saved yet.
    id: Option<String>,
    book: OwnRulebook,
    /// The line of a mistake.
    line: Option<usize>,
}

impl Page for EditorPage {
    fn ui(&self) -> &Ui {
        &self.ui
    }

    fn address(&self) -> String {
        self.ui.urls.rulebook(self.id.as_deref().unwrap_or("new"))
    }
}

impl EditorPage {
    fn is_built_in(&self) -> bool {
        self.id.as_deref().and_then(Library::source).is_some()
    }

    /// Where its form posts.
    fn target(&self) -> String {
        if self.id.is_some() { self.address() } else { self.ui.urls.rulebooks() }
    }

    fn faulty_line(&self) -> String {
        let text = self.line.and_then(|line| self.book.text.lines().nth(line - 1));
        text.unwrap_or_default().chars().take(200).collect()
    }
}

async fn find(app: &App, ui: &Ui, owner: &Owner, id: &str) -> Result<OwnRulebook> {
    if let Some(text) = Library::source(id) {
        return Ok(OwnRulebook {
            name: ui.of(&app.books.library.get(id)?.title).to_owned(),
            text: text.to_owned(),
        });
    }
    Ok(app.store.document(owner, id.parse().map_err(|_| store::Error::NotFound)?).await?)
}

pub async fn show(
    State(app): State<App>,
    ui: Ui,
    owner: Owner,
    Name(id): Name,
) -> Result<Response> {
    let book = find(&app, &ui, &owner, &id).await?;
    EditorPage { ui, id: Some(id), book, line: None }.respond()
}

pub async fn download(
    State(app): State<App>,
    ui: Ui,
    owner: Owner,
    Name(id): Name,
) -> Result<Response> {
    let OwnRulebook { name, text } = find(&app, &ui, &owner, &id).await?;
    let name = if Library::source(&id).is_some() { &id } else { &name };
    Ok(attachment([name, &id], "toml", "application/toml; charset=utf-8", text))
}

#[derive(Deserialize)]
pub struct Parent {
    extends: Option<String>,
}

pub async fn blank(
    State(app): State<App>,
    ui: Ui,
    Query(Parent { extends }): Query<Parent>,
) -> Result<Response> {
    let name = ui.t("rulebook-new").to_string();
    let text = match extends {
        Some(id) => format!(
            "format = 1\nextends = \"{}\"\ntitle = \"{name}\"\n",
            app.books.library.get(&id)?.id
        ),
        None => String::new(),
    };
    EditorPage { ui, id: None, book: OwnRulebook { name, text }, line: None }.respond()
}

#[derive(Deserialize)]
pub struct Pasted {
    text: String,
}

pub async fn create(
    State(app): State<App>,
    ui: Ui,
    author: Author,
    Form(Pasted { text }): Form<Pasted>,
) -> Result<Response> {
    store(app, ui, author, None, text.as_bytes()).await
}

pub async fn save(
    State(app): State<App>,
    ui: Ui,
    author: Author,
    Id(id): Id,
    Form(Pasted { text }): Form<Pasted>,
) -> Result<Response> {
    store(app, ui, author, Some(id), text.as_bytes()).await
}

pub async fn upload(
    State(app): State<App>,
    ui: Ui,
    author: Author,
    upload: Upload,
) -> Result<Response> {
    store(app, ui, author, None, upload.bytes()).await
}

async fn store(
    app: App,
    mut ui: Ui,
    author: Author,
    id: Option<Uuid>,
    bytes: &[u8],
) -> Result<Response> {
    let mut book = OwnRulebook { name: ui.t("rulebook-new").to_string(), text: decode(bytes) };
    let saved = async {
        let title = app.parse(book.text.clone()).await?.book.title;
        book.name = ui.of(&title).chars().take(limits::NAME_LENGTH).collect();
        Ok::<_, Error>(match id {
            Some(id) => {
                app.store.save_rulebook(&author, id, book.clone()).await.map(|()| Some(id))?
            }
            None => app.store.create(&author, book.clone()).await?,
        })
    };
    let mut line = None;
    match saved.await {
        Ok(Some(saved)) if id.is_none() || !ui.htmx => {
            return Ok(ui.go_to(&ui.urls.rulebook(saved)));
        }
        Ok(Some(_)) => ui.status = ui.t("rulebook-saved").to_string(),
        Ok(None) => return Ok(ui.go_to(&ui.urls.rulebooks())),
        // Even one that has been deleted meanwhile keeps its text on the page.
        Err(error) => {
            if let Error::Store(store::Error::Refused(Refusal::Mistake(mistake))) = &error {
                line = Some(mistake.line);
            }
            ui.problem = Some(error.worded(ui.locale));
        }
    }
    EditorPage { ui, id: id.map(|id| id.to_string()), book, line }.respond()
}
