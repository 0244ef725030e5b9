//! The game's page: one scene, which every reply redraws whole.

use askama::Template;
use jiff::Timestamp;
use serde_json::json;
use uuid::Uuid;

use super::formatter::{self, ItemView};
use crate::rules::arithmancy::{Category, Event, Item, Learner, Pace, Question, tuning};
use crate::web::extract::{FormState, RequestContext};
use crate::web::urls::paths;
use crate::web::view::{Flash, Page};

#[derive(Template)]
#[template(path = "arithmancy/game/page.html")]
pub struct GamePage {
    ctx: RequestContext,
    flash: Flash,
    form: FormState,
    id: Uuid,
    learner: Learner,
    /// What the action being answered has brought about.
    events: Vec<Event>,
}

impl Page for GamePage {
    fn address(&self) -> String {
        self.ctx.url(paths::Game(self.id))
    }

    fn flash(&self) -> &Flash {
        &self.flash
    }
}

impl GamePage {
    pub fn new(ctx: RequestContext, id: Uuid, mut learner: Learner, events: Vec<Event>) -> Self {
        // This copy is only shown. The next action brings the stored clocks up to date.
        learner.run_clocks(Timestamp::now());
        let flash = Flash::Status(formatter::announce(&ctx, &events, &learner));
        Self { ctx, flash, form: FormState::default(), id, learner, events }
    }

    /// Adds a refusal, and the form that was refused.
    pub fn with(self, flash: Flash, form: FormState) -> Self {
        Self { flash, form, ..self }
    }

    fn phase(&self) -> &'static str {
        match &self.learner.round {
            Some(round) if round.is_paused() => "paused",
            Some(round) if round.question.as_ref().is_some_and(Question::is_asking) => "asking",
            Some(_) => "revealed",
            None if self.learner.summary.is_some() => "summary",
            None => "lobby",
        }
    }

    /// Which animation the latest action earns.
    fn effect(&self) -> &'static str {
        match self.events.first() {
            Some(Event::Solved { .. }) => "right",
            Some(Event::Missed(_) | Event::Failed { timed_out: false }) => "miss",
            Some(_) => "news",
            None => "none",
        }
    }

    /// The gold that has just been won, to show rising from the question.
    fn winnings(&self) -> Option<u32> {
        match self.events.first()? {
            Event::Solved { gold, .. } => Some(*gold),
            Event::Caught => Some(tuning::FLITTER_GOLD),
            _ => None,
        }
    }

    /// The state that `clock.js` draws the time from, or `null` if no question is being asked.
    fn clock(&self) -> serde_json::Value {
        let (Some(round), Some(question)) = (&self.learner.round, self.learner.question()) else {
            return json!(null);
        };
        json!({
            "question": question.serial,
            "limit": question.limit,
            "deadline": question.deadline(),
            "elapsed": question.elapsed,
            "frozen": question.frozen,
            "base": round.base,
            "revealed": question.revealed.map(|_| question.fact().product()),
            "readingLeft": question.reading_left(),
            "lastMiss": question.misses.last(),
            "flitterLeft": self.learner.flitter.visit.map_or(0, |visit| visit.left),
            "flitterHidesFrom": tuning::FLITTER_HIDES_FROM_PRESSURE,
            "brightFrom": tuning::BRIGHT_FROM_PRESSURE,
            "opacityPerPressure": tuning::OPACITY_PER_PRESSURE,
        })
    }

    fn can_use(&self, charm: Item) -> bool {
        self.learner.trunk.held(charm) > 0 && self.learner.is_useful(charm)
    }
}

/// Where the star with this index stands along the grid. A gap after each five helps counting.
fn star_at(index: u8) -> u32 {
    u32::from(index) * 10 + u32::from(index / 5) * 4
}
