//! Imports a file, or pasted text.

use std::io;

use askama::Template;
use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use uuid::Uuid;

use crate::rules::limits;
use crate::rules::typed::truncated;
use crate::rules::validate::ValidationError;
use crate::store::{self, Author, Found, Imported};
use crate::transfer::{self, Context, Expected, Flaw, Rejection, Report};
use crate::web::error::{RequestError, Result};
use crate::web::extract::import_report::ImportReport;
use crate::web::extract::{RequestContext, SpooledUpload, UploadError};
use crate::web::locale::{Locale, Message};
use crate::web::state::App;
use crate::web::urls::paths;
use crate::web::view::{Explain, Flash, Page, Problem};

/// An export can be this many times the size of what is stored, so an import of Harp's own takes that much.
const FILE_TO_QUOTA: usize = 4;
const LEAST_OWN_FILE_MIB: usize = 1024;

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

/// Takes a place in the queue before it reads the body, so that only a few large files are on disk at once.
pub async fn receive(
    _: paths::Import,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
    request: Request,
) -> Result<Response> {
    let size =
        request.headers().get(header::CONTENT_LENGTH).and_then(|it| it.to_str().ok()?.parse().ok());
    let ticket = app.transfer_workers(size.unwrap_or(u64::MAX)).enqueue()?;
    let limit_mib =
        LEAST_OWN_FILE_MIB.max(FILE_TO_QUOTA.saturating_mul(app.store.quota_mib() as usize));
    // A file just over the limit is read up to it first, or its sender would not hear the refusal.
    if size.is_some_and(|size| size >> 20 > 4 * limit_mib as u64) {
        return Err(RequestError::TooLarge { limit_mib }.into());
    }
    let (mut problem, text) = match SpooledUpload::receive(
        request,
        &app.store,
        limit_mib.saturating_mul(1 << 20),
    )
    .await
    {
        Ok(mut upload) => {
            let text = std::mem::take(&mut upload.pasted);
            match ticket.run(import(app, ctx.locale, author, upload)).await? {
                Ok((Some((added, found)), changes)) => {
                    return Ok(redirect(&ctx, added, &found, changes));
                }
                // The request was a repeat. What it made the first time is at the top of the shelf.
                Ok((None, _)) => return Ok(ctx.redirect(paths::Shelf)),
                Err(problem) => (problem, text),
            }
        }
        Err(error) => (error.explain(ctx.locale), String::new()),
    };
    problem.message = ctx.t("import-refused").with("cause", &problem.message).to_string();
    if ctx.wants_json {
        return Ok(problem.into_json());
    }
    ImportPage { ctx, flash: Flash::Alert(problem), text }.respond()
}

/// Reads the whole file, and then stores what it holds.
async fn import(
    app: App,
    locale: Locale,
    author: Author,
    SpooledUpload { file, digest, .. }: SpooledUpload,
) -> Result<(Option<(Imported, Found)>, Report), Problem> {
    let own_rulebooks = app.store.own_rulebooks(&author.owner).await;
    let context = Context {
        own_rulebooks: &own_rulebooks.map_err(|error| error.explain(locale))?,
        library: &app.books.library,
        language: locale.code(),
        translate: &|key, arguments| locale.t_with_arguments(key, arguments).to_string(),
        now: jiff::Timestamp::now(),
        new_id: Uuid::new_v4,
    };
    let mut staging = app.store.staging();
    let changes =
        transfer::read(file, &context, &mut staging).map_err(|rejection| match rejection {
            Rejection::Io(io::ErrorKind::QuotaExceeded) => {
                store::Error::OverQuota(app.store.quota_mib()).explain(locale)
            }
            other => other.explain(locale),
        })?;
    let stored = app.store.import(&author, digest, staging).await;
    Ok((stored.map_err(|error| error.explain(locale))?, changes))
}

/// Leads to what came in, with a report.
fn redirect(ctx: &RequestContext, added: Imported, found: &Found, changes: Report) -> Response {
    let Imported { encounters, creatures, rulebooks, learners, known, .. } = added;
    let has_only_heroes = encounters + creatures + rulebooks + learners == 0
        && added.heroes + known == found.heroes.len();
    let redirect = match (&found.heroes[..], &found.maps[..]) {
        ([hero], _) if has_only_heroes && !found.has_other_maps => {
            ctx.redirect(paths::Sheet(*hero))
        }
        ([], [map]) if has_only_heroes => ctx.redirect(paths::Map(*map)),
        ([], []) if found.has_roster => ctx.redirect(paths::Roster),
        ([], []) if encounters > 0 => ctx.redirect(paths::Encounters),
        ([], []) if rulebooks > 0 => ctx.redirect(paths::Rulebooks),
        ([], []) if learners > 0 && ctx.has_arithmancy => ctx.redirect(paths::Learners),
        _ => ctx.redirect(paths::Shelf),
    };
    let report = ImportReport::new(added, found.maps.len(), changes);
    (report.cookie(&ctx.urls), redirect).into_response()
}

impl Explain for UploadError {
    fn explain(&self, locale: Locale) -> Problem {
        match self {
            Self::NotAForm => Problem::new(StatusCode::BAD_REQUEST, locale.t("import-not-a-form")),
            Self::TooSlow => RequestError::TooSlow.explain(locale),
            Self::TooLarge(limit_mib) => Rejection::TooLarge(*limit_mib).explain(locale),
            Self::Io(error) => Rejection::Io(error.kind()).explain(locale),
        }
    }
}

impl Explain for Rejection {
    fn explain(&self, locale: Locale) -> Problem {
        let at = |path: &str, cause: String| match path {
            "" => locale.t("as-is").with("text", cause),
            _ => locale.t("import-at").with("path", truncated(path, 200)).with("cause", cause),
        };
        let message = match self {
            Self::TooLarge(limit_mib) => {
                return RequestError::TooLarge { limit_mib: *limit_mib }.explain(locale);
            }
            Self::Io(kind) => return store::Error::from(io::Error::from(*kind)).explain(locale),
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
