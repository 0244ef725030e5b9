//! The sheet's page.

use std::sync::Arc;

use askama::Template;
use axum::extract::{Query, State};
use axum::response::Response;
use axum_extra::routing::TypedPath;
use serde::Deserialize;
use uuid::Uuid;

use super::fields::{self, id_suffix};
use super::fight::FightView;
use super::formatter::SheetFormatter;
use super::journal::JournalFormatter;
use super::lists::{Guess, ListView, carried, lists_of};
use super::regions::{Region, tab_of};
use super::stats::StatsView;
use crate::rules::character::{Change, Character, FightResult, Item, Purpose};
use crate::rules::fight::{FightOdds, NoOdds};
use crate::rules::notes::Notes;
use crate::rules::rulebook::fight::{FOE_DAMAGE, Fight, HERO_DAMAGE};
use crate::rules::rulebook::{BookAction, Companion, Role, Rulebook, StatRule, catalogue};
use crate::rules::trail::{Mark, SectionNotes};
use crate::rules::{Fields, limits};
use crate::store::{Opened, Outcome, Owner, RecoveryHint, StepRange, TrailSummary};
use crate::web::error::Result;
use crate::web::extract::{EditQuery, FormState, RequestContext};
use crate::web::state::App;
use crate::web::state::workers::Workers;
use crate::web::urls::paths;
use crate::web::view::fight::FightFormatter;
use crate::web::view::history::{self, History, JournalUrls};
use crate::web::view::names::signed;
use crate::web::view::section::{SectionFormatter, SectionView};
use crate::web::view::tracker::Board;
use crate::web::view::{Flash, Page, preview, recovery_hint};

/// A hero with this many steps is worth keeping, so the sheet suggests a recovery key.
const STEPS_BEFORE_REMINDER: i64 = 5;
/// A browser scans every field as a page loads. With more items than this,
/// each has only its name to edit until its whole editor is asked for.
const MAX_ITEM_EDITORS: usize = 40;

/// Asks for odds that are too much work for a tap to wait for. The number is the revision of the page
/// that asks, so that a late reply cannot land on a later round.
#[derive(Deserialize)]
pub struct OddsQuery {
    odds: Option<i64>,
}

pub async fn show(
    paths::Sheet(id): paths::Sheet,
    State(app): State<App>,
    ctx: RequestContext,
    owner: Owner,
    Query(EditQuery { edit }): Query<EditQuery>,
    Query(OddsQuery { odds }): Query<OddsQuery>,
) -> Result<Response> {
    let mut page = SheetPage::load(&app, ctx, &owner, id).await?;
    if odds.is_some() && page.has_odds_to_come() {
        page.work_out_odds(&app.odds_workers, limits::FIGHT_ODDS_STEPS).await?;
    }
    page.odds_request = odds;
    let editing = edit.map(|item| item.to_string()).or(page.editing);
    SheetPage { editing, ..page }.respond()
}

#[derive(Template)]
#[template(path = "sheet/page.html")]
pub struct SheetPage {
    ctx: RequestContext,
    flash: Flash,
    form: FormState,
    id: Uuid,
    hero: Character,
    book: Arc<Rulebook>,
    history: History,
    /// What the command being answered did, if it succeeded.
    outcome: Option<Outcome<Change>>,
    guess: Guess,
    /// The id of the item or foe whose editor is open.
    editing: Option<String>,
    /// `None` in the reply to an action, which must not disturb the notes being typed.
    notes: Option<Notes>,
    /// Worked out only for a fight that has rounds to play, or offers.
    fight_odds: Option<Result<FightOdds, NoOdds>>,
    /// See [`OddsQuery`].
    odds_request: Option<i64>,
    /// Read only if a region that shows it is drawn.
    trail: TrailSummary,
    recovery_hint: RecoveryHint,
}

impl Page for SheetPage {
    fn address(&self) -> String {
        self.url(paths::Sheet)
    }

    fn flash(&self) -> &Flash {
        &self.flash
    }

    fn document(&self) -> Option<Uuid> {
        Some(self.id)
    }
}

impl SheetPage {
    /// The sheet as it is stored.
    pub async fn load(app: &App, ctx: RequestContext, owner: &Owner, id: Uuid) -> Result<Self> {
        let opened = app.store.open_document(owner, id, StepRange::RECENT).await?;
        Self::new(app, ctx, owner, id, opened).await
    }

