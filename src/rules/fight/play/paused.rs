//! Reads a round that was paused in its older form, so that it plays on under the fight's steps.
//!
//! Only fights that are written as shorthand can have one, and their steps have known ids.

use std::borrow::Cow;

use crate::rules::character::{
    Line, OpenChoice, Pause, Progress, Round, Side, Stage, Sum, Term, Turn,
};
use crate::rules::fight::Combat;
use crate::rules::rulebook::HERO;

impl<'a> Combat<'a> {
    /// The latest round.
    pub fn round(&self) -> Option<Cow<'a, Round>> {
        let state = &self.stats.hero.fight_state;
        let paused = state.pause.as_ref().map(|pause| Cow::Owned(self.waiting_round(pause)));
        paused.or(state.round.as_ref().map(Cow::Borrowed))
    }

    fn waiting_round(&self, Pause { blow, rest, is_escape }: &Pause) -> Round {
        let turn = if *is_escape { Turn::Flee } else { self.turn_of(blow.stage, blow.foe_id) };
        let later = rest.iter().map(|(stage, foe)| (self.turn_of(*stage, *foe), *foe));
        let adds_attack =
            self.fight.roll("hero_attack").is_some_and(|it| it.adds.names().next().is_some());
        let [own, foes] =
            [blow.hero, blow.foe].map(|side| if adds_attack { side.attack } else { 0 });
        let (step, rolls, pooled): (_, &[_], _) = match blow.stage {
            Stage::Clash { .. } => {
                ("clash", &[("hero_attack", own), ("foe_attack", foes)], "attack_luck")
            }
            Stage::Attack(Side::Hero) => ("hero_attack", &[("hero_attack", own)], "attack_luck"),
            Stage::Attack(Side::Foe) => ("foe_attack", &[("foe_attack", foes)], ""),
            Stage::Damage(Side::Hero) => {
                ("hero_damage", &[("hero_damage", blow.hero.damage_bonus)], "damage_luck")
            }
            Stage::Damage(Side::Foe) => {
                ("foe_damage", &[("foe_damage", blow.foe.damage_bonus)], "")
            }
            Stage::Table { .. } => ("table", &[("result", 0)], "table_luck"),
            Stage::Escape | Stage::LuckTest { .. } => ("flee", &[("wound", 0)], ""),
        };
        let sums = rolls.iter().zip(&blow.throws).zip(blow.totals()).map(
            |(((name, adds), throw), total)| Sum {
                name: (*name).to_owned(),
                throw: throw.clone(),
                terms: Vec::from_iter((*adds != 0).then_some(Term {
                    value: *adds,
                    source: None,
                    factors: None,
                })),
                total: total + adds,
            },
        );
        let (foe_id, foe_name) = (blow.foe_id, blow.foe_name.clone());
        let line = Line {
            turn,
            foe_id,
            foe_name,
            step: step.into(),
            rolls: sums.collect(),
            ..Line::default()
        };

        let wound = blow.outcome.foe_loss.max(blow.outcome.hero_loss);
        let known = [
            ("wound".to_owned(), wound),
            ("to_hit".to_owned(), blow.hero.attack),
            ("ratio".to_owned(), blow.hero.attack - blow.foe.attack),
        ];
        let locals =
            line.rolls.iter().map(|sum| (sum.name.clone(), sum.total)).chain(known).collect();
        let step = match self.stats.book.luck_pool() {
            Some(_) => pooled,
            None if blow.outcome.foe_loss > 0 => "dealt",
            None => "taken",
        };
        Round {
            fighter: HERO.to_owned(),
            turns: [(turn, foe_id)].into_iter().chain(later).collect(),
            choices: vec![OpenChoice { turn: 0, line: 1, step: step.to_owned(), locals }],
            lines: vec![line],
            progress: Progress::Waiting,
        }
    }

    fn turn_of(&self, stage: Stage, foe: u64) -> Turn {
        let is_target = self.foes().first().is_some_and(|target| target.id == foe);
        let has_two = self.fight.turns.round.len() > 1;
        let is_reversed = has_two && self.own.foe_first;
        match stage {
            Stage::Clash { is_parry: true } | Stage::Table { is_evasion: true } => Turn::Other,
            Stage::Attack(Side::Foe) | Stage::Damage(Side::Foe) if !is_target => Turn::Other,
            Stage::Attack(Side::Foe) | Stage::Damage(Side::Foe) => {
                Turn::Round((has_two && !is_reversed).into(), is_reversed)
            }
            _ => Turn::Round(is_reversed.into(), is_reversed),
        }
    }
}
