//! Tests of dice notation, throws and distributions.

use std::collections::BTreeMap;

use proptest::prelude::*;
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde::Deserialize;

use super::*;
use crate::rules::limits::ODDS_STEPS;

fn dice(text: &str) -> Dice {
    text.parse().unwrap()
}

#[test]
fn dice_are_read_as_people_type_them_and_written_one_way() {
    for (typed, written) in [
        ("d6| 1 D 6 |1 dé|1dé|dé|1 DÉ|1 de\u{301}|W6", "1d6"),
        ("2D6|2W6|2 dés|((2d6))|+2d6|\u{feff}2d6\n", "2d6"),
        ("2d6 x 4|2d6×4|2d6*4|2D6X4|2 dés x 4", "2d6 × 4"),
        ("1d6 − 1|1d6–1|1d6\u{a0}-\u{202f}1", "1d6 − 1"),
        ("1d20+-5", "1d20 + −5"),
        ("d%", "1d100"),
        ("4d6KH3|4d6 kh 3", "4d6kh3"),
        ("2d20dl|2d20dl1", "2d20dl1"),
        ("10+r", "10 + R"),
        ("d66|D66", "d66"),
        ("1d66", "1d66"),
        ("5d6k2|5D6K2", "5d6kh2"),
        ("2d6!", "2d6!"),
        ("3d6r1", "3d6r1"),
        ("1d8ro1", "1d8ro1"),
        ("4dF|4df", "4dF"),
        ("7d6>=5|7d6 ≥ 5", "7d6≥5"),
        ("3 dice + 6|3 Dice+6", "3d6 + 6"),
        ("(1d6+2)*3", "(1d6 + 2) × 3"),
        ("10-(1d4-1d4)", "10 − (1d4 − 1d4)"),
        ("-(2*3)+(4*5)", "−(2 × 3) + 4 × 5"),
    ] {
        for typed in typed.split('|') {
            assert_eq!(dice(typed).to_string(), written, "{typed}");
        }
    }
}

#[test]
fn a_refusal_has_its_cause_and_position() {
    let leftover = |text: &str| SyntaxErrorKind::Leftover(text.into());
    for (typed, position, kind) in [
        ("", 1, SyntaxErrorKind::Missing),
        ("2d6 +", 6, SyntaxErrorKind::Missing),
        ("()", 2, SyntaxErrorKind::Missing),
        ("2 3", 3, leftover("3")),
        ("2 dés Épée", 7, leftover("Épée")),
        ("luck", 1, leftover("luck")),
        ("1.5", 2, leftover(".5")),
        ("4d6kh3kl1", 7, leftover("kl1")),
        ("2d6)", 4, leftover(")")),
        ("1+(2d6", 3, SyntaxErrorKind::Unclosed),
        ("0d6", 1, SyntaxErrorKind::Count),
        ("1+101d6", 3, SyntaxErrorKind::Count),
        ("1d0", 3, SyntaxErrorKind::Sides),
        ("1d1001", 3, SyntaxErrorKind::Sides),
        ("2d", 3, SyntaxErrorKind::Sides),
        ("2d6kh3", 4, SyntaxErrorKind::Kept(2)),
        ("2d6dl2", 4, SyntaxErrorKind::Kept(2)),
        ("99999999999999999999999", 1, SyntaxErrorKind::LargeNumber),
        ("999999*999999*999999", 14, SyntaxErrorKind::Overflow),
        (&format!("{}1{}", "(".repeat(17), ")".repeat(17)), 17, SyntaxErrorKind::TooDeep),
        (&("1+".repeat(100) + "1"), 201, SyntaxErrorKind::TooLong(200)),
    ] {
        assert_eq!(typed.parse::<Dice>(), Err(SyntaxError { position, kind }), "{typed}");
    }
    assert_eq!(dice(&format!("{}1{}", "(".repeat(16), ")".repeat(16))), dice("1"));
}

#[test]
fn a_formula_tells_names_from_dice() {
    let formula = Dice::formula("Dex + d6 x rank - wizard*R + d").unwrap();
    assert_eq!(
        formula.names().map(|it| it.text.as_str()).collect::<Vec<_>>(),
        ["dex", "rank", "wizard", "d"]
    );
    assert_eq!(formula.filled(&|_: &str| -2).unwrap().to_string(), "−2 + 1d6 × −2 − −2 × R + −2");
}

