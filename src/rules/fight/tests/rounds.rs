//! Tests of playing a fight. Real dice, typed in, make each round go as a test needs.

use crate::rules::character::{Change, FightResult, FightState, Halt};
use crate::rules::dice::DiceError;
use crate::rules::fight::{FightError, FightOdds, NoOdds};
use crate::rules::{Game, Refusal};

impl Game {
    /// With Skill 9, Stamina 12 and this much Luck, against these foes.
    fn fantasy(luck: i32, foes: &str) -> Self {
        let mut game = Self::of("fighting-fantasy", "potion=skill_potion");
        game.play_all(&format!(
            "set-max&stat=skill&value=9 adjust&stat=skill&by=9 set-max&stat=stamina&value=12 \
             set-max&stat=luck&value=12 set&stat=luck&value={luck} fight:add&name=Orc&stat-skill=9&{foes}"
        ));
        game
    }

    fn harp(foes: &str) -> Self {
        let mut game = Self::new();
        game.play_all(&format!("fight:add&name=Ogre&stat-dex=7&{foes}"));
        game
    }

    /// A button of the round, on a page that is up to date.
    fn press(&mut self, play: &str, rolls: &str) -> Result<Vec<Change>, Refusal> {
        let pause = if self.prices().is_empty() {
            String::new()
        } else {
            self.hero.fight_state.pause_key()
        };
        self.play(&format!("round&play={play}&pause={pause}&rolls={rolls}"))
    }

    fn round(&mut self, rolls: &str) -> Vec<i32> {
        self.press("next", rolls).unwrap();
        self.vitals()
    }

    fn spend(&mut self, price: i32, rolls: &str) -> Vec<i32> {
        self.press(&price.to_string(), rolls).unwrap();
        self.vitals()
    }

    /// The hero's health, and then each foe's.
    fn vitals(&self) -> Vec<i32> {
        let foes =
            self.hero.fight.iter().flat_map(|foes| &foes.combatants).filter_map(|foe| foe.hp);
        [self.hero.stat(self.book.health().unwrap()).value].into_iter().chain(foes).collect()
    }

    fn prices(&self) -> Vec<i32> {
        self.hero
            .effective_stats(&self.book)
            .offers()
            .iter()
            .map(|outcome| outcome.price())
            .collect()
    }

    fn fight_odds(&self) -> Result<FightOdds, NoOdds> {
        self.hero.effective_stats(&self.book).fight_odds()
    }

    fn result(&self) -> Option<FightResult> {
        self.hero.fight_result(&self.book)
    }
}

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
fn luck_can_be_tested_on_a_wound_even_a_lethal_one() {
    let mut game = Game::fantasy(8, "hp=9");
    assert_eq!((game.round("8,7"), game.prices()), (vec![12, 9], vec![0, 1]));
    let stale = format!("round&play=1&pause={}", game.hero.fight_state.pause_key());
    assert_eq!((game.spend(1, "8"), game.total("luck")), (vec![12, 5], 7));

    game.play_all("set&stat=stamina&value=2");
    game.round("2,12");
    assert_eq!((game.play(&stale), game.result()), (Ok(vec![]), None));
    assert_eq!((game.spend(1, "7"), game.result()), (vec![1, 5], None));
}

#[test]
fn the_round_button_declines_and_plays_on() {
    let mut game = Game::fantasy(8, "hp=9");
    game.round("8,7");
    assert_eq!(
        (game.round("7,7"), game.hero.fight_state.rounds, game.total("luck")),
        (vec![12, 7], 2, 8)
    );

    let mut game = Game::harp("hp=20");
    assert_eq!((game.round("9"), game.prices()), (vec![20, 20], vec![0, 2]));
    assert_eq!(
        (game.round("7,4"), game.hero.fight_state.rounds),
        (vec![16, 20], 1),
        "the foe's turn was still to come"
    );
}

#[test]
fn the_pool_buys_a_hit_and_then_more_damage() {
    let mut game = Game::harp("hp=20&stat-damage=2");
    game.play_all("add-item&name=Sword edit-item&item=2&bonus-damage=1");
    game.round("9");
    assert_eq!((game.spend(2, "4"), game.prices()), (vec![20, 20], vec![0, 1]));
    assert_eq!((game.spend(1, "3,2"), game.total("luck")), (vec![16, 14], 0));
}

