//! Setting the options and the target of the open fight.

use super::{FightError, Side};
use crate::rules::character::{Change, Character, Edit, FightOptions, FightState};
use crate::rules::dice::DiceError;
use crate::rules::encounter::EncounterError;
use crate::rules::rulebook::{Formula, Rulebook, SmallDice};
use crate::rules::{Fields, limits, typed};

impl Character {
    /// What the form of the fight's options shows.
    pub fn fight_option_fields(&self, book: &Rulebook) -> Fields {
        let options = &self.fight_state.options;
        let bonuses = self.effective_stats(book).fight_bonuses();
        let off = bonuses.iter().map(|(source, ..)| {
            (format!("off-{}", source.key()), Fields::flag(options.off.contains(&source.key())))
        });
        let own = [
            ("modifier", options.modifier.to_string()),
            ("hero_damage", Fields::optional(options.hero_damage.as_deref())),
            ("foe_damage", Fields::optional(options.foe_damage.as_deref())),
            ("foe_first", Fields::flag(options.first == Side::Foe)),
            ("together", Fields::flag(options.together)),
            ("stop_after", Fields::optional(options.stop_after)),
            ("stop_at_hp", Fields::optional(options.stop_at_hp)),
            ("stop_at_wound", Fields::flag(options.stop_at_wound)),
        ];
        own.into_iter().map(|(name, text)| (name.to_owned(), text)).chain(off).collect()
    }
}

impl Edit<'_> {
    /// Records a change to the fight's state, unless `change` leaves it as it is.
    pub fn change_fight_state(&mut self, change: impl FnOnce(&mut FightState)) {
        let (before, mut after) = (self.hero.fight_state.clone(), self.hero.fight_state.clone());
        change(&mut after);
        if after != before {
            self.push(Change::FightState { before: before.into(), after: after.into() });
        }
    }

    pub fn target(&mut self, id: &str) -> Result<(), FightError> {
        let foes = self.effective_stats().foes();
        let target = foes
            .iter()
            .map(|foe| foe.id)
            .find(|foe| id.parse() == Ok(*foe))
            .ok_or(EncounterError::CombatantGone)?;
        self.require_no_pause()?;
        self.change_fight_state(|state| state.target = Some(target));
        Ok(())
    }

    pub fn set_fight_options(&mut self, fields: &Fields) -> Result<(), FightError> {
        self.require_no_pause()?;
        let is_on = |name| fields.text(name) == "true";
        let sources =
            self.effective_stats().fight_bonuses().into_iter().map(|(source, ..)| source.key());
        let options = FightOptions {
            modifier: fields.number("modifier", limits::SIGNED)?.unwrap_or(0),
            hero_damage: damage(fields.text("hero_damage"))?,
            foe_damage: damage(fields.text("foe_damage"))?,
            off: sources.filter(|key| fields.text(&format!("off-{key}")) == "true").collect(),
            first: if is_on("foe_first") { Side::Foe } else { Side::Hero },
            together: is_on("together"),
            stop_after: fields.number("stop_after", 1..=limits::NUMBER)?,
            stop_at_hp: fields.number("stop_at_hp", 1..=limits::NUMBER)?,
            stop_at_wound: is_on("stop_at_wound"),
        };
        self.change_fight_state(|state| state.options = options);
        Ok(())
    }

    /// The options and target cannot change during a pause, because the waiting roll was made under
    /// them.
    fn require_no_pause(&self) -> Result<(), FightError> {
        self.hero.fight.as_ref().ok_or(FightError::NoFight)?;
        if self.effective_stats().offers().is_empty() {
            Ok(())
        } else {
            Err(FightError::RoundUnfinished)
        }
    }
}

/// Reads the dice that replace a side's usual damage, or `None` from an empty field.
fn damage(text: &str) -> Result<Option<SmallDice>, DiceError> {
    if text.trim().is_empty() {
        return Ok(None);
    }
    // Dice are stored in canonical notation, which can be longer than what was typed, and must
    // still parse.
    let dice = Some(typed::dice(text)?)
        .filter(|dice| dice.to_string().chars().count() <= limits::DICE_LENGTH);
    dice.and_then(|dice| Formula(dice).try_into().ok()).map(Some).ok_or(DiceError::TooLarge)
}
