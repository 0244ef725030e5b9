//! The choices that come every round. Each is answered ahead of the round, and the answer stands.

use std::collections::BTreeMap;

use crate::rules::character::Pick;
use crate::rules::fight::Combat;
use crate::rules::rulebook::fight::Step;
use crate::rules::{Fields, limits};

/// A remembered choice that has more than one answer now.
pub struct Remembered<'a> {
    pub step: &'a Step,
    pub picks: Vec<Pick>,
    pub standing: Pick,
}

impl Pick {
    /// How a form posts it.
    pub fn key(self) -> String {
        format!("{}-{}", self.0, self.1)
    }
}

/// The player's answer to a step, or the most of it that can be paid, or else the default.
pub fn standing_pick(step: &Step, picks: &[Pick], answers: &BTreeMap<String, Pick>) -> Pick {
    let answer = answers.get(&step.id).filter(|_| step.is_remembered);
    let nearest = answer.and_then(|it| picks.iter().rfind(|pick| pick.0 == it.0 && pick.1 <= it.1));
    nearest.or(picks.first()).copied().unwrap_or_default()
}

impl<'a> Combat<'a> {
    pub fn remembered(&self) -> Vec<Remembered<'a>> {
        let Some(duel) = self.foes().first().and_then(|foe| self.duel(foe).ok()) else {
            return Vec::new();
        };
        let is_to_come = |index: &usize| duel.is_new || self.fight.turns.start != Some(*index);
        let steps = (0..self.fight.steps.len()).filter(is_to_come).map(|index| duel.step(index));
        let choices = steps.filter(|step| step.is_remembered).map(|step| {
            // One that reads a roll cannot be tried before the dice fall, so all its options are listed.
            let options = step.branches.iter().enumerate().filter(|(_, it)| !it.name.is_empty());
            let all = options.flat_map(|(index, option)| {
                let amounts =
                    option.spend.as_ref().map_or(0..=0, |it| duel.affordable(it, &duel.numbers));
                amounts.map(move |amount| Pick(index, amount))
            });
            let picks =
                if step.live == 0 { duel.picks(step, &duel.numbers) } else { all.collect() };
            Remembered {
                step,
                standing: standing_pick(step, &picks, &self.stats.hero.fight_state.picks),
                picks,
            }
        });
        choices.filter(|choice| choice.picks.len() > 1).collect()
    }

    /// The stored answers, with those that a form has posted. A stale one is cut down when its step comes.
    pub(super) fn answers(&self, form: &Fields) -> BTreeMap<String, Pick> {
        let mut answers = self.stats.hero.fight_state.picks.clone();
        for step in self.fight.steps.iter().filter(|step| step.is_remembered) {
            let posted = form.text(&format!("pick-{}", step.id)).split_once('-');
            let pick = posted.and_then(|(option, amount)| {
                Some(Pick(option.parse().ok()?, amount.parse().ok()?))
            });
            let is_valid = |pick: &Pick| {
                pick.0 < step.branches.len() && (0..=limits::AMOUNT_SPENT).contains(&pick.1)
            };
            answers.extend(pick.filter(is_valid).map(|pick| (step.id.clone(), pick)));
        }
        answers
    }
}
