//! What the sheet's templates see, and which regions a change redraws.

use std::sync::Arc;

use askama::Template;
use uuid::Uuid;

use super::wording::Wording;
use crate::rules::character::{Change, Character, FightResult, Purpose};
use crate::rules::notes::Notes;
use crate::rules::rulebook::{Check, Rulebook, StatRule};
use crate::store::{Outcome, Owner};
use crate::web::App;
use crate::web::error::Result;
use crate::web::history::{self, History, RECENT_STEPS};
use crate::web::tracker::Board;
use crate::web::ui::{Page, Ui};

#[derive(Template)]
#[template(path = "sheet/page.html")]
pub struct SheetPage {
    ui: Ui,
    id: Uuid,
    hero: Character,
    book: Arc<Rulebook>,
    history: History,
    /// The command being answered, if it succeeded.
    outcome: Option<Outcome<Change>>,
    /// Left out of an action's reply, which must not disturb them.
    notes: Option<Notes>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Region {
    Name,
    Stats,
    Checks,
    Rolls,
    Purse,
    Items,
    Fight,
}

impl Page for SheetPage {
    fn ui(&self) -> &Ui {
        &self.ui
    }

    fn address(&self) -> String {
        self.ui.urls.sheet(&self.id)
    }
}

impl SheetPage {
    pub async fn load(
        app: &App,
        mut ui: Ui,
        owner: &Owner,
        id: Uuid,
        outcome: Option<Outcome<Change>>,
    ) -> Result<Self> {
        let opened = app.store.open_document::<Character>(owner, id, 0, RECENT_STEPS).await?;
        let book = app.library.get(&opened.state.book)?;
        let wording = Wording { words: ui.words, book: &book };
        let history = History::of(&opened, ui.urls.sheet(&id), &wording);
        if let Some(problem) = &mut ui.problem {
            problem.name_field(ui.words, |field| wording.of_foes().label_of(field));
        }
        let notes = if let Some(outcome) = &outcome {
            ui.status = history::announce(outcome, ui.words, &wording);
            None
        } else {
            Some(app.store.notes(owner, id).await?)
        };
        Ok(Self { ui, id, hero: opened.state, book, history, outcome, notes })
    }

    fn redraws(&self, region: Region) -> bool {
        let changes = self.history.news(&self.ui, self.outcome.as_ref());
        // The panel shows the hero's name, HP and last roll, so most steps touch it.
        let is_fighting = region == Region::Fight && self.hero.fight.is_some();
        changes.is_empty()
            || is_fighting
            || changes.iter().any(|change| self.regions_of(change).contains(&region))
    }

    fn regions_of(&self, change: &Change) -> &'static [Region] {
        match change {
            Change::Renamed { .. } => &[Region::Name],
            Change::Stat { stat, .. }
                if self.book.money().is_some_and(|money| money.id == *stat) =>
            {
                &[Region::Purse, Region::Checks]
            }
            Change::Stat { .. } => &[Region::Stats, Region::Checks],
            Change::Chose { .. } => &[Region::Stats],
            Change::ItemAdded { .. } | Change::ItemRemoved { .. } | Change::ItemRenamed { .. } => {
                &[Region::Items]
            }
            Change::Rolled { .. } | Change::DamageApplied { .. } => &[Region::Rolls],
            Change::Fight { .. } | Change::FightDecided { .. } => &[Region::Fight],
            Change::FightStarted | Change::FightEnded { .. } => {
                &[Region::Fight, Region::Checks, Region::Rolls]
            }
        }
    }

    /// A new roll replaces the tray, so that it animates even if the number repeats.
    fn tray_swap(&self) -> &'static str {
        match &self.outcome {
            Some(Outcome::Done(changes)) if matches!(changes[..], [Change::Rolled { .. }]) => {
                "outerHTML settle:0"
            }
            _ => "outerMorph",
        }
    }

    fn board(&self) -> Board<'_> {
        Board::of_fight(self.ui.words, self.url("fight"), &self.hero, &self.book)
    }

    fn wording(&self) -> Wording<'_> {
        Wording { words: self.ui.words, book: &self.book }
    }

    /// A check's target, and its chance in percent. Only a sure thing shows 0 or 100.
    fn odds(&self, check: &Check, rule: &StatRule) -> (i32, f64) {
        let target = self.hero.stat(rule).value;
        let percent = (100.0 * check.dice.chance_at_most(target)).round();
        let is_uncertain = (check.dice.lowest()..check.dice.highest()).contains(&target);
        (target, if is_uncertain { percent.clamp(1.0, 99.0) } else { percent })
    }
}
