//! The handlers of creation's steps.

use std::sync::Arc;

use axum::extract::{FromRequestParts, Query, State};
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use axum::{Form, RequestPartsExt};
use serde::Deserialize;
use uuid::Uuid;

use super::page::{CreationPage, default_name, draft_without_roll};
use crate::rules::Fields;
use crate::rules::character::CharacterError;
use crate::rules::character::{Character, Draft, TypedStat};
use crate::rules::rulebook::Rulebook;
use crate::rules::trail::TitleName;
use crate::store::{self, Author, NewHero, RulebookCopy};
use crate::web::error::Result;
use crate::web::extract::{BookQuery, FormState, RequestContext};
use crate::web::state::App;
use crate::web::urls::paths;
use crate::web::view::names::untitled_parts;
use crate::web::view::{Flash, Page};

/// What every step needs: who is asking, and for which `?book=`.
pub struct Creation {
    app: App,
    ctx: RequestContext,
    form: FormState,
    author: Author,
    book: Arc<Rulebook>,
    /// For a player's own rulebook, the copy that the hero will keep.
    copy: Option<RulebookCopy>,
    /// Whether to go on with a Try again, if the draft began as one.
    is_again: bool,
    /// The title that the player searched for, and that the library lacks.
    typed_title: Option<String>,
}

#[derive(Deserialize)]
struct CreationQuery {
    /// A plain link to creation means a new character, and a plain post goes on as the draft began.
    again: Option<bool>,
    title: Option<String>,
}

impl FromRequestParts<App> for Creation {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Response> {
        let (ctx, form, author, Query(query), Query(CreationQuery { again, title })): (
            _,
            _,
            Author,
            Query<BookQuery>,
            _,
        ) = parts.extract_with_state(app).await?;
        let is_again = again.unwrap_or(!parts.method.is_safe());
        let (book, copy) =
            app.named_book(&author.owner, query.id()).await.map_err(IntoResponse::into_response)?;
        Ok(Self { app: app.clone(), ctx, form, author, book, copy, is_again, typed_title: title })
    }
}

pub async fn show(_: paths::Creation, creation: Creation) -> Result<Response> {
    creation.page(Flash::None).await?.respond()
}

pub async fn roll(_: paths::CreationRoll, creation: Creation) -> Result<Response> {
    creation
        .edit(|book, draft| Ok(draft.unwrap_or_else(|| Draft::roll(book, &mut rand::rng()))))
        .await
}

/// Takes values that the player rolled with real dice. The fields are named for the stats: `hp`, `hp.max`, `dex`…
pub async fn type_stats(
    _: paths::CreationStats,
    creation: Creation,
    Form(fields): Form<Fields>,
) -> Result<Response> {
    let seen = creation.author.page.seen.clone();
    let edit = creation.edit(move |book, draft| {
        let mut draft = draft.unwrap_or_else(|| Draft::unrolled(book, &mut rand::rng()));
        let fields = seen.merge(&fields, draft.fields(book))?;
        draft.type_stats(book, |rule| TypedStat::in_form(&fields, rule))?;
        Ok(draft)
    });
    edit.await
}

#[derive(Deserialize)]
pub struct ChoiceForm {
    choice: String,
    option: String,
    /// If set, it takes back one pick of an option that points were spent on.
    fewer: Option<String>,
}

pub async fn choose(
    _: paths::CreationChoose,
    creation: Creation,
    Form(form): Form<ChoiceForm>,
) -> Result<Response> {
    let seen = creation.author.page.seen.clone();
    let edit = creation.edit(move |book, draft| {
        let mut draft =
            draft.or_else(|| draft_without_roll(book)).ok_or(CharacterError::NotRolledYet)?;
        let choice = book.choices.find(&form.choice)?;
        if choice.points.is_some() {
            draft.share(choice, choice.options.find(&form.option)?, form.fewer.is_none())?;
        } else if draft.choices.needs_tap(choice, &form.option, &seen)? {
            draft.choose(book, &form.choice, &form.option)?;
        }
        Ok(draft)
    });
    edit.await
}

#[derive(Deserialize)]
pub struct StartForm {
    /// The draft's id, which becomes the hero's.
    draft: Uuid,
    #[serde(default)]
    name: String,
    /// Which book of a series, as typed.
    #[serde(default)]
    title: String,
    /// One of the player's earlier titles, used if none was typed.
    #[serde(default)]
    earlier: String,
    /// Whether to roll and pick whatever the player has not.
    #[serde(default)]
    quick: String,
    /// Those named like `stat.gold` correct a number that the book is unsure of.
    #[serde(flatten)]
    corrections: Fields,
}

pub async fn start(
    _: paths::CreationStart,
    mut creation: Creation,
    Form(form): Form<StartForm>,
) -> Result<Response> {
    let id = form.draft;
    match creation.start(form).await {
        Ok(()) => Ok(creation.ctx.redirect(paths::Sheet(id))),
        Err(error) => creation.refuse(error).await,
    }
}

