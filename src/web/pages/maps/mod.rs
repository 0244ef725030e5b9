//! A title's map: drawn, listed, searched, and saved as a file.

mod finder;
mod page;

use askama::Template;
use axum::Form;
use axum::extract::{Query, State};
use axum::response::{Redirect, Response};

use crate::rules::trail::TitleName;
use crate::store::{Author, Owner, SectionOf};
use crate::web::error::Result;
use crate::web::extract::{FormState, RequestContext};
use crate::web::route::{Route, Work, get, post};
use crate::web::state::App;
use crate::web::urls::paths;
use crate::web::view::collection::NameForm;
use crate::web::view::download::attachment;
use crate::web::view::section::SectionForm;
use crate::web::view::{Flash, Page};
use page::{MapPage, MapQuery};

pub fn routes() -> Vec<Route> {
    vec![
        get(show_for_hero),
        get(show),
        get(download),
        post(edit_section),
        post(rename).doing(Work::LongWrite),
    ]
}

/// Redirects to the map of whichever title the hero is reading.
async fn show_for_hero(
    paths::SheetMap(id): paths::SheetMap,
    State(app): State<App>,
    owner: Owner,
    Query(query): Query<MapQuery>,
) -> Result<Redirect> {
    Ok(Redirect::to(&match app.store.title_of_hero(&owner, id).await? {
        Some(title) => app
            .urls
            .to(paths::with_query(paths::Map(title.uuid), MapQuery { hero: Some(id), ..query })),
        None => app.urls.to(paths::Sheet(id)),
    }))
}

async fn show(
    paths::Map(id): paths::Map,
    State(app): State<App>,
    ctx: RequestContext,
    owner: Owner,
    Query(query): Query<MapQuery>,
) -> Result<Response> {
    respond(&app, MapPage::load(&app, ctx, &owner, id, query).await?).await
}

/// Renders a page on a worker if it has to lay out the picture.
async fn respond(app: &App, page: MapPage) -> Result<Response> {
    if page.has_picture() {
        app.map_workers.run(move || page.respond()).await?
    } else {
        page.respond()
    }
}

async fn download(
    paths::DownloadMap(id): paths::DownloadMap,
    State(app): State<App>,
    ctx: RequestContext,
    owner: Owner,
    Query(query): Query<MapQuery>,
) -> Result<Response> {
    let page = MapPage::load(&app, ctx, &owner, id, query).await?;
    let name = page.name.clone();
    let file = app.map_workers.run(move || page.picture(true).render()).await??;
    // XML has no way to write U+FFFE and U+FFFF.
    let file = file.replace(['\u{fffe}', '\u{ffff}'], "");
    Ok(attachment([&name, "map"], "svg", "image/svg+xml", file))
}

async fn edit_section(
    paths::MapSection(id): paths::MapSection,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
    Query(query): Query<MapQuery>,
    form: FormState,
    Form(section): Form<SectionForm>,
) -> Result<Response> {
    let query = MapQuery { at: Some(section.label().to_owned()), ..query };
    let result = section.save(&app, &author, SectionOf::Title(id, query.hero)).await;
    if result.is_ok() && !ctx.htmx {
        return Ok(ctx.redirect(paths::with_query(paths::Map(id), query)));
    }
    let flash = Flash::after(result, &ctx.t("section-saved"), ctx.locale)?;
    respond(&app, MapPage::load(&app, ctx, &author.owner, id, query).await?.with(flash, form)).await
}

async fn rename(
    paths::RenameMap(id): paths::RenameMap,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
    Query(query): Query<MapQuery>,
    form: FormState,
    Form(NameForm { name }): Form<NameForm>,
) -> Result<Response> {
    let family = app.store.title(&author.owner, id).await?.family;
    let book = app.named_book(&author.owner, &family).await.ok().map(|(book, _)| book);
    let seen = author.page.seen.clone();
    let locale = ctx.locale;
    let rename = move |stored: &TitleName| {
        let typed = seen.change("name", &name, locale.own_title(stored))?;
        typed.map(|text| TitleName::given(&text, book.as_deref())).transpose()
    };
    let flash = match app.store.rename_title(&author, id, rename).await {
        Ok(Some(same)) if same == id && ctx.htmx => {
            Flash::Status(ctx.t("shelf-renamed").to_string())
        }
        // The id changes if the title has merged with another of that name.
        Ok(Some(id)) => return Ok(ctx.redirect(paths::Map(id))),
        // The request was a repeat, so the id may be gone.
        Ok(None) => return Ok(ctx.redirect(paths::Shelf)),
        Err(error) => Flash::failure(error, ctx.locale)?,
    };
    let page = MapPage::load(&app, ctx, &author.owner, id, query).await?;
    respond(&app, page.with(flash, form)).await
}
