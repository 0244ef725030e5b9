//! A practice sheet to print, of a learner's weakest facts, with its answers on a second page.

use askama::Template;
use axum::extract::State;
use axum::response::Response;
use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::SliceRandom;
use uuid::Uuid;

use super::formatter;
use crate::rules::arithmancy::{Equation, Fact, Learner};
use crate::store::Owner;
use crate::web::error::Result;
use crate::web::extract::RequestContext;
use crate::web::state::App;
use crate::web::urls::paths;
use crate::web::view::Page;

#[derive(Template)]
#[template(path = "arithmancy/worksheet.html")]
struct WorksheetPage {
    ctx: RequestContext,
    id: Uuid,
    name: String,
    questions: Vec<Equation>,
}

impl Page for WorksheetPage {
    fn address(&self) -> String {
        self.ctx.url(paths::Worksheet(self.id))
    }
}

pub async fn show(
    paths::Worksheet(id): paths::Worksheet,
    State(app): State<App>,
    ctx: RequestContext,
    owner: Owner,
) -> Result<Response> {
    let learner = app.store.document::<Learner>(&owner, id).await?;
    let mut first: Vec<_> = learner.weakest().into_iter().map(Fact::equation).collect();
    let mut second: Vec<_> = first.iter().map(|it| it.reversed()).collect();
    // The order changes only with play, so that the answers can be printed later than the questions.
    let mut rng = SmallRng::seed_from_u64(learner.progress.xp.into());
    first.shuffle(&mut rng);
    second.shuffle(&mut rng);
    let questions = [first, second].concat();
    WorksheetPage { ctx, id, name: learner.name, questions }.respond()
}