#[test]
fn a_throw_shows_its_dropped_dice_and_its_working() {
    let throw = Throw { dice: dice("4d6dl1*2-2d4"), faces: vec![5, 1, 6, 1, 4, 3], total: 17 };
    let dropped: Vec<_> = throw.each_die().iter().map(|die| die.is_dropped).collect();
    assert_eq!(dropped, [false, false, false, true, false, false]);
    assert_eq!(throw.working(), "(5 + 1 + 6) × 2 − (4 + 3) = 17");
    assert_eq!(dice("2d6").typed(9).working(), "9");
}

#[test]
fn chances_match_an_independent_calculation() {
    #[derive(Deserialize)]
    struct Case {
        expr: String,
        min: i64,
        max: i64,
        mean: f64,
        #[serde(default)]
        distribution: BTreeMap<i64, f64>,
        #[serde(default)]
        p_at_most: BTreeMap<i64, f64>,
    }
    #[derive(Deserialize)]
    struct Oracle {
        cases: Vec<Case>,
    }
    let oracle: Oracle =
        serde_json::from_str(include_str!("../../../tests/data/dice.json")).unwrap();
    assert_eq!(oracle.cases.len(), 47);
    for Case { expr, min, max, mean, distribution, p_at_most } in oracle.cases {
        let ours = dice(&expr).distribution(ODDS_STEPS).unwrap();
        assert_eq!((dice(&expr).lowest(), dice(&expr).highest()), (min, max), "{expr}");
        assert!((ours.mean() - mean).abs() < 1e-9, "{expr}");
        assert!(
            distribution.is_empty() || ours.0.iter().map(|it| &it.0).eq(distribution.keys()),
            "{expr}"
        );
        for ((total, chance), expected) in ours.0.iter().zip(distribution.values()) {
            assert!((chance / expected - 1.0).abs() < 1e-9, "{expr} = {total}");
        }
        for (target, expected) in p_at_most {
            assert!((ours.chance(|total| total <= target) - expected).abs() < 1e-9, "{expr}");
        }
    }
}

#[test]
fn what_is_too_costly_for_odds_still_rolls() {
    for text in ["100d1000kh50", "100d1000*100d1000", "100d1000+100d1000", "1d1000*1d1000*1d1000"] {
        assert_eq!(dice(text).distribution(ODDS_STEPS), Err(TooCostly), "{text}");
        assert!(dice(text).throw(&mut StdRng::seed_from_u64(4)).total > 0);
    }
}

fn any_dice() -> impl Strategy<Value = String> {
    "[0-9]|R|[2-4]d[1-6](k[hl][12]|d[hl]1)?|d66|[1-3]dF|[2-4]d[3-6](r1|ro2|>=3|r1k1)"
        .prop_recursive(3, 6, 2, |inner| {
            (inner.clone(), "[-+x]-?", inner)
                .prop_map(|(left, sign, right)| format!("({left}){sign}({right})"))
        })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, ..crate::rules::seeded() })]

    #[test]
    fn throws_fall_as_their_chances_say_and_read_back(text in any_dice()) {
        let (dice, mut rng) = (dice(&text), StdRng::seed_from_u64(4));
        let odds = dice.distribution(ODDS_STEPS).unwrap();
        let throws: Vec<_> = (0..1000).map(|_| dice.throw(&mut rng)).collect();
        let middle = dice.lowest().midpoint(dice.highest());
        let seen: f64 = throws.iter().filter(|it| it.total <= middle).map(|_| 0.001).sum();
        prop_assert!((seen - odds.chance(|total| total <= middle)).abs() < 0.06);
        prop_assert!(throws.iter().all(|it| odds.0.binary_search_by_key(&it.total, |it| it.0).is_ok()));

        let stored = serde_json::to_string(&throws[0]).unwrap();
        prop_assert_eq!(&serde_json::from_str::<Throw>(&stored).unwrap(), &throws[0]);
        let working = throws[0].working();
        prop_assert_eq!(Dice::stored(working.split(" = ").next().unwrap()).unwrap().lowest(), throws[0].total);
    }

    #[test]
    fn no_text_breaks_the_parser(text in "[0-9dDkhlroF!>=%()+*x éWR−-]{0,14}|\\PC{0,8}") {
        match text.parse::<Dice>() {
            Ok(dice) => prop_assert_eq!(dice.to_string().parse(), Ok(dice)),
            Err(error) => prop_assert!(error.position <= text.chars().count() + 1),
        }
    }
}

#[test]
fn stored_dice_hold_the_longest_that_can_be_typed_and_no_endless_sum() {
    let longest: Dice = ["d%"; 67].join("+").parse().unwrap();
    assert_eq!(Dice::stored(&longest.to_string()), Ok(longest));
    let refused = Dice::stored(&("1+".repeat(200_000) + "1")).unwrap_err();
    assert!(matches!(refused.kind, SyntaxErrorKind::TooLong(_)));
}

