//! Imports a file, or pasted text.

use std::time::Duration;

use askama::Template;
use axum::extract::{FromRequest, Request, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use sha2::{Digest, Sha256};
use tokio::task::block_in_place;
use tokio::time::timeout;
use uuid::Uuid;

use crate::rules::limits;
use crate::rules::validate::ValidationError;
use crate::store::{Author, Imported};
use crate::transfer::{self, Context, Expected, Flaw, Rejection};
use crate::web::error::{RequestError, Result};
use crate::web::extract::import_report::ImportReport;
use crate::web::extract::{RequestContext, Upload};
use crate::web::locale::{Locale, Message};
use crate::web::state::App;
use crate::web::state::workers::Ticket;
use crate::web::urls::paths;
use crate::web::view::{Explain, Flash, Page, Problem, shortened};

/// Long enough for the largest file on a slow line.
const UPLOAD_TIMEOUT: Duration = Duration::from_mins(5);

#[derive(Template)]
#[template(path = "transfer/import.html")]
struct ImportPage {
    ctx: RequestContext,
    flash: Flash,
    /// The pasted text that was refused.
    text: String,
}

impl Page for ImportPage {
    fn address(&self) -> String {
        self.ctx.url(paths::Import)
    }

    fn flash(&self) -> &Flash {
        &self.flash
    }
}

pub async fn show(_: paths::Import, ctx: RequestContext) -> Result<Response> {
    ImportPage { ctx, flash: Flash::None, text: String::new() }.respond()
}

/// Takes a place in the queue before it reads the body, so that only a few large files are in memory at once.
pub async fn receive(
    _: paths::Import,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
    request: Request,
) -> Result<Response> {
    let ticket = app.transfer_workers.enqueue()?;
    let upload = timeout(UPLOAD_TIMEOUT, Upload::from_request(request, &app)).await;
    let (mut problem, text) = match upload.map_err(|_| RequestError::TooSlow)? {
        Ok(upload) if upload.bytes().len() <= limits::IMPORT_BYTES => {
            match import(&app, &ticket, &ctx, &author, upload.bytes()).await {
                Ok(redirect) => return Ok(redirect),
                Err(problem) => (problem, upload.text),
            }
        }
        Ok(_) | Err((StatusCode::PAYLOAD_TOO_LARGE, _)) => {
            let too_large = RequestError::TooLarge { limit_mib: limits::IMPORT_BYTES >> 20 };
            (too_large.explain(ctx.locale), String::new())
        }
        Err((status, _)) => (Problem::new(status, ctx.t("import-not-a-form")), String::new()),
    };
    problem.message = ctx.t("import-refused").with("cause", &problem.message).to_string();
    if ctx.wants_json {
        return Ok(problem.into_json());
    }
    ImportPage { ctx, flash: Flash::Alert(problem), text }.respond()
}

/// Stores what the file holds, and redirects to it with a report.
async fn import(
    app: &App,
    ticket: &Ticket,
    ctx: &RequestContext,
    author: &Author,
    file: &[u8],
) -> Result<Response, Problem> {
    let _turn = ticket.wait_for_turn().await;
    let own_rulebooks = app.store.own_rulebooks(&author.owner).await;
    let locale = ctx.locale;
    let context = Context {
        own_rulebooks: &own_rulebooks.map_err(|error| error.explain(ctx.locale))?,
        library: &app.books.library,
        language: ctx.locale.code(),
        translate: &|key, arguments| locale.described(key, arguments).to_string(),
        now: jiff::Timestamp::now(),
        new_id: Uuid::new_v4,
    };
    let (read, digest) = block_in_place(|| (transfer::read(file, &context), Sha256::digest(file)));
    let (data, changes) = read.map_err(|rejection| rejection.explain(ctx.locale))?;
    let has_other_maps =
        data.maps.iter().any(|map| map.attempts.iter().all(|it| it.hero.is_none()));
    let has_roster = !data.roster.is_empty();
    let stored = app.store.import(author, digest.into(), data).await;
    let Some((added, ids)) = stored.map_err(|error| error.explain(ctx.locale))? else {
        // The request was a repeat. What it made the first time is at the top of the shelf.
        return Ok(ctx.redirect(paths::Shelf));
    };
    let Imported { encounters, creatures, rulebooks, learners, known, .. } = added;
    let has_only_heroes = encounters + creatures + rulebooks + learners == 0
        && added.heroes + known == ids.heroes.len();
    let redirect = match (&ids.heroes[..], &ids.maps[..]) {
        ([hero], _) if has_only_heroes && !has_other_maps => ctx.redirect(paths::Sheet(*hero)),
        ([], [map]) if has_only_heroes => ctx.redirect(paths::Map(*map)),
        ([], []) if has_roster => ctx.redirect(paths::Roster),
        ([], []) if encounters > 0 => ctx.redirect(paths::Encounters),
        ([], []) if rulebooks > 0 => ctx.redirect(paths::Rulebooks),
        ([], []) if learners > 0 && ctx.has_arithmancy => ctx.redirect(paths::Learners),
        _ => ctx.redirect(paths::Shelf),
    };
    let report = ImportReport::new(added, ids.maps.len(), changes);
    Ok((report.cookie(&ctx.urls), redirect).into_response())
}

impl Explain for Rejection {
    fn explain(&self, locale: Locale) -> Problem {
        let at = |path: &str, cause: String| match path {
            "" => locale.t("as-is").with("text", cause),
            _ => locale.t("import-at").with("path", shortened(path, 200)).with("cause", cause),
        };
        let message = match self {
            Self::Empty => locale.t("import-empty"),
            Self::CutOff => locale.t("import-cut-off"),
            Self::NotJson { line, column } => {
                locale.t("import-not-json").with("line", line).with("column", column)
            }
            Self::Zip => locale.t("import-zip"),
            Self::Foreign => locale.t("import-foreign"),
            Self::Newer(tool, version) => {
                locale.t("import-newer").with("tool", tool).with("version", version)
            }
            Self::Malformed { path, flaw } => at(path, describe(flaw, locale).to_string()),
            Self::Invalid(ValidationError { path, refusal }) => {
                at(path, refusal.explain(locale).message)
            }
        };
        Problem::new(StatusCode::UNPROCESSABLE_ENTITY, message)
    }
}

fn describe(flaw: &Flaw, locale: Locale) -> Message {
    match flaw {
        Flaw::MissingField(name) => locale.t("flaw-missing").with("name", name),
        Flaw::RepeatedField(name) => locale.t("flaw-repeated").with("name", name),
        Flaw::Unknown(name) => locale.t("flaw-unknown").with("name", name),
        Flaw::TooLarge(limit) => locale.t("flaw-too-large").with("limit", limit),
        Flaw::Unreadable => locale.t("flaw-unreadable"),
        Flaw::Expected(expected) => match expected {
            Expected::WholeNumber => locale.t("flaw-number"),
            Expected::Text => locale.t("flaw-text"),
            Expected::Boolean => locale.t("flaw-boolean"),
            Expected::List => locale.t("flaw-list"),
            Expected::Object => locale.t("flaw-object"),
            Expected::Date => locale.t("flaw-date"),
            Expected::Id => locale.t("flaw-id"),
            Expected::Section => locale.t("flaw-section").with("limit", limits::SECTION_LENGTH),
            Expected::Title => locale.t("flaw-title").with("limit", limits::NAME_LENGTH),
            Expected::Dice => locale.t("flaw-dice"),
            Expected::Initiative => locale.t("refused-initiative").with("limit", limits::NUMBER),
            Expected::Fact => locale.t("flaw-fact"),
        },
    }
}
