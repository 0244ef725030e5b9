//! The game's things and events in words. Every name comes from `locales/`.

use jiff::civil::DateTime;

use crate::rules::arithmancy::tuning::{self, Millis};
use crate::rules::arithmancy::{Card, Event, Fact, Item, Kind, Learner, Outcome, Pace};
use crate::web::extract::context::Ui;
use crate::web::locale::Message;

/// Its name, and a line about it.
fn texts(ui: &Ui, item: Item) -> [Message; 2] {
    match item {
        Item::Frog => [ui.t("frog"), ui.t("frog-about")],
        Item::Light => [ui.t("light"), ui.t("light-about")],
        Item::Hourglass => [ui.t("hourglass"), ui.t("hourglass-about")],
        Item::Luck => [ui.t("luck-potion"), ui.t("luck-potion-about")],
        Item::Ember => [ui.t("ember"), ui.t("ember-about")],
        Item::Meadow => [ui.t("meadow"), ui.t("meadow-about")],
        Item::Sky => [ui.t("sky"), ui.t("sky-about")],
        Item::Lake => [ui.t("lake"), ui.t("lake-about")],
        Item::Spellbook => [ui.t("spellbook"), ui.t("spellbook-about")],
        Item::Map => [ui.t("map"), ui.t("map-about")],
        Item::Sparks => [ui.t("sparks"), ui.t("sparks-about")],
        Item::Stars => [ui.t("stars"), ui.t("stars-about")],
        Item::Fire => [ui.t("fire"), ui.t("fire-about")],
        Item::Toad => [ui.t("toad"), ui.t("toad-about")],
        Item::Cat => [ui.t("cat"), ui.t("cat-about")],
        Item::Owl => [ui.t("owl"), ui.t("owl-about")],
        Item::Phoenix => [ui.t("phoenix"), ui.t("phoenix-about")],
    }
}

/// How a page shows a thing from the trunk.
pub trait Shown {
    fn name(self, ui: &Ui) -> Message;

    fn about(self, ui: &Ui) -> Message;

    /// Its picture, in `static/`.
    fn art(self) -> String;

    /// The key that uses a charm, in every language.
    fn key(self) -> char;
}

impl Shown for Item {
    fn name(self, ui: &Ui) -> Message {
        let [name, _] = texts(ui, self);
        name
    }

    fn about(self, ui: &Ui) -> Message {
        let [_, about] = texts(ui, self);
        about.with("seconds", tuning::LONG_FREEZE / 1000).with("questions", tuning::LUCKY_QUESTIONS)
    }

    fn art(self) -> String {
        let folder = match self.kind() {
            Kind::Charm => "charms",
            Kind::Skin => "skins",
            Kind::Trail => "trails",
            Kind::Pet => "pets",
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

pub fn kind(ui: &Ui, kind: Kind) -> Message {
    match kind {
        Kind::Charm => ui.t("trunk-charms"),
        Kind::Skin => ui.t("trunk-skins"),
        Kind::Trail => ui.t("trunk-trails"),
        Kind::Pet => ui.t("trunk-pets"),
    }
}

/// Its name, and a line about it.
pub fn pace(ui: &Ui, pace: Pace) -> (Message, Message) {
    match pace {
        Pace::Normal => (ui.t("pace-normal"), ui.t("pace-normal-about")),
        Pace::Relaxed => (ui.t("pace-relaxed"), ui.t("pace-relaxed-about")),
        Pace::Untimed => (ui.t("pace-untimed"), ui.t("pace-untimed-about")),
    }
}

pub fn tables<'a>(ui: &Ui, tables: impl IntoIterator<Item = &'a u8>) -> Message {
    let numbers: Vec<_> = tables.into_iter().map(u8::to_string).collect();
    ui.t("tables-of").count(numbers.len()).with("tables", numbers.join(", "))
}

pub fn date(ui: &Ui, when: &DateTime) -> Message {
    let date = ui.t("round-date").count(when.month()).with("day", when.day());
    date.with("time", when.strftime("%H:%M"))
}

pub fn minutes(ui: &Ui, time: Millis) -> Message {
    ui.t("round-minutes").count(((time + 30_000) / 60_000).max(1))
}

/// What a cell of the heat map says besides its number.
pub fn card_status(ui: &Ui, card: &Card) -> String {
    let stage = match card.box_number {
        None => ui.t("box-unseen"),
        Some(_) if card.is_mastered() => ui.t("box-mastered"),
        Some(_) if card.is_learned() => ui.t("box-learned"),
        Some(_) => ui.t("box-learning"),
    };
    let trouble = card.is_trouble().then(|| ui.t("box-trouble"));
    let untimed = card.promoted_untimed.then(|| ui.t("box-untimed"));
    let parts: Vec<_> =
        [Some(stage), trouble, untimed].iter().flatten().map(Message::to_string).collect();
    parts.join(", ")
}

pub fn event(ui: &Ui, event: &Event) -> Message {
    match *event {
        Event::Solved { a, b, outcome, .. } => {
            let praise = match outcome {
                Outcome::Fluent => ui.t("news-fluent"),
                Outcome::Slow => ui.t("news-slow"),
                Outcome::Helped | Outcome::Failed => ui.t("news-helped"),
            };
            praise.with("fact", format!("{a} × {b} = {}", Fact::of(a, b).product()))
        }
        Event::Missed(answer) => ui.t("news-missed").with("answer", answer),
        Event::Failed { timed_out: true } => ui.t("news-timeout"),
        Event::Failed { timed_out: false } => ui.t("news-failed"),
        Event::Mastered(fact) => {
            ui.t("news-mastered").with("fact", fact).with("gold", tuning::MASTERY_GOLD)
        }
        Event::LevelComplete(level) => {
            ui.t("news-level").with("level", level).with("gold", tuning::LEVEL_GOLD)
        }
        Event::FocusQueued(fact) => ui.t("news-focus").with("fact", fact),
        Event::Used(charm) => ui.t("news-used").with("name", charm.name(ui)),
        Event::Caught => ui.t("news-caught"),
    }
}

/// What a screen reader is told: the news, then what is asked now.
pub fn announce(ui: &Ui, events: &[Event], learner: &Learner) -> String {
    let question = learner.running_question().map(|question| {
        let asked = format!("{} × {}", question.a, question.b);
        if question.is_asking() {
            asked
        } else {
            format!("{asked} = {}", question.fact().product())
        }
    });
    let sentences: Vec<_> =
        events.iter().map(|it| event(ui, it).to_string()).chain(question).collect();
    sentences.join(" ")
}