#[test]
fn the_dice_that_players_type_have_their_worked_out_chances() {
    let (sixth, third) = (1.0_f64 / 6.0, 1.0_f64 / 3.0);
    for (text, mean, total, chance) in [
        ("d66", 38.5, 11, 1.0 / 36.0),
        ("d66", 38.5, 17, 0.0),
        ("1d66", 33.5, 17, 1.0 / 66.0),
        ("5d6k2", 77217.0 / 7776.0, 2, sixth.powi(5)),
        ("2d6!", 8.4, 7, 4.0 / 36.0),
        ("1d6!", 4.2, 13, sixth.powi(3)),
        ("1d6!", 4.2, 6, 0.0),
        ("3d6r1", 12.0, 6, 0.008),
        ("1d8ro1", 4.9375, 1, 1.0 / 64.0),
        ("4dF", 0.0, -4, third.powi(4)),
        ("7d6>=5", 7.0 / 3.0, 0, (2.0 * third).powi(7)),
        ("3 dice + 6", 16.5, 9, sixth.powi(3)),
    ] {
        let odds = dice(text).distribution(ODDS_STEPS).unwrap();
        assert!((odds.mean() - mean).abs() < 1e-9, "{text}: {}", odds.mean());
        assert!((odds.chance(|it| it == total) - chance).abs() < 1e-9, "{text}");
    }
}

#[test]
fn a_formula_rounds_compares_and_counts_its_dice() {
    let scope = |name: &str| if name == "rating" { 25 } else { -7 };
    for (formula, filled) in [
        ("floor(rating / 10)", "2"),
        ("ceil(rating / 2)", "13"),
        ("round(rating / 10)", "3"),
        ("floor(adds / 2)", "−4"),
        ("min(rating, 3, adds)", "−7"),
        ("max(0, adds)", "0"),
        ("rating > 9 and adds < 0", "1"),
        ("if(adds > 0, 1d4, 2d6)", "2d6"),
        ("(floor(rating / 10) + 1)d6", "3d6"),
        ("(adds)d6", "0"),
    ] {
        assert_eq!(Dice::formula(formula).unwrap().filled(&scope).unwrap().to_string(), filled);
    }
    for (formula, kind) in [
        ("rating / 2", SyntaxErrorKind::Rounding),
        ("floor(rating / 0)", SyntaxErrorKind::DivisionByZero),
        ("floor(9 / rating)", SyntaxErrorKind::DivisionByZero),
    ] {
        assert_eq!(Dice::formula(formula).unwrap_err().kind, kind, "{formula}");
    }
    assert!(Dice::formula("floor(9 / max(1, rating))").is_ok());
}

#[test]
fn real_dice_are_read_as_faces_or_as_totals_and_never_guessed() {
    let read = |typed: &str| {
        let mut real = RealDice::of(typed);
        let rolls =
            ["2d6", "1d6+1", "2d6"].map(|it| real.faces(&dice(it), false).map(|it| it.total));
        rolls.into_iter().collect::<Result<Vec<_>, _>>()
    };
    for typed in ["7, 6, 12", "3,4,6,6,6", "34666", "3.4.6.6.6"] {
        assert_eq!(read(typed), Ok(vec![7, 7, 12]), "{typed}");
    }
    assert_eq!(read("12, 6, 7"), Ok(vec![12, 7, 7]));
    assert_eq!(read("3,4,6,12"), Err(DiceError::AmbiguousFaces("12".into())));
    assert_eq!(
        read("34,6,66"),
        Err(DiceError::NotAFace { typed: "34".into(), dice: "2d6".into() })
    );
    assert_eq!(read("347"), Err(DiceError::NotAFace { typed: "7".into(), dice: "1d6".into() }));
    for (text, typed, total) in [
        ("2d6!+1", "5,4", 6),
        ("1d6+1d4", "9", 9),
        ("d66", "35", 35),
        ("1d6+2", "8", 8),
        ("1d6*2-1", "8", 7),
    ] {
        assert_eq!(RealDice::sums(typed).faces(&dice(text), false).unwrap().total, total, "{text}");
    }
    assert_eq!(read("3463"), Err(DiceError::TooFewFaces("2d6".into())));
    assert_eq!(
        RealDice::of("8").faces(&dice("2d6"), true),
        Err(DiceError::FacesNeeded("2d6".into()))
    );
}
