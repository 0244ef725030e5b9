//! Playing: every action is one post, answered with the whole scene.

use axum::extract::State;
use axum::response::Response;
use axum_extra::extract::Form;
use jiff::Timestamp;
use serde::Deserialize;

use super::scene::GamePage;
use crate::rules::arithmancy::{Action, Item, Learner, Tables};
use crate::rules::{Refusal, typed};
use crate::store::{Author, Owner};
use crate::web::App;
use crate::web::error::Result;
use crate::web::extract::context::{Page, Ui};
use crate::web::extract::id::Id;

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Verb {
    Start,
    Practise,
    Cast,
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
    #[serde(default)]
    typed: bool,
    #[serde(default)]
    item: Item,
    #[serde(default)]
    table: Tables,
}

impl ActionForm {
    fn into_action(self) -> Result<Action, Refusal> {
        let question = self.question;
        Ok(match self.verb {
            Verb::Start => Action::Start,
            Verb::Practise => Action::Practise(self.table),
            Verb::Cast => {
                let answer = typed::optional_number(&self.answer, 0..=999)?;
                let answer = answer.and_then(|number| number.try_into().ok());
                Action::Cast { question, misses_seen: self.misses, answer }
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

pub async fn show(State(app): State<App>, ui: Ui, owner: Owner, Id(id): Id) -> Result<Response> {
    GamePage::new(ui, id, app.store.document::<Learner>(&owner, id).await?, Vec::new()).respond()
}

pub async fn act(
    State(app): State<App>,
    mut ui: Ui,
    author: Author,
    Id(id): Id,
    Form(form): Form<ActionForm>,
) -> Result<Response> {
    ui.keep("answer", &form.answer);
    // Taken before the queue for the writer, so that a busy disk costs no one their fluency.
    let now = Timestamp::now();
    let played = app.store.edit_learner(&author, id, move |learner| {
        learner.play(form.into_action()?, now, &mut rand::rng())
    });
    let events = ui.settle(played.await)?.unwrap_or_default();
    if ui.is_plain_success() {
        return Ok(ui.go_to(&ui.urls.game(&id)));
    }
    GamePage::new(ui, id, app.store.document::<Learner>(&author.owner, id).await?, events).respond()
}
