//! The page about which book a hero is reading: correcting its title, and where they can move on to.

use std::sync::Arc;

use askama::Template;
use axum::Form;
use axum::extract::State;
use axum::response::Response;
use serde::Deserialize;
use uuid::Uuid;

use crate::rules::character::Character;
use crate::rules::rulebook::Rulebook;
use crate::rules::rulebook::catalogue::{self, Entry};
use crate::rules::trail::TitleName;
use crate::store::{self, Author, Owner};
use crate::web::error::Result;
use crate::web::extract::{FormState, RequestContext};
use crate::web::state::App;
use crate::web::urls::paths;
use crate::web::view::{Flash, Page};

#[derive(Template)]
#[template(path = "sheet/trail/title.html")]
struct TitlePage {
    ctx: RequestContext,
    flash: Flash,
    form: FormState,
    id: Uuid,
    hero: Character,
    book: Arc<Rulebook>,
    title: TitleName,
    /// The player's other titles under this rulebook.
    others: Vec<TitleName>,
    /// The titles that the rules carry the hero over to, with the likeliest first.
    destinations: Vec<&'static Entry>,
}

impl Page for TitlePage {
    fn address(&self) -> String {
        self.ctx.url(paths::Title(self.id))
    }

    fn flash(&self) -> &Flash {
        &self.flash
    }
}

impl TitlePage {
    async fn load(app: &App, ctx: RequestContext, owner: &Owner, id: Uuid) -> Result<Self> {
        let hero: Character = app.store.document(owner, id).await?;
        let book = app.stored_book(owner, &hero.book).await?;
        let title = app.store.title_name(owner, id).await?;
        let mut others = app.store.titles_in(owner, &hero.book).await?;
        let destinations = destinations(app, owner, id, &hero, &book).await?;
        others.retain(|other| *other != title);
        Ok(Self {
            ctx,
            flash: Flash::None,
            form: FormState::default(),
            id,
            hero,
            book,
            title,
            others,
            destinations,
        })
    }

    fn display(&self, name: &TitleName) -> String {
        self.ctx.locale.title_name(&self.book.title, name)
    }

    /// What a form posts to name this title, which is not translated.
    fn posted<'a>(&'a self, name: &'a TitleName) -> &'a str {
        if name.is_empty() { self.ctx.text(&self.book.title) } else { name.as_str() }
    }
}

pub async fn show(
    paths::Title(id): paths::Title,
    State(app): State<App>,
    ctx: RequestContext,
    owner: Owner,
) -> Result<Response> {
    TitlePage::load(&app, ctx, &owner, id).await?.respond()
}

#[derive(Deserialize)]
pub struct TitleForm {
    #[serde(default)]
    title: String,
    /// Whether to stay on this page, because the form was saved by leaving its field.
    #[serde(default)]
    stay: bool,
}

pub async fn correct(
    paths::Title(id): paths::Title,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
    form: FormState,
    Form(TitleForm { title, stay }): Form<TitleForm>,
) -> Result<Response> {
    let book = book_of(&app, &author.owner, id).await?;
    let (seen, locale) = (author.page.seen.clone(), ctx.locale);
    let rename = move |stored: &TitleName| {
        let typed = seen.change("title", &title, locale.title_name(&book.title, stored))?;
        typed.map(|text| TitleName::given(&text, Some(&book))).transpose()
    };
    match app.store.correct_title(&author, id, rename).await {
        Ok(()) if stay && ctx.htmx => {
            TitlePage::load(&app, ctx, &author.owner, id).await?.respond()
        }
        result => reply(&app, ctx, &author.owner, id, form, result).await,
    }
}

/// The titles that the rules carry this hero over to.
pub async fn destinations(
    app: &App,
    owner: &Owner,
    id: Uuid,
    hero: &Character,
    book: &Rulebook,
) -> Result<Vec<&'static Entry>> {
    let reading = app.store.title_of_hero(owner, id).await?.and_then(|title| title.in_catalogue());
    let rules = catalogue::find(&hero.book).filter(|_| !hero.is_dead(book));
    Ok(rules.map(|rules| rules.destinations(reading)).unwrap_or_default())
}

async fn book_of(app: &App, owner: &Owner, hero: Uuid) -> Result<Arc<Rulebook>> {
    app.stored_book(owner, &app.store.document::<Character>(owner, hero).await?.book).await
}

/// Leads back to the sheet, or shows this page with the refusal.
pub async fn reply(
    app: &App,
    ctx: RequestContext,
    owner: &Owner,
    id: Uuid,
    form: FormState,
    result: store::Result<()>,
) -> Result<Response> {
    let Err(error) = result else { return Ok(ctx.redirect(paths::Sheet(id))) };
    let flash = Flash::failure(error, ctx.locale)?;
    TitlePage { flash, form, ..TitlePage::load(app, ctx, owner, id).await? }.respond()
}
