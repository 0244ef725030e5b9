//! An encounter's page.

use std::sync::Arc;

use askama::Template;
use axum::extract::{Query, State};
use axum::response::Response;
use axum_extra::routing::TypedPath;
use uuid::Uuid;

use super::journal::Notice;
use super::patch::Patch;
use super::suggestions::Suggestions;
use crate::rules::Fields;
use crate::rules::encounter::{
    Cause, Change, Combatant, Creature, Encounter, Field, TrackerChange, initiative_field,
};
use crate::store::{EncounterExtras, Opened, Outcome, Owner, Shelf, StepRange};
use crate::web::error::Result;
use crate::web::extract::{EditQuery, FormState, RequestContext};
use crate::web::state::App;
use crate::web::state::hero_cards::HeroCard;
use crate::web::urls::paths;
use crate::web::view::history::{self, History, JournalUrls};
use crate::web::view::tracker::{Board, TrackerFormatter};
use crate::web::view::{Flash, Page};

/// How many fields the form for typed initiatives has at most.
const TYPED_INITIATIVES: usize = 25;

pub async fn show(
    paths::Encounter(id): paths::Encounter,
    State(app): State<App>,
    ctx: RequestContext,
    owner: Owner,
    Query(EditQuery { edit }): Query<EditQuery>,
) -> Result<Response> {
    let page = EncounterPage::load(&app, ctx, &owner, id).await?;
    let editing = edit.map(|combatant| combatant.to_string()).or(page.editing);
    EncounterPage { redraw: edit.map_or(Redraw::Step, Redraw::Row), editing, ..page }.respond()
}

/// What a reply to htmx must redraw, on a page that is up to date.
#[derive(Clone, Copy)]
enum Redraw {
    /// What the command changed, or everything if there was none.
    Step,
    /// The row whose editor is being fetched.
    Row(u64),
    /// Only the parts around the list.
    Panels,
}

#[derive(Template)]
#[template(path = "encounters/page.html")]
pub struct EncounterPage {
    ctx: RequestContext,
    flash: Flash,
    form: FormState,
    id: Uuid,
    encounter: Encounter,
    extras: EncounterExtras,
    history: History,
    notice: Notice,
    /// Whether the fight is under way, so that the form for new combatants starts folded.
    has_started: bool,
    /// What the command being answered did, if it succeeded.
    outcome: Option<Outcome<Change>>,
    /// The id of the combatant whose editor is open.
    editing: Option<String>,
    redraw: Redraw,
    pub suggestions: Suggestions,
    /// The player's heroes, who can be added. Only a whole page lists them.
    heroes: Shelf<Arc<HeroCard>>,
    /// Whether the party has other wounds here than it now carries. It is not looked up after a tap.
    is_party_behind: bool,
}

impl Page for EncounterPage {
    fn address(&self) -> String {
        self.url(paths::Encounter)
    }

    fn flash(&self) -> &Flash {
        &self.flash
    }

    fn document(&self) -> Option<Uuid> {
        Some(self.id)
    }
}

impl EncounterPage {
    /// The encounter as it is stored.
    pub async fn load(app: &App, ctx: RequestContext, owner: &Owner, id: Uuid) -> Result<Self> {
        let opened = app.store.open_document(owner, id, StepRange::RECENT).await?;
        let heroes =
            if ctx.htmx { Shelf::default() } else { app.hero_shelf(owner, ctx.locale).await? };
        let page = Self::new(app, ctx, owner, id, opened).await?;
        let has_party = page.encounter.tracker.combatants.iter().any(Combatant::is_party);
        let is_party_behind = has_party
            && page.encounter.is_behind(&app.store.party_in(owner, &page.encounter).await?);
        Ok(Self { heroes, is_party_behind, ..page })
    }

