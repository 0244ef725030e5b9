//! The state of a hero's fight, worked out for its templates.

use crate::rules::character::Character;
use crate::rules::fight::RollOutcome;
use crate::rules::rulebook::{FightKind, Rulebook};

#[derive(Clone, Copy)]
pub struct FightView<'a> {
    pub hero: &'a Character,
    pub book: &'a Rulebook,
}

impl FightView<'_> {
    /// Whether a fight is open and has rounds still to play.
    pub fn is_under_way(self) -> bool {
        self.hero.fight.is_some()
            && self.hero.fight_result(self.book).is_none()
            && !self.hero.effective_stats(self.book).foes().is_empty()
    }

    /// Whether this outcome would kill the hero.
    pub fn is_fatal(self, outcome: &RollOutcome) -> bool {
        self.book.health().is_some_and(|health| outcome.hero_loss >= self.hero.stat(health).value)
    }

    /// The book's dice for damage, unless this fight's options have changed them.
    pub fn damage_dice(self) -> Option<String> {
        let (dice, options) =
            (self.book.fight.as_ref()?.damage.as_ref()?, &self.hero.fight_state.options);
        (options.hero_damage.is_none() && options.foe_damage.is_none()).then(|| dice.to_string())
    }

    /// How many lines to keep free for a round against one foe, with its offers of Luck, so that
    /// nothing under it moves. `fight.css` gives each number its height.
    pub fn round_lines(self) -> usize {
        let rules = self.book.fight.as_ref().map(|rules| (rules.kind, rules.damage.is_some()));
        match (rules, self.book.luck.is_some()) {
            (Some((FightKind::Table, _)), _) => 2,
            (Some((FightKind::Alternating, true)), true) => 7,
            (Some((FightKind::Alternating, true)), false) | (_, true) => 5,
            _ => 3,
        }
    }
}
