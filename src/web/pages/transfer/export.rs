//! Exports a hero, or all that a player has, as a file that can be imported again.

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::Response;
use tokio::task::block_in_place;
use uuid::Uuid;

use crate::rules::limits;
use crate::rules::player_data::PlayerData;
use crate::store::{Owner, SizeBudget};
use crate::transfer::{self, ExportScope, STEP_OVERHEAD};
use crate::web::error::Result;
use crate::web::extract::RequestContext;
use crate::web::state::App;
use crate::web::urls::paths;
use crate::web::view::download::attachment;
use crate::web::view::{ErrorPage, Page, Problem};

/// Room kept for the notice that steps were left out, and for each journal's own few numbers.
const SPARE_BYTES: usize = 64 * 1024;

pub async fn character(
    paths::ExportCharacter(id): paths::ExportCharacter,
    State(app): State<App>,
    ctx: RequestContext,
    owner: Owner,
) -> Result<Response> {
    export(&app, ctx, &owner, Some(id)).await
}

pub async fn everything(
    _: paths::Export,
    State(app): State<App>,
    ctx: RequestContext,
    owner: Owner,
) -> Result<Response> {
    export(&app, ctx, &owner, None).await
}

/// The file must fit the limit of an import, so the oldest journal steps are left out if need be.
async fn export(
    app: &App,
    ctx: RequestContext,
    owner: &Owner,
    only_hero: Option<Uuid>,
) -> Result<Response> {
    let ticket = app.transfer_workers.enqueue()?;
    let _turn = ticket.wait_for_turn().await;
    let scope = if only_hero.is_some() { ExportScope::Character } else { ExportScope::Everything };
    let budget_for_steps = |data: &PlayerData| {
        let used =
            block_in_place(|| transfer::write(data, scope, None)).map_or(0, |file| file.len());
        let bytes = limits::IMPORT_BYTES.saturating_sub(used + SPARE_BYTES);
        SizeBudget { bytes: i64::try_from(bytes).unwrap_or(0), per_step: STEP_OVERHEAD }
    };
    let data = app.store.player_data(owner, only_hero, budget_for_steps).await?;

    let journals =
        data.heroes.iter().map(|it| &it.journal).chain(data.encounters.iter().map(|it| &it.1));
    let left_out: i64 = journals.map(|journal| journal.left_out).sum();
    let limit = limits::IMPORT_BYTES >> 20;
    let notice = (left_out > 0)
        .then(|| ctx.t("export-shortened").count(left_out).with("limit", limit).to_string());
    let file = block_in_place(|| transfer::write(&data, scope, notice))?;
    if file.len() > limits::IMPORT_BYTES {
        let problem = Problem::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            ctx.t("export-too-large").with("limit", limit),
        );
        return ErrorPage::new(ctx, problem).respond();
    }

    let name = match data.heroes.first().filter(|_| only_hero.is_some()) {
        Some(hero) => hero.state.name.clone(),
        None => format!("harp {}", jiff::Timestamp::now().strftime("%F")),
    };
    let name =
        if left_out > 0 { format!("{} {name}", ctx.t("export-shortened-name")) } else { name };
    Ok(attachment([&name, "hero"], "json", "application/json", file))
}
