//! Tests of what a book can put on a sheet: creation, gear, words, companions and checks.

use std::collections::BTreeSet;

use rand::SeedableRng;
use rand::rngs::StdRng;

use super::Game;
use crate::rules::InputError;
use crate::rules::character::{CharacterError, Draft};
use crate::rules::rulebook::{built_in, load};

fn game_of(text: &str) -> Game {
    let (book, mut rng) = (
        load(&format!("format = 1\ntitle = 'Mine'\n{text}")).unwrap().book,
        StdRng::seed_from_u64(4),
    );
    Game { hero: Draft::sample(&book, &mut rng), book: book.into(), rng }
}

#[test]
fn the_best_of_three_rolls_stands() {
    let (book, mut rng) = (built_in("grailquest"), StdRng::seed_from_u64(4));
    let lives = (0..1000).map(|_| f64::from(Draft::roll(&book, &mut rng).stats["life"].value));
    let mean = lives.sum::<f64>() / 1000.0;
    assert!((35.2..37.2).contains(&mean), "{mean}, where one roll gives 28");
}

#[test]
fn points_are_shared_out_until_none_can_be_spent() {
    let book = load(
        "format = 1\ntitle = 'Mine'\nstats.wits = { name = 'Wits', start = 3 }\n[choices.talents]\nname = 'Talents'\npoints = 5\n\
         options.witty = { name = 'Wits', effects = [{ stat = 'wits', add = 1 }], most = 3 }\noptions.rich = { name = 'Rich', cost = 3 }",
    );
    let (book, mut draft) = (book.unwrap().book, Draft::default());
    let mut take = |option| draft.choose(&book, "talents", option);
    assert_eq!(
        [take("rich"), take("rich"), take("witty")],
        [Ok(()), Err(CharacterError::NoPointsLeft), Ok(())]
    );
    assert_eq!(draft.hero(&book, "en"), Err(CharacterError::NotChosenYet));
    let choice = &book.choices[0];
    draft.share(choice, &choice.options[1], false).unwrap();
    let mut take = |option| draft.choose(&book, "talents", option);
    assert_eq!(
        [take("witty"), take("witty"), take("witty")],
        [Ok(()), Ok(()), Err(CharacterError::NoPointsLeft)]
    );
    assert_eq!(draft.hero(&book, "en").unwrap().stat(&book.stats[0]).value, 6);
}

#[test]
fn a_class_sets_the_dice() {
    let text = "format = 1\ntitle = 'Mine'\nstats.life = { name = 'Life', role = 'health', max = '1d2' }\n\
        [choices.class]\nname = 'Class'\noptions.troll = { name = 'Troll', stats.life = '1d3+20' }";
    let (book, mut rng) = (load(text).unwrap().book, StdRng::seed_from_u64(4));
    let lives: BTreeSet<_> = (0..60)
        .map(|_| Draft::sample(&book, &mut rng).stat(&book.stats[0]))
        .map(|it| (it.value, it.max))
        .collect();
    assert_eq!(lives, [21, 22, 23].map(|it| (it, Some(it))).into());
}

#[test]
fn a_party_has_only_those_who_set_out() {
    let mut game =
        Game::of("blood-sword", "party=two first_class=first_warrior second_class=second_sage");
    assert_eq!(
        ["first_prowess", "first_endurance", "first_damage_bonus"].map(|id| game.total(id)),
        [8, 12, 1]
    );
    assert_eq!(
        game.hero.effective_stats(&game.book).fighters(&game.book.fights[0]),
        ["first", "second"]
    );
    game.play_all("check&check=prowess/first_prowess&result=8 set&stat=first_endurance&value=0");
    assert!(game.hero.rolls[0].has_passed() && !game.hero.is_dead(&game.book));
    assert_eq!(
        game.play("check&check=prowess/third_prowess"),
        Err(CharacterError::NotPossibleNow.into())
    );
}

#[test]
fn a_stat_can_be_negative_or_come_from_thresholds() {
    let mut game = Game::of("vulcanverse", "");
    game.play_all("adjust&stat=charm&by=-2 set&stat=grace&value=-3 adjust&stat=strength&by=9");
    assert_eq!(["charm", "grace", "strength"].map(|id| game.total(id)), [-2, -3, 5]);

    let mut game = Game::of("tunnels-and-trolls", "");
    game.play_all("set&stat=strength&value=14 set&stat=dexterity&value=10 set&stat=luck&value=4");
    assert_eq!(game.total("adds"), 2 - 5);
}

