//! The game's things and events in words. Every name comes from `locales/`.

mod facts;
mod items;
mod times;

pub use facts::{around_answer, asked, fact, facts, hint_for, sign, solved, spoken, star_caption};
pub use items::{ItemView, category};
pub use times::{date, day, minutes, plain_seconds, seconds, short_seconds, this_week};

use crate::rules::arithmancy::{Card, Event, Kind, Learner, Outcome, Pace, tuning};
use crate::web::extract::RequestContext;
use crate::web::locale::Message;

/// A pace's name, and a line about it.
pub fn pace(ctx: &RequestContext, pace: Pace) -> (Message, Message) {
    match pace {
        Pace::Normal => (ctx.t("pace-normal"), ctx.t("pace-normal-about")),
        Pace::Relaxed => (ctx.t("pace-relaxed"), ctx.t("pace-relaxed-about")),
        Pace::Untimed => (ctx.t("pace-untimed"), ctx.t("pace-untimed-about")),
    }
}

pub fn kind(ctx: &RequestContext, kind: Kind) -> Message {
    match kind {
        Kind::Times => ctx.t("kind-times"),
        Kind::Divide => ctx.t("kind-divide"),
        Kind::Missing => ctx.t("kind-missing"),
    }
}

pub fn tables<'a>(ctx: &RequestContext, tables: impl IntoIterator<Item = &'a u8>) -> Message {
    let numbers: Vec<_> = tables.into_iter().map(u8::to_string).collect();
    ctx.t("tables-of").count(numbers.len()).with("tables", numbers.join(", "))
}

/// What a cell of the heat map says besides its number.
pub fn card_status(ctx: &RequestContext, card: &Card) -> String {
    let stage = match card.box_number {
        None => ctx.t("box-unseen"),
        Some(_) if card.is_mastered() => ctx.t("box-mastered"),
        Some(_) if card.is_learned() => ctx.t("box-learned"),
        Some(_) => ctx.t("box-learning"),
    };
    let trouble = card.is_trouble().then(|| ctx.t("box-trouble"));
    let untimed = card.promoted_untimed.then(|| ctx.t("box-untimed"));
    let parts: Vec<_> =
        [Some(stage), trouble, untimed].iter().flatten().map(Message::to_string).collect();
    parts.join(", ")
}

pub fn event(ctx: &RequestContext, event: &Event) -> Message {
    match *event {
        Event::Solved { equation, outcome, .. } => {
            let praise = match outcome {
                Outcome::Fluent => ctx.t("news-fluent"),
                Outcome::Slow => ctx.t("news-slow"),
                Outcome::Helped | Outcome::Failed => ctx.t("news-helped"),
            };
            praise.with("fact", solved(ctx, equation))
        }
        Event::Missed(answer) => ctx.t("news-missed").with("answer", answer),
        Event::Failed { timed_out: true } => ctx.t("news-timeout"),
        Event::Failed { timed_out: false } => ctx.t("news-failed"),
        Event::Mastered(mastered) => ctx
            .t("news-mastered")
            .with("fact", fact(ctx, mastered))
            .with("gold", tuning::MASTERY_GOLD),
        Event::LevelComplete(level) => {
            ctx.t("news-level").with("level", level).with("gold", tuning::LEVEL_GOLD)
        }
        Event::FocusQueued(queued) => ctx.t("news-focus").with("fact", fact(ctx, queued)),
        Event::Used(charm) => ctx.t("news-used").with("name", charm.name(ctx)),
        Event::FrogNotNeeded => ctx.t("news-frog-kept"),
        Event::Marked { equation, is_right: true } => {
            ctx.t("news-slow").with("fact", solved(ctx, equation))
        }
        Event::Marked { equation, .. } => {
            ctx.t("news-placed-later").with("fact", asked(ctx, equation))
        }
        Event::Caught => ctx.t("news-caught"),
    }
}

/// What a screen reader is told: what has just happened, then the question.
pub fn announce(ctx: &RequestContext, events: &[Event], learner: &Learner) -> String {
    let running = learner.running_question();
    let question = running.and_then(|question| {
        if question.is_asking() {
            Some(asked(ctx, question.equation))
        } else {
            (!question.is_check).then(|| solved(ctx, question.equation))
        }
    });
    let hint = running.filter(|it| it.is_asking() && it.has_star_grid());
    let hint = hint.and_then(|it| hint_for(ctx, learner, it.equation)).map(|it| it.join(" "));
    let sentences: Vec<_> =
        events.iter().map(|it| event(ctx, it).to_string()).chain(hint).chain(question).collect();
    sentences.join(" ")
}
