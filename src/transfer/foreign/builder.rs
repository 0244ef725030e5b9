//! Builds a hero of *The Harp of Four Seasons* from another tool's values.

use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::rules::Action;
use crate::rules::character::Character;
use crate::rules::journal::Journaled;
use crate::rules::rulebook::Rulebook;
use crate::rules::validate::{AtPath, Validated};
use crate::rules::{Fields, Refusal, limits};
use crate::transfer::{Context, Omission, Omissions};

pub const BOOK: &str = "harp";

/// Enters each value through the [`Action`] that a player would use, so it meets the same
/// validation.
pub struct HeroBuilder {
    pub hero: Character,
    book: Arc<Rulebook>,
}

impl HeroBuilder {
    pub fn new(context: &Context) -> Result<Self, Refusal> {
        let book = context.library.get(BOOK)?;
        let mut hero = Character::bare(&book);
        book.default_name.get(context.language).clone_into(&mut hero.name);
        Ok(Self { hero, book })
    }

    pub fn enter(&mut self, action: &Action) -> Result<(), Refusal> {
        // No action of an importer rolls dice, so the seed does not matter.
        let changes = self.hero.decide(action, &self.book, "", &mut StdRng::seed_from_u64(0))?;
        self.hero.apply_step(&changes);
        Ok(())
    }

    /// Sets a stat. A missing value keeps the book's default.
    pub fn set(&mut self, stat: &str, value: Option<i64>) -> Result<(), Refusal> {
        value.map_or(Ok(()), |value| {
            self.enter(&Action::Set { stat: stat.into(), value: value.to_string() })
        })
    }

    /// Sets HP. Either number alone means full health.
    pub fn health(&mut self, current: Option<i64>, max: Option<i64>) -> Validated {
        let value = max.or(current).map(|it| it.to_string()).unwrap_or_default();
        self.enter(&Action::SetMax { stat: "hp".into(), value }).at("hpMax")?;
        self.set("hp", current.or(max)).at("hpCurrent")
    }

    /// Picks a talent by its id or by its name, in any language and any case.
    pub fn talent(
        &mut self,
        talent: Option<&str>,
        omissions: &mut Omissions,
    ) -> Result<(), Refusal> {
        let Some(wanted) = talent.map(slug::slugify).filter(|it| !it.is_empty()) else {
            return Ok(());
        };
        let mut options = self.book.choices.find("talent")?.options.iter();
        let found = options.find(|it| {
            it.id == wanted || it.name.all().into_iter().any(|name| slug::slugify(name) == wanted)
        });
        let Some(option) = found.map(|it| it.id.clone()) else {
            omissions.add(Omission::Pick, 1);
            return Ok(());
        };
        self.enter(&Action::Choose { choice: "talent".into(), option })
    }

    /// Adds an item. `fields` are those of an item's editor.
    pub fn item(
        &mut self,
        name: &str,
        list: &str,
        fields: &[(&str, String)],
    ) -> Result<(), Refusal> {
        self.enter(&Action::AddItem { name: name.into(), list: Some(list.into()), slot: None })?;
        let item = ("item", self.hero.items.last().map_or(0, |item| item.id).to_string());
        let fields =
            fields.iter().chain([&item]).map(|(name, text)| ((*name).to_owned(), text.clone()));
        self.enter(&Action::EditItem(Fields(fields.collect())))
    }

    pub fn old_rolls(&mut self, rolls: &[String], omissions: &mut Omissions) {
        let lines = rolls
            .iter()
            .filter_map(|text| crate::rules::typed::name(text, limits::NOTE_LENGTH).ok());
        self.hero.old_rolls = lines.take(limits::REMEMBERED_ROLLS).collect();
        omissions.add(Omission::OldRolls, rolls.len() - self.hero.old_rolls.len());
    }
}
