//! The things of the trunk, in words and pictures.

use crate::rules::arithmancy::{Category, Item, tuning};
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
