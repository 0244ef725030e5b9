//! Tests of the choices in a round: those on offer after it, those that it waits for, and those that stand.

use crate::rules::Game;
use crate::rules::character::{FightResult, Halt};
use crate::rules::fight::NoOdds;

#[test]
fn a_wound_lands_at_once_and_luck_stays_on_offer_until_the_next_round() {
    let mut game = Game::fantasy(8, "hp=9");
    assert_eq!((game.round("8,7"), game.offers().as_str()), (vec![12, 7], "1"));
    let stale = format!("round&play=1&pause={}", game.hero.fight_state.pause_key());
    assert_eq!(
        (game.take("1", "8"), game.total("luck"), game.offers().as_str()),
        (vec![12, 5], 7, "")
    );

    game.round("8,7");
    assert_eq!(game.play(&stale), Ok(vec![]), "that was for other dice");
    game.play_all("round&play=next&rolls=7,7");
    assert_eq!((game.vitals(), game.offers().as_str(), game.total("luck")), (vec![12, 3], "", 7));
}

#[test]
fn luck_is_on_offer_even_after_a_fatal_wound_or_a_killing_blow() {
    let mut game = Game::fantasy(8, "hp=2").with("set&stat=stamina&value=2");
    assert_eq!((game.round("2,12"), game.result()), (vec![0, 2], Some(FightResult::Defeat)));
    let odds = game.odds().unwrap();
    assert!(odds.declined == 0.0 && odds.offers[0] > 0.3, "{odds:?}");
    assert_eq!(game.play("round&play=next"), Ok(vec![]), "a tap too many");
    assert_eq!((game.take("1", "7"), game.result()), (vec![1, 2], None));

    assert_eq!((game.round("12,2"), game.result()), (vec![1, 0], Some(FightResult::Victory)));
    assert_eq!((game.take("1", "12"), game.result()), (vec![1, 1], None));
    game.round("2,12");
    assert_eq!(game.offers(), "1", "though no luck can save 1 Stamina");
}

#[test]
fn a_pool_is_offered_only_where_it_changes_something() {
    let offers = |luck: i32, foe: &str, rolls| {
        let mut game = Game::harp(foe).with(&format!("set&stat=luck&value={luck}"));
        game.round(rolls);
        game.offers()
    };
    assert_eq!(offers(6, "hp=9", "9,12"), "2");
    assert_eq!(offers(1, "hp=9", "9,12"), "", "too costly");
    assert_eq!(
        offers(6, "hp=9", "7,4,2,6"),
        "1 2",
        "the die ends at 6, and the foe's rolls are not the hero's"
    );
    assert_eq!(offers(6, "hp=4", "7,2,12"), "1", "no more than kills");
}

#[test]
fn the_pool_buys_a_hit_and_then_more_damage_and_the_foes_dice_stand() {
    let mut game = Game::harp("hp=20&stat-damage=2")
        .with("add-item&name=Sword edit-item&item=2&bonus-damage=1");
    assert_eq!(game.round("9,3,1"), [16, 20]);
    assert_eq!((game.take("2", "3"), game.offers().as_str()), (vec![16, 15], "1"));
    assert_eq!((game.take("1", ""), game.total("luck")), (vec![16, 14], 0));

    let mut game = Game::harp("hp=2").with("set&stat=hp&value=3");
    assert!(game.round("8,3,6") == [0, 2] && game.odds().unwrap().offers[0] > 1.0 - 1e-12);
    assert_eq!(game.take("1", "1"), [3, 0], "a foe who is killed never strikes");

    let mut game = Game::harp("hp=20").with("set&stat=hp&value=3");
    assert_eq!(
        (game.round("8,3,6"), game.odds().unwrap().offers),
        (vec![0, 20], vec![0.0]),
        "the blow stands"
    );
}

#[test]
fn each_wound_from_foes_who_fight_together_has_its_offer() {
    let mut game = Game::fantasy(8, "hp=6&count=3").with("set-terms&together=true");
    assert_eq!(
        (game.round("8,7,2,12,2,12"), game.offers().as_str()),
        (vec![8, 4, 6, 6], "1 1-2 1-3")
    );
    assert_eq!((game.take("1-2", "3"), game.offers().as_str()), (vec![9, 4, 6, 6], "1"));
    assert_eq!((game.take("1", "12"), game.total("luck")), (vec![8, 4, 6, 6], 6));
}

