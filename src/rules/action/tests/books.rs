//! Each built-in book, and what a player can add to any of them.

use std::collections::BTreeSet;

use super::*;
use crate::rules::dice::DiceError;

const KAI: &str = "disciplines=hunting disciplines=healing disciplines=tracking disciplines=mindblast disciplines=weaponskill";

impl Game {
    fn items(&self) -> Vec<String> {
        self.hero
            .items
            .iter()
            .map(|item| format!("{} {} {}", item.list, item.quantity, item.name))
            .collect()
    }

    fn item_id(&self, name: &str) -> u64 {
        self.hero.items.iter().find(|item| item.name == name).unwrap().id
    }

    fn lists(&self) -> Vec<String> {
        let book = self.hero.own_rules(self.book.clone());
        let stats = self.hero.effective_stats(&book);
        stats.lists().iter().map(|list| format!("{} {:?}", list.id, stats.limit(list))).collect()
    }
}

#[test]
fn every_book_rolls_exactly_what_its_rules_allow() {
    for (book, stat, expected) in [
        ("fighting-fantasy", "skill", 7..=12),
        ("fighting-fantasy", "stamina", 14..=24),
        ("fighting-fantasy", "luck", 7..=12),
        ("fighting-fantasy", "provisions", 10..=10),
        ("citadel-of-chaos", "magic", 8..=18),
        ("house-of-hell", "skill", 4..=9),
        ("house-of-hell", "fear", 0..=0),
        ("beneath-nightmare-castle", "willpower", 7..=12),
        ("sword-of-the-samurai", "honour", 3..=3),
        ("sorcery", "gold", 20..=20),
        ("lone-wolf", "combat_skill", 10..=19),
        ("lone-wolf", "endurance", 20..=29),
        ("lone-wolf", "crowns", 0..=9),
        ("fabled-lands", "stamina", 9..=9),
    ] {
        let (rules, mut rng) = (built_in(book), StdRng::seed_from_u64(4));
        let seen: BTreeSet<_> =
            (0..400).map(|_| Draft::roll(&rules, &mut rng).stats[stat].value).collect();
        assert_eq!(seen, expected.collect(), "{book} {stat}");
    }
    assert!(Game::of("blank", "").hero.stats.is_empty());
}

#[test]
fn testing_luck_wears_it_down_and_meals_and_potions_run_out() {
    let mut game = Game::of("fighting-fantasy", "potion=fortune_potion");
    let (luck, stamina) = (game.total("luck"), game.total("stamina"));
    game.play_all("set&stat=luck&value=1 check&check=luck check&check=skill");
    assert_eq!(game.play("check&check=luck"), Err(CharacterError::NotPossibleNow.into()));
    game.play_all("perform&action=drink_fortune");
    assert_eq!(game.stat("luck"), Stat { value: luck + 1, max: Some(luck + 1) });

    game.play_all("adjust&stat=stamina&by=-5 set&stat=provisions&value=2 perform&action=eat");
    assert_eq!(game.total("stamina"), stamina - 1);
    game.play_all("perform&action=eat");
    assert_eq!((game.total("stamina"), game.items()), (stamina, vec![]));
    for action in ["eat", "drink_fortune", "drink_skill"] {
        assert_eq!(
            game.play(&format!("perform&action={action}")),
            Err(CharacterError::NotPossibleNow.into())
        );
    }
}

#[test]
fn the_variants_change_what_their_books_do() {
    let mut game = Game::of("house-of-hell", "");
    assert_eq!(game.stat("skill").max, Some(game.total("skill") + 3));
    game.play_all(&format!("set&stat=fear&value={}", game.stat("fear").max.unwrap() - 1));
    assert!(!game.hero.is_dead(&game.book) && game.book.stat("provisions").is_err());
    game.play_all("adjust&stat=fear&by=1");
    assert!(game.hero.is_dead(&game.book));

    let game = Game::of("citadel-of-chaos", "");
    assert_eq!(game.lists()[1], format!("spells Some({})", game.total("magic")));

    let (warrior, mut wizard) =
        (Game::of("sorcery", "calling=warrior"), Game::of("sorcery", "calling=wizard"));
    assert_eq!(wizard.stat("skill").max, Some(warrior.total("skill") - 2));
    assert_eq!([warrior.lists().len(), wizard.lists().len()], [1, 2]);
    let full = wizard.hero.stats.clone();
    wizard.play_all(
        "perform&action=no_food adjust&stat=skill&by=-1 check&check=luck perform&action=libra",
    );
    assert_eq!(wizard.hero.stats, full);
    assert_eq!(wizard.play("perform&action=libra"), Err(CharacterError::NotPossibleNow.into()));
}

