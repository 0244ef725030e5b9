//! Entries in an item field, second Helmets, bonuses to health, and wasted actions.

use super::*;
use crate::rules::rulebook::{Text, catalogue};
use crate::rules::typed;

/// A hero of this book who has nothing, and 25 of 25 health.
fn bare(book: &str) -> Game {
    let book = built_in(book);
    let mut hero = Character { name: "Ada".into(), ..Character::bare(&book) };
    if let Some(health) = book.health() {
        hero.set_stat(&health.id, Stat { value: 25, max: Some(25) });
    }
    Game { hero, book, rng: StdRng::seed_from_u64(4) }
}

impl Game {
    fn enter(&mut self, entry: &str) -> Result<Vec<Change>, Refusal> {
        let name = serde_urlencoded::to_string([("name", entry)]).unwrap();
        self.play(&format!("add-item&interpret=true&{name}"))
    }

    /// What an entry adds, such as `rope|2×torches|gold+5`.
    fn gains(&mut self, entry: &str) -> String {
        let gain = |change: &Change| match change {
            Change::ItemAdded { item } if item.quantity == 1 => Some(item.name.clone()),
            Change::ItemAdded { item } => Some(format!("{}×{}", item.quantity, item.name)),
            Change::Stat { stat, before, after, .. } => {
                Some(format!("{stat}{:+}", after.value - before.value))
            }
            Change::LeftOver { amount, .. } => Some(format!("over {amount}")),
            _ => None,
        };
        self.enter(entry).expect(entry).iter().filter_map(gain).collect::<Vec<_>>().join("|")
    }

    fn value_and_max(&self) -> (i32, i32) {
        let health = self.hero.stat(self.book.health().unwrap());
        (health.value, health.ceiling())
    }
}

#[test]
fn an_entry_is_read_as_people_write_it() {
    for (entry, expected) in [
        ("rope, a lantern and 2 torches", "rope|lantern|2×torches"),
        ("Take the rope, a lantern, and two torches.", "rope|lantern|2×torches"),
        ("La corde, une lanterne et 2\u{a0}torches", "corde|lanterne|2×torches"),
        ("l'épée; de l’eau & des clous\r\ntrois clés", "épée|eau|clous|3×clés"),
        ("torch x2, 3x nail, arrow ×４, 2 × key", "2×torch|3×nail|4×arrow|2×key"),
        ("5 gold pieces", "gold+5"),
        ("You find 12 Gold Pieces.", "gold+12"),
        ("12 pièces d’or, 1 piece d'or", "gold+12|gold+1"),
        ("5 gold, +2 GP, 7gp, a gold piece, − 3 gold", "gold+5|gold+2|gold+7|gold+1|gold-3"),
        ("1,000 gold and 2\u{202f}500 PO", "gold+1000|gold+2500"),
        ("2 Meals, 3 provisions, un repas", "provisions+2|provisions+3|provisions+1"),
        ("5 pieces of gold, twenty gold pieces, quinze pièces d’or", "gold+5|gold+20|gold+15"),
        ("a 50 gold piece gem", "50 gold piece gem"),
        ("2 gold rings", "2×gold rings"),
        ("a 10-foot pole and the 3 of Clubs", "10-foot pole|3 of Clubs"),
        ("\"salt and pepper\", « 2 dés », 2 “A, B”", "salt and pepper|2 dés|2×A, B"),
        ("\"5 gold\"", "5 gold"),
        ("2 potions of skill", "2×Potion of Skill"),
    ] {
        assert_eq!(bare("fighting-fantasy").gains(entry), expected, "{entry}");
    }
}

#[test]
fn a_name_that_only_looks_like_more_is_left_as_typed() {
    let names = "3 of Clubs|3 de trèfle|Three of Clubs|10-foot pole|10 foot pole|50 feet of rope|\
        15 mètres de corde|gold key|gold|Key 5|Key 111|+1 sword|1984 diary|0 arrows|2.5 gold|1d6 darts|\
        Seven League Boots|two handed sword|The Eye of Fire|One Ring|Dés pipés|S.O.S.|Sandals|Box 2|\
        Potion (red, half full)|12\" blade|Clé \"3\"|7,62 mm shell|two hundred gold pieces|twenty five arrows|\
        vingt deux flèches|quatre vingts flèches|A|and";
    for name in names.split('|') {
        let changes = bare("fighting-fantasy").enter(name).unwrap();
        let is_as_typed = matches!(
            &changes[..], [Change::ItemAdded { item }] if (&*item.name, item.quantity) == (name, 1)
        );
        assert!(is_as_typed, "{name}: {changes:?}");
    }
}

