//! The game's things and events in words. Every name comes from `locales/`.

use jiff::civil::DateTime;

use crate::rules::arithmancy::tuning::{self, Millis};
use crate::rules::arithmancy::{Card, Category, Event, Fact, Item, Learner, Outcome, Pace};
use crate::web::extract::RequestContext;
use crate::web::locale::Message;

/// An item's name, and a line about it.
fn texts(ctx: &RequestContext, item: Item) -> [Message; 2] {
    match item {
        Item::Frog => [ctx.t("frog"), ctx.t("frog-about")],
        Item::Light => [ctx.t("light"), ctx.t("light-about")],
        Item::Hourglass => [ctx.t("hourglass"), ctx.t("hourglass-about")],
        Item::Luck => [ctx.t("luck-potion"), ctx.t("luck-potion-about")],
        Item::Ember => [ctx.t("ember"), ctx.t("ember-about")],
        Item::Meadow => [ctx.t("meadow"), ctx.t("meadow-about")],
        Item::Sky => [ctx.t("sky"), ctx.t("sky-about")],
        Item::Lake => [ctx.t("lake"), ctx.t("lake-about")],
        Item::Spellbook => [ctx.t("spellbook"), ctx.t("spellbook-about")],
        Item::Map => [ctx.t("map"), ctx.t("map-about")],
        Item::Sparks => [ctx.t("sparks"), ctx.t("sparks-about")],
        Item::Stars => [ctx.t("stars"), ctx.t("stars-about")],
        Item::Fire => [ctx.t("fire"), ctx.t("fire-about")],
        Item::Toad => [ctx.t("toad"), ctx.t("toad-about")],
        Item::Cat => [ctx.t("cat"), ctx.t("cat-about")],
        Item::Owl => [ctx.t("owl"), ctx.t("owl-about")],
        Item::Phoenix => [ctx.t("phoenix"), ctx.t("phoenix-about")],
    }
}

/// How a page shows a thing from the trunk.
pub trait ItemView {
    fn name(self, ctx: &RequestContext) -> Message;

    fn about(self, ctx: &RequestContext) -> Message;

    /// Its picture, in `static/`.
    fn art(self) -> String;

    /// The key that uses a charm, in every language.
    fn key(self) -> char;
}

impl ItemView for Item {
    fn name(self, ctx: &RequestContext) -> Message {
        let [name, _] = texts(ctx, self);
        name
    }

    fn about(self, ctx: &RequestContext) -> Message {
        let [_, about] = texts(ctx, self);
        about.with("seconds", tuning::LONG_FREEZE / 1000).with("questions", tuning::LUCKY_QUESTIONS)
    }

    fn art(self) -> String {
        let folder = match self.category() {
            Category::Charm => "charms",
            Category::Skin => "skins",
            Category::Trail => "trails",
            Category::Pet => "pets",
        };
        format!("/arithmancy/{folder}/{self}.svg")
    }

    fn key(self) -> char {
        match self {
            Self::Frog => 'F',
            Self::Light => 'L',
            Self::Hourglass => 'T',
            _ => 'X',
        }
    }
}

pub fn category(ctx: &RequestContext, category: Category) -> Message {
    match category {
        Category::Charm => ctx.t("trunk-charms"),
        Category::Skin => ctx.t("trunk-skins"),
        Category::Trail => ctx.t("trunk-trails"),
        Category::Pet => ctx.t("trunk-pets"),
    }
}

/// A pace's name, and a line about it.
pub fn pace(ctx: &RequestContext, pace: Pace) -> (Message, Message) {
    match pace {
        Pace::Normal => (ctx.t("pace-normal"), ctx.t("pace-normal-about")),
        Pace::Relaxed => (ctx.t("pace-relaxed"), ctx.t("pace-relaxed-about")),
        Pace::Untimed => (ctx.t("pace-untimed"), ctx.t("pace-untimed-about")),
    }
}

pub fn tables<'a>(ctx: &RequestContext, tables: impl IntoIterator<Item = &'a u8>) -> Message {
    let numbers: Vec<_> = tables.into_iter().map(u8::to_string).collect();
    ctx.t("tables-of").count(numbers.len()).with("tables", numbers.join(", "))
}

pub fn date(ctx: &RequestContext, when: &DateTime) -> Message {
    let date = ctx.t("round-date").count(when.month()).with("day", when.day());
    date.with("time", when.strftime("%H:%M"))
}

pub fn minutes(ctx: &RequestContext, time: Millis) -> Message {
    ctx.t("round-minutes").count(((time + 30_000) / 60_000).max(1))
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
        Event::Solved { a, b, outcome, .. } => {
            let praise = match outcome {
                Outcome::Fluent => ctx.t("news-fluent"),
                Outcome::Slow => ctx.t("news-slow"),
                Outcome::Helped | Outcome::Failed => ctx.t("news-helped"),
            };
            praise.with("fact", format!("{a} × {b} = {}", Fact::of(a, b).product()))
        }
        Event::Missed(answer) => ctx.t("news-missed").with("answer", answer),
        Event::Failed { timed_out: true } => ctx.t("news-timeout"),
        Event::Failed { timed_out: false } => ctx.t("news-failed"),
        Event::Mastered(fact) => {
            ctx.t("news-mastered").with("fact", fact).with("gold", tuning::MASTERY_GOLD)
        }
        Event::LevelComplete(level) => {
            ctx.t("news-level").with("level", level).with("gold", tuning::LEVEL_GOLD)
        }
        Event::FocusQueued(fact) => ctx.t("news-focus").with("fact", fact),
        Event::Used(charm) => ctx.t("news-used").with("name", charm.name(ctx)),
        Event::Caught => ctx.t("news-caught"),
    }
}

/// What a screen reader is told: what has just happened, then the question.
pub fn announce(ctx: &RequestContext, events: &[Event], learner: &Learner) -> String {
    let question = learner.running_question().map(|question| {
        let asked = format!("{} × {}", question.a, question.b);
        if question.is_asking() {
            asked
        } else {
            format!("{asked} = {}", question.fact().product())
        }
    });
    let sentences: Vec<_> =
        events.iter().map(|it| event(ctx, it).to_string()).chain(question).collect();
    sentences.join(" ")
}
