//! Taking in a file, or pasted text.

use std::time::Duration;

use askama::Template;
use axum::extract::{FromRequest, Request, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use tokio::task::block_in_place;
use tokio::time::timeout;
use uuid::Uuid;

use super::Report;
use crate::rules::checked::Flaw;
use crate::rules::limits;
use crate::store::Author;
use crate::transfer::{self, Context, Rejection};
use crate::web::App;
use crate::web::error::{Denial, Error, Problem, Result, shortened};
use crate::web::extract::context::{Page, Ui};
use crate::web::extract::upload::Upload;
use crate::web::locale::{Locale, Message};
use crate::web::state::workers::Ticket;
use crate::web::view::refusals;

/// Enough for the largest file on a slow line.
const UPLOAD_PATIENCE: Duration = Duration::from_mins(5);

#[derive(Template)]
#[template(path = "transfer/import.html")]
struct ImportPage {
    ui: Ui,
}

impl Page for ImportPage {
    fn ui(&self) -> &Ui {
        &self.ui
    }

    fn address(&self) -> String {
        self.ui.urls.import()
    }
}

pub async fn show(ui: Ui) -> Result<Response> {
    ImportPage { ui }.respond()
}

pub async fn receive(
    State(app): State<App>,
    mut ui: Ui,
    author: Author,
    request: Request,
) -> Result<Response> {
    let ticket = app.transfers.join()?;
    let upload = timeout(UPLOAD_PATIENCE, Upload::from_request(request, &app)).await;
    match upload.map_err(|_| Denial::TooSlow)? {
        Ok(upload) if upload.bytes().len() <= limits::IMPORT_BYTES => {
            match import(&app, &ticket, &mut ui, &author, &upload).await? {
                Some(done) => return Ok(done),
                None => ui.keep("import-text", upload.text),
            }
        }
        Ok(_) | Err((StatusCode::PAYLOAD_TOO_LARGE, _)) => {
            let too_large = Error::from(Denial::TooLarge(limits::IMPORT_BYTES >> 20));
            ui.problem = Some(too_large.worded(ui.locale));
        }
        Err((status, _)) => ui.problem = Some(Problem::new(status, &ui.t("import-not-a-form"))),
    }
    if let Some(problem) = &mut ui.problem {
        problem.message = ui.locale.t("import-refused").with("cause", &problem.message).to_string();
    }
    match ui.problem.take_if(|_| ui.wants_json) {
        Some(problem) => Ok(problem.into_json()),
        None => ImportPage { ui }.respond(),
    }
}

/// `None` leaves the cause in `ui`.
async fn import(
    app: &App,
    ticket: &Ticket,
    ui: &mut Ui,
    author: &Author,
    upload: &Upload,
) -> Result<Option<Response>> {
    let _turn = ticket.turn().await;
    let context = Context {
        library: &app.books.library,
        language: ui.locale.code(),
        now: jiff::Timestamp::now(),
        new_id: Uuid::new_v4,
    };
    let (all, omissions) = match block_in_place(|| transfer::read(upload.bytes(), &context)) {
        Ok(read) => read,
        Err(rejection) => {
            ui.problem =
                Some(Problem::new(StatusCode::UNPROCESSABLE_ENTITY, &word(&rejection, ui.locale)));
            return Ok(None);
        }
    };
    let report = Report::new(&all, omissions);
    Ok(ui.settle(app.store.import(author, all).await)?.map(|imported| {
        // A repeated request: what it made is at the top of the shelf.
        let Some(imported) = imported else { return ui.go_to(&ui.urls.shelf()) };
        let page = match imported[..] {
            [hero] if report.is_of_one_hero() => ui.urls.sheet(&hero),
            _ => ui.urls.shelf(),
        };
        (report.hand_over(&ui.urls), ui.go_to(&page)).into_response()
    }))
}

fn word(rejection: &Rejection, locale: Locale) -> Message {
    let at = |path: &str, cause: String| match path {
        "" => locale.t("as-is").with("text", cause),
        _ => locale.t("import-at").with("path", shortened(path, 200)).with("cause", cause),
    };
    match rejection {
        Rejection::Empty => locale.t("import-empty"),
        Rejection::CutOff => locale.t("import-cut-off"),
        Rejection::NotJson { line, column } => {
            locale.t("import-not-json").with("line", line).with("column", column)
        }
        Rejection::Foreign => locale.t("import-foreign"),
        Rejection::Newer(tool, version) => {
            locale.t("import-newer").with("tool", tool).with("version", version)
        }
        Rejection::Malformed { path, cause } => at(path, format!("{cause}.")),
        Rejection::Flawed(Flaw { path, refusal }) => {
            at(path, refusals::message(refusal, locale).to_string())
        }
    }
}
