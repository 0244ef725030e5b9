//! The new device's side: confirming a link, or typing a recovery key.

use askama::Template;
use axum::extract::State;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Form};
use serde::Deserialize;

use crate::rules::Refusal;
use crate::store::{self, Author, JoinPreview, Owner, Pass, PassKind};
use crate::web::App;
use crate::web::error::{Denial, Error, Result};
use crate::web::extract::context::{Page, Ui};
use crate::web::extract::id::Name;
use crate::web::extract::visitor::Token;
use crate::web::state::rates::Address;

const THINGS_NAMED: usize = 5;

#[derive(Template)]
#[template(path = "devices/join.html")]
struct JoinPage {
    ui: Ui,
    /// A link's secret. With none, the page asks for a key.
    link: Option<String>,
    joining: JoinPreview,
}

impl Page for JoinPage {
    fn ui(&self) -> &Ui {
        &self.ui
    }

    fn address(&self) -> String {
        self.link
            .as_ref()
            .map_or_else(|| self.ui.urls.recovery(), |secret| self.ui.urls.link(secret))
    }
}

impl JoinPage {
    fn offers_choice(&self) -> bool {
        self.joining.can_leave && self.joining.can_bring(self.ui.is_child)
    }

    fn things(&self) -> String {
        let (names, count) =
            (self.joining.things.iter().map(String::as_str), self.joining.things.len());
        names
            .take(THINGS_NAMED)
            .chain((count > THINGS_NAMED).then_some("…"))
            .collect::<Vec<_>>()
            .join(", ")
    }
}

async fn page(app: &App, ui: Ui, owner: &Owner, link: Option<String>) -> Result<Response> {
    let joining = app.store.joining(owner, link.as_deref().map(Pass::link)).await?;
    JoinPage { ui, link, joining }.respond()
}

/// It only asks, so a chat app's preview uses nothing up.
pub async fn ask(
    State(app): State<App>,
    ui: Ui,
    Extension(token): Extension<Token>,
    Name(secret): Name,
) -> Result<Response> {
    if let Some(missed) = missed_token(&app, &token, Pass::link(&secret)).await? {
        return Ok(welcome(&ui, missed));
    }
    page(&app, ui, &token.owner(), Some(secret)).await
}

pub async fn show_recovery(State(app): State<App>, ui: Ui, owner: Owner) -> Result<Response> {
    page(&app, ui, &owner, None).await
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct JoinForm {
    key: String,
    /// Whether to leave what this device has with its other devices.
    leave: bool,
}

pub async fn confirm(
    State(app): State<App>,
    mut ui: Ui,
    author: Author,
    Extension(token): Extension<Token>,
    Name(secret): Name,
    Form(form): Form<JoinForm>,
) -> Result<Response> {
    let joined = join(&app, &author, &token, Pass::link(&secret), form.leave).await;
    match ui.settle(joined)? {
        Some(token) => Ok(welcome(&ui, token)),
        None => page(&app, ui, &author.owner, Some(secret)).await,
    }
}

pub async fn recover(
    State(app): State<App>,
    mut ui: Ui,
    author: Author,
    Extension(token): Extension<Token>,
    Extension(address): Extension<Address>,
    Form(form): Form<JoinForm>,
) -> Result<Response> {
    // An app on the home screen has no address bar to paste a link into.
    if let Some((_, secret)) = form.key.trim().rsplit_once("/link/") {
        return Ok(ui.go_to(&ui.urls.own_or_home(&ui.urls.link(secret))));
    }
    if app.rates.wrong_codes.has_room(address) {
        let joined = join(&app, &author, &token, Pass::key(&form.key), form.leave).await;
        if matches!(joined, Err(store::Error::Refused(Refusal::WrongKey))) {
            app.rates.wrong_codes.take(address);
        }
        if let Some(token) = ui.settle(joined)? {
            return Ok(welcome(&ui, token));
        }
    } else {
        ui.problem = Some(Error::from(Denial::TooManyGuesses).worded(ui.locale));
    }
    ui.keep("input-key", form.key);
    page(&app, ui, &author.owner, None).await
}

/// The device gets a new token, so that nobody who knew its old one comes in with it.
async fn join(
    app: &App,
    author: &Author,
    old: &Token,
    pass: Pass,
    leave: bool,
) -> store::Result<Token> {
    let joined = async {
        let is_child = app.store.pass_kind(pass).await? == PassKind::ChildLink;
        let new = old.successor(pass, is_child);
        app.store.join(author, pass, new.owner(), leave).await.map(|()| new)
    };
    match joined.await {
        Err(dead @ store::Error::Refused(Refusal::DeadLink)) => {
            missed_token(app, old, pass).await?.ok_or(dead)
        }
        joined => joined,
    }
}

/// If this very device has used the link, and a double tap or a bad connection lost the reply.
async fn missed_token(app: &App, old: &Token, pass: Pass) -> store::Result<Option<Token>> {
    for new in [false, true].map(|is_child| old.successor(pass, is_child)) {
        if app.store.knows(&new.owner()).await? {
            // What it has made since would be out of reach.
            let made = app.store.joining(&old.owner(), None).await?.things;
            return Ok(made.is_empty().then_some(new));
        }
    }
    Ok(None)
}

fn welcome(ui: &Ui, token: Token) -> Response {
    (token.cookie(&ui.urls), ui.go_to(&ui.urls.home())).into_response()
}
