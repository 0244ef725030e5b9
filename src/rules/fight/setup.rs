//! Fills a [`Duel`] with the numbers of a fighter and of a foe.

use std::convert::Infallible;

use super::duel::Bounds;
use super::{Duel, FightError, Numbers};
use crate::rules::character::{EffectiveStats, Side, Stat};
use crate::rules::dice::Dice;
use crate::rules::encounter::Combatant;
use crate::rules::limits;
use crate::rules::rulebook::fight::{Fight, Source};
use crate::rules::rulebook::{Role, StatRule};

const FREE: Bounds = Bounds::of(-limits::NUMBER, limits::NUMBER);

impl<'a> Duel<'a> {
    /// A fighter's side of a duel, under the open fight's options. `stat` gives each of their stats as
    /// it is stored, and its total.
    pub fn without_foe(
        stats: &EffectiveStats<'a>,
        fight: &'a Fight,
        fighter: &str,
        stat: impl Fn(&StatRule) -> (Stat, i32),
    ) -> Self {
        let (book, open) = (stats.book, &stats.hero.fight_state);
        let own = |id: &str| book.stat_of(fighter, id).map(|rule| (rule, stat(rule)));
        let number = |source: &Source| match source {
            Source::Hero(id) => own(id).map(|(rule, (stored, total))| {
                let is_attack = fight.attack.as_ref() == Some(id);
                let total = total + if is_attack { open.options.modifier } else { 0 };
                let is_health = *id == fight.health || rule.role == Some(Role::Health);
                let is_luck = book.luck_stat().is_some_and(|luck| luck.id == rule.id);
                // An item that sets a stat holds it there, whatever a step does.
                if stats.setters(rule).any(|it| !open.options.off.contains(&it.key())) {
                    return (total, Bounds { empty: total, ..Bounds::of(total, total) });
                }
                (total, stat_bounds(rule, stored, total - stored.value, is_health, is_luck))
            }),
            Source::HeroMax(id) => Some((own(id)?.1.0.max?, FREE)),
            Source::Thing(id) => Some((stats.name(id), FREE)),
            Source::Value(id) => fight.values.iter().find(|it| it.id == *id).map(|value| {
                let [low, high] = value.bounds();
                (open.values.get(id).copied().unwrap_or(value.start), Bounds::of(low, high))
            }),
            Source::Foe(_) => Some((0, Bounds::of(0, limits::NUMBER))),
            Source::FoeMax(_) | Source::Local(_) | Source::Parrying => None,
        };
        let (numbers, bounds) =
            fight.slots.iter().map(|slot| number(&slot.source).unwrap_or((0, FREE))).unzip();
        let healths =
            [Source::Hero(fight.health.clone()), Source::Foe(fight.foe_health.id.clone())];
        let mut duel = Self {
            fight,
            numbers: Numbers(numbers),
            bounds,
            derived: Vec::new(),
            healths: healths.map(|source| fight.slot_of(&source).unwrap_or(0)),
            damage: [
                open.options.hero_damage.as_deref().or_else(|| stats.weapon_dice(fighter)),
                open.options.foe_damage.as_deref(),
            ],
            foe_first: open.options.first == Side::Foe,
            is_new: fight.turns.start.is_some(),
        };
        let shifting = fight.slots.iter().enumerate().filter(|(_, slot)| slot.is_written);
        let derived = shifting.filter_map(|(index, slot)| {
            let Source::Hero(id) = &slot.source else { return None };
            let rule = book.stat_of(fighter, id)?;
            Some((index, duel.over_slots(stats, fighter, rule, duel.numbers.get(index))?))
        });
        duel.derived = derived.collect();
        duel
    }

    /// A derived stat's formula over this duel's slots, made to come to its `present` value.
    fn over_slots(
        &self,
        stats: &EffectiveStats<'_>,
        fighter: &str,
        rule: &StatRule,
        present: i32,
    ) -> Option<Dice> {
        let book = stats.book;
        let Ok(formula) = rule.formula.as_ref()?.replaced(|name| {
            let value = stats.name(name);
            let slot = self.fight.slots.iter().position(|slot| match &slot.source {
                Source::Hero(id) => book.stat_of(fighter, id).is_some_and(|it| it.id == name),
                _ => false,
            });
            let derived =
                book.stat(name).ok().and_then(|it| self.over_slots(stats, fighter, it, value));
            let stored =
                slot.map(|it| Dice::name(name, it).plus((value - self.numbers.get(it)).into()));
            Ok::<_, Infallible>(derived.or(stored).unwrap_or_else(|| Dice::number(value.into())))
        });
        let offset = present - self.value(&formula, &self.numbers);
        Some(formula.plus(offset.into()))
    }

    /// The same fighter against this foe.
    pub fn against(&self, foe: &Combatant) -> Result<Self, FightError> {
        let (mut duel, health) = (self.clone(), &self.fight.foe_health);
        let stat = |id: &String| {
            let own = if *id == health.id { foe.hp } else { foe.stats.get(id).copied() };
            own.or_else(|| self.fight.foe_stat(id)?.default)
        };
        for (index, slot) in self.fight.slots.iter().enumerate() {
            let number = match &slot.source {
                Source::Foe(id) => stat(id),
                Source::FoeMax(id) => foe.max_hp.or_else(|| stat(id)),
                _ => continue,
            };
            duel.numbers
                .set(index, number.ok_or_else(|| FightError::FoeLacksStats(foe.name.clone()))?);
        }
        if let (Some(bounds), Some(max)) = (duel.bounds.get_mut(self.healths[1]), foe.max_hp) {
            bounds.high = max;
        }
        Ok(duel)
    }
}

/// The bounds of a stat's total, which are those of its stored value moved by its `bonus`.
fn stat_bounds(
    rule: &StatRule,
    stored: Stat,
    bonus: i32,
    is_health: bool,
    is_luck: bool,
) -> Bounds {
    let [low, high] = rule.bounds();
    let (low, high) =
        (if is_health || is_luck { low.min(0) } else { low }, high.min(stored.ceiling()));
    let deadly = stored.max.filter(|_| rule.fatal);
    Bounds {
        low: low + bonus,
        high: high + bonus,
        empty: low.max(0) + bonus,
        alive: if is_health { bonus + 1 } else { i32::MIN }
            ..=deadly.map_or(i32::MAX, |it| it + bonus - 1),
    }
}
