//! What a player can ask of a hero, and the dispatch that turns each request into changes.
//!
//! Deciding never alters the hero. It returns [`Change`]s, which the store applies and saves as a
//! step of the journal.

mod arrival;
mod book_actions;
mod checks;
mod editors;
mod extras;
mod items;
mod memories;
mod restore;
mod rolls;
mod sections;
mod stats;
#[cfg(test)]
pub mod tests;

pub use arrival::{Arrival, Question};
pub use checks::CheckOdds;
use rand::Rng;
use serde::Deserialize;

use super::character::{Change, Character, Edit, FightResult};
use super::fight::{FoeWords, RoundForm};
use super::rulebook::Rulebook;
use super::{Fields, Refusal, encounter, limits, typed};

/// A player's request, as its form posts it. The fields are text that is not yet validated.
///
/// Buttons post relative amounts and refer to things by id, so an action from a stale tab still
/// does what the player meant.
#[derive(Debug, Clone, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum Action {
    Rename {
        name: String,
    },
    Adjust {
        stat: String,
        by: String,
    },
    Set {
        stat: String,
        value: String,
    },
    SetMax {
        stat: String,
        value: String,
    },
    /// Changes a stat by an amount, or to a new value, as its editor posts it.
    Change(StatEntry),
    ChangeMax(StatEntry),
    Choose {
        choice: String,
        option: String,
    },
    /// One of the rulebook's own actions.
    Perform {
        action: String,
        #[serde(default)]
        warn: String,
        #[serde(default)]
        left: String,
    },

    Turn {
        section: String,
    },
    /// Ticks a section's next box, or with `by=-1` clears its last. `shown` is how many the page showed.
    Tick {
        section: String,
        by: String,
        shown: Option<String>,
    },

    /// With `interpret`, `name` may list several things, with their quantities.
    AddItem {
        name: String,
        #[serde(default)]
        interpret: String,
        list: Option<String>,
        slot: Option<String>,
    },
    /// Ticks one word of a list, or clears one.
    Word {
        list: String,
        add: Option<String>,
        remove: Option<String>,
    },
    RemoveItem {
        item: String,
    },
    EditItem(Fields),

    AddCounter(Fields),
    AddList {
        name: String,
    },
    AddEffect(Fields),
    RemoveExtra {
        extra: String,
    },

    /// Here and wherever dice are thrown, `faces` holds those that the browser has rolled, if it has.
    Roll {
        dice: String,
        /// Added to the dice.
        #[serde(default)]
        add: String,
        #[serde(default)]
        faces: String,
    },
    Check(Fields),
    RollDamage {
        #[serde(default)]
        dice: String,
        #[serde(default)]
        faces: String,
    },
    ApplyDamage {
        roll: String,
    },
    /// Spends Luck to move the latest roll.
    Nudge {
        roll: String,
        by: String,
    },

    Round(RoundForm),
    Target {
        combatant: String,
    },
    /// Picks who fights: the hero, or a companion.
    Fighter {
        fighter: String,
        #[serde(default)]
        foe: String,
    },
    /// Changes the open fight to another of the book's kinds.
    FightKind {
        fight: String,
        #[serde(default)]
        foe: String,
    },
    #[serde(rename = "set-terms")]
    SetFightOptions(Fields),
    /// Here and in the three above, `foe` is the id or tag of the newest foe shown, which tells one fight from the next.
    EndFight {
        result: FightResult,
        #[serde(default)]
        foe: String,
    },
}

/// `value` and `sign` make an [`Entry`](super::Entry).
#[derive(Debug, Clone, Deserialize)]
pub struct StatEntry {
    stat: String,
    value: String,
    #[serde(default)]
    sign: String,
    #[serde(default)]
    faces: String,
}

type Decision = Result<Vec<Change>, Refusal>;

impl Character {
    /// Returns the changes that `action` makes, which may be none. Items that the book gives are
    /// named in `language`.
    pub fn decide(
        &self,
        action: &Action,
        book: &Rulebook,
        language: &str,
        rng: &mut impl Rng,
    ) -> Decision {
        let mut edit = Edit::of(self, book, language, rng);
        edit.perform(action)?;
        edit.finish()
    }