#[test]
fn without_interpret_and_in_a_list_of_words_a_name_is_literal() {
    let mut game = bare("critical-if");
    game.play_all("add-item&name=2+keys,+5+gold word&list=codewords&add=2+and+3");
    game.play_all("add-item&interpret=true&list=codewords&name=The+end,+4");
    let names: Vec<_> = game.hero.items.iter().map(|it| it.name.as_str()).collect();
    assert_eq!(names, ["2 keys, 5 gold", "2 and 3", "The end, 4"]);
}

#[test]
fn an_amount_goes_by_the_books_own_names_and_stops_at_its_limit() {
    let mut game = bare("lone-wolf");
    assert_eq!(game.gains("10 Gold Crowns, 35 couronnes"), "crowns+10|crowns+35");
    assert_eq!(game.gains("12 crowns"), "crowns+5|over 7");
    assert_eq!(game.gains("-60 crowns"), "crowns-50|over -10");
    game.play_all("add-item&name=Meal");
    game.enter("2 Meals and 3 repas").unwrap();
    assert_eq!(game.hero.items.iter().map(|it| it.quantity).collect::<Vec<_>>(), [6]);
    game.enter("2 torches, a torch").unwrap();
    assert_eq!(game.hero.items.iter().map(|it| it.quantity).collect::<Vec<_>>(), [6, 3]);
    assert_eq!(bare("harp").gains("5 bolts et 1 boulon"), "bolt+5|bolt+1");
    assert_eq!(bare("rebel-planet").gains("5 credits, 2 gold pieces"), "gold+5|2×gold pieces");

    let mut game = bare("blank");
    assert_eq!(game.gains("5 gold"), "5×gold");
    game.play_all("add-counter&name=Gold");
    assert_eq!(game.gains("5 gold"), "_2+5");
}

#[test]
fn a_known_name_with_a_comma_or_an_and_stays_whole() {
    let mut game = bare("flight-from-the-dark");
    assert_eq!(
        game.gains("rope and Alether, for this fight, axe"),
        "rope|Alether, for this fight|axe"
    );
    assert_eq!(game.gains("short, sword"), "short|sword");
    let spear = Arc::make_mut(&mut game.book).items.0.iter_mut().find(|it| it.id == "spear");
    spear.unwrap().aliases.push(Text::plain("Ball and Chain".into()));
    assert_eq!(game.gains("2 ball and chain and a key"), "2×ball and chain|key");
}

#[test]
fn every_book_knows_its_items_and_its_money_by_each_of_their_names() {
    for book in catalogue::all().iter().map(|it| it.id) {
        let empty = bare(book);
        let fresh = || Game {
            hero: empty.hero.clone(),
            book: empty.book.clone(),
            rng: StdRng::seed_from_u64(4),
        };
        for name in empty.book.items.iter().flat_map(|it| it.name.all()) {
            let mut game = fresh();
            game.enter(&typed::words(name).join(" ")).unwrap();
            game.enter(name).unwrap();
            let rule = empty.book.item_named(name).unwrap();
            let items = &game.hero.items;
            assert!(items.iter().all(|it| it.kind.as_ref() == Some(&rule.id)), "{book} {name}");
            assert!(rule.bonuses.is_empty() || items[1].stowed, "{book} {name}");
        }
        let Some(money) = empty.book.money() else { continue };
        for name in money.aliases.iter().chain([&money.name]).flat_map(Text::all) {
            assert_eq!(fresh().gains(&format!("2 {name}")), format!("{}+2", money.id), "{book}");
        }
    }
    for (name, kind) in
        [("Chainmail waistcoat", "chainmail"), ("epee", "sword"), ("a Helmet", "helmet")]
    {
        let mut game = bare("lone-wolf");
        game.enter(name).unwrap();
        assert_eq!(game.hero.items[0].kind.as_deref(), Some(kind));
    }
}

#[test]
fn an_entry_past_a_limit_is_refused_whole() {
    let mut game = bare("harp");
    let too_long =
        |limit, length| Err(CharacterError::from(InputError::NameTooLong { limit, length }).into());
    assert_eq!(game.enter(&"a,".repeat(31)), Err(CharacterError::TooManyThings.into()));
    assert_eq!(game.enter(&"x".repeat(501)), too_long(500, 501));
    assert_eq!(game.enter(&format!("rope, {}", "x".repeat(61))), too_long(60, 61));
    assert!(game.enter(" , ;").is_err() && game.enter("1000000 bolts").is_err());
    assert!(game.hero.items.is_empty());
}

#[test]
fn a_second_helmet_or_shield_adds_nothing() {
    let mut game = bare("lone-wolf");
    let scores = |game: &Game| (game.value_and_max(), game.total("combat_skill"));
    game.enter("2 helmets, shield").unwrap();
    let worn = ((27, 27), 8);
    assert_eq!(scores(&game), worn);
    for form in [
        "add-item&name=Casque",
        "add-item&name=Shield",
        "edit-item&item=3&equipped=true",
        "edit-item&item=4&list=backpack&equipped=true",
        "remove-item&item=3",
        "remove-item&item=4",
    ] {
        game.play_all(form);
        assert_eq!(scores(&game), worn, "{form}");
    }
    game.play_all("remove-item&item=1 remove-item&item=2");
    assert_eq!(scores(&game), ((25, 25), 6));
}