    /// The sheet of a hero that the store has already returned. It reads only what else the reply will show.
    pub async fn new(
        app: &App,
        ctx: RequestContext,
        owner: &Owner,
        id: Uuid,
        opened: Opened<Character>,
    ) -> Result<Self> {
        let book = app.rules_of(owner, &opened.state).await?;
        let formatter = JournalFormatter::load(app, ctx.locale, &opened, book.clone()).await?;
        let mut history =
            History::of(&opened, JournalUrls::of_sheet(&ctx, id), ctx.locale, &formatter);
        history.section = opened.state.place.section().cloned();
        history.urls.undo_anchor = opened.steps.first().map_or("", |it| tab_of(&it.changes, &book));
        history.urls.redo_anchor = opened.redo.as_ref().map_or("", |it| tab_of(&it.changes, &book));
        let (flash, notes) = match &opened.outcome {
            Some(outcome) => (history::announce(outcome, ctx.locale, &formatter), None),
            None => (Flash::None, Some(app.store.notes(owner, id).await?)),
        };
        let mut page = Self {
            editing: ctx.editing.clone(),
            guess: Guess::in_steps(&opened.steps),
            ctx,
            flash,
            form: FormState::default(),
            id,
            hero: opened.state,
            book,
            history,
            outcome: opened.outcome,
            notes,
            fight_odds: None,
            odds_request: None,
            trail: TrailSummary::default(),
            recovery_hint: RecoveryHint::default(),
        };
        let has_odds =
            |fight: FightView<'_>| fight.is_under_way() || !fight.combat.offers().is_empty();
        if page.redraws(Region::Round) && page.fight().is_some_and(has_odds) {
            page.work_out_odds(&app.sheet_workers, limits::QUICK_ODDS_STEPS).await?;
        }
        if page.redraws(Region::Trail) || page.redraws(Region::Name) {
            let health = |hero: &Character| page.health_of(hero);
            page.trail = app.store.trail_summary(owner, id, page.ctx.spoilers, health).await?;
        }
        if opened.cursor >= STEPS_BEFORE_REMINDER {
            page.recovery_hint = recovery_hint(app, &page.ctx, owner).await?;
        }
        Ok(page)
    }

    async fn work_out_odds(&mut self, workers: &Workers, budget: usize) -> Result<()> {
        let (hero, book) = (self.hero.clone(), self.book.clone());
        self.fight_odds = workers.run(move || Some(hero.combat(&book)?.odds(budget))).await?;
        Ok(())
    }

    fn has_odds_to_come(&self) -> bool {
        let is_short = |odds: &Result<FightOdds, NoOdds>| match odds {
            Ok(odds) => odds.chances.win_best.is_none(),
            Err(why) => *why == NoOdds::TooCostly,
        };
        self.odds_request.is_none() && self.fight_odds.as_ref().is_some_and(is_short)
    }

    fn odds_url(&self) -> String {
        self.ctx.url(paths::with_query(paths::Sheet(self.id), [("odds", self.history.revision)]))
    }

    /// Adds the result of a write, and the form that asked for it.
    pub fn with(self, flash: Flash, form: FormState) -> Self {
        let posted =
            Some(form.action("add").value("fight", "").clone()).filter(|id| !id.is_empty());
        let kind = posted
            .and_then(|id| self.book.fight(Some(&id)).ok())
            .or(self.hero.fight_rules(&self.book));
        let flash = flash.with_field_label(self.ctx.locale, |field| {
            fields::label(&self.formatter(), kind, field)
        });
        Self { flash, form, ..self }
    }

    /// The URL of one of this hero's routes: `self.url(paths::Notes)`.
    fn url<P: TypedPath>(&self, path: impl Fn(Uuid) -> P) -> String {
        self.ctx.url(path(self.id))
    }

    /// Whether a reply to htmx includes this region.
    fn redraws(&self, region: Region) -> bool {
        self.history.changes_to_show(&self.ctx, self.outcome.as_ref()).is_none_or(|changes| {
            changes.iter().any(|change| region.shows(change, &self.hero, &self.book))
                || (region == Region::Items && self.guess.is_recent)
        })
    }

    /// Whether the asking page may show another rulebook. One that is catching up may, if its series has titles.
    fn has_changed_book(&self) -> bool {
        match self.history.changes_to_show(&self.ctx, self.outcome.as_ref()) {
            Some(changes) => Change::books(changes).is_some(),
            None => {
                self.history.was_missed_by(&self.ctx)
                    && catalogue::find(&self.hero.book)
                        .is_some_and(|it| it.titles().next().is_some())
            }
        }
    }

    fn has_changed(&self, rule: &StatRule) -> bool {
        let changes =
            self.history.changes_to_show(&self.ctx, self.outcome.as_ref()).unwrap_or_default();
        changes.iter().any(|change| matches!(change, Change::Stat { stat, .. } if *stat == rule.id))
    }