    /// Like [`Self::decide`], for an action on the fight's tracker. Adding a foe starts a fight.
    pub fn decide_fight(
        &self,
        action: &encounter::Action,
        book: &Rulebook,
        rng: &mut impl Rng,
    ) -> Decision {
        let mut edit = Edit::of(self, book, "", rng);
        edit.perform_in_tracker(action)?;
        edit.finish()
    }

    /// Like [`Self::decide_fight`], for the form that adds foes as a player types them.
    pub fn decide_new_foes(
        &self,
        form: &Fields,
        words: &FoeWords,
        book: &Rulebook,
        rng: &mut impl Rng,
    ) -> Decision {
        let mut edit = Edit::of(self, book, "", rng);
        edit.add_typed_foes(form, words)?;
        edit.finish()
    }

    pub fn rename(&self, name: &str) -> Decision {
        let (before, after) = (self.name.clone(), typed::name(name, limits::NAME_LENGTH)?);
        Ok(Vec::from_iter((before != after).then_some(Change::Renamed { before, after })))
    }
}

impl Edit<'_> {
    fn perform(&mut self, action: &Action) -> Result<(), Refusal> {
        let book = self.book;
        match action {
            Action::Rename { name } => {
                self.hero.rename(name)?.into_iter().for_each(|it| self.push(it));
            }
            Action::Adjust { stat, by } => self.adjust(book.stat(stat)?, typed::signed(by)?),
            Action::Set { stat, value } => self.set(stat, value)?,
            Action::SetMax { stat, value } => self.set_max(stat, value)?,
            Action::Change(entry) => self.change(entry)?,
            Action::ChangeMax(entry) => self.change_max(entry)?,
            Action::Choose { choice, option } => self.choose(choice, option)?,
            Action::Perform { action, warn, left } => {
                self.perform_book_action(action, warn == "true", left)?;
            }

            Action::Turn { section } => self.turn_to(section)?,
            Action::Tick { section, by, .. } => self.tick(section, typed::signed(by)?)?,

            Action::AddItem { name, interpret, list, slot } if interpret == "true" => {
                self.add_entry(name, list.as_deref(), slot.as_deref())?;
            }
            Action::AddItem { name, list, slot, .. } => {
                self.add_item(name, list.as_deref(), slot.as_deref())?;
            }
            Action::Word { list, add, remove } => {
                if let Some(word) = remove {
                    self.clear_word(list, word);
                }
                add.iter().try_for_each(|word| self.add_item(word, Some(list), None))?;
            }
            Action::RemoveItem { item } => self.remove_item(self.hero.item(item)?),
            Action::EditItem(fields) => self.edit_item(fields)?,

            Action::AddCounter(fields) => self.add_counter(fields)?,
            Action::AddList { name } => self.add_list(name)?,
            Action::AddEffect(fields) => self.add_effect(fields)?,
            Action::RemoveExtra { extra } => self.remove_extra(extra)?,

            Action::Roll { dice, add, faces } => self.roll_dice(dice, add, faces)?,
            Action::Check(fields) => self.check(fields)?,
            Action::RollDamage { dice, faces } => self.roll_damage(dice, faces)?,
            Action::ApplyDamage { roll } => self.apply_damage(roll)?,
            Action::Nudge { roll, by } => self.nudge(roll, typed::signed(by)?)?,

            Action::Round(form) => self.play_round(form)?,
            Action::Fighter { fighter, .. } => self.set_fighter(fighter)?,
            Action::FightKind { fight, .. } => self.set_fight_kind(fight)?,
            Action::Target { combatant } => self.target(combatant)?,
            Action::SetFightOptions(fields) => self.set_fight_options(fields)?,
            Action::EndFight { result, .. } => self.declare_result(*result)?,
        }
        Ok(())
    }

    /// Adds the consequences that any action can have, and returns all the changes.
    fn finish(mut self) -> Decision {
        self.follow_health_bonus();
        self.record_fight_result();
        self.record_section_events();
        self.check_size()?;
        Ok(self.changes)
    }
}