#[test]
fn an_escape_costs_its_wound_whatever_is_tapped_next() {
    let fled = || Game::fantasy(8, "hp=9").with("round&play=escape");
    let mut game = fled();
    assert_eq!(
        (game.vitals(), game.result(), game.odds()),
        (vec![10, 9], Some(FightResult::Escape), Err(NoOdds::Escaping))
    );
    assert_eq!(game.press("to-the-end", ""), Ok(vec![]));
    assert_eq!((game.take("1", "9"), game.hero.last_fight), (vec![9], Some(FightResult::Escape)));
    for form in ["end-fight&result=escape", "turn&section=12"] {
        let game = fled().with(form);
        assert_eq!((game.vitals(), game.hero.last_fight), (vec![10], Some(FightResult::Escape)));
    }

    let game = Game::fantasy(0, "hp=9").with("set&stat=stamina&value=2 round&play=escape");
    assert_eq!(game.result(), Some(FightResult::Defeat));
}

const ASKS: &str = r#"extends = "fighting-fantasy"
[fight.steps.hero_damage]
roll = {}
set = {}
next = "blow"
[fight.steps.blow]
options = [
  { name = "Cut", lose.foe.stamina = "1d6" },
  { name = "Heave", price.hero.stamina = 1, lose.foe.stamina = "2d6" },
]"#;

#[test]
fn play_waits_for_a_choice_that_comes_before_more_dice() {
    let waiting = || {
        let mut game = Game::by(ASKS)
            .with("set-max&stat=stamina&value=12 fight:add&name=Orc&stat-skill=0&hp=30");
        assert_eq!((game.round("7,7"), game.offers().as_str()), (vec![12, 30], "0 1"));
        game
    };
    let mut game = waiting();
    for play in ["next", "to-the-end", "escape"] {
        assert_eq!(
            game.play(&format!("round&play={play}")),
            Ok(vec![]),
            "a page that did not show it"
        );
    }
    assert_eq!(game.take("1", "9"), [11, 21]);
    let mut game = waiting();
    assert_eq!((game.round("4"), game.hero.fight_state.rounds), (vec![12, 26], 1));

    let changes = waiting().play("end-fight&result=escape").unwrap();
    assert!(format!("{changes:?}").contains("cause: Damage("), "the blow that was won still lands");
}

#[test]
fn a_choice_that_comes_every_round_stands_for_as_long_as_it_can_be_paid() {
    let mut game = Game::built_in("grey-star")
        .with("set&stat=willpower&value=5 set-max&stat=endurance&value=20");
    let skill = game.total("combat_skill");
    game.play_all(&format!("fight:add&name=Kleasa&hp=200&stat-combat_skill={skill}"));
    let odds = game.odds().unwrap();
    assert!(
        odds.answers.len() == 5 && odds.answers.contains(&odds.chances.win_best.unwrap()),
        "{odds:?}"
    );
    // A roll of 0 at a ratio of 0 takes 12, and costs nothing.
    let rounds =
        ["0&pick-power=0-3", "0", "0"].map(|rolls| (game.round(rolls)[1], game.total("willpower")));
    assert_eq!(rounds, [(164, 2), (140, 0), (128, 0)]);
}

#[test]
fn fighting_to_the_end_counts_what_a_standing_choice_costs() {
    let text = "extends = 'fighting-fantasy'\nfight.before = 'rage'\n\
        fight.steps.rage.options = [{ name = 'Calm' }, { name = 'Rage', lose.hero.stamina = 5 }]";
    let mut game = Game::by(text)
        .with("set-max&stat=stamina&value=12 fight:add&name=Orc&stat-skill=-20&hp=30");
    game.play_all("round&play=to-the-end&pick-rage=1-0");
    assert_eq!((game.vitals(), game.hero.fight_state.halt), (vec![2, 26], Some(Halt::Danger)));
}