    /// An encounter that the store has already returned.
    pub async fn new(
        app: &App,
        ctx: RequestContext,
        owner: &Owner,
        id: Uuid,
        opened: Opened<Encounter>,
    ) -> Result<Self> {
        let formatter = TrackerFormatter::of_encounter(ctx.locale);
        let history =
            History::of(&opened, JournalUrls::of_encounter(&ctx, id), ctx.locale, &formatter);
        let Opened { state: encounter, outcome, steps, .. } = opened;
        let flash = outcome
            .as_ref()
            .map_or(Flash::None, |outcome| history::announce(outcome, ctx.locale, &formatter));
        let latest = steps.first().map_or(&[][..], |step| &step.changes);
        let is_undo = matches!(outcome, Some(Outcome::Undone(_)));
        let has_just_rolled = matches!(
            latest.first().and_then(Change::in_tracker),
            Some(TrackerChange::Updated { cause: Cause::Initiative, .. })
        );
        Ok(Self {
            flash,
            form: FormState::default(),
            id,
            extras: app.store.encounter_extras(owner, id).await?,
            history,
            notice: Notice::of_step(if is_undo { &[] } else { latest }, formatter),
            has_started: has_just_rolled || encounter.tracker.turn.holder.is_some(),
            encounter,
            outcome,
            editing: ctx.editing.clone(),
            redraw: Redraw::Step,
            suggestions: Suggestions::default(),
            heroes: Shelf::default(),
            is_party_behind: false,
            ctx,
        })
    }

    /// Adds the result of a write, and the form that asked for it.
    pub fn with(self, flash: Flash, form: FormState) -> Self {
        let formatter = TrackerFormatter::of_encounter(self.ctx.locale);
        let label = |field: &str| {
            let mut all = self.encounter.tracker.combatants.iter();
            let owner = all.find(|it| initiative_field(it.id) == field).map(|it| it.name.clone());
            owner.or_else(|| formatter.label_of(field))
        };
        Self { flash: flash.with_field_label(self.ctx.locale, label), form, ..self }
    }

    /// For the reply to a write that is not a step.
    pub fn with_same_rows(self) -> Self {
        Self { redraw: Redraw::Panels, ..self }
    }

    /// Says that such a write is done, in sight as well as to a screen reader.
    pub fn announcing(self, text: String) -> Self {
        let notice = Notice { text: text.clone(), ..Notice::default() };
        Self { flash: Flash::Status(text), notice, ..self }
    }

    /// The URL of one of this encounter's routes: `self.url(paths::EncounterName)`.
    fn url<P: TypedPath>(&self, path: impl Fn(Uuid) -> P) -> String {
        self.ctx.url(path(self.id))
    }

    /// The URL that opens a combatant's editor.
    fn editor_url(&self, combatant: &str) -> String {
        self.ctx.url(paths::with_query(paths::Encounter(self.id), [("edit", combatant)]))
    }

    fn view_url(&self) -> Option<String> {
        Some(self.ctx.full_url(paths::PlayersView(self.extras.view_secret.clone()?)))
    }

    fn board(&self) -> Board<'_> {
        Board {
            save_url: self.url(paths::SaveCombatant),
            recent_conditions: &self.extras.recent_conditions,
            ..Board::of_encounter(
                self.ctx.locale,
                self.url(paths::EncounterActions),
                &self.encounter,
            )
        }
    }

    /// What to send to htmx, or `None` if everything must be redrawn.
    fn patch(&self, board: &Board) -> Option<Patch> {
        match self.redraw {
            _ if self.history.was_missed_by(&self.ctx) => None,
            Redraw::Row(id) => Some(Patch::of_row(id)),
            Redraw::Panels => Some(Patch::of_panels()),
            Redraw::Step => {
                Patch::of(self.history.changes_to_show(&self.ctx, self.outcome.as_ref())?, board)
            }
        }
    }

    fn lacks_initiative(&self) -> bool {
        self.encounter.tracker.combatants.iter().any(|combatant| combatant.initiative.is_none())
    }

    /// Those whose initiative can be typed in one pass, each with its field's name: the party, or
    /// else everybody. They stay in the order added, so that the table is asked in the same order each time.
    fn typed_initiatives(&self) -> Vec<(String, &Combatant)> {
        let all = &self.encounter.tracker.combatants;
        let has_party = all.iter().any(Combatant::is_party);
        let asked = all.iter().filter(|it| it.is_party() || !has_party).take(TYPED_INITIATIVES);
        asked.map(|it| (initiative_field(it.id), it)).collect()
    }

    fn initiatives_seen(&self) -> Fields {
        let all = self.typed_initiatives().into_iter();
        all.map(|(name, it)| (name, Field::Initiative.text(it))).collect()
    }

    /// The stat block of whoever has the turn.
    fn current_stat_block(&self) -> Option<&Creature> {
        self.encounter.stat_block(self.encounter.tracker.current()?).filter(|it| it.has_text())
    }
}
