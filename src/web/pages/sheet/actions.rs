//! The way of every tap: the store plays it by the rules, and the sheet answers.

use std::sync::Arc;

use axum::Form;
use axum::extract::State;
use axum::response::Response;
use uuid::Uuid;

use super::page::SheetPage;
use crate::rules::character::{Action, Character};
use crate::rules::rulebook::Rulebook;
use crate::rules::{Refusal, encounter};
use crate::store::{self, Author, Command, Decision, Opened};
use crate::web::App;
use crate::web::error::Result;
use crate::web::extract::context::{Page, Ui};
use crate::web::extract::id::Id;
use crate::web::view::tracker;

pub async fn act(
    State(app): State<App>,
    mut ui: Ui,
    author: Author,
    Id(id): Id,
    Form(action): Form<Action>,
) -> Result<Response> {
    keep_typed(&mut ui, &action);
    let language = ui.locale.code();
    decide(app, ui, author, id, move |hero, book| {
        hero.decide(&action, book, language, &mut rand::rng())
    })
    .await
}

pub async fn fight(
    State(app): State<App>,
    mut ui: Ui,
    author: Author,
    Id(id): Id,
    Form(action): Form<encounter::Action>,
) -> Result<Response> {
    tracker::keep_typed(&mut ui, &action);
    decide(app, ui, author, id, move |hero, book| {
        hero.decide_fight(&action, book, &mut rand::rng())
    })
    .await
}

/// The writer never parses a rulebook. If the hero's is not at hand, it is read here, and the
/// action tried again.
async fn decide(
    app: App,
    ui: Ui,
    author: Author,
    id: Uuid,
    rules: impl Fn(&Character, &Rulebook) -> Decision<Character> + Clone + Send + 'static,
) -> Result<Response> {
    let command = |known: Option<Arc<Rulebook>>| {
        let (app, rules) = (app.clone(), rules.clone());
        Command::act(move |hero: &Character| {
            rules(hero, &hero.own_rules(known.map_or_else(|| app.books.at_hand(&hero.book), Ok)?))
        })
    };
    let mut played = app.store.play(&author, id, command(None)).await;
    if let Err(store::Error::Refused(Refusal::UnknownBook(book))) = &played {
        let book = app.stored_book(&author.owner, book).await?;
        played = app.store.play(&author, id, command(Some(book))).await;
    }
    answer(app, ui, author, id, played).await
}

pub async fn undo(State(app): State<App>, ui: Ui, author: Author, Id(id): Id) -> Result<Response> {
    let played =
        app.store.play::<Character>(&author, id, Command::Undo { seen: ui.seen_step }).await;
    answer(app, ui, author, id, played).await
}

pub async fn redo(State(app): State<App>, ui: Ui, author: Author, Id(id): Id) -> Result<Response> {
    let played =
        app.store.play::<Character>(&author, id, Command::Redo { seen: ui.seen_step }).await;
    answer(app, ui, author, id, played).await
}

/// A plain post gets a redirect, htmx the regions that changed, and a refusal the sheet with its cause.
pub async fn answer(
    app: App,
    mut ui: Ui,
    author: Author,
    id: Uuid,
    played: store::Result<Opened<Character>>,
) -> Result<Response> {
    match ui.settle(played)? {
        Some(_) if !ui.htmx => Ok(ui.go_to(&ui.urls.sheet(&id))),
        Some(opened) => SheetPage::of(&app, ui, &author.owner, id, opened).await?.respond(),
        None => SheetPage::load(&app, ui, &author.owner, id).await?.respond(),
    }
}

/// Notes what was typed for `action`, under the ids that `templates/sheet/` gives its fields.
fn keep_typed(ui: &mut Ui, action: &Action) {
    let (form, fields) = match action {
        Action::Rename { name } => return ui.keep("edit-name", name),
        Action::Set { stat, value } => return ui.keep(format!("edit-stat-{stat}"), value),
        Action::SetMax { stat, value } => return ui.keep(format!("edit-max-{stat}"), value),
        Action::AddItem { name, list: None } => return ui.keep("input-item", name),
        Action::AddItem { name, list: Some(list) } => {
            return ui.keep(format!("input-item-{list}"), name);
        }
        Action::Turn { section } => return ui.keep("input-section", section),
        Action::AddList { name } => return ui.keep("list-name", name),
        Action::Roll { dice } => return ui.keep("input-dice", dice),
        Action::Round { rolls, .. } => return ui.keep("rolls", rolls),
        Action::EditItem(fields) => (format!("edit-item-{}", fields.text("item")), fields),
        Action::AddCounter(fields) => ("counter".to_owned(), fields),
        Action::AddEffect(fields) => ("effect".to_owned(), fields),
        Action::Check(fields) => ("check".to_owned(), fields),
        Action::SetFightOptions(fields) => ("terms".to_owned(), fields),
        _ => return,
    };
    fields.0.iter().for_each(|(name, text)| ui.keep(format!("{form}-{name}"), text));
    ui.keep(form, fields.text("name"));
}
