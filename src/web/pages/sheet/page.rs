//! What the sheet's templates see.

use std::sync::Arc;

use askama::Template;
use uuid::Uuid;

use super::formatter::{SheetFormatter, signed};
use super::regions::Region;
use super::view;
use crate::rules::character::{Change, Character, FightOdds, FightResult, NoOdds, Purpose, Stat};
use crate::rules::fight::Side;
use crate::rules::notes::Notes;
use crate::rules::rulebook::{FightKind, Role, Rulebook, StatRule};
use crate::rules::trail::Mark;
use crate::store::{Opened, Outcome, Owner, StepRange, TrailSummary};
use crate::web::App;
use crate::web::error::Result;
use crate::web::extract::context::{Page, Ui};
use crate::web::pages::maps::SectionView;
use crate::web::view::history::{self, History};
use crate::web::view::tracker::Board;

/// From here on, the sheet mentions the recovery key.
const STEPS_WORTH_KEEPING: i64 = 5;

#[derive(Template)]
#[template(path = "sheet/page.html")]
pub struct SheetPage {
    pub(super) ui: Ui,
    id: Uuid,
    pub(super) hero: Character,
    pub(super) book: Arc<Rulebook>,
    /// In a fight that is not decided yet.
    fight_odds: Option<Result<FightOdds, NoOdds>>,
    history: History,
    /// The command being answered, if it succeeded.
    outcome: Option<Outcome<Change>>,
    /// Left out of an action's reply, which must not disturb them.
    notes: Option<Notes>,
    /// Read only for the regions that show it.
    trail: TrailSummary,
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
    pub async fn load(app: &App, ui: Ui, owner: &Owner, id: Uuid) -> Result<Self> {
        Self::of(app, ui, owner, id, app.store.open_document(owner, id, StepRange::RECENT).await?)
            .await
    }

    pub async fn of(
        app: &App,
        mut ui: Ui,
        owner: &Owner,
        id: Uuid,
        opened: Opened<Character>,
    ) -> Result<Self> {
        let book = app.rules_of(owner, &opened.state).await?;
        if opened.cursor >= STEPS_WORTH_KEEPING {
            ui.greet(app, owner).await?;
        }
        let formatter = SheetFormatter { locale: ui.locale, book: &book };
        let history = History::of(&opened, ui.urls.sheet(&id), &formatter);
        if let Some(problem) = &mut ui.problem {
            problem.name_field(ui.locale, |field| view::label_of(&formatter, field));
        }
        let notes = if let Some(outcome) = &opened.outcome {
            ui.status = history::announce(outcome, ui.locale, &formatter);
            None
        } else {
            Some(app.store.notes(owner, id).await?)
        };
        let mut page = Self {
            ui,
            id,
            hero: opened.state,
            book,
            fight_odds: None,
            history,
            outcome: opened.outcome,
            notes,
            trail: TrailSummary::default(),
        };
        if page.redraws(Region::Round) && page.is_fighting() {
            let (hero, book) = (page.hero.clone(), page.book.clone());
            page.fight_odds =
                Some(app.quick.run(move || hero.effective_stats(&book).fight_odds()).await?);
        }
        if page.redraws(Region::Trail) || page.redraws(Region::Name) {
            page.trail = app.store.trail_summary(owner, id).await?;
        }
        Ok(page)
    }

    fn redraws(&self, region: Region) -> bool {
        let changes = self.history.news(&self.ui, self.outcome.as_ref());
        changes.is_empty()
            || changes.iter().any(|change| region.shows(change, &self.hero, &self.book))
    }

    fn has_changed(&self, rule: &StatRule) -> bool {
        let changes = self.history.news(&self.ui, self.outcome.as_ref());
        changes.iter().any(|change| matches!(change, Change::Stat { stat, .. } if *stat == rule.id))
    }

    /// A new roll replaces the tray, so that it animates even if the number repeats.
    fn tray_swap(&self) -> &'static str {
        match &self.outcome {
            Some(Outcome::Done(changes)) if matches!(changes[..], [Change::Rolled { .. }, ..]) => {
                "outerHTML settle:0"
            }
            _ => "outerMorph",
        }
    }

    /// What the player knew of the present section.
    fn section_view(&self) -> Option<SectionView<'_>> {
        let attempt = self.trail.title.as_ref().map(|(_, attempt)| *attempt);
        SectionView::of(&self.trail.map, self.hero.place.section()?, attempt, self.ui.locale)
    }

    fn title(&self) -> String {
        self.ui.title(&self.book.title, self.trail.title.as_ref().map(|(title, _)| &title.name))
    }

    fn board(&self) -> Board<'_> {
        Board::of_fight(self.ui.locale, self.url("fight"), &self.hero, &self.book)
    }

    pub(super) fn formatter(&self) -> SheetFormatter<'_> {
        SheetFormatter { locale: self.ui.locale, book: &self.book }
    }
}
