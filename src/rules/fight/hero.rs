//! Sets up a [`Duel`] between a hero and each foe of the open fight.

use super::{Duel, FightError, Fighter, RollOutcome, Vitals};
use crate::rules::character::{EffectiveStats, Pause, Source};
use crate::rules::encounter::Combatant;

impl<'a> EffectiveStats<'a> {
    /// The foes still standing, with the target first.
    pub fn foes(&self) -> Vec<&'a Combatant> {
        let all = self.hero.fight.iter().flat_map(|foes| &foes.combatants);
        let mut foes: Vec<_> = all.filter(|foe| foe.hp.is_none_or(|hp| hp > 0)).collect();
        foes.sort_by_key(|foe| Some(foe.id) != self.hero.fight_state.target);
        foes
    }

    /// The foes who take part in the next round.
    pub fn engaged(&self) -> Vec<&'a Combatant> {
        let mut foes = self.foes();
        foes.truncate(if self.hero.fight_state.options.together { usize::MAX } else { 1 });
        foes
    }

    /// The bonuses that a fight uses, and so can switch off.
    pub fn fight_bonuses(&self) -> Vec<(Source<'a>, &'a str, i32)> {
        let is_used = |stat: &str| self.book.foe_stats().any(|rule| rule.id == stat);
        self.bonuses.iter().copied().filter(|(_, stat, _)| is_used(stat)).collect()
    }

    /// The duel against this foe, with the fight's options applied, and where both sides stand.
    pub fn duel(&self, foe: &Combatant) -> Result<(Duel<'a>, Vitals), FightError> {
        let (book, options) = (self.book, &self.hero.fight_state.options);
        let (Some(rules), Some(health)) = (&book.fight, book.health()) else {
            return Err(FightError::NoFight);
        };
        let own = |id: &str| {
            Some(self.total_of(book.stat(id).ok()?, |source| !options.off.contains(&source.key())))
        };
        let (Some(mut hero), Some(other), Some(foe_hp)) = (
            Fighter::with(rules, own),
            Fighter::with(rules, |id| foe.stats.get(id).copied()),
            foe.hp,
        ) else {
            return Err(FightError::FoeLacksStats(foe.name.clone()));
        };
        hero.attack += options.modifier;
        let luck = book.luck_stat();
        let points = luck.map_or(0, |rule| self.base(rule));
        let usual = Duel::new(rules, book.luck.as_ref(), hero, other);
        let duel = Duel {
            luck_bonus: luck.map_or(0, |rule| self.total(rule)) - points,
            hero_damage: options.hero_damage.as_ref().or(usual.hero_damage),
            foe_damage: options.foe_damage.as_ref().or(usual.foe_damage),
            first: options.first,
            ..usual
        };
        Ok((duel, Vitals { hero: self.base(health), foe: foe_hp, luck: points }))
    }

    /// The outcomes that the player can choose from at a pause, with the free one first.
    pub fn offers(&self) -> Vec<RollOutcome> {
        let outcomes = self.hero.fight_state.pause.as_ref().and_then(|Pause { blow, .. }| {
            let (duel, vitals) =
                self.duel(self.foes().into_iter().find(|foe| foe.id == blow.foe_id)?).ok()?;
            Some(duel.outcomes(blow.stage, blow.totals(), vitals))
        });
        outcomes.unwrap_or_default()
    }

    /// Whether the rest of a paused round, or else the next one, could kill a hero who spends no Luck.
    pub(super) fn could_die_next(&self) -> Result<bool, FightError> {
        let worst = match (&self.hero.fight_state.pause, self.offers().first()) {
            (Some(Pause { blow, rest, .. }), Some(free)) => {
                let (mut worst, foes) = (free.hero_loss, self.foes());
                for (stage, id) in free.next.map(|next| (next, blow.foe_id)).iter().chain(rest) {
                    if let Some(foe) = foes.iter().find(|foe| foe.id == *id) {
                        worst =
                            worst.saturating_add(self.duel(foe)?.0.greatest_losses(*stage, 0).0);
                    }
                }
                worst
            }
            _ => self.greatest_losses(false)?.0,
        };
        Ok(self.book.health().is_some_and(|health| worst >= self.base(health)))
    }

    /// The most that the hero, and a foe, can lose in the next round.
    pub(super) fn greatest_losses(&self, with_luck: bool) -> Result<(i32, i32), FightError> {
        let mut most = (0i32, 0);
        for (place, foe) in self.engaged().into_iter().enumerate() {
            let (duel, vitals) = self.duel(foe)?;
            for stage in if place == 0 { duel.round() } else { vec![duel.off_target_stage()] } {
                let (hero, foe) =
                    duel.greatest_losses(stage, if with_luck { vitals.luck } else { 0 });
                most = (most.0.saturating_add(hero), most.1.max(foe));
            }
        }
        Ok(most)
    }
}
