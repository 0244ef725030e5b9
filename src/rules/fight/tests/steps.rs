//! Tests of what steps can say, in the built-in books and in small ones of their own.

use crate::rules::Game;
use crate::rules::character::FightResult;
use crate::rules::fight::FightError;

/// A book with 10 Life and this fight, against a foe of 10.
fn duel(fight: &str) -> Game {
    let sheet = "title = 'Mine'\nstats.life = { name = 'Life', role = 'health', max = 10 }";
    Game::by(&format!("{sheet}\n{fight}")).with("fight:add&name=Rat&hp=10")
}

#[test]
fn a_margin_is_added_to_damage_and_the_first_roll_settles_who_leads() {
    let mut game =
        Game::built_in("grailquest").with("set-max&stat=life&value=8 set&stat=armour&value=1");
    game.play_all("fight:add&name=Troll&hp=20&stat-armour=2");
    assert_eq!(
        game.round("7,7,3,9,9,7"),
        [6, 14],
        "a tie is rolled again; 9 − 6 − 1, and 7 − 4 + 5 − 2"
    );
    assert_eq!((game.round("2,10"), game.result()), (vec![6, 5], Some(FightResult::Victory)));
}

#[test]
fn a_double_is_told_from_its_total() {
    let mut game = Game::built_in("creature-of-havoc")
        .with("set-max&stat=stamina&value=9 fight:add&name=Giant&stat-skill=30&hp=20");
    assert!(matches!(
        game.press("next", "8,7"),
        Err(crate::rules::Refusal::Fight(FightError::Dice(_)))
    ));
    assert_eq!([game.round("&faces=3566"), game.round("&faces=4466")], [[8, 20], [8, 0]]);
}

#[test]
fn a_weapon_gives_its_dice_and_armour_wears_down() {
    let mut game = Game::built_in("space-assassin")
        .with("set-max&stat=stamina&value=9 set&stat=armour&value=7");
    game.play_all("fight:add&fight=gun&name=Guard&stat-skill=9&hp=20");
    assert_eq!((game.round("2,2,7"), game.total("armour")), (vec![9, 18], 6), "the lash deals 2");
    game.play_all("add-item&name=Assault+blaster");
    assert_eq!((game.round("2,5,2,7,3"), game.total("armour")), (vec![6, 13], 5));
}

#[test]
fn effects_of_one_case_all_see_the_numbers_as_they_were() {
    let mut game =
        duel("[fight.steps.swap]\nset = { hero.life = 'foe.life', foe.life = 'hero.life' }");
    game.play_all("set&stat=life&value=3");
    assert_eq!(game.round(""), [10, 3]);
}

#[test]
fn a_loss_is_never_a_gain_and_healing_stops_at_the_maximum() {
    let mut game = duel(
        "[fight.steps.only]\nroll.a = '1d6'\nlose.foe.life = 'a - 3'\ngain = { hero.life = 4, foe.life = 1 }",
    );
    game.play_all("set&stat=life&value=5");
    assert_eq!([game.round("1"), game.round("6")], [[9, 10], [10, 8]]);
}

#[test]
fn a_derived_stat_follows_the_wounds_in_play_and_in_the_odds() {
    let fight = |attack| {
        format!(
            "[fight.steps.only]\nroll.a = '1d10'\ncases = [{{ if = 'a <= {attack}', lose.foe.life = 4 }}, {{ lose.hero.life = 2 }}]"
        )
    };
    let mut game = duel(&format!(
        "stats.grit = {{ name = 'Grit', formula = 'life - 3' }}\n{}",
        fight("hero.grit")
    ));
    let direct = duel(&fight("hero.life - 3")).odds().unwrap().chances.win;
    assert!((game.odds().unwrap().chances.win - direct).abs() < 1e-12 && direct > 0.1);
    assert_eq!([game.round("7"), game.round("8"), game.round("7")], [[10, 6], [8, 6], [6, 6]]);
}