#[test]
fn a_slot_holds_one_thing_and_an_item_can_set_a_stat() {
    let mut game = Game::of("destinyquest", "path=warrior");
    game.play_all("add-item&name=Club&slot=main_hand edit-item&item=1&bonus-brawn=1 add-item&name=Axe&slot=main_hand");
    game.play_all(
        "edit-item&item=2&bonus-brawn=3 add-item&name=Cap&slot=head edit-item&item=3&bonus-brawn=2",
    );
    assert_eq!((game.total("brawn"), game.total("health")), (5, 45));
    game.play_all("edit-item&item=1&equipped=true");
    assert_eq!(game.total("brawn"), 3);
    game.play_all("set&stat=speed&value=2 edit-item&item=3&bonus-speed=%3D7");
    assert_eq!(game.total("speed"), 7);
    game.play_all("edit-item&item=3&list=backpack");
    assert_eq!((game.total("speed"), game.total("brawn")), (2, 1));
    let refused = InputError::FieldOutOfRange("bonus-health".into(), -999_999..=999_999);
    assert_eq!(game.play("edit-item&item=3&bonus-health=%3D7"), Err(refused.into()));
}

#[test]
fn only_the_best_bonus_counts_for_a_stat_that_says_so() {
    let mut game = game_of("stats.a = { name = 'A', best_bonus_only = true }\nstats.b.name = 'B'");
    game.play_all("add-item&name=X add-item&name=Y edit-item&item=1&bonus-a=1&bonus-b=1 edit-item&item=2&bonus-a=2&bonus-b=2");
    assert_eq!((game.total("a"), game.total("b")), (2, 3));
}

#[test]
fn a_word_is_ticked_once_however_it_is_typed() {
    let mut game =
        game_of("lists.codes = { name = 'Codes', words = [{ en = 'Oak', fr = 'Chêne' }] }");
    game.play_all("word&list=codes&add=Oak word&list=codes&add=CH%C3%8ANE add-item&name=oak add-item&name=Elm");
    assert_eq!(
        game.hero.items.iter().map(|it| it.name.as_str()).collect::<Vec<_>>(),
        ["Oak", "Elm"]
    );
    game.play_all("word&list=codes&remove=Ch%C3%AAne word&list=codes&remove=Oak");
    assert_eq!(game.hero.items.len(), 1);
}

#[test]
fn a_check_has_any_comparison_special_results_and_effects() {
    let mut game = game_of(
        "stats.wits = { name = 'Wits', start = 2 }\nstats.fame.name = 'Fame'\nstats.hurt.name = 'Hurt'\n\
         [checks.trial]\nname = 'Trial'\ndice = '2d6'\nstat = 'wits'\ndifficulty = 9\ncompare = '>='\n\
         cases = [{ if = 'roll == 12', passes = true }, { if = 'roll.double', passes = false }]\n\
         on_pass = [{ stat = 'fame', add = 1 }]\non_fail = [{ stat = 'hurt', add = 'roll' }]",
    );
    let mut passes = |form: &str| {
        game.play_all(&format!("check&check=trial&{form}"));
        game.hero.rolls[0].has_passed()
    };
    let verdicts =
        ["result=3,4", "result=24", "result=5,5", "result=66&difficulty=30"].map(&mut passes);
    assert_eq!(
        (verdicts, game.total("fame"), game.total("hurt")),
        ([true, false, false, true], 2, 16)
    );
    let odds = game.hero.effective_stats(&game.book).check_odds(&game.book.checks[0], 2).unwrap();
    assert!(
        (odds.chance(Some(9)) - 19.0 / 36.0).abs() < 1e-12
            && (odds.chance(Some(30)) - 1.0 / 36.0).abs() < 1e-12
    );
}

#[test]
fn a_stat_can_give_a_check_its_dice() {
    let mut game = game_of(
        "stats.wits = { name = 'Wits', start = 3 }\n\
        checks.pool = { name = 'Pool', dice = '(score)d6>=5', stat = 'wits', difficulty = 1, compare = '>=' }",
    );
    let odds = game.hero.effective_stats(&game.book).check_odds(&game.book.checks[0], 3).unwrap();
    assert!((odds.chance(Some(1)) - 19.0 / 27.0).abs() < 1e-12);
    game.play_all("check&check=pool&result=0");
    assert!(!game.hero.rolls[0].has_passed(), "the score is not added as well");
}
