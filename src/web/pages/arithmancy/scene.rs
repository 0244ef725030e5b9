//! The game's page: one scene, which every reply redraws whole.

use askama::Template;
use jiff::Timestamp;
use jiff::civil::Date;
use serde_json::json;
use uuid::Uuid;

use super::formatter::{self, ItemView};
use crate::rules::arithmancy::{
    Assessment, Category, Check, Event, Item, Kind, Learner, Pace, Question, Round, Score,
    SummaryOf, tuning,
};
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

    fn document(&self) -> Option<Uuid> {
        Some(self.id)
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
            Some(_) if self.check().is_some() => "gap",
            Some(_) => "revealed",
            None if self.learner.summary.is_some() => "summary",
            None => "lobby",
        }
    }

    /// Whether the open round is not an assessment, and so has the shade, the flitter and the helpers.
    fn is_plain_round(&self) -> bool {
        self.learner.round.is_some() && self.learner.assessment().is_none()
    }

    fn check(&self) -> Option<&Check> {
        match self.learner.assessment()? {
            Assessment::Check(check) => Some(check),
            Assessment::Placement(_) => None,
        }
    }

    /// Whether the check waits to begin, after its practice questions.
    fn is_check_ready(&self) -> bool {
        self.learner.question().is_none()
            && self.check().is_some_and(|it| it.marks.len() == tuning::CHECK_PRACTICE)
    }

    /// The number of the question on the screen, and how many there are. The placement's length depends on its answers.
    fn position(round: &Round) -> (usize, Option<usize>) {
        let number = round.number().try_into().unwrap_or(0);
        match &round.assessment {
            None => (number, tuning::ROUND_LENGTH.try_into().ok()),
            Some(Assessment::Placement(_)) => (number, None),
            Some(Assessment::Check(_)) if number <= tuning::CHECK_PRACTICE => {
                (number, Some(tuning::CHECK_PRACTICE))
            }
            Some(Assessment::Check(_)) => {
                (number - tuning::CHECK_PRACTICE, Some(tuning::CHECK_LENGTH))
            }
        }
    }

    fn today(&self) -> Date {
        self.learner.settings.today(self.ctx.started_at)
    }

    /// The level that the summary's round has completed, if any.
    fn medal(&self) -> Option<usize> {
        self.summed_up_round()?.levels.last().copied()
    }

    /// The level that the latest answer has completed, if any.
    fn completed_level(&self) -> Option<usize> {
        self.events.iter().find_map(|event| match event {
            Event::LevelComplete(level) => Some(*level),
            _ => None,
        })
    }

    /// The stars that the summary shows. The placement is not graded.
    fn stars(&self) -> Option<usize> {
        match self.learner.summary?.of {
            SummaryOf::Round => self.summed_up_round().map(Score::stars),
            SummaryOf::Check => self
                .learner
                .checks
                .first()
                .map(|it| tuning::stars(it.right(), tuning::CHECK_LENGTH)),
            SummaryOf::Placement => None,
        }
    }

    fn summed_up_round(&self) -> Option<&Score> {
        self.learner
            .summary
            .filter(|it| it.of == SummaryOf::Round)
            .and(self.learner.history.first())
    }

    fn has_complete_level(&self) -> bool {
        self.learner.levels().iter().any(|level| level.is_complete)
    }

    /// The tables that Play again repeats: those that the learner chose. Any other round follows the settings.
    fn tables_to_repeat(&self) -> Vec<u8> {
        let practice = self.summed_up_round().filter(|score| score.is_practice);
        practice
            .iter()
            .flat_map(|it| it.tables.range(self.learner.settings.tables()))
            .copied()
            .collect()
    }

    /// The sounds that the latest action earns, for `sound.js` to play in turn.
    fn sounds(&self) -> String {
        let sounds = self.events.iter().filter_map(|event| match event {
            Event::Solved { .. } => Some("right coins"),
            Event::Marked { is_right: true, .. } => Some("right"),
            Event::Missed(_) | Event::Failed { .. } => Some("miss"),
            Event::Mastered(_) | Event::Caught => Some("coins"),
            Event::LevelComplete(_) => Some("level"),
            _ => None,
        });
        sounds.collect::<Vec<_>>().join(" ")
    }

    /// Which animation the latest action earns.
    fn effect(&self) -> &'static str {
        match self.events.first() {
            Some(Event::Solved { .. } | Event::Marked { is_right: true, .. }) => "right",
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
            "tab": round.tab,
            "isCheck": question.is_check,
            "shown": question.shown,
            "shadeSince": question.shade_since,
            "limit": question.limit,
            "deadline": question.deadline(),
            "elapsed": question.elapsed,
            "frozen": question.frozen,
            "base": round.base,
            "revealed": (!question.is_asking() && !question.is_check).then(|| question.equation.answer()),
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
