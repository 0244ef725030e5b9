//! The parent's view: of one learner, with their settings, and of all side by side.

use std::collections::BTreeSet;

use askama::Template;
use axum::extract::State;
use axum::response::Response;
use uuid::Uuid;

use super::chart::{BARS_BASELINE, Chart, LINE_BASELINE};
use super::formatter;
use crate::rules::arithmancy::{Card, Equation, Kind, Learner, Pace, Settings, TABLES, tuning};
use crate::rules::typed;
use crate::store::{Owner, Shelf};
use crate::web::error::Result;
use crate::web::extract::RequestContext;
use crate::web::state::App;
use crate::web::urls::paths;
use crate::web::view::{Flash, Page};

#[derive(Template)]
#[template(path = "arithmancy/progress/page.html")]
pub struct ProgressPage {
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
    pub fn new(
        ctx: RequestContext,
        flash: Flash,
        id: Uuid,
        learner: Learner,
        settings: Settings,
    ) -> Self {
        Self { ctx, flash, id, learner, settings }
    }

    /// The kinds that have a heat map: those chosen, then multiplication and any other that was played.
    fn mapped_kinds(&self) -> Vec<Kind> {
        let Learner { settings, progress, .. } = &self.learner;
        let is_played =
            |kind: &Kind| *kind == Kind::Times || progress.cards.keys().any(|it| it.kind == *kind);
        let others =
            Kind::ALL.into_iter().filter(|kind| !settings.kinds.contains(kind) && is_played(kind));
        settings.kinds.iter().copied().chain(others).collect()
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

/// How many facts are known. One that is Learned has yet to be shown to last. Known facts that the
/// settings now leave out still count, as they do in the chart.
fn totals(ctx: &RequestContext, learner: &Learner) -> String {
    let known =
        learner.progress.cards.iter().filter(|(_, card)| card.is_known()).map(|(fact, _)| *fact);
    let facts: BTreeSet<_> = known.chain(learner.settings.syllabus().facts()).collect();
    let cards: Vec<_> = facts.into_iter().map(|fact| learner.progress.card(fact)).collect();
    let count = |test: fn(&Card) -> bool| cards.iter().filter(|card| test(card)).count();
    let totals = ctx
        .t("progress-totals")
        .with("all", cards.len())
        .with("mastered", count(Card::is_mastered));
    let totals = totals.count(count(Card::is_known));
    match count(|card| card.is_learned() && !card.is_known()) {
        0 => totals.to_string(),
        waiting => format!("{totals} {}", ctx.t("progress-waiting").count(waiting)),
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

#[derive(Template)]
#[template(path = "arithmancy/progress/siblings.html")]
struct SiblingsPage {
    ctx: RequestContext,
    shelf: Shelf<Learner>,
}

impl Page for SiblingsPage {
    fn address(&self) -> String {
        self.ctx.url(paths::Siblings)
    }
}

pub async fn show_siblings(
    _: paths::Siblings,
    State(app): State<App>,
    ctx: RequestContext,
    owner: Owner,
) -> Result<Response> {
    let mut shelf = app.store.shelf(&owner, |learner: Learner| learner).await?;
    // By name, so that the order is no ranking, and does not change as they play.
    shelf.live.sort_by_cached_key(|listed| typed::key(&listed.state.name));
    SiblingsPage { ctx, shelf }.respond()
}
