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
use crate::web::App;
use crate::web::error::{Error, Problem, Result};
use crate::web::extract::context::{Page, Ui};

#[derive(Template)]
#[template(path = "odds/fight.html")]
struct FightPage {
    ui: Ui,
    book: Arc<Rulebook>,
    titles: Vec<(String, String)>,
    fields: Fields,
    answer: Option<Answer>,
}

impl Page for FightPage {
    fn ui(&self) -> &Ui {
        &self.ui
    }

    fn address(&self) -> String {
        self.ui.urls.fight_odds(&self.book.id)
    }
}

pub async fn show(
    State(app): State<App>,
    mut ui: Ui,
    owner: Owner,
    Query(fields): Query<Fields>,
) -> Result<Response> {
    let (book, _) =
        app.named_book(&owner, fields.0.get("book").map_or(DEFAULT_BOOK, String::as_str)).await?;
    if ui.wants_json {
        let solved = solved(&app, &ui, &book, &fields).await?;
        return Ok(solved.map_or_else(Problem::into_json, |it| Json(it).into_response()));
    }
    let mut answer = None;
    // A book with no fights is refused at once, since its form would be empty.
    if book.fight.is_none() || fields.0.keys().any(|name| name.contains('.')) {
        answer = solved(&app, &ui, &book, &fields).await?.map_err(|it| ui.problem = Some(it)).ok();
    }
    let mut titles = app.book_titles(&owner, ui.locale.code()).await?;
    titles.retain(|(id, _)| !app.books.library.get(id).is_ok_and(|it| it.fight.is_none()));
    FightPage { ui, book, titles, fields, answer }.respond()
}

async fn solved(
    app: &App,
    ui: &Ui,
    book: &Arc<Rulebook>,
    fields: &Fields,
) -> Result<Result<Answer, Problem>> {
    let (book, fields) = (book.clone(), fields.clone());
    let solved = app.heavy.run(move || solve(&book, &fields)).await?;
    Ok(solved.map_err(|refusal| {
        let mut problem = Error::from(refusal).worded(ui.locale);
        problem.name_field(ui.locale, |name| Some(name.to_owned()));
        problem
    }))
}