#[test]
fn a_kai_lords_bonuses_follow_what_is_held() {
    let mut game =
        Game::of("lone-wolf", &format!("{KAI} mastered_weapon=with_sword find=found_helmet"));
    let base = game.stat("combat_skill").value;
    let bonus = |game: &Game| game.total("combat_skill") - base;
    let endurance = game.total("endurance");
    assert!((22..=31).contains(&endurance) && game.stat("endurance").max == Some(endurance));
    assert_eq!(bonus(&game), 2, "Mindblast");

    game.play_all("add-item&name=épée add-item&name=SHIELD");
    assert_eq!((bonus(&game), game.items()[4].as_str()), (6, "weapons 1 épée"));
    for weapon in ["épée", "Axe"] {
        game.play_all(&format!("edit-item&item={}&equipped=false", game.item_id(weapon)));
    }
    assert_eq!(bonus(&game), 0, "no weapon");

    game.play_all(&format!("remove-item&item={} add-item&name=Chainmail", game.item_id("Helmet")));
    assert_eq!(game.stat("endurance"), Stat { value: endurance + 2, max: Some(endurance + 2) });
    game.play_all(
        "perform&action=miss_meal perform&action=heal perform&action=eat adjust&stat=crowns&by=99",
    );
    assert_eq!((game.total("endurance"), game.total("crowns")), (endurance, 50));
    game.play_all("choose&choice=disciplines&option=healing");
    assert_eq!(game.play("perform&action=heal"), Err(CharacterError::NotPossibleNow.into()));
}

#[test]
fn stowing_armour_and_putting_it_back_heals_nothing() {
    let mut game = Game::of("lone-wolf", &format!("{KAI} find=found_chainmail"));
    let (id, max) = (game.item_id("Chainmail"), game.stat("endurance").max);
    game.play_all(&format!("set&stat=endurance&value=1 edit-item&item={id}&equipped=false edit-item&item={id}&equipped=true"));
    assert_eq!(game.stat("endurance"), Stat { value: 1, max });
}

#[test]
fn a_number_from_real_dice_starts_as_a_rolled_one_would() {
    for (book, picks, id, [value, max], expected) in [
        ("lone-wolf", KAI, "endurance", ["25", ""], [29, 29]),
        ("lone-wolf", KAI, "endurance", ["9", "25"], [9, 25]),
        ("house-of-hell", "", "skill", ["10", ""], [7, 10]),
        ("house-of-hell", "", "fear", ["", "13"], [0, 13]),
    ] {
        let book = built_in(book);
        let mut draft = Draft::roll(&book, &mut StdRng::seed_from_u64(4));
        let rolled = draft.stats.clone();
        let typed = |rule: &StatRule| {
            if rule.id == id {
                TypedStat { value: value.into(), max: max.into() }
            } else {
                TypedStat::of(rule, Some(rolled[&rule.id]))
            }
        };
        draft.type_stats(&book, typed).unwrap();
        for pick in
            picks.split_whitespace().chain((!picks.is_empty()).then_some("find=found_chainmail"))
        {
            let (choice, option) = pick.split_once('=').unwrap();
            draft.choose(&book, choice, option).unwrap();
        }
        assert_eq!(
            draft.hero(&book, "en").unwrap().stats[id],
            Stat { value: expected[0], max: Some(expected[1]) }
        );
    }
}

#[test]
fn a_choice_of_five_takes_exactly_five_and_a_rolled_one_follows_its_die() {
    let (book, mut rng) = (built_in("lone-wolf"), StdRng::seed_from_u64(4));
    let finds: BTreeSet<_> = (0..200)
        .map(|_| Draft::roll(&book, &mut rng))
        .map(|it| (it.throws["find"].total, it.choices.ids("find")[0].clone()))
        .collect();
    assert!(
        finds.len() == 10
            && finds.contains(&(1, "found_sword".into()))
            && finds.contains(&(2, "found_helmet".into()))
    );

    let mut draft = Draft::roll(&book, &mut rng);
    for pick in KAI.split(' ') {
        assert_eq!(draft.hero(&book, "en"), Err(CharacterError::NotChosenYet));
        draft.choose(&book, "disciplines", pick.trim_start_matches("disciplines=")).unwrap();
    }
    assert_eq!(
        draft.choose(&book, "disciplines", "camouflage"),
        Err(CharacterError::TooManyPicks(5))
    );
    assert_eq!(draft.hero(&book, "fr").unwrap().items[0].name, "Hache");
}

