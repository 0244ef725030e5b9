//! Tests of the fight's buttons and options.

use super::KAI;
use crate::rules::Game;
use crate::rules::character::{FightResult, FightState, Halt};
use crate::rules::dice::DiceError;
use crate::rules::fight::{FightError, NoOdds};

#[test]
fn in_an_opposed_round_the_lower_sum_is_wounded() {
    let mut game = Game::fantasy(0, "hp=5");
    assert_eq!(
        [game.round("8,7"), game.round("7,7"), game.round("2,3")],
        [[12, 3], [12, 3], [10, 3]]
    );
    assert_eq!(
        game.play("round&play=next&rolls=8,1"),
        Err(FightError::Dice(DiceError::NotOnTheDice("2d6".into(), 2..=12)).into())
    );
    assert_eq!(game.hero.fight_state.rounds, 3);
}

#[test]
fn a_table_wounds_both_at_once_and_evading_only_the_hero() {
    let mut game = Game::of("lone-wolf", KAI);
    game.play_all("set&stat=combat_skill&value=15 set&stat=endurance&value=20 fight:add&name=Giak&hp=12&stat-combat_skill=15");
    assert_eq!(game.round("1"), [15, 8], "a ratio of +2");
    game.play_all("set-terms&off-mindblast=true");
    assert_eq!(game.round("1"), [10, 5], "a ratio of 0");
    game.play_all("round&play=escape&rolls=2");
    assert_eq!((game.vitals(), game.hero.last_fight), (vec![6], Some(FightResult::Escape)));

    game.play_all("set&stat=endurance&value=1 fight:add&name=Giak&hp=1&stat-combat_skill=17");
    assert_eq!((game.round("1"), game.result()), (vec![0, 0], Some(FightResult::Defeat)));
}

#[test]
fn foes_come_in_turn_or_together_where_a_win_only_parries() {
    let mut game = Game::fantasy(0, "hp=2&count=3");
    assert_eq!(game.round("8,7"), [12, 0, 2, 2]);
    game.play_all("set-terms&together=true target&combatant=4");
    assert_eq!(game.odds(), Err(NoOdds::Together));
    assert_eq!([game.round("7,7,12,2"), game.round("8,7,2,12")], [[12, 0, 2, 2], [10, 0, 2, 0]]);
    assert!(game.odds().is_ok());
}

#[test]
fn the_options_of_one_fight_end_with_it() {
    let mut game = Game::harp("hp=30");
    game.play_all(
        "set&stat=luck&value=0 set-terms&foe_first=true&modifier=2&foe_damage=3&hero_damage=2d6",
    );
    assert_eq!(game.round("7,9,11"), [17, 19]);
    assert_eq!(
        game.play("set-terms&foe_damage=100d6"),
        Err(FightError::Dice(DiceError::TooLarge).into())
    );
    game.play_all("end-fight&result=escape");
    assert_eq!(game.hero.fight_state, FightState::default());
}

#[test]
fn a_fight_can_stop_early_once() {
    for (options, rounds, halt) in [
        ("stop_after=2", 2, Halt::Rounds),
        ("stop_at_wound=true", 1, Halt::Wound),
        ("stop_at_hp=4", 3, Halt::FoeWeakened),
    ] {
        let mut game = Game::fantasy(8, "hp=9");
        game.play_all(&format!("set-terms&modifier=20&{options}"));
        assert_eq!(game.odds(), Err(NoOdds::StopsEarly));
        game.play_all("round&play=to-the-end");
        assert_eq!(
            (game.hero.fight_state.rounds, game.hero.fight_state.halt),
            (rounds, Some(halt))
        );
        game.play_all("round&play=to-the-end");
        assert_eq!((game.result(), game.total("luck")), (Some(FightResult::Victory), 8));
    }
}

