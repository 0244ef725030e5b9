//! What a browser sends after playing with no connection: its own dice, and foes that have no id yet.

use super::*;

#[test]
fn every_kind_of_roll_takes_the_faces_that_the_browser_rolled() {
    for (form, faces, total) in [
        ("roll&dice=2d6&faces=3+4", vec![3, 4], 7),
        ("roll&dice=2d6&add=-2&faces=1+1", vec![1, 1], 0),
        ("roll&dice=d66&faces=3+4", vec![3, 4], 34),
        ("roll&dice=R&faces=0", vec![0], 0),
        ("roll&dice=2d20&faces=1+12", vec![1, 12], 13),
        ("roll-damage&dice=2d6%2B1&faces=6+5", vec![6, 5], 12),
        ("change&stat=hp&value=-1d6&faces=4", vec![4], 4),
    ] {
        let mut game = Game::new();
        game.play(form).expect(form);
        let throw = &game.hero.rolls[0].throw;
        assert_eq!((&throw.faces, throw.total), (&faces, total), "{form}");
    }
}

#[test]
fn a_check_is_judged_on_those_faces_and_has_its_effects() {
    let mut game = Game::of("fighting-fantasy", "potion=skill_potion");
    game.play_all("set&stat=luck&value=7 check&check=luck&faces=3+4 check&check=luck&faces=3+4");
    assert_eq!(game.hero.rolls.iter().map(Roll::has_passed).collect::<Vec<_>>(), [false, true]);
    assert_eq!(game.total("luck"), 5);
}

#[test]
fn faces_that_the_dice_cannot_show_are_refused() {
    for faces in ["7+1", "0+1", "3", "1+2+3", "a+b", "-1+2", "99999999999+1"] {
        let played = Game::new().play(&format!("roll&dice=2d6&faces={faces}"));
        assert!(played.is_err(), "{faces}: {played:?}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_faces_are_kept_as_they_are(
        (sides, faces) in (1u16..=1000).prop_flat_map(|sides| (Just(sides), prop::collection::vec(1..=sides, 1..8))),
    ) {
        let mut game = Game::new();
        let typed = faces.iter().map(u16::to_string).collect::<Vec<_>>().join("+");
        game.play(&format!("roll&dice={}d{sides}&faces={typed}", faces.len())).unwrap();
        prop_assert_eq!(&game.hero.rolls[0].throw.faces, &faces);
    }
}

fn foes_hp(game: &Game) -> Vec<i32> {
    game.hero.fight.iter().flat_map(|it| &it.combatants).filter_map(|it| it.hp).collect()
}

#[test]
fn a_tag_stands_for_the_foe_that_was_added_with_it() {
    let mut game = Game::of("fighting-fantasy", "potion=skill_potion");
    game.play_all(
        "fight:add&name=Rat&stat-skill=3&hp=4&count=2&tags=ta+tb fight:add&name=Orc+6+7;Elf+8+9&tags=tc+td
         fight:damage&combatant=tb&amount=1 fight:damage&combatant=td&amount=4",
    );
    assert_eq!(foes_hp(&game), [4, 3, 7, 5]);
    assert_eq!(game.hero.check_same_fight("td"), Ok(()));
    assert_eq!(game.hero.check_same_fight("tz"), Err(FightError::NoFight));
}

#[test]
fn no_foe_is_tagged_if_the_browser_expected_another_number() {
    let mut game = Game::of("fighting-fantasy", "potion=skill_potion");
    game.play_all("fight:add&name=Orc+6+7;Elf+8+9&tags=ta");
    for combatant in ["ta", ""] {
        assert!(game.play(&format!("fight:damage&combatant={combatant}&amount=1")).is_err());
    }
    assert_eq!(foes_hp(&game), [7, 9]);
}

#[test]
fn a_wound_that_names_its_stat_counts_after_the_fight_has_ended() {
    let mut game = Game::new();
    game.play_all(
        "fight:damage&combatant=hero&amount=5&stat=hp fight:heal&combatant=hero&amount=2&stat=hp",
    );
    assert_eq!(game.total("hp"), 17);
    assert_eq!(game.play("fight:damage&combatant=hero&amount=5"), Err(FightError::NoFight.into()));
}
