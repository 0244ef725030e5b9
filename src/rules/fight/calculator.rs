//! The odds calculator, for a duel whose numbers are typed in as `hero.STAT` and `foe.STAT`.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Duel, FightError, Fighter, Odds, Vitals};
use crate::rules::dice::DiceError;
use crate::rules::rulebook::{Rulebook, RulebookError, StatRule};
use crate::rules::{Fields, InputError, limits};

/// The hero's chance to win without Luck, and with the best use of it.
#[derive(Serialize)]
pub struct Answer {
    pub win: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub win_with_luck: Option<f64>,
}

/// The stats that one side needs for a duel, each with the name of its field.
pub fn parameters<'a>(book: &'a Rulebook, side: &str) -> Vec<(String, &'a StatRule)> {
    let luck = book.luck_stat().filter(|_| side == "hero");
    let stats = book.foe_stats().chain(book.health()).chain(luck);
    stats.map(|rule| (format!("{side}.{}", rule.id), rule)).collect()
}

/// Reads both sides' numbers from the form, and computes the odds.
pub fn solve(book: &Rulebook, fields: &Fields) -> Result<Answer, FightError> {
    let (Some(rules), Some(health)) = (&book.fight, book.health()) else {
        return Err(RulebookError::NotInRulebook("fight".into()).into());
    };
    if book.has_shifting_fight_stats() {
        return Err(FightError::ShiftingStats);
    }
    let luck = book.luck.as_ref().map(|luck| &luck.stat);
    let mut numbers = BTreeMap::new();
    for (name, rule) in [parameters(book, "hero"), parameters(book, "foe")].concat() {
        let range = match &rule.id {
            id if *id == health.id => 1..=limits::NUMBER,
            id if Some(id) == luck => 0..=limits::NUMBER,
            _ => limits::SIGNED,
        };
        let usual = [luck, rules.damage_bonus.as_ref()].contains(&Some(&rule.id)).then_some(0);
        let number = fields.number(&name, range.clone())?.or(usual);
        numbers.insert(name.clone(), number.ok_or(InputError::FieldOutOfRange(name, range))?);
    }
    if let Some(unknown) =
        fields.0.keys().find(|name| name.contains('.') && !numbers.contains_key(*name))
    {
        return Err(RulebookError::NotInRulebook(unknown.clone()).into());
    }

    let of = |side: &str, id: &str| numbers.get(&format!("{side}.{id}")).copied();
    let [hero, foe] =
        ["hero", "foe"].map(|side| Fighter::with(rules, |id| of(side, id)).unwrap_or_default());
    let [hero_hp, foe_hp] = ["hero", "foe"].map(|side| of(side, &health.id).unwrap_or(0));
    let vitals = Vitals {
        hero: hero_hp,
        foe: foe_hp,
        luck: luck.and_then(|id| of("hero", id)).unwrap_or(0),
    };
    let duel = Duel::new(rules, book.luck.as_ref(), hero, foe);
    let odds = Odds::of(&[(duel, foe_hp)], hero_hp, vitals.luck, limits::ODDS_STEPS)
        .map_err(|_| DiceError::TooCostlyForOdds)?;
    Ok(Answer {
        win: odds.to_win(Vitals { luck: 0, ..vitals }),
        win_with_luck: luck.map(|_| odds.to_win(vitals)),
    })
}
