//! Saving a learner's settings, and locking them. Their forms are on the progress page.

use axum::extract::State;
use axum::response::Response;
use axum_extra::extract::Form;
use serde::Deserialize;
use uuid::Uuid;

use super::progress::ProgressPage;
use crate::rules::arithmancy::{Kinds, Learner, Pace, Settings, Tables};
use crate::rules::{InputError, Seen};
use crate::store::{self, Author};
use crate::web::error::Result;
use crate::web::extract::RequestContext;
use crate::web::state::App;
use crate::web::urls::paths;
use crate::web::view::{Flash, Page};

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct SettingsForm {
    pace: Pace,
    kind: Kinds,
    table: Tables,
    daily_goal: Option<u8>,
    stops_at_ten: bool,
    reduced_motion: bool,
    time_zone: Option<String>,
}

impl SettingsForm {
    /// The `stored` settings, with what this form changes.
    fn apply(self, stored: &Settings, seen: &Seen) -> Result<Settings, InputError> {
        let kinds = match (self.kind.is_empty(), seen.get("kind")) {
            (true, None) if seen.is_empty() => Settings::default().kinds,
            // The form was drawn without these boxes, and has waited in the outbox since.
            (true, None) => stored.kinds.clone(),
            _ => self.kind,
        };
        let typed = Settings {
            pace: self.pace,
            kinds,
            pinned: self.table,
            daily_goal: self.daily_goal.unwrap_or(stored.daily_goal),
            stops_at_ten: self.stops_at_ten,
            reduced_motion: self.reduced_motion,
            time_zone: self.time_zone.unwrap_or_else(|| stored.time_zone.clone()),
        };
        stored.merged(&typed, seen)
    }
}

pub async fn save(
    paths::LearnerSettings(id): paths::LearnerSettings,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
    Form(form): Form<SettingsForm>,
) -> Result<Response> {
    let (typed, seen, is_child) = (form.clone(), author.page.seen.clone(), author.owner.is_child);
    let configure = move |learner: &mut Learner| {
        learner.check_unlocked(is_child)?;
        learner.configure(typed.apply(&learner.settings, &seen)?)
    };
    let result = app.store.edit_learner(&author, id, configure).await;
    reply(&app, ctx, &author, id, result, Some(form)).await
}

#[derive(Deserialize)]
pub struct LockForm {
    locked: bool,
}

pub async fn lock(
    paths::LockLearner(id): paths::LockLearner,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
    Form(LockForm { locked }): Form<LockForm>,
) -> Result<Response> {
    let lock = move |learner: &mut Learner| {
        learner.is_locked = locked;
        Ok(())
    };
    let result = app.store.edit_learner(&author, id, lock).await;
    reply(&app, ctx, &author, id, result, None).await
}

/// Without JavaScript, a refused `form` is shown as it was filled in.
async fn reply(
    app: &App,
    ctx: RequestContext,
    author: &Author,
    id: Uuid,
    result: store::Result<()>,
    form: Option<SettingsForm>,
) -> Result<Response> {
    if result.is_ok() && !ctx.htmx {
        return Ok(ctx.redirect(paths::Progress(id)));
    }
    let flash = Flash::after(result, &ctx.t("settings-saved"), ctx.locale)?;
    let learner = app.store.document::<Learner>(&author.owner, id).await?;
    let settings = match form.filter(|_| !ctx.htmx) {
        Some(form) => form.apply(&learner.settings, &author.page.seen.clone().overwriting())?,
        None => learner.settings.clone(),
    };
    ProgressPage::new(ctx, flash, id, learner, settings).respond()
}