    /// The dice tray's `hx-swap`. A new roll replaces the tray, so that it animates even if the number repeats.
    fn tray_swap(&self) -> &'static str {
        match &self.outcome {
            Some(Outcome::Done(changes)) if matches!(changes[..], [Change::Rolled { .. }, ..]) => {
                "outerHTML settle:0"
            }
            _ => "outerMorph",
        }
    }

    /// The `hx-swap` of the earlier rolls. Replacing them scrolls them back to the latest, which a refresh must not do.
    fn rolls_swap(&self) -> &'static str {
        if self.outcome.is_some() { "outerHTML settle:0" } else { "outerMorph" }
    }

    fn title(&self) -> String {
        self.ctx
            .locale
            .title(&self.book.title, self.trail.title.as_ref().map(|(title, _)| &title.name))
    }

    /// The health of the hero that a bookmark holds, in words. It is empty if the book has none.
    fn health_of(&self, hero: &Character) -> String {
        let health = self.book.health();
        health.map(|rule| self.formatter().named_stat(hero, rule)).unwrap_or_default()
    }

    /// The number of the book's last section, if the hero has turned past it.
    fn passed_last_section(&self) -> Option<u32> {
        let last = match self.trail.title.as_ref().filter(|(title, _)| !title.name.is_empty()) {
            Some((title, _)) => title.in_catalogue()?.sections?,
            None => self.book.sections?,
        };
        (self.hero.place.section()?.number()? > last.into()).then_some(last)
    }

    /// What the player knew of the present section on arriving.
    fn section_view(&self) -> Option<SectionView<'_>> {
        let attempt = self.trail.title.as_ref().map(|(_, attempt)| *attempt);
        let formatter =
            SectionFormatter { locale: self.ctx.locale, book: Some(&self.book), attempt };
        formatter.on_sheet(&self.trail.map, self.hero.place.section()?)
    }

    /// The current section's name, its notes and how many boxes are ticked. All are empty before the first turn.
    fn current_section(&self) -> (String, SectionNotes, u8) {
        self.section_view().map_or_else(
            Default::default,
            |SectionView { section, info, .. }| {
                (section.to_string(), info.section_notes.clone(), self.hero.ticks_at(section))
            },
        )
    }

    /// The fights of this section that the hero can start now, each as its key and its foes' names.
    fn fights_to_repeat(&self, view: &SectionView<'_>) -> Vec<(u64, String)> {
        if self.hero.fight.is_some() || self.hero.place.has_died {
            return Vec::new();
        }
        view.fights_to_repeat(&self.trail.present, &self.book, self.ctx.locale)
    }

    /// Whether a companion's stats are unfolded, because the form of one has just been refused.
    fn is_companion_edited(&self, companion: &Companion) -> bool {
        companion
            .stats
            .iter()
            .any(|it| self.form.with("stat", companion.stat_id(&it.id)).is_posted())
    }

    fn lists(&self) -> Vec<ListView<'_>> {
        lists_of(&self.hero, &self.book, self.hero.effective_stats(&self.book).lists())
    }

    /// What Harp made of the latest step, if that was an entry in this list's field.
    fn understood(&self, list: &ListView<'_>) -> Option<&str> {
        self.history.undo().filter(|_| self.guess.list.as_ref() == Some(&list.rule.id))
    }

    /// Whether this page answers a plain post of this action with the warning that it would be wasted.
    fn has_warned_of(&self, action: &BookAction) -> bool {
        let warning = || self.ctx.t("refused-nothing-to-restore").to_string();
        self.form.action("perform").with("action", &action.id).is_posted()
            && self.flash.problem().is_some_and(|it| it.message == warning())
    }

    /// The posted form, if it is this item's editor.
    fn item_form(&self, item: &Item) -> &FormState {
        self.form.action("edit-item").with("item", item.id)
    }

    fn is_edited(&self, item: &Item) -> bool {
        self.item_form(item).is_posted() || self.editing == Some(item.id.to_string())
    }

    /// Whether the URL asks for an item's editor, which a phone must then show.
    fn opens_on_bag(&self) -> bool {
        self.hero.items.iter().any(|item| self.is_edited(item))
    }

    fn has_whole_editor(&self, item: &Item) -> bool {
        self.hero.items.len() <= MAX_ITEM_EDITORS || self.is_edited(item)
    }

    /// What an item's editor shows, which may be only its name.
    fn item_fields(&self, item: &Item) -> Fields {
        if self.has_whole_editor(item) {
            item.fields(&self.book)
        } else {
            Fields::one("name", &item.name)
        }
    }

    fn stats(&self) -> StatsView<'_> {
        StatsView { hero: &self.hero, book: &self.book, locale: self.ctx.locale }
    }

    fn fight(&self) -> Option<FightView<'_>> {
        let odds = self.fight_odds.as_ref().and_then(|odds| odds.as_ref().ok());
        Some(FightView::of(self.hero.combat(&self.book)?, self.fight_formatter(), odds))
    }

    /// What the form for a new foe posts as `fight`. A book's only kind of fight is not named.
    fn fight_field<'a>(&self, fight: &'a Fight) -> &'a str {
        if self.book.fights.len() > 1 { &fight.id } else { "" }
    }

    fn board<'a>(&'a self, fight: &'a Fight) -> Board<'a> {
        Board::of_fight(self.ctx.locale, self.url(paths::SheetFight), &self.hero, &self.book, fight)
    }

    fn formatter(&self) -> SheetFormatter<'_> {
        SheetFormatter { locale: self.ctx.locale, book: &self.book }
    }

    fn fight_formatter(&self) -> FightFormatter<'_> {
        self.formatter().of_fight()
    }

    /// The URL that opens an item's or a foe's whole editor.
    fn editor_url(&self, id: impl std::fmt::Display) -> String {
        self.ctx.url(paths::with_query(paths::Sheet(self.id), [("edit", id.to_string())]))
    }
}
