//! The editor of one rulebook's text. A text with a mistake is not stored, but stays in the editor.

use askama::Template;
use axum::Form;
use axum::extract::{Query, State};
use axum::response::Response;
use serde::Deserialize;
use uuid::Uuid;

use super::trial::Trial;
use crate::rules::player_data::OwnRulebook;
use crate::rules::rulebook::fight::Fight;
use crate::rules::rulebook::{Library, Rulebook, RulebookError};
use crate::rules::typed::truncated;
use crate::rules::{Refusal, decode, limits};
use crate::store::{self, Author, Owner};
use crate::web::error::{Error, Result};
use crate::web::extract::{RequestContext, Upload};
use crate::web::state::App;
use crate::web::urls::paths;
use crate::web::view::fight::{FightFormatter, Question};
use crate::web::view::{Explain, download::attachment};
use crate::web::view::{Flash, Page};

#[derive(Template)]
#[template(path = "rulebooks/editor.html")]
struct EditorPage {
    ctx: RequestContext,
    flash: Flash,
    /// `None` for a rulebook that is not saved yet.
    id: Option<String>,
    book: OwnRulebook,
    /// The number of the line that has a mistake.
    line: Option<usize>,
    /// The revision that a save from this page replaces.
    revision: Option<i64>,
    /// The text that another page has saved since this one was opened.
    theirs: Option<String>,
    trial: Option<Trial>,
}

impl Page for EditorPage {
    fn address(&self) -> String {
        match &self.id {
            Some(id) => self.ctx.url(paths::Rulebook(id.clone())),
            None => self.ctx.url(paths::NewRulebook),
        }
    }

    fn flash(&self) -> &Flash {
        &self.flash
    }
}

impl EditorPage {
    fn new(
        ctx: RequestContext,
        id: Option<String>,
        book: OwnRulebook,
        revision: Option<i64>,
    ) -> Self {
        Self { ctx, flash: Flash::None, id, book, line: None, revision, theirs: None, trial: None }
    }

    fn is_built_in(&self) -> bool {
        self.id.as_deref().and_then(Library::source).is_some()
    }

    fn save_url(&self) -> String {
        if self.id.is_some() { self.address() } else { self.ctx.url(paths::Rulebooks) }
    }

    /// The editor for a new rulebook that extends this one.
    fn extend_url(&self) -> String {
        self.ctx.url(paths::with_query(paths::NewRulebook, [("extends", &self.id)]))
    }

    fn kind(&self, book: &Rulebook, fight: &Fight) -> String {
        FightFormatter { locale: self.ctx.locale, book }.kind(fight)
    }

    fn faulty_line(&self) -> String {
        let text = self.line.and_then(|line| self.book.text.lines().nth(line - 1));
        truncated(text.unwrap_or_default(), 200)
    }
}

/// Finds a built-in rulebook, or one of the owner's with its revision.
async fn find(
    app: &App,
    ctx: &RequestContext,
    owner: &Owner,
    id: &str,
) -> Result<(OwnRulebook, Option<i64>)> {
    if let Some(text) = Library::source(id) {
        let name = ctx.text(&app.built_in_book(id).await?.title).to_owned();
        return Ok((OwnRulebook { name, text: text.to_owned() }, None));
    }
    let id = id.parse().map_err(|_| store::Error::NotFound)?;
    let (book, revision) = app.store.versioned(owner, id).await?;
    Ok((book, Some(revision)))
}

pub async fn show(
    paths::Rulebook(id): paths::Rulebook,
    State(app): State<App>,
    ctx: RequestContext,
    owner: Owner,
) -> Result<Response> {
    let (book, revision) = find(&app, &ctx, &owner, &id).await?;
    EditorPage::new(ctx, Some(id), book, revision).respond()
}

pub async fn download(
    paths::DownloadRulebook(id): paths::DownloadRulebook,
    State(app): State<App>,
    ctx: RequestContext,
    owner: Owner,
) -> Result<Response> {
    let (OwnRulebook { name, text }, _) = find(&app, &ctx, &owner, &id).await?;
    let name = if Library::source(&id).is_some() { &id } else { &name };
    Ok(attachment([name, &id], "toml", "application/toml; charset=utf-8", text))
}

#[derive(Deserialize)]
pub struct NewRulebookQuery {
    /// The id of a built-in book to start from.
    extends: Option<String>,
}

pub async fn show_new(
    _: paths::NewRulebook,
    State(app): State<App>,
    ctx: RequestContext,
    Query(NewRulebookQuery { extends }): Query<NewRulebookQuery>,
) -> Result<Response> {
    let name = ctx.t("rulebook-new").to_string();
    let text = match extends {
        Some(id) => format!(
            "format = 1\nextends = \"{}\"\ntitle = \"{name}\"\n",
            app.built_in_book(&id).await?.id
        ),
        None => String::new(),
    };
    EditorPage::new(ctx, None, OwnRulebook { name, text }, None).respond()
}

