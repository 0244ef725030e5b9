//! What an encounter's templates see, and which rows a step redraws.

use std::collections::HashSet;

use askama::Template;
use uuid::Uuid;

use crate::rules::character::Character;
use crate::rules::encounter::{Change, Encounter, TrackerChange};
use crate::store::{Listed, Opened, Outcome, Owner, StepRange};
use crate::web::App;
use crate::web::error::Result;
use crate::web::extract::context::{Page, Ui};
use crate::web::view::history::{self, History, StepFormatter};
use crate::web::view::tracker::{Board, Row, TrackerFormatter};

#[derive(Template)]
#[template(path = "encounters/page.html")]
pub struct EncounterPage {
    ui: Ui,
    encounter: Encounter,
    history: History,
    /// The command being answered, if it succeeded.
    outcome: Option<Outcome<Change>>,
    /// The combatant whose editor is all that was asked for.
    opening: Option<u64>,
    /// Those who can be added. Only a whole page lists them.
    heroes: Vec<Listed<Character>>,
}

/// The few rows that a step has touched. In a long list, sending and morphing
/// only those is what keeps a tap quick.
#[derive(Default)]
struct Patch {
    redrawn: HashSet<u64>,
    /// Rows that have come or gone. Whichever it was, each is taken out, and
    /// put back if it now exists; so undo needs no case of its own.
    moved: Vec<u64>,
}

impl Page for EncounterPage {
    fn ui(&self) -> &Ui {
        &self.ui
    }

    fn address(&self) -> String {
        self.history.url.clone()
    }

    fn undo_anchor(&self) -> &'static str {
        "current-turn"
    }
}

impl EncounterPage {
    pub async fn load(app: &App, ui: Ui, owner: &Owner, id: Uuid) -> Result<Self> {
        let opened = app.store.open_document(owner, id, StepRange::RECENT).await?;
        let heroes = if ui.htmx { Vec::new() } else { app.store.shelf(owner).await?.live };
        Ok(Self { heroes, ..Self::of(ui, id, opened) })
    }

    pub fn of(mut ui: Ui, id: Uuid, opened: Opened<Encounter>) -> Self {
        let formatter = TrackerFormatter::of_encounter(ui.locale);
        let history = History::of(&opened, ui.urls.encounter(&id), &formatter);
        if let Some(outcome) = &opened.outcome {
            ui.status = history::announce(outcome, ui.locale, &formatter);
        }
        if let Some(problem) = &mut ui.problem {
            problem.name_field(ui.locale, |field| formatter.label_of(field));
        }
        let Opened { state: encounter, outcome, .. } = opened;
        Self { ui, encounter, history, outcome, opening: None, heroes: Vec::new() }
    }

    pub fn opening(mut self, combatant: Option<u64>) -> Self {
        self.ui.editing = combatant.map(|id| id.to_string()).or(self.ui.editing);
        Self { opening: combatant, ..self }
    }

    fn board(&self) -> Board<'_> {
        Board::of_encounter(self.ui.locale, self.url("actions"), &self.encounter.tracker)
    }

    /// `None` if the whole list must be redrawn.
    fn patch(&self, board: &Board) -> Option<Patch> {
        if let Some(id) = self.opening.filter(|_| self.ui.seen_step == Some(self.history.cursor)) {
            return Some(Patch { redrawn: [id].into(), moved: Vec::new() });
        }
        let changes = self.history.news(&self.ui, self.outcome.as_ref());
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
        // Until the first next, the turn is with whoever is on top.
        let top = board.rows.iter().find(|row| !patch.moved.contains(&row.combatant.id));
        patch.redrawn.extend(top.map(|row| row.combatant.id));
        (!changes.is_empty()).then_some(patch)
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