#[test]
fn an_escape_can_fail_and_a_value_is_an_option_of_one_fight() {
    let mut game = duel(
        "[fight]\nflee = 'run'\nvalues.poison = { name = 'Poison', range = [0, 5] }\n\
         steps.only = { roll.a = '1d6', lose = { foe.life = 'a', hero.life = 'poison' } }\n\
         steps.run = { roll.a = '1d6', cases = [{ if = 'a < 4', lose.hero.life = 1, stay = true }] }",
    );
    game.play_all("set-terms&value-poison=2 round&play=next&rolls=3 round&play=escape&rolls=3");
    assert_eq!((game.vitals(), game.result()), (vec![7, 7], None));
    game.play_all("round&play=escape&rolls=4");
    assert_eq!(
        (game.hero.last_fight, game.hero.fight_state.values.len()),
        (Some(FightResult::Escape), 0)
    );
}

#[test]
fn a_turn_that_never_ends_is_refused_and_changes_nothing() {
    let mut game = duel(
        "[fight]\nround = ['a', 'b']\nsteps.b.lose.foe.life = 1\n\
         steps.a = { roll.a = '1d6', cases = [{ if = 'a < 9', next = 'a' }] }",
    );
    assert_eq!(game.press("next", ""), Err(FightError::EndlessTurn.into()));
}

#[test]
fn dice_in_an_effect_see_the_numbers_from_before_the_price() {
    let mut game = duel(
        "[fight.steps.only]\noptions = [{ name = 'Bleed', price.hero.life = 2, lose.foe.life = '1d2 + hero.life - 6' }]",
    );
    assert_eq!(game.round("1"), [8, 5]);
}

#[test]
fn a_stat_that_an_item_sets_holds_in_play_and_in_the_odds() {
    let mut game = duel(
        "stats.ward.name = 'Ward'\nitems.ring = { name = 'Ring', sets.ward = 1 }\n\
         fight.steps.only.cases = [{ if = 'hero.ward', lose = { hero.ward = 1, foe.life = 5 } }, { lose.hero.life = 10 }]",
    );
    game.play_all("add-item&name=Ring");
    assert!(game.odds().unwrap().chances.win > 0.999);
    assert_eq!([game.round(""), game.round("")], [[10, 5], [10, 0]]);
}

#[test]
fn a_foe_who_is_beaten_stays_beaten_and_decides_nothing_more() {
    let mut game = duel(
        "[fight]\nfoe.dread = { name = 'Dread', default = 0 }\nwon = 'hero.life >= foe.life + 3'\nlost = 'hero.life < foe.dread'\n\
         steps.only.lose = { hero.life = 1, foe.life = 4 }",
    );
    game.play_all("fight:edit&combatant=1&stat-dread=9 fight:add&name=Bat&hp=12");
    assert!(game.odds().unwrap().chances.win > 0.999);
    assert_eq!(
        [game.round(""), game.round(""), game.round("")],
        [[9, 6, 12], [8, 6, 8], [7, 6, 4]]
    );
    assert_eq!(game.result(), Some(FightResult::Victory));
}

#[test]
fn a_round_with_too_much_to_choose_from_is_refused_quickly() {
    let spend = "{ name = 'Push', spend = 'pool', raise = 'a' },".repeat(4);
    let mut game = duel(&format!(
        "[fight]\nvalues.pool.start = 900\nround = {:?}\n\
         steps.a = {{ roll.a = '1d1000', options = [{{ name = 'Stand' }}, {spend}], lose.foe.life = 'a > 9000' }}",
        ["a"; 12]
    ));
    assert_eq!(game.press("next", &"1,".repeat(12)), Err(FightError::RoundTooLarge.into()));
}

#[test]
fn a_weapons_dice_keep_what_multiplies_the_old_ones() {
    let mut game = duel(
        "items.axe = { name = 'Axe', damage = '2d6' }\nfight.steps.only.lose.foe.life = '(1d6 + hero.life - 9) * 2'",
    );
    game.play_all("add-item&name=Axe");
    assert_eq!(game.round("&faces=21"), [10, 2]);
}

#[test]
fn real_dice_are_listed_by_the_option_that_leads_to_them() {
    let game = duel(
        "[fight.steps.only]\noptions = [{ name = 'Jab', lose.foe.life = '1d4' }, { name = 'Throw', lose.foe.life = '2d6+1' }]",
    );
    let wanted = game.combat().wanted_dice();
    let listed: Vec<_> =
        wanted.iter().map(|it| (it.option.unwrap().name.get("en"), it.dice.as_str())).collect();
    assert_eq!(listed, [("Jab", "1d4"), ("Throw", "2d6")]);
}
