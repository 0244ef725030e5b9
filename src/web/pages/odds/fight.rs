//! The duel calculator.

use std::sync::Arc;

use askama::Template;
use axum::Json;
use axum::extract::{Query, State};
use axum::response::{IntoResponse, Response};

use crate::rules::Fields;
use crate::rules::fight::calculator::{Answer, parameters, solve};
use crate::rules::rulebook::{DEFAULT_BOOK, Rulebook};
use crate::store::Owner;
use crate::web::error::Result;
use crate::web::extract::RequestContext;
use crate::web::locale::Locale;
use crate::web::state::App;
use crate::web::urls::paths;
use crate::web::view::{Explain, Flash, Page, Problem};

#[derive(Template)]
#[template(path = "odds/fight.html")]
struct FightPage {
    ctx: RequestContext,
    flash: Flash,
    book: Arc<Rulebook>,
    /// The id and title of each book that has fights.
    titles: Vec<(String, String)>,
    fields: Fields,
    answer: Option<Answer>,
}

impl Page for FightPage {
    fn address(&self) -> String {
        self.ctx.book_url(paths::FightOdds, &self.book.id)
    }

    fn flash(&self) -> &Flash {
        &self.flash
    }
}

pub async fn show(
    _: paths::FightOdds,
    State(app): State<App>,
    ctx: RequestContext,
    owner: Owner,
    Query(fields): Query<Fields>,
) -> Result<Response> {
    let (book, _) =
        app.named_book(&owner, fields.0.get("book").map_or(DEFAULT_BOOK, String::as_str)).await?;
    if ctx.wants_json {
        let solved = calculate(&app, ctx.locale, &book, &fields).await?;
        return Ok(solved.map_or_else(Problem::into_json, |answer| Json(answer).into_response()));
    }
    let (mut answer, mut flash) = (None, Flash::None);
    let has_numbers = fields.0.keys().any(|name| name.contains('.'));
    // A book with no fights is refused at once, since its form would be empty.
    if has_numbers || book.fight.is_none() {
        match calculate(&app, ctx.locale, &book, &fields).await? {
            Ok(solved) => answer = Some(solved),
            Err(problem) => flash = Flash::Alert(problem),
        }
    }
    let mut titles = app.book_titles(&owner, ctx.locale.code()).await?;
    titles.retain(|(id, _)| !app.books.library.get(id).is_ok_and(|it| it.fight.is_none()));
    FightPage { ctx, flash, book, titles, fields, answer }.respond()
}

/// Solves the duel on a worker. The inner error is about the numbers that were typed.
async fn calculate(
    app: &App,
    locale: Locale,
    book: &Arc<Rulebook>,
    fields: &Fields,
) -> Result<Result<Answer, Problem>> {
    let (book, fields) = (book.clone(), fields.clone());
    let solved = app.odds_workers.run(move || solve(&book, &fields)).await?;
    Ok(solved.map_err(|error| {
        error.explain(locale).with_field_label(locale, |name| Some(name.to_owned()))
    }))
}