#[test]
fn in_fabled_lands_only_the_best_item_counts_and_defence_is_derived() {
    let mut game = Game::of("fabled-lands", "profession=warrior");
    let abilities =
        ["charisma", "combat", "magic", "sanctity", "scouting", "thievery", "defence", "shards"];
    assert_eq!(abilities.map(|id| game.total(id)), [3, 6, 2, 4, 3, 2, 8, 16]);

    game.play_all("add-item&name=Sword add-item&name=Plate edit-item&item=4&bonus-combat=2 edit-item&item=5&bonus-defence=5");
    assert_eq!([game.total("combat"), game.total("defence")], [8, 12]);
    game.play_all("perform&action=gain_rank adjust&stat=combat&by=9");
    assert!((10..=15).contains(&game.stat("stamina").max.unwrap()));
    assert_eq!([game.total("combat"), game.total("defence")], [14, 19]);
    game.play_all("set&stat=defence&value=3 adjust&stat=rank&by=1");
    assert_eq!(game.total("defence"), 9, "typed over, it still follows its formula");

    let passed = [8, 9].map(|roll| {
        game.play_all(&format!("check&check=ability/magic&difficulty=10&result={roll}"));
        game.hero.rolls[0].has_passed()
    });
    assert_eq!(passed, [false, true]);
}

#[test]
fn a_typed_stat_outranks_the_books_effects() {
    let (book, mut draft) = (built_in("fabled-lands"), Draft::default());
    let typed = |rule: &StatRule| {
        if rule.id == "magic" {
            TypedStat { value: "11".into(), max: String::new() }
        } else {
            TypedStat::of(rule, None)
        }
    };
    draft.type_stats(&book, typed).unwrap();
    draft.choose(&book, "profession", "mage").unwrap();
    let stats = draft.hero(&book, "en").unwrap().stats;
    assert_eq!(["magic", "scouting", "stamina"].map(|id| stats[id].value), [11, 5, 9]);
}

#[test]
fn the_pool_of_luck_moves_the_latest_roll_within_its_dice() {
    let mut game = Game::new();
    game.play_all("check&check=skill&result=9");
    assert_eq!(game.play("nudge&roll=1&by=4"), Err(CharacterError::NotPossibleNow.into()));
    game.play_all("nudge&roll=1&by=-2");
    assert!(game.hero.rolls[0].has_passed() && game.total("luck") == 1);
    game.play_all("check&check=skill&result=12");
    assert_eq!(game.play("nudge&roll=2&by=1"), Err(CharacterError::NotPossibleNow.into()));
    assert_eq!(game.play("nudge&roll=1&by=1"), Err(CharacterError::RollGone.into()));
    assert_eq!(
        game.play("check&check=skill&result=13"),
        Err(DiceError::NotOnTheDice("2d6".into(), 2..=12).into())
    );
}

#[test]
fn an_effect_counts_beside_the_base_until_it_is_removed() {
    let mut game = Game::new();
    game.play_all("add-effect&name=Potion&stat=dex&by=%2B2 check&check=skill&result=9");
    assert!(game.hero.rolls[0].has_passed() && game.stat("dex").value == 7);
    game.play_all("remove-extra&extra=1");
    assert_eq!(game.total("dex"), 7);
}

#[test]
fn own_counters_and_lists_act_as_the_books_do_and_lose_no_item() {
    let mut game = Game::of("blank", "");
    game.play_all("add-counter&name=Fuel&max=6 add-list&name=Clues adjust&stat=_1&by=-2 add-item&name=Key&list=_2");
    assert_eq!((game.hero.stats["_1"], game.lists().len()), (Stat { value: 4, max: Some(6) }, 2));
    game.play_all("add-effect&name=Leak&stat=_1&by=-1 remove-extra&extra=1 remove-extra&extra=2");
    assert!(game.hero.extras.is_empty() && game.hero.stats.is_empty());
    assert_eq!(game.hero.items[0].list_in(&game.book), "bag");
    game.play_all(&"add-list&name=More ".repeat(50));
    assert_eq!(game.play("add-list&name=More"), Err(CharacterError::TooManyExtras.into()));
}