#[test]
fn a_table_wounds_both_at_once_and_evading_only_the_hero() {
    let picks = "disciplines=hunting disciplines=healing disciplines=tracking disciplines=mindblast disciplines=camouflage find=found_mace";
    let mut game = Game::of("lone-wolf", picks);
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
fn escaping_costs_two_and_luck_may_be_tested_on_it() {
    let mut game = Game::fantasy(8, "hp=9");
    game.play_all("round&play=escape");
    assert_eq!(game.fight_odds(), Err(NoOdds::Escaping));
    assert_eq!((game.spend(1, "9"), game.hero.last_fight), (vec![9], Some(FightResult::Escape)));

    let mut game = Game::fantasy(0, "hp=9");
    game.play_all("set&stat=stamina&value=2 round&play=escape");
    assert_eq!(game.result(), Some(FightResult::Defeat));
}

#[test]
fn foes_come_in_turn_or_together_where_a_win_only_parries() {
    let mut game = Game::fantasy(0, "hp=2&count=3");
    assert_eq!(game.round("8,7"), [12, 0, 2, 2]);
    game.play_all("set-terms&together=true target&combatant=4");
    assert_eq!(game.fight_odds(), Err(NoOdds::Together));
    assert_eq!([game.round("7,7,12,2"), game.round("8,7,2,12")], [[12, 0, 2, 2], [10, 0, 2, 0]]);
    assert!(game.fight_odds().is_ok());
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
        assert_eq!(game.fight_odds(), Err(NoOdds::StopsEarly));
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
fn no_tap_declines_an_offer_unseen_or_plays_on_into_death() {
    let mut game = Game::fantasy(8, "hp=9");
    game.play_all("set&stat=stamina&value=2");
    game.round("2.12");
    for play in ["next", "to-the-end", "escape"] {
        assert_eq!(game.play(&format!("round&play={play}")), Ok(vec![]));
    }
    game.press("to-the-end", "").unwrap();
    assert_eq!(
        (game.vitals(), game.prices().len(), game.hero.fight_state.halt),
        (vec![2, 9], 2, Some(Halt::Danger))
    );

    let mut game = Game::harp("hp=20");
    game.play_all("set&stat=hp&value=7");
    game.round("8");
    game.press("to-the-end", "").unwrap();
    assert_eq!(game.prices(), [0, 1], "the foe's blow is still to come");
}

#[test]
fn real_dice_are_all_used_or_none_is() {
    let mut game = Game::fantasy(8, "hp=4");
    assert_eq!(game.press("next", "12,2,2,12"), Err(FightError::TooManyTotals(2).into()));
    game.press("to-the-end", "2,12,12,2,12,2").unwrap();
    assert_eq!(game.vitals(), [10, 0]);
}

#[test]
fn there_are_no_odds_where_wounds_weaken_the_attack() {
    let text = "format = 1\nextends = 'harp'\nfight.attack = 'grit'\nstats.grit = { name = 'Grit', formula = 'hp - 1' }";
    let mut game =
        Game { book: crate::rules::rulebook::load(text).unwrap().book.into(), ..Game::new() };
    game.play_all("fight:add&name=Rat&hp=3&stat-grit=5");
    assert_eq!(game.fight_odds(), Err(NoOdds::Shifting));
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

/// Plays a fight out through the real round, with the best offer or none.
fn wins(game: &mut Game, uses_luck: bool) -> bool {
    while game.result().is_none() {
        let offers = if game.prices().is_empty() || !uses_luck {
            vec![]
        } else {
            game.fight_odds().unwrap().offers
        };
        match game.prices().into_iter().zip(offers).max_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((price, _)) => game.spend(price, ""),
            None => game.round(""),
        };
    }
    game.result() == Some(FightResult::Victory)
}

#[test]
fn many_fights_played_out_agree_with_the_odds() {
    const FIGHTS: u16 = 500;
    let with = |mut game: Game, forms: &str| {
        game.play_all(forms);
        game
    };
    let kai = "disciplines=hunting disciplines=healing disciplines=tracking disciplines=mindshield disciplines=camouflage find=found_mace";
    for (mut game, uses_luck) in [
        (with(Game::harp("hp=4&count=2"), "set&stat=hp&value=6 set-terms&foe_first=true"), true),
        (with(Game::harp("hp=9"), "set&stat=hp&value=8"), false),
        (with(Game::fantasy(9, "hp=6"), "set&stat=stamina&value=4"), true),
        (with(Game::fantasy(9, "hp=2&count=3"), "set&stat=stamina&value=5"), false),
        (
            with(
                Game::of("lone-wolf", kai),
                "set&stat=combat_skill&value=10 set&stat=endurance&value=20 fight:add&name=Vordak&hp=9&stat-combat_skill=20",
            ),
            false,
        ),
        (
            with(
                Game::of("fabled-lands", "profession=rogue"),
                "fight:add&name=Troll&hp=10&stat-combat=4&stat-defence=7",
            ),
            false,
        ),
    ] {
        let (start, odds) = (game.hero.clone(), game.fight_odds().unwrap());
        let expected = if uses_luck { odds.with_luck.unwrap() } else { odds.without_luck };
        let mut won = 0.0;
        for _ in 0..FIGHTS {
            game.hero.clone_from(&start);
            won += f64::from(u8::from(wins(&mut game, uses_luck))) / f64::from(FIGHTS);
        }
        let deviation = (expected * (1.0 - expected) / f64::from(FIGHTS)).sqrt();
        assert!(
            (0.1..0.9).contains(&expected) && (won - expected).abs() < 3.0 * deviation,
            "{}: {won} for {expected}",
            start.book
        );
        assert!(
            !uses_luck || expected - odds.without_luck > 6.0 * deviation,
            "Luck must matter here"
        );
    }
}