#[derive(Deserialize)]
pub struct TextForm {
    text: String,
    /// If set, the text is not saved, but one of its fights is tried.
    #[serde(rename = "try")]
    is_trial: Option<String>,
    #[serde(flatten)]
    question: Question,
}

pub async fn create(
    _: paths::Rulebooks,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
    Form(form): Form<TextForm>,
) -> Result<Response> {
    submit(&app, ctx, &author, None, form).await
}

pub async fn save(
    paths::OwnRulebook(id): paths::OwnRulebook,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
    Form(form): Form<TextForm>,
) -> Result<Response> {
    submit(&app, ctx, &author, Some(id), form).await
}

async fn submit(
    app: &App,
    ctx: RequestContext,
    author: &Author,
    id: Option<Uuid>,
    form: TextForm,
) -> Result<Response> {
    if form.is_trial.is_none() {
        return store(app, ctx, author, id, form.text.as_bytes()).await;
    }
    let book = OwnRulebook {
        name: ctx.t("rulebook-new").to_string(),
        text: decode(form.text.as_bytes()).into(),
    };
    let (parsed, locale) = (app.parse_rulebook(book.text.clone()).await, ctx.locale);
    let mut page = EditorPage::new(ctx, id.map(|id| id.to_string()), book, author.page.revision);
    match parsed {
        Ok(loaded) => {
            page.book.name = truncated(locale.text(&loaded.book.title), limits::NAME_LENGTH);
            let (trial, problem) = app
                .odds_workers
                .run(move || Trial::run(loaded.book, form.question, locale))
                .await?;
            let done = || Flash::Status(locale.t("rulebook-tried").to_string());
            (page.trial, page.flash) = (Some(trial), problem.map_or_else(done, Flash::Alert));
        }
        Err(error) => {
            (page.line, page.flash) = (mistake_line(&error), Flash::Alert(error.explain(locale)));
        }
    }
    page.respond()
}

fn mistake_line(error: &Error) -> Option<usize> {
    match error {
        Error::Store(store::Error::Refused(Refusal::Rulebook(RulebookError::Mistake(it)))) => {
            Some(it.line)
        }
        _ => None,
    }
}

/// Adds a rulebook from a file, or leads to the one that has that text already.
pub async fn upload(
    _: paths::UploadRulebook,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
    upload: Upload,
) -> Result<Response> {
    let (text, own) = (decode(upload.bytes()), app.store.own_rulebooks(&author.owner).await?);
    match own.iter().find(|(_, book)| book.has_text(&text)) {
        Some((id, _)) => Ok(ctx.redirect(paths::OwnRulebook(*id))),
        None => store(&app, ctx, &author, None, upload.bytes()).await,
    }
}

/// Stores the text if it is a valid rulebook: over the one with this id, or else as a new one.
async fn store(
    app: &App,
    ctx: RequestContext,
    author: &Author,
    id: Option<Uuid>,
    bytes: &[u8],
) -> Result<Response> {
    let mut book =
        OwnRulebook { name: ctx.t("rulebook-new").to_string(), text: decode(bytes).into() };
    let mut revision = author.page.revision;
    let saved = async {
        let title = app.parse_rulebook(book.text.clone()).await?.book.title;
        book.name = truncated(ctx.text(&title), limits::NAME_LENGTH);
        Ok::<_, Error>(match id {
            Some(id) => {
                revision = app.store.save_rulebook(author, id, book.clone()).await?.or(revision);
                Some(id)
            }
            None => app.store.create(author, book.clone()).await?,
        })
    };
    let (mut line, mut theirs) = (None, None);
    let flash = match saved.await {
        Ok(Some(saved)) if id.is_none() || !ctx.htmx => {
            return Ok(ctx.redirect(paths::OwnRulebook(saved)));
        }
        Ok(Some(_)) => Flash::Status(ctx.t("rulebook-saved").to_string()),
        // The request was a repeat. What it made the first time is in the list.
        Ok(None) => return Ok(ctx.redirect(paths::Rulebooks)),
        // Even if the rulebook has been deleted meanwhile, the text stays on the page.
        Err(error) => {
            line = mistake_line(&error);
            // The player now sees the other text, so their next save may replace it.
            if let Error::Store(store::Error::RulebookChanged { text, revision: now }) = &error {
                (theirs, revision) = (Some(text.clone()), Some(*now));
            }
            Flash::Alert(error.explain(ctx.locale))
        }
    };
    EditorPage {
        ctx,
        flash,
        id: id.map(|id| id.to_string()),
        book,
        line,
        revision,
        theirs,
        trial: None,
    }
    .respond()
}
