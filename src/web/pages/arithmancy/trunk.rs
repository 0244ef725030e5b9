//! The shop. Choosing a thing previews it; a second tap buys it.

use askama::Template;
use axum::Form;
use axum::extract::{Query, State};
use axum::response::Response;
use serde::Deserialize;
use uuid::Uuid;

use super::formatter::{self, Shown};
use crate::rules::arithmancy::{Item, Kind, Learner, Pace};
use crate::store::{Author, Owner};
use crate::web::App;
use crate::web::error::Result;
use crate::web::extract::context::{Page, Ui};
use crate::web::extract::id::Id;

#[derive(Template)]
#[template(path = "arithmancy/trunk.html")]
struct TrunkPage {
    ui: Ui,
    id: Uuid,
    learner: Learner,
    chosen: Item,
    /// Then no button takes Buy's place, so a double click has nothing to press.
    is_just_bought: bool,
}

impl Page for TrunkPage {
    fn ui(&self) -> &Ui {
        &self.ui
    }

    fn address(&self) -> String {
        self.preview_url(self.chosen)
    }
}

impl TrunkPage {
    fn preview_url(&self, item: Item) -> String {
        preview_url(&self.ui, self.id, item)
    }

    /// What the scene shows of this kind: the chosen thing, else the one worn.
    fn shown(&self, kind: Kind) -> Option<Item> {
        Some(self.chosen).filter(|item| item.kind() == kind).or(self.learner.trunk.worn(kind))
    }

    /// Where a kind's tab leads.
    fn first_of(&self, kind: Kind) -> Item {
        self.shown(kind).or(kind.items().first().copied()).unwrap_or_default()
    }

    fn lacks_clock(&self) -> bool {
        matches!(self.chosen, Item::Frog | Item::Hourglass)
            && self.learner.settings.pace == Pace::Untimed
    }

    fn is_worn(&self, item: Item) -> bool {
        self.learner.trunk.worn(item.kind()) == Some(item)
    }
}

fn preview_url(ui: &Ui, id: Uuid, item: Item) -> String {
    format!("{}?item={item}", ui.urls.learner(&id, "trunk"))
}

#[derive(Deserialize)]
pub struct Preview {
    item: Option<Item>,
}

pub async fn show(
    State(app): State<App>,
    mut ui: Ui,
    owner: Owner,
    Id(id): Id,
    Query(Preview { item }): Query<Preview>,
) -> Result<Response> {
    let (learner, chosen) =
        (app.store.document::<Learner>(&owner, id).await?, item.unwrap_or(Item::Frog));
    ui.status = chosen.about(&ui).to_string();
    TrunkPage { ui, id, learner, chosen, is_just_bought: false }.respond()
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Verb {
    Buy,
    Wear,
    PutAway,
}

#[derive(Deserialize)]
pub struct TrunkForm {
    #[serde(rename = "do")]
    verb: Verb,
    item: Item,
    #[serde(default)]
    bought: u32,
}

pub async fn act(
    State(app): State<App>,
    mut ui: Ui,
    author: Author,
    Id(id): Id,
    Form(TrunkForm { verb, item, bought }): Form<TrunkForm>,
) -> Result<Response> {
    let edit = app.store.edit_learner(&author, id, move |Learner { trunk, .. }| match verb {
        Verb::Buy => trunk.buy(item, bought).map(drop),
        Verb::Wear => trunk.wear(item),
        Verb::PutAway => {
            trunk.put_away(item);
            Ok(())
        }
    });
    let is_just_bought = ui.settle(edit.await)?.is_some() && verb == Verb::Buy;
    if ui.is_plain_success() {
        return Ok(ui.go_to(&preview_url(&ui, id, item)));
    }
    if is_just_bought {
        ui.status = ui.t("trunk-bought").to_string();
    }
    let learner = app.store.document::<Learner>(&author.owner, id).await?;
    TrunkPage { ui, id, learner, chosen: item, is_just_bought }.respond()
}