/// A fight's state as export version 1 stored it, paused on this blow.
fn paused(mut game: Game, blow: &str, rest: &str, is_escape: bool) -> Game {
    let foe = game.hero.foe_ids().next().unwrap();
    let side = r#"{"attack":7,"defence":0,"damage_bonus":0}"#;
    let blow = format!(
        r#"{{{blow},"foe_id":{foe},"foe_name":"Orc","hero":{side},"foe":{side},"luck":8}}"#
    );
    let rest = rest.replace("FOE", &foe.to_string());
    let state = format!(
        r#"{{"rounds":1,"pause":{{"blow":{blow},"rest":[{rest}],"is_escape":{is_escape}}}}}"#
    );
    game.hero.fight_state = serde_json::from_str(&state).unwrap();
    game
}

#[test]
fn a_round_that_was_stored_while_paused_plays_on() {
    let miss = r#""stage":{"attack":"hero"},"throws":[{"dice":"2d6","faces":[4,5],"total":9}],
        "way":{"cost":0,"hero_loss":0,"foe_loss":0,"next":null}"#;
    let harp = || paused(Game::harp("hp=20"), miss, r#"[{"attack":"foe"},FOE]"#, false);
    assert_eq!(
        (harp().offers().as_str(), harp().hero.fight_state.pause_key().as_str()),
        ("0 2", "1-0")
    );
    assert!(harp().odds().unwrap().offers.len() == 2);
    assert_eq!([harp().take("2", "6,3,3"), harp().round("3,3")], [[16, 13], [16, 20]]);

    let wound = |stage| {
        format!(
            r#""stage":{stage},"throws":[{{"dice":"2","total":2}}],"way":{{"cost":0,"hero_loss":2,"foe_loss":0,"next":null}}"#
        )
    };
    let hit = || paused(Game::fantasy(8, "hp=9"), &wound(r#"{"damage":"foe"}"#), "", false);
    assert_eq!(
        [hit().take("1", "7"), hit().take("0", ""), hit().round("7,7")],
        [[11, 9], [10, 9], [10, 9]]
    );
    let fleeing = || paused(Game::fantasy(8, "hp=9"), &wound(r#""escape""#), "", true);
    assert_eq!(fleeing().press("to-the-end", ""), Ok(vec![]));
    assert_eq!(
        [fleeing().take("1", "7"), fleeing().with("end-fight&result=escape").vitals()],
        [[11], [10]]
    );
}

#[test]
fn an_offer_closes_once_its_wound_has_been_changed_by_hand() {
    for form in ["perform&action=eat", "fight:heal&combatant=hero&amount=1"] {
        let mut game = Game::fantasy(8, "hp=9");
        game.round("2,12");
        assert_eq!(game.with("adjust&stat=gold&by=1").with(form).offers(), "");
    }
}

#[test]
fn a_free_option_is_not_taken_by_declining_and_a_replay_keeps_its_picks() {
    let mut game = Game::by(
        "extends = 'fighting-fantasy'\nfight = false\n[fights.own]\nround = ['hit', 'guard']\n\
         steps.hit.options = [{ name = 'Tap', lose.foe.stamina = 1 }, { name = 'Shove', lose.foe.stamina = 2 }]\nsteps.hit.remember = false\n\
         steps.guard.options = [{ name = 'None', lose.hero.stamina = 9 }, { name = 'Shield', once = true }]",
    );
    game.play_all("set-max&stat=stamina&value=12 fight:add&name=Orc&hp=9");
    assert_eq!((game.round("&pick-guard=1-0"), game.offers().as_str()), (vec![12, 8], "0-2"));
    assert_eq!(game.take("0-2", ""), [12, 7]);
    assert_eq!([game.round(""), game.take("0", "")], [[3, 6], [3, 6]]);
}

#[test]
fn a_pool_moves_a_roll_only_to_what_its_dice_can_show_and_not_its_target() {
    let mut game = Game::by("extends = 'harp'\nfight.dice = '1d6*2'")
        .with("set&stat=luck&value=3 fight:add&name=Rat&hp=9&stat-dex=1");
    game.round("8,12");
    assert_eq!(game.offers(), "2");
    let mut game = Game::by("extends = 'harp'\nfight.attack = 'luck'")
        .with("set&stat=luck&value=7 fight:add&name=Rat&hp=9&stat-luck=1");
    game.round("8,12");
    assert_eq!(game.offers(), "1");
}
