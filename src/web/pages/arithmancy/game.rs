//! The handlers of play. Every action is one post, answered with the whole scene.

use axum::extract::State;
use axum::response::Response;
use axum_extra::extract::Form;
use jiff::Timestamp;
use serde::Deserialize;

use super::scene::GamePage;
use crate::rules::arithmancy::{Action, Item, Learner, Tables};
use crate::rules::typed::truncated;
use crate::rules::{InputError, typed};
use crate::store::{Author, Owner};
use crate::web::error::Result;
use crate::web::extract::{FormState, MAX_ID_LENGTH, RequestContext};
use crate::web::state::App;
use crate::web::urls::paths;
use crate::web::view::{Flash, Page};

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Verb {
    Start,
    Practise,
    Placement,
    Check,
    Cast,
    GiveUp,
    Timeout,
    Use,
    Catch,
    Pause,
    Resume,
    Leave,
    Relax,
}

#[derive(Deserialize)]
pub struct ActionForm {
    #[serde(rename = "do")]
    verb: Verb,
    #[serde(default)]
    question: u64,
    #[serde(default)]
    misses: usize,
    #[serde(default)]
    answer: String,
    took: Option<u32>,
    /// The id of the browser tab.
    tab: Option<String>,
    #[serde(default)]
    typed: bool,
    #[serde(default)]
    item: Item,
    #[serde(default)]
    table: Tables,
}

impl ActionForm {
    fn into_action(self) -> Result<Action, InputError> {
        let question = self.question;
        Ok(match self.verb {
            Verb::Start => Action::Start,
            Verb::Practise => Action::Practise(self.table),
            Verb::Placement => Action::StartPlacement,
            Verb::Check => Action::StartCheck,
            Verb::GiveUp => Action::GiveUp { question },
            Verb::Cast => {
                let answer = typed::optional_number(&self.answer, 0..=999)?;
                let answer = answer.and_then(|number| number.try_into().ok());
                Action::Cast { question, misses_seen: self.misses, answer, took: self.took }
            }
            Verb::Timeout => Action::Timeout { has_typed: self.typed },
            Verb::Use => Action::Use { question, charm: self.item },
            Verb::Catch => Action::Catch { visit: question },
            Verb::Pause => Action::Pause,
            Verb::Resume => Action::Resume,
            Verb::Leave => Action::Leave,
            Verb::Relax => Action::Relax,
        })
    }
}

pub async fn show(
    paths::Game(id): paths::Game,
    State(app): State<App>,
    ctx: RequestContext,
    owner: Owner,
) -> Result<Response> {
    GamePage::new(ctx, id, app.store.document::<Learner>(&owner, id).await?, Vec::new()).respond()
}

pub async fn act(
    paths::GameActions(id): paths::GameActions,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
    form: FormState,
    Form(action): Form<ActionForm>,
) -> Result<Response> {
    // The time is taken before waiting for the writer, so that a busy disk never makes an answer look slow.
    let now = Timestamp::now();
    let tab = action.tab.as_ref().map(|tab| truncated(tab, MAX_ID_LENGTH));
    let play = app.store.edit_learner(&author, id, move |learner| {
        learner.play(action.into_action()?, tab, now, &mut rand::rng())
    });
    let (events, refusal) = match play.await {
        Ok(_) if !ctx.htmx => return Ok(ctx.redirect(paths::Game(id))),
        Ok(events) => (events, None),
        Err(error) => (Vec::new(), Some(Flash::failure(error, ctx.locale)?)),
    };
    let page =
        GamePage::new(ctx, id, app.store.document::<Learner>(&author.owner, id).await?, events);
    match refusal {
        Some(flash) => page.with(flash, form).respond(),
        None => page.respond(),
    }
}
