//! Joining a player from a new device: by confirming a link, or by typing a recovery key.

use askama::Template;
use axum::extract::State;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Form};
use serde::Deserialize;

use crate::store::AccountError;
use crate::store::{self, Author, JoinPreview, Owner, Pass, PassKind};
use crate::web::error::{RequestError, Result};
use crate::web::extract::{FormState, RequestContext, Token};
use crate::web::state::App;
use crate::web::state::rate_limits::ClientAddress;
use crate::web::urls::paths;
use crate::web::view::collection::marked_name;
use crate::web::view::{Explain, Flash, Page};

const MAX_THINGS_NAMED: usize = 5;

#[derive(Template)]
#[template(path = "devices/join.html")]
struct JoinPage {
    ctx: RequestContext,
    flash: Flash,
    form: FormState,
    /// A link's secret. With none, the page asks for a recovery key.
    link: Option<String>,
    joining: JoinPreview,
}

impl Page for JoinPage {
    fn address(&self) -> String {
        match &self.link {
            Some(secret) => self.ctx.url(paths::Link(secret.clone())),
            None => self.ctx.url(paths::Recover),
        }
    }

    fn flash(&self) -> &Flash {
        &self.flash
    }
}

impl JoinPage {
    async fn load(
        app: &App,
        ctx: RequestContext,
        owner: &Owner,
        link: Option<String>,
    ) -> Result<Self> {
        let joining = app.store.joining(owner, link.as_deref().map(Pass::link)).await?;
        Ok(Self { ctx, flash: Flash::None, form: FormState::default(), link, joining })
    }

    /// Whether this device's heroes could either come along or stay with its other devices.
    fn offers_choice(&self) -> bool {
        self.joining.can_leave && self.joining.can_merge(self.ctx.is_child)
    }

    /// Whether a child's link is open on one of the parent's own devices.
    fn loses_heroes(&self) -> bool {
        self.joining.is_for_child && self.joining.is_same_player && !self.ctx.is_child
    }

    /// The names of the first few things that this device has.
    fn things(&self) -> String {
        let all = &self.joining.things;
        let more = (all.len() > MAX_THINGS_NAMED).then(|| "…".to_owned());
        all.iter()
            .take(MAX_THINGS_NAMED)
            .map(|label| marked_name(label, self.ctx.locale))
            .chain(more)
            .collect::<Vec<_>>()
            .join(", ")
    }
}

/// Only asks for confirmation, so that a chat app's preview of the link does not use it up.
pub async fn show_link(
    paths::Link(secret): paths::Link,
    State(app): State<App>,
    ctx: RequestContext,
    Extension(token): Extension<Token>,
) -> Result<Response> {
    if let Some(missed) = missed_token(&app, &token, Pass::link(&secret)).await? {
        return Ok(sign_in(&ctx, missed));
    }
    JoinPage::load(&app, ctx, &token.owner(), Some(secret)).await?.respond()
}

pub async fn show_recovery(
    _: paths::Recover,
    State(app): State<App>,
    ctx: RequestContext,
    owner: Owner,
) -> Result<Response> {
    JoinPage::load(&app, ctx, &owner, None).await?.respond()
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct JoinForm {
    key: String,
    /// Whether to leave what this device has with its other devices.
    leave: bool,
}

pub async fn confirm_link(
    paths::Link(secret): paths::Link,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
    Extension(token): Extension<Token>,
    Form(JoinForm { leave, .. }): Form<JoinForm>,
) -> Result<Response> {
    let flash = match join(&app, &author, &token, Pass::link(&secret), leave).await {
        Ok(token) => return Ok(sign_in(&ctx, token)),
        Err(error) => Flash::failure(error, ctx.locale)?,
    };
    JoinPage { flash, ..JoinPage::load(&app, ctx, &author.owner, Some(secret)).await? }.respond()
}

pub async fn recover(
    _: paths::Recover,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
    (Extension(token), Extension(address)): (Extension<Token>, Extension<ClientAddress>),
    form: FormState,
    Form(JoinForm { key, leave }): Form<JoinForm>,
) -> Result<Response> {
    // An app on the home screen has no address bar, so this field takes a pasted link too.
    if let Some((_, secret)) = key.trim().rsplit_once(&paths::Link::prefix()) {
        return Ok(ctx.redirect_back(&(ctx.url(paths::Link(String::new())) + secret)));
    }
    let flash = if app.rate_limits.wrong_codes.has_room(address) {
        match join(&app, &author, &token, Pass::key(&key), leave).await {
            Ok(token) => return Ok(sign_in(&ctx, token)),
            Err(error) => {
                if matches!(error, store::Error::Account(AccountError::WrongKey)) {
                    app.rate_limits.wrong_codes.take(address);
                }
                Flash::failure(error, ctx.locale)?
            }
        }
    } else {
        Flash::Alert(RequestError::TooManyGuesses.explain(ctx.locale))
    };
    JoinPage { flash, form, ..JoinPage::load(&app, ctx, &author.owner, None).await? }.respond()
}

/// Joins the pass's player, and returns the device's token. It is a new one if the player or the
/// access has changed, which prevents session fixation: nobody who knew the old token comes in with it.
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
        app.store.join(author, pass, new.owner(), leave).await?;
        Ok(if app.store.knows(&new.owner()).await? { new } else { old.clone() })
    };
    match joined.await {
        Err(dead @ store::Error::Account(AccountError::DeadLink)) => {
            missed_token(app, old, pass).await?.ok_or(dead)
        }
        joined => joined,
    }
}

/// The token that this device was given for this link, if a double tap or a bad connection lost the reply.
async fn missed_token(app: &App, old: &Token, pass: Pass) -> store::Result<Option<Token>> {
    for new in [false, true].map(|is_child| old.successor(pass, is_child)) {
        if app.store.knows(&new.owner()).await? {
            // Anything that it has made since, under the old token, would be out of reach.
            let made = app.store.joining(&old.owner(), None).await?.things;
            return Ok(made.is_empty().then_some(new));
        }
    }
    Ok(None)
}

fn sign_in(ctx: &RequestContext, token: Token) -> Response {
    (token.cookie(&ctx.urls), ctx.redirect(paths::Home)).into_response()
}