/// Rolls a new hero for the same title as this one, unless a draft has been rolled already.
pub async fn try_again(
    paths::TryAgain(id): paths::TryAgain,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
) -> Result<Response> {
    let hero: Character = app.store.document(&author.owner, id).await?;
    let (book, _) = app.named_book(&author.owner, &hero.book).await?;
    let rules = book.clone();
    let follow = move |draft: Option<Draft>| {
        Ok(draft.unwrap_or_else(|| Draft::roll(&rules, &mut rand::rng())).following(Some(id)))
    };
    app.store.edit_draft(&author, &book.id, follow).await?;
    Ok(ctx.redirect(paths::with_again(paths::Creation, &book.id, Some(true))))
}

/// Gives up a Try again, and goes back to the hero. The roll is kept for the next new character.
pub async fn cancel(
    _: paths::CreationCancel,
    Creation { app, ctx, author, book, .. }: Creation,
) -> Result<Response> {
    let draft = app.store.draft(&author.owner, &book.id).await?;
    let Some(hero) = draft.and_then(|draft| draft.state.follows) else {
        return Ok(ctx.redirect(paths::Home));
    };
    let unfollow =
        |draft: Option<Draft>| Ok(draft.ok_or(CharacterError::NotRolledYet)?.following(None));
    app.store.edit_draft(&author, &book.id, unfollow).await?;
    Ok(ctx.redirect(paths::Sheet(hero)))
}

impl Creation {
    /// Changes the draft, and replies.
    async fn edit(
        self,
        edit: impl FnOnce(&Rulebook, Option<Draft>) -> Result<Draft, CharacterError> + Send + 'static,
    ) -> Result<Response> {
        let (book, is_again) = (self.book.clone(), self.is_again);
        let edit = move |draft| {
            edit(&book, draft).map(|it| if is_again { it } else { it.following(None) })
        };
        match self.app.store.edit_draft(&self.author, &self.book.id, edit).await {
            Ok(()) if !self.ctx.htmx => {
                let page = self.page(Flash::None).await?;
                Ok(page.ctx.redirect_back(&page.address()))
            }
            Ok(()) => self.page(Flash::None).await?.with_summary().respond(),
            Err(error) => self.refuse(error).await,
        }
    }

    /// Shows the page with the cause of a refusal, which names the stat at fault.
    async fn refuse(self, error: store::Error) -> Result<Response> {
        let locale = self.ctx.locale;
        let flash = Flash::failure(error, locale)?.with_field_label(locale, |field| {
            let id = field.trim_start_matches("stat.").trim_end_matches(".max");
            Some(locale.text(&self.book.stat(id).ok()?.name).to_owned())
        });
        self.page(flash).await?.respond()
    }

    /// Turns the draft into a hero.
    async fn start(
        &mut self,
        StartForm { draft: id, name, title, earlier, quick, corrections }: StartForm,
    ) -> store::Result<()> {
        let mut title = TitleName::typed(if title.trim().is_empty() { &earlier } else { &title })?;
        let is_untitled = self.book.series && title.is_empty();
        if is_untitled {
            // It takes the language of any earlier one, so that their numbers differ in every language.
            let earlier = self.app.store.titles_in(&self.author.owner, &self.book.id).await?;
            let words = earlier.iter().find_map(untitled_parts).map(|(words, _)| words.to_owned());
            title = TitleName::typed(&words.unwrap_or_else(|| self.ctx.t("untitled").to_string()))?;
        }
        let new_hero = NewHero {
            book: self.book.id.clone(),
            id,
            copy: self.copy.take(),
            title,
            is_untitled,
            is_again: self.is_again,
        };
        let (book, language) = (self.book.clone(), self.ctx.locale.code());
        let default_name = default_name(&self.ctx, &book);
        let finish = move |draft: Option<Draft>| {
            let rng = &mut rand::rng();
            let draft = if quick.is_empty() {
                draft.or_else(|| draft_without_roll(&book)).ok_or(store::Error::NotFound)?
            } else {
                draft.unwrap_or_else(|| Draft::roll(&book, rng)).completed(&book, rng)
            };
            let mut hero = draft.start(&book, &name, &default_name, language)?;
            hero.correct(&book, &corrections)?;
            Ok(hero)
        };
        self.app.store.start_adventure(&self.author, new_hero, finish).await
    }

    async fn page(self, flash: Flash) -> Result<CreationPage> {
        let Self { app, ctx, form, author, book, is_again, typed_title, .. } = self;
        let page =
            CreationPage::load(&app, ctx, &author.owner, book, is_again, flash, form).await?;
        Ok(page.with_title(typed_title.as_deref()))
    }
}
