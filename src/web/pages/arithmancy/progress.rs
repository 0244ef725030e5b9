//! The parent's view: what needs work, recent rounds, and the settings.

use askama::Template;
use axum::extract::State;
use axum::response::Response;
use axum_extra::extract::Form;
use serde::Deserialize;
use uuid::Uuid;

use super::formatter;
use crate::rules::arithmancy::{Card, Fact, Learner, Pace, Settings, TABLES, Tables, tuning};
use crate::store::{Author, Owner};
use crate::web::error::Result;
use crate::web::extract::RequestContext;
use crate::web::state::App;
use crate::web::urls::paths;
use crate::web::view::{Flash, Page};

#[derive(Template)]
#[template(path = "arithmancy/progress/page.html")]
struct ProgressPage {
    ctx: RequestContext,
    flash: Flash,
    id: Uuid,
    learner: Learner,
    /// The settings that the form shows: those stored, or those just refused.
    settings: Settings,
}

impl Page for ProgressPage {
    fn address(&self) -> String {
        self.ctx.url(paths::Progress(self.id))
    }

    fn flash(&self) -> &Flash {
        &self.flash
    }

    fn document(&self) -> Option<Uuid> {
        Some(self.id)
    }
}

impl ProgressPage {
    /// How many facts in play pass this test.
    fn count(&self, test: fn(&Card) -> bool) -> usize {
        let facts = Fact::up_to(self.learner.settings.highest_table());
        facts.into_iter().filter(|fact| test(&self.learner.progress.card(*fact))).count()
    }

    fn totals(&self) -> String {
        let totals = self.ctx.t("progress-totals").with("all", self.count(|_| true));
        let totals = totals.with("learned", self.count(Card::is_learned));
        totals.with("mastered", self.count(Card::is_mastered)).to_string()
    }

    /// The time zones to offer: those named for a place, and the one that is set.
    fn time_zones(&self) -> Vec<String> {
        let all = jiff::tz::db().available().map(|name| name.to_string());
        let mut zones: Vec<_> =
            all.filter(|name| name.contains('/') && !name.starts_with("Etc/")).collect();
        zones.extend(["UTC".to_owned(), self.settings.time_zone.clone()]);
        zones.sort();
        zones.dedup();
        zones
    }
}

pub async fn show(
    paths::Progress(id): paths::Progress,
    State(app): State<App>,
    ctx: RequestContext,
    owner: Owner,
) -> Result<Response> {
    let learner = app.store.document::<Learner>(&owner, id).await?;
    ProgressPage { ctx, flash: Flash::None, id, settings: learner.settings.clone(), learner }
        .respond()
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct SettingsForm {
    pace: Pace,
    table: Tables,
    stops_at_ten: bool,
    reduced_motion: bool,
    time_zone: Option<String>,
}

pub async fn save_settings(
    paths::LearnerSettings(id): paths::LearnerSettings,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
    Form(form): Form<SettingsForm>,
) -> Result<Response> {
    let stored = app.store.document::<Learner>(&author.owner, id).await?.settings;
    let SettingsForm { pace, table: pinned, stops_at_ten, reduced_motion, time_zone } = form;
    let time_zone = time_zone.unwrap_or(stored.time_zone);
    let settings = Settings { pace, pinned, stops_at_ten, reduced_motion, time_zone };

    let (typed, seen) = (settings.clone(), author.page.seen.clone());
    let configure =
        move |learner: &mut Learner| learner.configure(learner.settings.merged(&typed, &seen)?);
    let result = app.store.edit_learner(&author, id, configure).await;
    if result.is_ok() && !ctx.htmx {
        return Ok(ctx.redirect(paths::Progress(id)));
    }
    let flash = Flash::after(result, &ctx.t("settings-saved"), ctx.locale)?;
    let learner = app.store.document::<Learner>(&author.owner, id).await?;
    let settings = if ctx.htmx {
        learner.settings.clone()
    } else {
        learner.settings.merged(&settings, &author.page.seen.overwriting())?
    };
    ProgressPage { ctx, flash, id, learner, settings }.respond()
}
