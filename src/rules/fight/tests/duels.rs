//! Tests of the definition of a round, and of the odds.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::rules::fight::{Duel, Fighter, Odds, Side, Stage, Vitals};
use crate::rules::limits::ODDS_STEPS;
use crate::rules::rulebook::built_in;

#[test]
fn odds_match_an_independent_calculation() {
    #[derive(Deserialize)]
    struct Case {
        query: BTreeMap<String, serde_json::Value>,
        win: f64,
        win_with_luck: Option<f64>,
    }
    #[derive(Deserialize)]
    struct Oracle {
        cases: Vec<Case>,
    }
    let oracle: Oracle =
        serde_json::from_str(include_str!("../../../../tests/data/fights.json")).unwrap();
    assert_eq!(oracle.cases.len(), 61);
    for Case { query, win, win_with_luck } in oracle.cases {
        let book = built_in(query["book"].as_str().unwrap());
        let rules = book.fight.as_ref().unwrap();
        let number = |side: &str, id: &str| {
            query
                .get(&format!("{side}.{id}"))
                .map_or(0, |it| it.as_i64().unwrap().try_into().unwrap())
        };
        let fighter = |side| Fighter::with(rules, |id| Some(number(side, id))).unwrap();
        let duel = Duel::new(rules, book.luck.as_ref(), fighter("hero"), fighter("foe"));
        let health = &book.health().unwrap().id;
        let vitals = Vitals {
            hero: number("hero", health),
            foe: number("foe", health),
            luck: number("hero", "luck"),
        };

        let odds = Odds::of(&[(duel, vitals.foe)], vitals.hero, vitals.luck, ODDS_STEPS).unwrap();
        assert!((odds.to_win(Vitals { luck: 0, ..vitals }) - win).abs() < 1e-9, "{query:?}");
        assert!((odds.to_win(vitals) - win_with_luck.unwrap_or(win)).abs() < 1e-9, "{query:?}");
    }
}

/// The cost and the losses of each outcome, between equals with an attack of 7.
fn outcomes(book: &str, stage: Stage, roll: i32, [hero, foe, luck]: [i32; 3]) -> Vec<[i32; 3]> {
    let (book, equal) = (built_in(book), Fighter { attack: 7, ..Fighter::default() });
    let duel = Duel::new(book.fight.as_ref().unwrap(), book.luck.as_ref(), equal, equal);
    let outcomes = duel.outcomes(stage, [roll, 0], Vitals { hero, foe, luck });
    outcomes.iter().map(|outcome| [outcome.cost, outcome.hero_loss, outcome.foe_loss]).collect()
}

#[test]
fn a_pool_of_luck_is_offered_only_where_it_changes_something() {
    let (attack, damage) = (Stage::Attack(Side::Hero), Stage::Damage(Side::Hero));
    assert_eq!(outcomes("harp", attack, 9, [9, 9, 6]), [[0, 0, 0], [2, 0, 0]]);
    assert_eq!(outcomes("harp", attack, 9, [9, 9, 1]).len(), 1, "too costly");
    assert_eq!(outcomes("harp", attack, 7, [9, 9, 6]).len(), 1, "a hit already");
    assert_eq!(
        outcomes("harp", Stage::Attack(Side::Foe), 7, [9, 9, 6]).len(),
        1,
        "not the hero's roll"
    );
    assert_eq!(
        outcomes("harp", damage, 5, [9, 9, 6]),
        [[0, 0, 5], [1, 0, 6], [2, 0, 7]],
        "the die ends at 6"
    );
    assert_eq!(
        outcomes("harp", damage, 3, [9, 4, 6]),
        [[0, 0, 3], [1, 0, 4]],
        "no more than kills"
    );
}

#[test]
fn a_test_of_luck_is_offered_only_where_it_could_help() {
    let count = |stage, vitals| outcomes("fighting-fantasy", stage, 2, vitals).len();
    let (dealt, taken) = (Stage::Damage(Side::Hero), Stage::Damage(Side::Foe));
    assert_eq!([[9, 3, 7], [9, 2, 7], [9, 9, 1]].map(|it| count(dealt, it)), [2, 1, 1]);
    assert_eq!([[2, 9, 7], [1, 9, 7], [9, 9, 0]].map(|it| count(taken, it)), [2, 1, 1]);
    assert_eq!(count(Stage::Escape, [9, 9, 7]), 2);
    let tested = |striker, roll| {
        outcomes("fighting-fantasy", Stage::LuckTest { striker, wound: 2 }, roll, [9, 9, 7])
    };
    assert_eq!([tested(Side::Hero, 7), tested(Side::Hero, 8)], [[[1, 0, 4]], [[1, 0, 1]]]);
    assert_eq!([tested(Side::Foe, 7), tested(Side::Foe, 8)], [[[1, 1, 0]], [[1, 3, 0]]]);
}

#[test]
fn a_huge_duel_is_refused_before_any_work() {
    let book = built_in("harp");
    let duel = Duel::new(
        book.fight.as_ref().unwrap(),
        book.luck.as_ref(),
        Fighter::default(),
        Fighter::default(),
    );
    for [hero, foe, luck] in [[999_999, 999_999, 0], [9, 9, 999_999]] {
        assert!(Odds::of(&[(duel.clone(), foe)], hero, luck, ODDS_STEPS).is_err());
    }
}
