//! A fight's rounds, offers and odds in plain words.

use super::wording::{Wording, signed};
use crate::rules::character::{Blow, Bout, Change, Halt, NoOdds, Source};
use crate::rules::dice::Throw;
use crate::rules::fight::{Side, Stage, Way};
use crate::rules::rulebook::LETHAL;
use crate::web::words::Message;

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
    // A sum is hard to follow across two lines.
    sum.replace(' ', "\u{a0}")
}

pub fn is_round(changes: &[Change]) -> bool {
    changes.iter().any(|it| matches!(it, Change::RoundBegun { .. } | Change::RoundResumed))
}

fn last_bout(changes: &[Change]) -> Option<&Bout> {
    changes.iter().rev().find_map(|change| match change {
        Change::Bout { after, .. } => Some(&**after),
        _ => None,
    })
}

impl Wording<'_> {
    /// The last round among these changes. Its blows tell every loss, so the stats are left out.
    pub fn round(&self, changes: &[Change]) -> String {
        let bout = last_bout(changes);
        let told = bout.map(|bout| {
            let blows =
                self.blows(bout.log.iter().chain(bout.pause.iter().map(|pause| &pause.blow)));
            let round = self.words.t("step-round").with("round", bout.rounds).with("blows", blows);
            if bout.pause.is_some() {
                self.words.t("blow-waits").with("blow", round)
            } else {
                round
            }
        });
        let halt = bout.and_then(|bout| bout.halt).map(|halt| self.halt(halt));
        let told = told.filter(|_| bout.is_some_and(|it| it.pause.is_some() || !it.log.is_empty()));
        let sentences = told.into_iter().chain(halt).chain(self.endings(changes));
        sentences.map(|it| it.to_string()).collect::<Vec<_>>().join(". ")
    }

    /// What came of that round, without its sums. `None` if there is nothing to tell yet.
    pub fn losses(&self, changes: &[Change]) -> Option<String> {
        let bout = last_bout(changes)?;
        let harmful = bout.log.iter().filter(|blow| blow.way.hero_loss + blow.way.foe_loss > 0);
        let mut losses: Vec<_> = harmful.map(|blow| self.blow_result(blow)).collect();
        losses.extend(bout.pause.iter().map(|pause| self.blow_threat(&pause.blow)));
        losses.retain(|loss| !loss.is_empty());
        if losses.is_empty() {
            bout.log.first()?;
            losses.push(self.words.t("blow-no-harm").to_string());
        }
        let label = self.words.t("round-play").with("round", bout.rounds);
        let told = self.words.t("labelled").with("label", label).with("text", losses.join(", "));
        let sentences = [told].into_iter().chain(self.endings(changes));
        Some(sentences.map(|it| it.to_string()).collect::<Vec<_>>().join(". "))
    }

    fn endings(&self, changes: &[Change]) -> impl Iterator<Item = Message> {
        let is_end =
            |it: &&Change| matches!(it, Change::FightDecided { .. } | Change::FightEnded { .. });
        changes.iter().filter(is_end).filter_map(|change| self.change(change))
    }

    /// The sum behind a roll. `None` for fixed damage, which has none.
    pub fn blow_roll(&self, blow: &Blow) -> Option<Message> {
        let (words, throw) = (self.words, blow.throws.first()?);
        let sides =
            |side| if side == Side::Hero { (blow.hero, blow.foe) } else { (blow.foe, blow.hero) };
        let has_defence = self.book.fight.as_ref().is_some_and(|rules| rules.defence.is_some());
        let message = match blow.stage {
            Stage::Clash { .. } => {
                let sums = words.t("blow-clash").with("sum", with_stat(throw, blow.hero.attack));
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
                    words.t("blow-attack")
                } else {
                    words.t("blow-foe-attack")
                };
                who.with("sum", with_stat(throw, adds)).with("target", target)
            }
            Stage::Damage(_) | Stage::Escape if !throw.dice.has_dice() => return None,
            Stage::Damage(side) => {
                words.t("blow-damage").with("sum", with_stat(throw, sides(side).0.damage_bonus))
            }
            Stage::Escape => words.t("blow-damage").with("sum", throw.working()),
            Stage::Table { .. } => words
                .t("blow-table")
                .with("sum", throw.working())
                .with("ratio", signed(blow.hero.attack - blow.foe.attack)),
            Stage::LuckTest { .. } => {
                let verdict = if throw.total <= blow.luck.into() {
                    words.t("blow-lucky")
                } else {
                    words.t("blow-unlucky")
                };
                verdict.with("sum", throw.working()).with("target", blow.luck)
            }
        };
        Some(message.with("foe", &blow.foe_name))
    }

    /// What came of a roll. Empty if the next roll tells.
    pub fn blow_result(&self, blow: &Blow) -> String {
        let (words, Way { cost, hero_loss, foe_loss, next }) = (self.words, blow.way);
        let of_foe = match foe_loss {
            0 => None,
            LETHAL.. => Some(words.t("blow-foe-killed")),
            _ => Some(words.t("blow-foe-loses").count(foe_loss)),
        };
        let of_hero = match hero_loss {
            0 => None,
            LETHAL.. => Some(words.t("blow-hero-killed")),
            _ => Some(words.t("blow-hero-loses").count(hero_loss)),
        };
        let unharmed =
            (hero_loss == 0 && foe_loss == 0 && next.is_none()).then(|| match blow.stage {
                Stage::Clash { is_parry: true } => words.t("blow-parried"),
                Stage::Clash { .. } => words.t("blow-tie"),
                Stage::Attack(_) => words.t("blow-miss"),
                _ => words.t("blow-no-harm"),
            });
        let is_paid = cost > 0 && !matches!(blow.stage, Stage::LuckTest { .. });
        let spent =
            is_paid.then(|| words.t("blow-spent").count(cost).with("luck", self.luck_name()));
        let parts = [spent, of_foe, of_hero, unharmed].into_iter().flatten();
        parts
            .map(|part| part.with("foe", &blow.foe_name).to_string())
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// What will come of a roll that waits, unless Luck is spent. No number has moved yet.
    pub fn blow_threat(&self, blow: &Blow) -> String {
        let message = match (blow.way.hero_loss, blow.way.foe_loss) {
            (loss @ 1..LETHAL, 0) => self.words.t("blow-hero-threatened").count(loss),
            (0, loss @ 1..LETHAL) => self.words.t("blow-foe-threatened").count(loss),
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

    pub fn luck_name(&self) -> &str {
        self.book.luck.as_ref().map_or("", |luck| self.stat_name(&luck.stat))
    }

    /// The label of a button that takes this way.
    pub fn offer(&self, way: &Way) -> Message {
        let words = self.words;
        let message = match way.next {
            _ if way.price() == 0 => words.t("offer-none"),
            Some(Stage::LuckTest { .. }) => words.t("offer-test"),
            Some(Stage::Damage(Side::Hero)) => words.t("offer-hit"),
            _ if way.foe_loss > 0 => words.t("offer-deal").with("amount", way.foe_loss),
            _ => words.t("offer-take").with("amount", way.hero_loss),
        };
        message.count(way.price()).with("luck", self.luck_name())
    }

    pub fn halt(&self, halt: Halt) -> Message {
        match halt {
            Halt::Rounds => self.words.t("halt-rounds"),
            Halt::FoeWeakened => self.words.t("halt-foe"),
            Halt::Wound => self.words.t("halt-wound"),
            Halt::Danger => self.words.t("halt-danger"),
            Halt::Weary => self.words.t("halt-weary"),
        }
    }

    pub fn no_odds(&self, why: NoOdds) -> Message {
        match why {
            NoOdds::Together => self.words.t("no-odds-together"),
            NoOdds::StopsEarly => self.words.t("no-odds-early"),
            NoOdds::TooCostly => self.words.t("no-odds-costly"),
            NoOdds::Escaping => self.words.t("no-odds-escaping"),
            NoOdds::Shifting => self.words.t("no-odds-shifting"),
            NoOdds::Unknown => self.words.t("no-odds"),
        }
    }

    pub fn source(&self, source: &Source) -> String {
        match source {
            Source::Option(option) => self.words.of(&option.name).to_owned(),
            Source::Item(item) => item.name.clone(),
            Source::EmptyList(list) => {
                self.words.t("list-empty").with("list", self.list_name(list)).to_string()
            }
            Source::Effect(extra) => extra.name.clone(),
        }
    }
}
