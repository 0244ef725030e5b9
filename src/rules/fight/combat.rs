//! A hero's open fight: which kind it is, who fights it, and which foes still stand.

use super::{Duel, FightError};
use crate::rules::character::{Character, EffectiveStats, FightResult, Source};
use crate::rules::encounter::Combatant;
use crate::rules::rulebook::fight::Fight;
use crate::rules::rulebook::{Rulebook, StatRule};

/// A view of a hero's fight under a rulebook. It is computed when needed, and never stored.
pub struct Combat<'a> {
    pub stats: EffectiveStats<'a>,
    pub fight: &'a Fight,
    /// The id of the hero, or of a companion.
    pub fighter: &'a str,
    /// The fighter's side of each duel.
    pub(super) own: Duel<'a>,
}

impl Character {
    /// The open fight. Whoever the player picked fights it or, if they cannot, the first who can.
    pub fn combat<'a>(&'a self, book: &'a Rulebook) -> Option<Combat<'a>> {
        let fight = self.fight.as_ref().and(self.fight_rules(book))?;
        let mut fighters = self.effective_stats(book).fighters(fight);
        fighters.sort_by_key(|id| self.fight_state.fighter.as_deref() != Some(id));
        let mut each = fighters.into_iter().map(|fighter| Combat::of(self, book, fight, fighter));
        let first = each.next()?;
        Some(if first.has_lost() { each.find(|it| !it.has_lost()).unwrap_or(first) } else { first })
    }

    /// The result of the open fight, if it is decided. Healing someone can reopen it.
    pub fn fight_result(&self, book: &Rulebook) -> Option<FightResult> {
        self.combat(book)?.result()
    }
}

impl<'a> EffectiveStats<'a> {
    /// Those who are with the hero and can fight this fight. If there are none, it is the first that it names.
    pub fn fighters(&self, fight: &'a Fight) -> Vec<&'a str> {
        let all = || fight.fighters.iter().map(String::as_str);
        let is_here =
            |id: &&str| self.book.companions.find(id).ok().is_none_or(|it| self.holds(&it.when));
        let here: Vec<_> = all().filter(is_here).collect();
        if here.is_empty() { all().take(1).collect() } else { here }
    }
}

impl<'a> Combat<'a> {
    pub fn of(hero: &'a Character, book: &'a Rulebook, fight: &'a Fight, fighter: &'a str) -> Self {
        let (stats, off) = (hero.effective_stats(book), &hero.fight_state.options.off);
        let stat = |rule: &StatRule| {
            (hero.stat(rule), stats.total_of(rule, |it| off.is_empty() || !off.contains(&it.key())))
        };
        Self { own: Duel::without_foe(&stats, fight, fighter, stat), stats, fight, fighter }
    }

    /// The same fight as another fighter would fight it.
    pub fn fought_by(&self, fighter: &str) -> Option<Self> {
        let fighter = self.fight.fighters.iter().find(|id| *id == fighter)?;
        Some(Self::of(self.stats.hero, self.stats.book, self.fight, fighter))
    }

    /// The stat that `hero.ID` means.
    pub fn stat(&self, id: &str) -> Option<&'a StatRule> {
        self.stats.book.stat_of(self.fighter, id)
    }

    pub fn all_foes(&self) -> impl Iterator<Item = &'a Combatant> + use<'a> {
        self.stats.hero.fight.iter().flat_map(|foes| &foes.combatants)
    }

    pub fn foe(&self, id: u64) -> Option<&'a Combatant> {
        self.all_foes().find(|foe| foe.id == id)
    }

    pub(super) fn duel(&self, foe: &Combatant) -> Result<Duel<'a>, FightError> {
        let duel = self.own.against(foe)?;
        Ok(Duel {
            is_new: duel.is_new && !self.stats.hero.fight_state.met.contains(&foe.id),
            ..duel
        })
    }

    pub fn is_beaten(&self, foe: &Combatant) -> bool {
        foe.hp.is_some_and(|hp| hp <= 0)
            || self.stats.hero.fight_state.beaten.contains(&foe.id)
            || self.duel(foe).is_ok_and(|it| it.has_won(&it.numbers))
    }

    /// The foes still standing, with the target first.
    pub fn foes(&self) -> Vec<&'a Combatant> {
        let mut foes: Vec<_> = self.all_foes().filter(|foe| !self.is_beaten(foe)).collect();
        foes.sort_by_key(|foe| Some(foe.id) != self.stats.hero.fight_state.target);
        foes
    }

    /// The foes who take part in the next round.
    pub fn engaged(&self) -> Vec<&'a Combatant> {
        let mut foes = self.foes();
        foes.truncate(if self.stats.hero.fight_state.options.together { usize::MAX } else { 1 });
        foes
    }

    /// The condition `lost` may name a foe, so it is tried against those who fight next, and who fought last.
    pub fn has_lost(&self) -> bool {
        let turns = self.stats.hero.fight_state.round.iter().flat_map(|round| &round.turns);
        let foes = || self.engaged().into_iter().chain(turns.filter_map(|(_, id)| self.foe(*id)));
        let has_lost = |foe| self.duel(foe).is_ok_and(|duel| duel.has_lost(&duel.numbers));
        let mut own = self.own.bounds.iter().zip(&self.own.numbers.0);
        self.stats.hero.is_dead(self.stats.book)
            || own.any(|(bounds, number)| !bounds.alive.contains(number))
            || (self.fight.lost.is_some() && foes().any(has_lost))
    }

    pub(super) fn has_fled(&self) -> bool {
        self.stats.hero.fight_state.has_fled()
    }

    /// Whether both sides still stand, and are still here.
    pub(super) fn is_undecided(&self) -> bool {
        !self.has_lost() && !self.has_fled() && self.all_foes().any(|foe| !self.is_beaten(foe))
    }

    pub fn result(&self) -> Option<FightResult> {
        if self.has_lost() {
            Some(FightResult::Defeat)
        } else if self.has_fled() {
            Some(FightResult::Escape)
        } else if self.is_undecided() {
            (self.fight.has_rounds() && self.is_stalemate()).then_some(FightResult::Stalemate)
        } else {
            self.all_foes().next().map(|_| FightResult::Victory)
        }
    }

    /// The bonuses that the fight uses, and so can switch off.
    pub fn bonuses(&self) -> Vec<(Source<'a>, &'a str, i32)> {
        let book = self.stats.book;
        let used =
            self.fight.hero_stats().filter(|(id, slot)| slot.is_read && *id != self.fight.health);
        let used: Vec<_> = used.filter_map(|(id, _)| Some(self.stat(id)?.id.as_str())).collect();
        let is_luck = |stat: &str| book.luck_stat().is_some_and(|luck| luck.id == stat);
        let counts = |stat: &str| used.contains(&stat) && !is_luck(stat);
        self.stats.bonuses.iter().copied().filter(|(_, stat, _)| counts(stat)).collect()
    }
}