#[test]
fn fighting_to_the_end_stops_before_a_blow_that_could_kill() {
    let mut game = Game::fantasy(8, "hp=9");
    game.play_all("set-terms&modifier=-20 round&play=to-the-end round&play=to-the-end");
    assert_eq!((game.vitals(), game.hero.fight_state.halt), (vec![2, 9], Some(Halt::Danger)));
}

#[test]
fn real_dice_are_all_used_or_none_is() {
    let mut game = Game::fantasy(8, "hp=4");
    assert_eq!(game.press("next", "12,2,2,12"), Err(FightError::UnusedDice("2 12".into()).into()));
    game.press("to-the-end", "2,12,12,2,12,2").unwrap();
    assert_eq!(game.vitals(), [10, 0]);
}

#[test]
fn a_fight_that_nobody_can_win_says_so() {
    let mut game = Game::of("fabled-lands", "profession=mage");
    game.play_all(
        "set&stat=defence&value=20 fight:add&name=Golem&hp=9&stat-combat=2&stat-defence=14",
    );
    assert_eq!(game.result(), Some(FightResult::Stalemate));
    game.play_all("set-terms&modifier=1");
    assert_eq!((game.result(), game.round("12,12")), (None, vec![9, 8]));

    let mut game = Game::new();
    game.play_all("fight:add&name=Rat&hp=3");
    assert_eq!(game.play("round&play=next"), Err(FightError::FoeLacksStats("Rat".into()).into()));
}

#[test]
fn real_dice_are_the_dice_alone_and_harp_adds_the_rest() {
    for rolls in ["7,6,12", "&faces=7,6,12", "&faces=34666"] {
        assert_eq!(Game::harp("hp=20").round(rolls), [20, 13], "{rolls}");
    }
}

#[test]
fn each_kind_of_fight_has_its_own_fighter_health_and_foes() {
    let mut game = Game::built_in("freeway-fighter")
        .with("set-max&stat=car_firepower&value=7 set-max&stat=car_armour&value=20 set-max&stat=stamina&value=20");
    game.play_all("fight:add&fight=car&name=Truck&stat-firepower=7&hp=9&count=2");
    assert_eq!((game.round("2,12,5"), game.total("stamina")), (vec![15, 9, 9], 20));
    assert_eq!(game.play("fight:add&fight=gun&name=Thug&hp=5"), Err(FightError::OtherKind.into()));

    assert_eq!((game.round("&pick-weapon=1-0"), game.total("car_rockets")), (vec![15, 0, 9], 3));
    assert_eq!(
        (game.round("12,2,4"), game.total("car_rockets")),
        (vec![15, 0, 5], 3),
        "one rocket for each pick"
    );

    game.play_all("end-fight&result=victory fight:add&fight=gun&name=Thug&stat-skill=30&hp=9");
    assert_eq!(game.round("7,7,6"), [14, 9]);
    game.play_all("fight-kind&fight=fists round&play=to-the-end round&play=next");
    assert_eq!((game.vitals(), game.result()), (vec![8, 9], Some(FightResult::Defeat)));
    assert!(!game.hero.is_dead(&game.book), "knocked out");
}

#[test]
fn a_companion_fights_with_their_own_stats_and_the_next_steps_in() {
    let mut game = Game::built_in("starship-traveller")
        .with("set-max&stat=medic_skill&value=7 set&stat=medic_stamina&value=3 set-max&stat=stamina&value=14");
    game.play_all("fight:add&name=Alien&stat-skill=4&hp=6 fighter&fighter=medic");
    assert_eq!([game.round("7,7"), game.round("6,7")], [[3, 6], [1, 6]], "Skill 7 − 3 against 4");
    game.round("6,7");
    assert_eq!(
        (game.total("medic_stamina"), game.combat().fighter, game.result()),
        (0, "hero", None)
    );
    assert_eq!(game.play("fighter&fighter=medic"), Err(FightError::NoSuchOffer.into()));

    game.play_all("set&stat=ship_shields&value=0");
    assert!(game.hero.is_dead(&game.book), "all are lost with the ship");
}
