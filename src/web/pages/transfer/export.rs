//! A hero, or all that a player has, as a file that can be imported again.

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::Response;
use tokio::task::block_in_place;
use uuid::Uuid;

use crate::rules::limits;
use crate::rules::player_data::PlayerData;
use crate::store::{Owner, SizeBudget};
use crate::transfer::{self, Extent, STEP_OVERHEAD};
use crate::web::App;
use crate::web::error::{ErrorPage, Problem, Result};
use crate::web::extract::context::{Page, Ui};
use crate::web::extract::id::Id;
use crate::web::view::download::attachment;

/// For the notice, and for each journal's own few numbers.
const SPARE_BYTES: usize = 64 * 1024;

pub async fn character(
    State(app): State<App>,
    ui: Ui,
    owner: Owner,
    Id(id): Id,
) -> Result<Response> {
    export(app, ui, owner, Some(id)).await
}

pub async fn everything(State(app): State<App>, ui: Ui, owner: Owner) -> Result<Response> {
    export(app, ui, owner, None).await
}

async fn export(app: App, mut ui: Ui, owner: Owner, only: Option<Uuid>) -> Result<Response> {
    let place = app.transfers.join()?;
    let _turn = place.turn().await;
    let extent = if only.is_some() { Extent::Character } else { Extent::Everything };
    let room = |all: &PlayerData| {
        let used =
            block_in_place(|| transfer::write(all, extent, None)).map_or(0, |file| file.len());
        let bytes = limits::IMPORT_BYTES.saturating_sub(used + SPARE_BYTES);
        SizeBudget { bytes: i64::try_from(bytes).unwrap_or(0), per_step: STEP_OVERHEAD }
    };
    let all = app.store.player_data(&owner, only, room).await?;

    let journals =
        all.heroes.iter().map(|it| &it.journal).chain(all.encounters.iter().map(|it| &it.1));
    let left_out: i64 = journals.map(|journal| journal.left_out).sum();
    let limit = limits::IMPORT_BYTES >> 20;
    let notice = (left_out > 0)
        .then(|| ui.t("export-shortened").count(left_out).with("limit", limit).to_string());
    let file = block_in_place(|| transfer::write(&all, extent, notice))?;
    if file.len() > limits::IMPORT_BYTES {
        ui.problem = Some(Problem::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            &ui.t("export-too-large").with("limit", limit),
        ));
        return ErrorPage { ui }.respond();
    }

    let name = match all.heroes.first().filter(|_| only.is_some()) {
        Some(hero) => hero.state.name.clone(),
        None => format!("harp {}", jiff::Timestamp::now().strftime("%F")),
    };
    let name =
        if left_out > 0 { format!("{} {name}", ui.t("export-shortened-name")) } else { name };
    Ok(attachment([&name, "hero"], "json", "application/json", file))
}
