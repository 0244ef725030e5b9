//! The rulebooks: view a built-in file, and write, upload and download one's own.

mod editor;

use askama::Template;
use axum::Router;
use axum::response::Response;
use axum::routing::{get, post};

use crate::rules::player_data::OwnRulebook;
use crate::rules::rulebook::Library;
use crate::store::{Owner, Shelf};
use crate::web::App;
use crate::web::error::Result;
use crate::web::extract::context::{Page, Ui};
use crate::web::urls::Urls;
use crate::web::view::collection::{self, Collection};

pub fn routes() -> Router<App> {
    Router::new()
        .route("/rulebooks", get(collection::show::<OwnRulebook>).post(editor::create))
        .route("/rulebooks/new", get(editor::blank))
        .route("/rulebooks/upload", post(editor::upload))
        .route("/rulebooks/{id}", get(editor::show).post(editor::save))
        .route("/rulebooks/{id}/download", get(editor::download))
        .route("/rulebooks/{id}/delete", post(collection::delete::<OwnRulebook>))
        .route("/rulebooks/{id}/restore", post(collection::restore::<OwnRulebook>))
}

#[derive(Template)]
#[template(path = "rulebooks/list.html")]
struct ListPage {
    ui: Ui,
    library: Library,
    shelf: Shelf<OwnRulebook>,
}

impl Page for ListPage {
    fn ui(&self) -> &Ui {
        &self.ui
    }

    fn address(&self) -> String {
        self.ui.urls.rulebooks()
    }
}

impl Collection for OwnRulebook {
    fn list_url(urls: &Urls) -> String {
        urls.rulebooks()
    }

    async fn list(app: &App, ui: Ui, owner: &Owner) -> Result<Response> {
        ListPage { ui, library: app.books.library.clone(), shelf: app.store.shelf(owner).await? }
            .respond()
    }
}
