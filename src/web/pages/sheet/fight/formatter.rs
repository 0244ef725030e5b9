//! A fight's rounds, offers and odds in plain words.

use crate::rules::character::{Blow, Change, FightResult, FightState, Halt, Source};
use crate::rules::dice::Throw;
use crate::rules::fight::NoOdds;
use crate::rules::fight::{RollOutcome, Side, Stage};
use crate::rules::rulebook::{LETHAL, Rulebook};
use crate::web::locale::{Locale, Message};
use crate::web::view::names::signed;

pub struct FightFormatter<'a> {
    pub locale: Locale,
    pub book: &'a Rulebook,
}

/// `3 + 4 + 9 = 16`: a throw, and what a stat adds to it.
fn with_stat(throw: &Throw, stat: i32) -> String {
    let working = throw.working();
    let dice = working.split(" = ").next().unwrap_or_default();
    let sum = match stat {
        0 => working,
        _ => format!(
            "{dice} {} {} = {}",
            if stat < 0 { '−' } else { '+' },
            stat.abs(),
            throw.total + i64::from(stat)
        ),
    };
    // No-break spaces, since a sum is hard to follow across two lines.
    sum.replace(' ', "\u{a0}")
}

/// Whether these changes are a round of a fight.
pub fn is_round(changes: &[Change]) -> bool {
    changes.iter().any(|it| matches!(it, Change::RoundBegun { .. } | Change::RoundResumed))
}

fn last_fight_state(changes: &[Change]) -> Option<&FightState> {
    changes.iter().rev().find_map(|change| match change {
        Change::FightState { after, .. } => Some(&**after),
        _ => None,
    })
}

