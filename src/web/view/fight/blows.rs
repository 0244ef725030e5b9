//! Words a round that is stored in its older form, as blows.

use super::{FightFormatter, Paragraph};
use crate::rules::character::{Blow, RollOutcome, Side, Stage};
use crate::rules::dice::Throw;
use crate::rules::rulebook::LETHAL;
use crate::web::locale::Message;
use crate::web::view::names::signed;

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

impl FightFormatter<'_> {
    /// A blow that is waiting has cost no HP yet.
    pub(super) fn blow(&self, blow: &Blow, is_waiting: bool) -> Paragraph {
        Paragraph {
            throws: blow.throws.iter().filter(|throw| !throw.faces.is_empty()).cloned().collect(),
            sums: self.blow_roll(blow).map(|it| it.to_string()).unwrap_or_default(),
            result: if is_waiting { self.blow_threat(blow) } else { self.blow_result(blow) },
            is_waiting,
            is_harm: blow.outcome.hero_loss > 0,
            has_losses: blow.outcome.hero_loss + blow.outcome.foe_loss > 0,
        }
    }

    /// The sum behind a roll. `None` for fixed damage, which has none.
    fn blow_roll(&self, blow: &Blow) -> Option<Message> {
        let (locale, throw) = (self.locale, blow.throws.first()?);
        let sides =
            |side| if side == Side::Hero { (blow.hero, blow.foe) } else { (blow.foe, blow.hero) };
        let has_defence = self
            .book
            .fights
            .iter()
            .take(1)
            .filter_map(|it| it.roll("hero_attack"))
            .any(|it| it.adds.names().next().is_some());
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
    fn blow_result(&self, blow: &Blow) -> String {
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
    fn blow_threat(&self, blow: &Blow) -> String {
        let message = match (blow.outcome.hero_loss, blow.outcome.foe_loss) {
            (loss @ 1..LETHAL, 0) => self.locale.t("blow-hero-threatened").count(loss),
            (0, loss @ 1..LETHAL) => self.locale.t("blow-foe-threatened").count(loss),
            _ => return self.blow_result(blow),
        };
        message.with("foe", &blow.foe_name).to_string()
    }
}
