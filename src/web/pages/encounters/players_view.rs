//! The players' view of an encounter: a read-only page that needs only its link.
//!
//! Its template is given only [`PublicRow`]s, so it cannot show what the players must not see.

use askama::Template;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Response};
use uuid::Uuid;

use super::page::EncounterPage;
use crate::rules::encounter::{Combatant, DeathSaves, Status, Tracker, TurnPosition};
use crate::store::Author;
use crate::web::error::Result;
use crate::web::extract::RequestContext;
use crate::web::state::App;
use crate::web::urls::paths;
use crate::web::view::Page;
use crate::web::view::tracker::TrackerFormatter;

/// What the players may know of a combatant. Even its id is left out, as a gap would betray a hidden one.
struct PublicRow {
    name: String,
    has_turn: bool,
    status: Option<Status>,
    /// Each condition in words, and for the party the rounds that it has left.
    conditions: Vec<(String, Option<u32>)>,
    party: Option<PartyHealth>,
}

struct PartyHealth {
    hp: Option<i32>,
    max_hp: Option<i32>,
    temp_hp: i32,
    death_saves: Option<DeathSaves>,
}

#[derive(Template)]
#[template(path = "players_view/page.html")]
struct ViewPage {
    ctx: RequestContext,
    secret: String,
    /// The round and the rows, or `None` if the link does not work.
    fight: Option<(u32, Vec<PublicRow>)>,
}

impl ViewPage {
    fn events_url(&self) -> String {
        let since = [("since", self.ctx.started_at.as_microsecond())];
        self.ctx.url(paths::with_query(paths::PlayersViewEvents(self.secret.clone()), since))
    }
}

/// While a hidden combatant acts, the turn seems to stay with the one before it, even in the round before.
fn public_fight(tracker: &Tracker, formatter: TrackerFormatter) -> (u32, Vec<PublicRow>) {
    let mut visible = tracker.turn_positions();
    visible.retain(|(combatant, _)| !combatant.is_hidden);
    let latest = visible.iter().rposition(|(_, now)| now.turn.is_ge());
    let (round, current) = match (tracker.turn.round, latest) {
        (round @ 2.., None) if !visible.is_empty() => (round - 1, Some(visible.len() - 1)),
        other => other,
    };
    let row = |(place, (it, now)): (usize, (&Combatant, TurnPosition))| PublicRow {
        name: it.name.clone(),
        has_turn: Some(place) == current,
        status: it.status(),
        conditions: (it.conditions.iter())
            .map(|text| {
                (formatter.condition(text), it.rounds_left(text, now).filter(|_| it.is_party()))
            })
            .collect(),
        party: it.is_party().then(|| PartyHealth {
            hp: it.hp,
            max_hp: it.max_hp,
            temp_hp: it.temp_hp,
            death_saves: it.is_dying().then_some(it.death_saves),
        }),
    };
    (round, visible.into_iter().enumerate().map(row).collect())
}

pub async fn show(
    paths::PlayersView(secret): paths::PlayersView,
    State(app): State<App>,
    ctx: RequestContext,
) -> Result<Response> {
    let tracker = match app.store.shared_encounter(&secret).await {
        Err(error) if error.is_missing() => None,
        found => Some(found?.tracker),
    };
    let formatter = TrackerFormatter::of_encounter(ctx.locale);
    let fight = tracker.map(|it| public_fight(&it, formatter));
    let status = if fight.is_some() { StatusCode::OK } else { StatusCode::NOT_FOUND };
    Ok((status, Html(ViewPage { ctx, secret, fight }.render()?)).into_response())
}

pub async fn share(
    paths::ShareView(id): paths::ShareView,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
) -> Result<Response> {
    set_shared(&app, ctx, &author, id, true).await
}

pub async fn stop_sharing(
    paths::StopSharingView(id): paths::StopSharingView,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
) -> Result<Response> {
    set_shared(&app, ctx, &author, id, false).await
}

async fn set_shared(
    app: &App,
    ctx: RequestContext,
    author: &Author,
    id: Uuid,
    is_shared: bool,
) -> Result<Response> {
    app.store.set_shared(author, id, is_shared).await?;
    if !ctx.htmx {
        return Ok(ctx.redirect(paths::Encounter(id)));
    }
    EncounterPage::load(app, ctx, &author.owner, id).await?.with_same_rows().respond()
}