impl FightFormatter<'_> {
    /// The last round among these changes, in full. Its blows name every loss, so the changes to stats are not worded.
    pub fn round(&self, changes: &[Change]) -> String {
        let fight_state = last_fight_state(changes);
        let told = fight_state.map(|fight_state| {
            let blows = self.blows(
                fight_state.log.iter().chain(fight_state.pause.iter().map(|pause| &pause.blow)),
            );
            let round =
                self.locale.t("step-round").with("round", fight_state.rounds).with("blows", blows);
            if fight_state.pause.is_some() {
                self.locale.t("blow-waits").with("blow", round)
            } else {
                round
            }
        });
        let halt = fight_state.and_then(|fight_state| fight_state.halt).map(|halt| self.halt(halt));
        let told =
            told.filter(|_| fight_state.is_some_and(|it| it.pause.is_some() || !it.log.is_empty()));
        let sentences = told.into_iter().chain(halt).chain(self.endings(changes));
        sentences.map(|it| it.to_string()).collect::<Vec<_>>().join(". ")
    }

    /// The same round's losses, without its sums. It is `None` if nothing has been rolled yet.
    pub fn losses(&self, changes: &[Change]) -> Option<String> {
        let fight_state = last_fight_state(changes)?;
        let harmful = fight_state
            .log
            .iter()
            .filter(|blow| blow.outcome.hero_loss + blow.outcome.foe_loss > 0);
        let mut losses: Vec<_> = harmful.map(|blow| self.blow_result(blow)).collect();
        losses.extend(fight_state.pause.iter().map(|pause| self.blow_threat(&pause.blow)));
        losses.retain(|loss| !loss.is_empty());
        if losses.is_empty() {
            if fight_state.log.is_empty() {
                return None;
            }
            losses.push(self.locale.t("blow-no-harm").to_string());
        }
        let label = self.locale.t("round-play").with("round", fight_state.rounds);
        let told = self.locale.t("labelled").with("label", label).with("text", losses.join(", "));
        let sentences = [told].into_iter().chain(self.endings(changes));
        Some(sentences.map(|it| it.to_string()).collect::<Vec<_>>().join(". "))
    }

    fn endings(&self, changes: &[Change]) -> impl Iterator<Item = Message> {
        changes.iter().filter_map(|change| self.ending(change))
    }

    /// The sentence for a change that decides or ends a fight.
    pub fn ending(&self, change: &Change) -> Option<Message> {
        match change {
            Change::FightDecided { result } => Some(self.result(*result)),
            Change::FightEnded { result, .. } => {
                Some(self.locale.t("step-fight-ended").with("result", self.result(*result)))
            }
            _ => None,
        }
    }

    pub fn result(&self, result: FightResult) -> Message {
        match result {
            FightResult::Victory => self.locale.t("fight-victory"),
            FightResult::Escape => self.locale.t("fight-escape"),
            FightResult::Defeat => self.locale.t("fight-defeat"),
            FightResult::Stalemate => self.locale.t("fight-stalemate"),
        }
    }

    /// The sentence for a change outside a round: a halt, a new target or new options.
    pub fn state_change(&self, before: &FightState, after: &FightState) -> Message {
        match after.halt {
            Some(halt) if after.halt != before.halt => self.halt(halt),
            _ if after.target != before.target => self.locale.t("step-target"),
            _ => self.locale.t("step-terms"),
        }
    }

    /// The sum behind a roll. `None` for fixed damage, which has none.
    pub fn blow_roll(&self, blow: &Blow) -> Option<Message> {
        let (locale, throw) = (self.locale, blow.throws.first()?);
        let sides =
            |side| if side == Side::Hero { (blow.hero, blow.foe) } else { (blow.foe, blow.hero) };
        let has_defence = self.book.fight.as_ref().is_some_and(|rules| rules.defence.is_some());
        let message = match blow.stage {
            Stage::Clash { .. } => {
                let sums = locale.t("blow-clash").with("sum", with_stat(throw, blow.hero.attack));
                sums.with("other", with_stat(blow.throws.get(1)?, blow.foe.attack))
            }
            Stage::Attack(side) => {
                let (striker, struck) = sides(side);
                let (adds, target) = if has_defence {
                    (striker.attack, struck.defence)
                } else {
                    (0, striker.attack)
                };
                let who = if side == Side::Hero {
                    locale.t("blow-attack")
                } else {
                    locale.t("blow-foe-attack")
                };
                who.with("sum", with_stat(throw, adds)).with("target", target)
            }
            Stage::Damage(_) | Stage::Escape if !throw.dice.has_dice() => return None,
            Stage::Damage(side) => {
                locale.t("blow-damage").with("sum", with_stat(throw, sides(side).0.damage_bonus))
            }
            Stage::Escape => locale.t("blow-damage").with("sum", throw.working()),
            Stage::Table { .. } => locale
                .t("blow-table")
                .with("sum", throw.working())
                .with("ratio", signed(blow.hero.attack - blow.foe.attack)),
            Stage::LuckTest { .. } => {
                let verdict = if throw.total <= blow.luck.into() {
                    locale.t("blow-lucky")
                } else {
                    locale.t("blow-unlucky")
                };
                verdict.with("sum", throw.working()).with("target", blow.luck)
            }
        };
        Some(message.with("foe", &blow.foe_name))
    }

    /// What came of a roll. It is empty if that depends on the next roll, as a hit does on its damage.
    pub fn blow_result(&self, blow: &Blow) -> String {
        let (locale, RollOutcome { cost, hero_loss, foe_loss, next }) = (self.locale, blow.outcome);
        let of_foe = match foe_loss {
            0 => None,
            LETHAL.. => Some(locale.t("blow-foe-killed")),
            _ => Some(locale.t("blow-foe-loses").count(foe_loss)),
        };
        let of_hero = match hero_loss {
            0 => None,
            LETHAL.. => Some(locale.t("blow-hero-killed")),
            _ => Some(locale.t("blow-hero-loses").count(hero_loss)),
        };
        let unharmed =
            (hero_loss == 0 && foe_loss == 0 && next.is_none()).then(|| match blow.stage {
                Stage::Clash { is_parry: true } => locale.t("blow-parried"),
                Stage::Clash { .. } => locale.t("blow-tie"),
                Stage::Attack(_) => locale.t("blow-miss"),
                _ => locale.t("blow-no-harm"),
            });
        let is_paid = cost > 0 && !matches!(blow.stage, Stage::LuckTest { .. });
        let spent = is_paid.then(|| {
            locale.t("blow-spent").count(cost).with("luck", self.locale.luck_name(self.book))
        });
        let parts = [spent, of_foe, of_hero, unharmed].into_iter().flatten();
        parts
            .map(|part| part.with("foe", &blow.foe_name).to_string())
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// What will come of a paused roll unless Luck is spent. No HP has been lost yet.
    pub fn blow_threat(&self, blow: &Blow) -> String {
        let message = match (blow.outcome.hero_loss, blow.outcome.foe_loss) {
            (loss @ 1..LETHAL, 0) => self.locale.t("blow-hero-threatened").count(loss),
            (0, loss @ 1..LETHAL) => self.locale.t("blow-foe-threatened").count(loss),
            _ => return self.blow_result(blow),
        };
        message.with("foe", &blow.foe_name).to_string()
    }

    /// A sentence for each roll, with what came of it.
    pub fn blows<'b>(&self, blows: impl Iterator<Item = &'b Blow>) -> String {
        let mut told = String::new();
        for blow in blows {
            let roll = self.blow_roll(blow).map(|it| it.to_string()).unwrap_or_default();
            for (joint, part) in [(". ", roll), (", ", self.blow_result(blow))] {
                told += if told.is_empty() || part.is_empty() { "" } else { joint };
                told += &part;
            }
        }
        told
    }

    /// The label of the button that picks this outcome.
    pub fn offer(&self, outcome: &RollOutcome) -> Message {
        let locale = self.locale;
        let message = match outcome.next {
            _ if outcome.price() == 0 => locale.t("offer-none"),
            Some(Stage::LuckTest { .. }) => locale.t("offer-test"),
            Some(Stage::Damage(Side::Hero)) => locale.t("offer-hit"),
            _ if outcome.foe_loss > 0 => locale.t("offer-deal").with("amount", outcome.foe_loss),
            _ => locale.t("offer-take").with("amount", outcome.hero_loss),
        };
        message.count(outcome.price()).with("luck", self.locale.luck_name(self.book))
    }

    pub fn halt(&self, halt: Halt) -> Message {
        match halt {
            Halt::Rounds => self.locale.t("halt-rounds"),
            Halt::FoeWeakened => self.locale.t("halt-foe"),
            Halt::Wound => self.locale.t("halt-wound"),
            Halt::Danger => self.locale.t("halt-danger"),
            Halt::RoundLimit => self.locale.t("halt-weary"),
        }
    }

    pub fn no_odds(&self, why: NoOdds) -> Message {
        match why {
            NoOdds::Together => self.locale.t("no-odds-together"),
            NoOdds::StopsEarly => self.locale.t("no-odds-early"),
            NoOdds::TooCostly => self.locale.t("no-odds-costly"),
            NoOdds::Escaping => self.locale.t("no-odds-escaping"),
            NoOdds::Shifting => self.locale.t("no-odds-shifting"),
            NoOdds::Unknown => self.locale.t("no-odds"),
        }
    }

    pub fn source(&self, source: &Source) -> String {
        match source {
            Source::Option(option) => self.locale.text(&option.name).to_owned(),
            Source::Item(item) => item.name.clone(),
            Source::EmptyList(list) => {
                self.locale.t("list-empty").with("list", self.locale.list_name(list)).to_string()
            }
            Source::Effect(extra) => extra.name.clone(),
        }
    }
}
