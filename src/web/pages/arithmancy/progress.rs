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
use crate::web::App;
use crate::web::error::Result;
use crate::web::extract::context::{Page, Ui};
use crate::web::extract::id::Id;

#[derive(Template)]
#[template(path = "arithmancy/progress.html")]
struct ProgressPage {
    ui: Ui,
    id: Uuid,
    learner: Learner,
    /// What the form shows: those stored, or those just refused.
    settings: Settings,
}

impl Page for ProgressPage {
    fn ui(&self) -> &Ui {
        &self.ui
    }

    fn address(&self) -> String {
        self.ui.urls.learner(&self.id, "progress")
    }
}

impl ProgressPage {
    /// How many facts in play pass this test.
    fn count(&self, test: fn(&Card) -> bool) -> usize {
        let facts = Fact::up_to(self.learner.settings.highest_table());
        facts.into_iter().filter(|fact| test(&self.learner.progress.card(*fact))).count()
    }

    fn totals(&self) -> String {
        let totals = self.ui.t("progress-totals").with("all", self.count(|_| true));
        let totals = totals.with("learned", self.count(Card::is_learned));
        totals.with("mastered", self.count(Card::is_mastered)).to_string()
    }

    /// Those named for a place, and the one chosen.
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

pub async fn show(State(app): State<App>, ui: Ui, owner: Owner, Id(id): Id) -> Result<Response> {
    let learner = app.store.document::<Learner>(&owner, id).await?;
    ProgressPage { ui, id, settings: learner.settings.clone(), learner }.respond()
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

pub async fn configure(
    State(app): State<App>,
    mut ui: Ui,
    author: Author,
    Id(id): Id,
    Form(form): Form<SettingsForm>,
) -> Result<Response> {
    let stored = app.store.document::<Learner>(&author.owner, id).await?.settings;
    let SettingsForm { pace, table: pinned, stops_at_ten, reduced_motion, time_zone } = form;
    let time_zone = time_zone.unwrap_or(stored.time_zone);
    let settings = Settings { pace, pinned, stops_at_ten, reduced_motion, time_zone };

    let wanted = settings.clone();
    ui.settle(app.store.edit_learner(&author, id, move |learner| learner.configure(wanted)).await)?;
    if ui.is_plain_success() {
        return Ok(ui.go_to(&ui.urls.learner(&id, "progress")));
    }
    ui.status = ui.t("settings-saved").to_string();
    let learner = app.store.document::<Learner>(&author.owner, id).await?;
    ProgressPage { ui, id, learner, settings }.respond()
}
