//! An encounter's page and its journal's, and which rows a step redraws.

use std::collections::HashSet;

use askama::Template;
use axum::extract::{Query, State};
use axum::response::Response;
use axum_extra::routing::TypedPath;
use uuid::Uuid;

use crate::rules::character::Character;
use crate::rules::encounter::{Change, Encounter, TrackerChange};
use crate::store::{Listed, Opened, Outcome, Owner, StepRange};
use crate::web::error::Result;
use crate::web::extract::{EditQuery, FormState, RequestContext};
use crate::web::state::App;
use crate::web::urls::paths;
use crate::web::view::history::{
    self, History, JournalPage, JournalUrls, PageQuery, StepFormatter,
};
use crate::web::view::tracker::{Board, Row, TrackerFormatter};
use crate::web::view::{Flash, Page};

pub async fn show(
    paths::Encounter(id): paths::Encounter,
    State(app): State<App>,
    ctx: RequestContext,
    owner: Owner,
    Query(EditQuery { edit }): Query<EditQuery>,
) -> Result<Response> {
    let page = EncounterPage::load(&app, ctx, &owner, id).await?;
    let editing = edit.map(|combatant| combatant.to_string()).or(page.editing);
    EncounterPage { opening: edit, editing, ..page }.respond()
}

pub async fn journal(
    paths::EncounterJournal(id): paths::EncounterJournal,
    State(app): State<App>,
    ctx: RequestContext,
    owner: Owner,
    Query(query): Query<PageQuery>,
) -> Result<Response> {
    let opened = app.store.open_document::<Encounter>(&owner, id, query.step_range()).await?;
    let history = History::of(
        &opened,
        JournalUrls::of_encounter(&ctx, id),
        &TrackerFormatter::of_encounter(ctx.locale),
    );
    JournalPage { ctx, name: opened.state.name, history, page: query.number() }.respond()
}

#[derive(Template)]
#[template(path = "encounters/page.html")]
pub struct EncounterPage {
    ctx: RequestContext,
    flash: Flash,
    form: FormState,
    id: Uuid,
    encounter: Encounter,
    history: History,
    /// What the command being answered did, if it succeeded.
    outcome: Option<Outcome<Change>>,
    /// The id of the combatant whose editor is open.
    editing: Option<String>,
    /// The combatant whose editor this request is fetching. The reply then needs only that row.
    opening: Option<u64>,
    /// The player's heroes, who can be added. Only a whole page lists them.
    heroes: Vec<Listed<Character>>,
}

/// The few rows that a step has touched. In a long list, sending and morphing
/// only those is what keeps a tap quick.
#[derive(Default)]
struct Patch {
    redrawn: HashSet<u64>,
    /// Rows that were added or removed. Each is deleted from the page, and
    /// put back if it exists now, so undo needs no case of its own.
    moved: Vec<u64>,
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
        let heroes = if ctx.htmx { Vec::new() } else { app.store.shelf(owner).await?.live };
        Ok(Self { heroes, ..Self::new(ctx, id, opened) })
    }

    /// An encounter that the store has already returned.
    pub fn new(ctx: RequestContext, id: Uuid, opened: Opened<Encounter>) -> Self {
        let formatter = TrackerFormatter::of_encounter(ctx.locale);
        let history = History::of(&opened, JournalUrls::of_encounter(&ctx, id), &formatter);
        let Opened { state: encounter, outcome, .. } = opened;
        let flash = outcome
            .as_ref()
            .map_or(Flash::None, |outcome| history::announce(outcome, ctx.locale, &formatter));
        let (form, editing) = (FormState::default(), ctx.editing.clone());
        Self {
            ctx,
            flash,
            form,
            id,
            encounter,
            history,
            outcome,
            editing,
            opening: None,
            heroes: Vec::new(),
        }
    }

    /// Adds the result of a write, and the form that asked for it.
    pub fn with(self, flash: Flash, form: FormState) -> Self {
        let formatter = TrackerFormatter::of_encounter(self.ctx.locale);
        Self {
            flash: flash.with_field_label(self.ctx.locale, |field| formatter.label_of(field)),
            form,
            ..self
        }
    }

    /// The URL of one of this encounter's routes: `self.url(paths::EncounterName)`.
    fn url<P: TypedPath>(&self, path: impl Fn(Uuid) -> P) -> String {
        self.ctx.url(path(self.id))
    }

    /// The URL that opens a combatant's editor.
    fn editor_url(&self, combatant: &str) -> String {
        self.ctx.url(paths::with_query(paths::Encounter(self.id), [("edit", combatant)]))
    }

    fn board(&self) -> Board<'_> {
        Board::of_encounter(
            self.ctx.locale,
            self.url(paths::EncounterActions),
            &self.encounter.tracker,
        )
    }

    /// The rows to send to htmx, or `None` if the whole list must be redrawn.
    fn patch(&self, board: &Board) -> Option<Patch> {
        if let Some(id) = self.opening.filter(|_| !self.history.was_missed_by(&self.ctx)) {
            return Some(Patch { redrawn: [id].into(), moved: Vec::new() });
        }
        let changes = self.history.changes_to_show(&self.ctx, self.outcome.as_ref())?;
        let mut patch = Patch::default();
        for change in changes.iter().filter_map(Change::in_tracker) {
            match change {
                TrackerChange::Added { combatant } | TrackerChange::Removed { combatant } => {
                    patch.moved.push(combatant.id);
                }
                TrackerChange::Updated { before, after, .. }
                    if before.initiative != after.initiative =>
                {
                    return None;
                }
                TrackerChange::Updated { after, .. } => patch.redrawn.extend([after.id]),
                TrackerChange::Turn { before, after, .. } => {
                    patch.redrawn.extend(before.holder.into_iter().chain(after.holder));
                }
            }
        }
        // Until Next is first pressed, the top row has the turn, so it may have gained or lost it.
        let top = board.rows.iter().find(|row| !patch.moved.contains(&row.combatant.id));
        patch.redrawn.extend(top.map(|row| row.combatant.id));
        Some(patch)
    }

    fn lacks_initiative(&self) -> bool {
        self.encounter.tracker.combatants.iter().any(|combatant| combatant.initiative.is_none())
    }
}

impl Patch {
    /// The `hx-target` and `hx-swap` that bring the row at this place up to date.
    fn placement(&self, rows: &[Row], place: usize) -> Option<(String, &'static str)> {
        let id = rows.get(place)?.combatant.id;
        if !self.moved.contains(&id) {
            return self.redrawn.contains(&id).then(|| (format!("combatant-{id}"), "outerMorph"));
        }
        // htmx finds every target before it swaps, so the anchor must be a row that stays.
        let below = rows.iter().skip(place).find(|row| !self.moved.contains(&row.combatant.id));
        Some(below.map_or(("combatants".to_owned(), "beforeend"), |row| {
            (format!("combatant-{}", row.key), "beforebegin")
        }))
    }
}

impl StepFormatter<Change> for TrackerFormatter<'_> {
    fn step(&self, changes: &[Change]) -> String {
        if let [Change::Renamed { before, after }] = changes {
            return self
                .locale
                .t("step-renamed")
                .with("before", before)
                .with("after", after)
                .to_string();
        }
        self.sentences(&changes.iter().filter_map(Change::in_tracker).collect::<Vec<_>>())
            .join(". ")
    }
}