#[test]
fn a_harmful_effect_that_ends_leaves_health_as_it_was() {
    for (start, by, during) in
        [((4, 44), -10, (1, 34)), ((20, 20), -30, (1, 1)), ((0, 20), -5, (0, 15))]
    {
        let mut game = bare("harp");
        game.hero.set_stat("hp", Stat { value: start.0, max: Some(start.1) });
        game.play_all(&format!("add-effect&name=Curse&stat=hp&by={by}"));
        assert_eq!(game.value_and_max(), during);
        game.play_all("remove-extra&extra=1");
        assert_eq!((game.value_and_max(), game.hero.spared), (start, Spared::default()));
    }
    let mut game = bare("harp");
    game.play_all("set&stat=hp&value=4 add-effect&name=Curse&stat=hp&by=-10");
    game.play_all("adjust&stat=hp&by=3 remove-extra&extra=1");
    assert_eq!(game.value_and_max(), (7, 25), "only what was healed meanwhile");
}

#[test]
fn a_helmet_that_is_worn_again_gives_back_what_stowing_it_took() {
    let mut game = bare("lone-wolf");
    game.play_all("add-item&name=Helmet edit-item&item=1&equipped=false");
    assert_eq!(game.value_and_max(), (25, 25));
    game.play_all("edit-item&item=1&equipped=true");
    assert_eq!(game.value_and_max(), (27, 27));
    game.play_all("set&stat=endurance&value=1 remove-item&item=1 adjust&stat=endurance&by=9");
    game.play_all("add-item&name=Chainmail");
    assert_eq!(game.value_and_max(), (14, 29), "a bonus that was lost for good is forgotten");

    let mut game = bare("lone-wolf");
    game.play_all("add-item&name=Chainmail set&stat=endurance&value=1");
    game.play_all("edit-item&item=1&equipped=false adjust&stat=endurance&by=30");
    game.play_all("edit-item&item=1&equipped=true");
    assert_eq!(game.value_and_max(), (29, 29), "a full heal leaves nothing to make up for");
}

#[test]
fn an_action_that_would_only_restore_a_full_stat_warns_if_asked_to() {
    let mut game = Game::of("fighting-fantasy", "potion=fortune_potion");
    let wasted = Err(CharacterError::NothingToRestore.into());
    game.play_all("add-item&name=Skill+Potion perform&action=drink_fortune&warn=true");
    assert_eq!(game.play("perform&action=eat&warn=true"), wasted);
    assert_eq!(game.play("perform&action=drink_skill&warn=true"), wasted);
    game.play_all(
        "perform&action=eat adjust&stat=stamina&by=-1 perform&action=eat&warn=true&left=9",
    );
    assert_eq!(game.play("perform&action=eat&left=9"), Err(CharacterError::JustSpent.into()));
    assert_eq!(game.total("provisions"), 8);
    bare("lone-wolf").play_all("add-item&name=Meal perform&action=eat&warn=true");
    bare("seas-of-blood").play_all("perform&action=day&warn=true");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_play_with_bonuses_heals_or_wounds(
        start in 1..=25_i32,
        forms in prop::collection::vec(prop_oneof![
            "add-item&name=(Helmet|Chainmail|Ring)",
            "add-effect&name=a&stat=endurance&by=-?(3|10|30)",
            "edit-item&item=[1-6]&(equipped=(true|false)|quantity=[012]|bonus-endurance=-?(2|40))",
            "remove-item&item=[1-6]|remove-extra&extra=[1-6]",
        ], 0..30),
    ) {
        let mut game = bare("lone-wolf");
        game.play_all(&format!("set&stat=endurance&value={start}"));
        for form in &forms {
            drop(game.play(form));
            let bonus = game.hero.effective_stats(&game.book).bonus_of("endurance", |_| true);
            prop_assert_eq!(game.value_and_max(), ((start + bonus).max(1), (25 + bonus).max(1)));
            prop_assert_eq!(game.hero.check(&game.book), Ok(()));
        }
    }

    #[test]
    fn any_entry_is_refused_or_is_one_valid_step(
        entry in "([ ,;.\"«»()×+−’é１\u{a0}]|[0-9]{1,4}| and | et |the |l'|a |x|helmets?|gold|\\PC){0,14}",
    ) {
        let mut game = bare("lone-wolf");
        let before = game.hero.clone();
        let changes = game.enter(&entry).unwrap_or_default();
        prop_assert_eq!(game.hero.check(&game.book), Ok(()));
        game.hero.revert_step(&changes);
        prop_assert_eq!((game.hero.items, game.hero.stats), (before.items, before.stats));
    }
}
