//! The handlers behind a tap on the sheet: the rules decide it, the store saves it, and the sheet replies.

use std::sync::Arc;

use axum::Form;
use axum::extract::State;
use axum::response::Response;
use uuid::Uuid;

use super::page::SheetPage;
use crate::rules::character::Character;
use crate::rules::rulebook::Rulebook;
use crate::rules::{Action, Seen, encounter};
use crate::store::{self, Author, Command, Decision, Opened, Owner};
use crate::web::error::Result;
use crate::web::extract::{FormState, RequestContext};
use crate::web::state::App;
use crate::web::urls::paths;
use crate::web::view::{Flash, Page, history};

pub async fn act(
    paths::SheetActions(id): paths::SheetActions,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
    form: FormState,
    Form(action): Form<Action>,
) -> Result<Response> {
    let language = ctx.locale.code();
    let decide = move |hero: &Character, book: &Rulebook, seen: &Seen| {
        let Some(action) = action.merged(seen, hero, book)? else { return Ok(Vec::new()) };
        hero.decide(&action, book, language, &mut rand::rng())
    };
    let played = play_with_rulebook(&app, &author, id, Arc::new(decide)).await?;
    reply(&app, ctx, &author.owner, id, form, played).await
}

/// Adds, edits, wounds or removes a foe, by the same forms as in an encounter.
pub async fn edit_foes(
    paths::SheetFight(id): paths::SheetFight,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
    form: FormState,
    Form(action): Form<encounter::Action>,
) -> Result<Response> {
    let words = ctx.locale.foe_words();
    let decide = move |hero: &Character, book: &Rulebook, seen: &Seen| {
        if let encounter::Action::Add(form) = &action {
            return hero.decide_new_foes(form, &words, book, &mut rand::rng());
        }
        let action = hero.merged_in_fight(&action, seen, book)?;
        hero.decide_fight(&action, book, &mut rand::rng())
    };
    let played = play_with_rulebook(&app, &author, id, Arc::new(decide)).await?;
    reply(&app, ctx, &author.owner, id, form, played).await
}

pub async fn undo(
    paths::SheetUndo(id): paths::SheetUndo,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
) -> Result<Response> {
    let command = history::undo_command(&ctx);
    let played = app.store.play(&author, id, command).await;
    reply(&app, ctx, &author.owner, id, FormState::default(), played).await
}

pub async fn redo(
    paths::SheetRedo(id): paths::SheetRedo,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
) -> Result<Response> {
    let played = app.store.play(&author, id, Command::Redo { step: ctx.seen_step }).await;
    reply(&app, ctx, &author.owner, id, FormState::default(), played).await
}

type Decide = Arc<dyn Fn(&Character, &Rulebook, &Seen) -> Decision<Character> + Send + Sync>;

/// Runs `decide` in the store's writer, on the hero as stored.
///
/// Every write waits for the writer, so it never parses a rulebook. If the hero's is not in the
/// cache, it is loaded here and the action is tried again.
pub async fn play_with_rulebook(
    app: &App,
    author: &Author,
    id: Uuid,
    decide: Decide,
) -> Result<store::Result<Opened<Character>>> {
    let command = |loaded: Option<Arc<Rulebook>>| {
        let (app, decide) = (app.clone(), decide.clone());
        Command::Act(Box::new(move |hero: &Character, seen: &Seen| {
            let book = loaded.or_else(|| app.books.cached(&hero.book));
            let book = book.ok_or_else(|| store::Error::RulebookNotLoaded(hero.book.clone()))?;
            Ok(decide(hero, &hero.own_rules(book), seen)?)
        }))
    };
    Ok(match app.store.play(author, id, command(None)).await {
        Err(store::Error::RulebookNotLoaded(book)) => {
            let book = app.book_of_hero(&author.owner, &book).await?;
            app.store.play(author, id, command(Some(book))).await
        }
        played => played,
    })
}

/// A plain form gets a redirect (Post/Redirect/Get), and htmx gets the regions that changed.
/// A refusal gets the sheet, with its cause and with what was typed.
pub async fn reply(
    app: &App,
    ctx: RequestContext,
    owner: &Owner,
    id: Uuid,
    form: FormState,
    played: store::Result<Opened<Character>>,
) -> Result<Response> {
    match played {
        Ok(_) if !ctx.htmx => Ok(ctx.redirect(paths::Sheet(id))),
        Ok(opened) => SheetPage::new(app, ctx, owner, id, opened).await?.respond(),
        Err(error) => {
            let flash = Flash::failure(error, ctx.locale)?;
            SheetPage::load(app, ctx, owner, id).await?.with(flash, form).respond()
        }
    }
}
