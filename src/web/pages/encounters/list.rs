//! The list of a player's encounters, where new ones begin.

use askama::Template;
use axum::Form;
use axum::extract::State;
use axum::response::Response;

use crate::rules::Refusal;
use crate::rules::encounter::Encounter;
use crate::store::{Author, Decision, Owner, Shelf};
use crate::web::App;
use crate::web::error::Result;
use crate::web::extract::context::{Page, Ui};
use crate::web::urls::Urls;
use crate::web::view::collection::{self, Collection, NewName, Renamed};
use crate::web::view::tracker::TrackerFormatter;

#[derive(Template)]
#[template(path = "encounters/list.html")]
struct ListPage {
    ui: Ui,
    shelf: Shelf<Encounter>,
}

impl Page for ListPage {
    fn ui(&self) -> &Ui {
        &self.ui
    }

    fn address(&self) -> String {
        self.ui.urls.encounters()
    }
}

impl ListPage {
    fn who_is_in(&self, encounter: &Encounter) -> Option<String> {
        let names: Vec<_> = encounter.tracker.in_order().iter().map(|it| it.name.clone()).collect();
        TrackerFormatter::of_encounter(self.ui.locale).listed(&names)
    }
}

impl Renamed for Encounter {
    fn name(&self) -> &str {
        &self.name
    }

    fn renamed(&self, name: &str) -> Decision<Self> {
        self.rename(name)
    }
}

impl Collection for Encounter {
    fn list_url(urls: &Urls) -> String {
        urls.encounters()
    }

    async fn list(app: &App, mut ui: Ui, owner: &Owner) -> Result<Response> {
        ui.greet(app, owner).await?;
        ListPage { ui, shelf: app.store.shelf(owner).await? }.respond()
    }
}

pub async fn create(
    State(app): State<App>,
    mut ui: Ui,
    author: Author,
    Form(NewName { name }): Form<NewName>,
) -> Result<Response> {
    ui.keep("input-encounter", &name);
    let encounter = match Encounter::named(&name) {
        Err(Refusal::EmptyName) => Encounter::named(&ui.t("encounter-default-name").to_string()),
        named => named,
    };
    collection::create(app, ui, author, encounter, Urls::encounter).await
}
