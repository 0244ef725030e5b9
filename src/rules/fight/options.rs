//! Setting the options of the open fight, its kind, its fighter and its target.

use super::FightError;
use crate::rules::character::{Change, Character, Edit, FightOptions, FightState, Side};
use crate::rules::encounter::EncounterError;
use crate::rules::rulebook::{Rulebook, SmallDice};
use crate::rules::{Fields, limits};

impl Character {
    /// What the form of the fight's options shows.
    pub fn fight_option_fields(&self, book: &Rulebook) -> Fields {
        let options = &self.fight_state.options;
        let Some(combat) = self.combat(book) else { return Fields::default() };
        let values = combat.fight.options().map(|value| {
            let number = self.fight_state.values.get(&value.id).copied().unwrap_or(value.start);
            let text = if value.is_flag() { Fields::flag(number > 0) } else { number.to_string() };
            (format!("value-{}", value.id), text)
        });
        let bonuses = combat.bonuses();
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
        own.into_iter()
            .map(|(name, text)| (name.to_owned(), text))
            .chain(off)
            .chain(values)
            .collect()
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
        let foes = self.combat()?.foes();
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
        let combat = self.combat()?;
        let sources = combat.bonuses().into_iter().map(|(source, ..)| source.key());
        let mut values = self.hero.fight_state.values.clone();
        for value in combat.fight.options() {
            let (name, [low, high]) = (format!("value-{}", value.id), value.bounds());
            let number = if value.is_flag() {
                (fields.text(&name) == "true").into()
            } else {
                fields.number(&name, low..=high)?.unwrap_or(value.start)
            };
            values.insert(value.id.clone(), number);
            values.retain(|id, number| *id != value.id || *number != value.start);
        }
        let options = FightOptions {
            modifier: fields.number("modifier", limits::SIGNED)?.unwrap_or(0),
            hero_damage: SmallDice::typed(fields.text("hero_damage"))?,
            foe_damage: SmallDice::typed(fields.text("foe_damage"))?,
            off: sources.filter(|key| fields.text(&format!("off-{key}")) == "true").collect(),
            first: if is_on("foe_first") { Side::Foe } else { Side::Hero },
            together: is_on("together"),
            stop_after: fields.number("stop_after", 1..=limits::NUMBER)?,
            stop_at_hp: fields.number("stop_at_hp", 1..=limits::NUMBER)?,
            stop_at_wound: is_on("stop_at_wound"),
        };
        self.change_fight_state(|state| (state.options, state.values) = (options, values));
        Ok(())
    }

    pub fn set_fighter(&mut self, id: &str) -> Result<(), FightError> {
        self.require_no_pause()?;
        let combat = self.combat()?;
        let is_able = combat.stats.fighters(combat.fight).contains(&id)
            && combat.fought_by(id).is_some_and(|it| !it.has_lost());
        is_able.then_some(()).ok_or(FightError::NoSuchOffer)?;
        self.change_fight_state(|state| state.fighter = Some(id.to_owned()));
        Ok(())
    }

    /// Goes on against the same foes by other rules, as when the guns are empty.
    pub fn set_fight_kind(&mut self, id: &str) -> Result<(), FightError> {
        self.require_no_pause()?;
        if self.combat()?.fight.id != self.book.fight(Some(id))?.id {
            self.change_fight_state(|state| {
                let (options, rounds, target) = (state.options.clone(), state.rounds, state.target);
                *state = FightState {
                    kind: Some(id.to_owned()),
                    options,
                    rounds,
                    target,
                    ..FightState::default()
                };
            });
        }
        Ok(())
    }

    /// The options and target cannot change during a pause, because the waiting roll was made under
    /// them.
    fn require_no_pause(&self) -> Result<(), FightError> {
        if self.combat()?.waiting_choice().is_none() {
            Ok(())
        } else {
            Err(FightError::RoundUnfinished)
        }
    }
}
