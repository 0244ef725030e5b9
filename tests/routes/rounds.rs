//! Fights by the rules, on the sheet.

use crate::support::{Page, Server, Visitor, playing};

fn play(player: &Visitor, page: &Page, button: &str, faces: &str) -> Page {
    player.submit(&page.form(button).set("faces", faces))
}

#[test]
fn a_round_shows_its_sums_leaves_luck_on_offer_and_is_one_undo_step() {
    let (mut server, player, sheet) = playing();
    let before = player.add_combatant(&sheet, "name=Ogre&hp=20&stat-dex=7");
    assert_eq!(
        before.texts("#wanted-dice li"),
        ["You attack 2d6", "Damage 1d6", "Ogre attacks 2d6", "Damage 1d6"]
    );
    let landed = play(&player, &before, "#btn-round", "45123");
    let foes_turn = ["Ogre attacks: 1 + 2 = 3 against 7", "Damage: 3 + 1 = 4. you lose 4"];
    assert_eq!(
        landed.texts(".blow"),
        [&["You attack: 4 + 5 = 9 against 7. a miss"], &foes_turn[..]].concat()
    );
    let offers = landed.texts("#offers button");
    assert!(offers.len() == 1 && offers[0].starts_with("Hit: 2 Luck Win "), "{offers:?}");

    server.restart();
    let landed = player.open(&sheet.path);
    assert_eq!(landed.texts("#offers button"), offers);
    let done = play(&player, &landed, "#offers [value='2']", "6");
    let told = [
        &["You attack: 4 + 5 = 9. 7 against 7. 2 Luck spent", "Damage: 6 + 1 = 7. Ogre loses 7"],
        &foes_turn[..],
    ]
    .concat();
    assert_eq!(done.texts(".blow"), told);
    assert_eq!(
        (done.texts(".combatant-hp"), done.text("#stat-luck")),
        (vec!["16".into(), "13".into()], "1".into())
    );

    let undone = player.press(&done, "#btn-undo");
    assert_eq!(undone.text("#fight-section"), before.text("#fight-section"));
    assert_eq!(player.press(&undone, "#btn-redo").texts(".blow"), told);
}

#[test]
fn an_offer_of_luck_shows_any_price_but_that_of_a_test() {
    let server = Server::start();
    let player = server.visitor();
    let book = player.new_rulebook(
        "format = 1\nextends = 'fighting-fantasy'\ntitle = 'Dear'\nfight = false\nstats.luck.max = 20
        [fights.brawl]\nfoe = ['skill']\nsteps.clash = { roll = { blow = '1d6' }, next = 'hurt' }
        steps.hurt.options = [
            { name = 'Take it', lose = { 'hero.stamina' = 3 } },
            { name = 'Duck', price = { 'hero.luck' = 1 }, lose = { 'hero.stamina' = 2 } },
            { name = 'Vanish', price = { 'hero.luck' = 10 }, lose = { 'foe.stamina' = 1 } },
        ]",
    );
    let fight = player.add_combatant(&player.quick_hero(book.id()), "name=Rat&hp=6&stat-skill=1");
    let offers = player.press(&fight, "#btn-round").text("#offers");
    assert!(offers.contains("Vanish: 10 Luck") && !offers.contains("Duck:"), "{offers}");
}

#[test]
fn an_offer_of_luck_stands_out_only_when_it_matters() {
    let server = Server::start();
    let player = server.visitor();
    let sheet = player.hero_of("fighting-fantasy", "skill_potion");
    assert_eq!(
        sheet.texts("#add-combatant-form label"),
        ["Skill", "Stamina", "Name (optional), or the book’s whole line", "Count"]
    );
    let easy = play(
        &player,
        &player.add_combatant(&sheet, "name=Rat&hp=6&stat-skill=1"),
        "#btn-round",
        "7,7",
    );
    assert_eq!(
        [easy.text(".blow b"), easy.text("#btn-round"), easy.text("#combatant-2 .combatant-hp")],
        ["Rat loses 2", "Round 2", "4"]
    );
    assert!(easy.has("#offers .offer") && !easy.has(".notable"));
    assert_eq!(
        [easy.text("#btn-escape"), easy.text("#btn-declare-escape")],
        ["Escape", "Got away unharmed"]
    );

    player.enter(&easy, "#edit-stat-stamina", "2");
    let even = player.reload_and_enter(&easy, "#edit-stat-skill", "3");
    let dead = play(&player, &even, "#btn-round", "1,1,6,6");
    assert!(dead.has("#death-notice"));
    assert!(dead.text("#offers .notable").starts_with("Test your Luck Win "));
    let saved = play(&player, &dead, "#offers .offer", "1,1");
    assert!(saved.text(".blow:last-child b") == "lucky, you lose 1" && !saved.has("#death-notice"));
    let checked = player.submit(&saved.form("#btn-real-check").fill("check=luck/luck&result=2"));
    assert_eq!(checked.text("#check-verdict"), "Lucky");
}

#[test]
fn a_margin_is_told_in_words_in_both_languages() {
    let server = Server::start();
    let player = server.visitor();
    let sheet = player.enter(&player.hero_of("grailquest", ""), "#edit-stat-armour", "2");
    let fight = player.add_combatant(&sheet, "name=Troll&hp=20&stat-weapon=5");
    let page = play(&player, &fight, "#btn-round", "11664511");
    assert_eq!(
        page.texts(".blow")[1],
        "Troll attacks: 4 + 5 = 9. 9 beats 6 by 3, + 5 Weapon − 2 Armour: 6. you lose 6"
    );
    let french = player.with("Accept-Language", "fr").open(&sheet.path);
    assert_eq!(
        french.texts(".blow")[1],
        "Troll attaque : 4 + 5 = 9. 9 bat 6 de 3, + 5 Arme − 2 Armure : 6. vous perdez 6"
    );
}

#[test]
fn the_player_picks_the_kind_of_fight_and_a_choice_for_each_round() {
    let server = Server::start();
    let player = server.visitor();
    let sheet = player.hero_of("freeway-fighter", "");
    assert_eq!(sheet.texts("#fight-head summary"), ["Gunfight", "Fist fight", "Car fight"]);
    assert_eq!(
        sheet.texts("#add-combatant-form-car label"),
        ["Firepower", "Armour", "Name (optional), or the book’s whole line", "Count"]
    );
    let refused =
        player.post(&sheet.form("#btn-add-combatant-car").fill("name=Van&stat-firepower=7&hp=x"));
    assert!(
        refused.alert().starts_with("Armour: ") && refused.has("[open] #add-car-name[value=Van]")
    );

    let fight =
        player.submit(&sheet.form("#btn-add-combatant-car").fill("name=Van&stat-firepower=7&hp=9"));
    assert_eq!(fight.texts(".combatant-name"), ["Car", "Van"]);
    assert_eq!(fight.texts("#pick-weapon option")[1], "Rocket: 1 Rockets · Win >99.9%");
    let won = player.submit(&fight.form("#btn-round").set("pick-weapon", "1-0"));
    assert_eq!(
        [won.text(".blow"), won.text("#stat-car_rockets")],
        ["Rocket, 1 Rockets spent, Van is killed", "3"]
    );
}

#[test]
fn the_sheets_odds_are_the_calculators_and_say_when_there_are_none() {
    let (_server, player, sheet) = playing();
    let page = player.add_combatant(&sheet, "name=Ogre&hp=20&stat-dex=7");
    let duel = player.open("/odds/fight?hero.dex=7&hero.hp=20&hero.luck=3&foe.dex=7&foe.hp=20");
    for figure in ["#odds-win", "#odds-with-luck"] {
        assert_eq!(page.text(figure), duel.text(figure));
    }
    assert!(page.text("#fight-odds").ends_with("This counts only the present fight."));

    let stops = player.submit(&page.form("#btn-set-terms").set("stop_after", "3"));
    assert!(!stops.has("#odds-win") && stops.text("#fight-odds").contains("stops early"));
    player.press(&stops, "#btn-undo");
    let long = player.add_combatant(&page, "name=Giant&hp=600&stat-dex=2");
    assert!(!long.has("#odds-with-luck"), "a tap does not wait for these");
    let later = player.open(long.attr("#fight-odds a", "href"));
    assert!(
        later.has("#odds-with-luck")
            && later.text("#fight-odds").ends_with("all 2 foes, one after another.")
    );
    let huge = player.add_combatant(&page, "name=Titan&hp=999999&stat-dex=2");
    assert!(
        player.open(huge.attr("#fight-odds a", "href")).text("#fight-odds").contains("too large")
    );
}

#[test]
fn each_round_fought_to_the_end_is_its_own_step() {
    let server = Server::start();
    let player = server.visitor();
    let page = player.add_combatant(
        &player.hero_of("fighting-fantasy", "skill_potion"),
        "name=Rat&hp=6&stat-skill=-20",
    );
    assert_eq!(page.text("#odds-win"), ">99.9%");
    let won = player.press(&page, "#btn-fight-on");
    assert!(
        won.text("#fight-result") == "Victory" && !won.has("#btn-round") && won.has(".blow .die")
    );
    assert!(
        won.text(".step").starts_with("Round 3. You: ")
            && won.text(".step").ends_with("Rat loses 2. Victory")
    );
    assert_eq!(
        [(); 3].map(|()| player
            .reload_and_press(&won, "#btn-undo")
            .text("#combatant-2 .combatant-hp")),
        ["2", "4", "6"]
    );
}

#[test]
fn a_stalemate_is_told_and_can_be_ended() {
    let (_server, player, sheet) = playing();
    player.enter(&sheet, "#edit-stat-dex", "1");
    let page = player.add_combatant(&sheet, "name=Snail&hp=5&stat-dex=1");
    assert!(
        page.text("#fight-notice").starts_with("Neither side can hurt the other")
            && !page.has("#btn-round")
    );
    assert_eq!(player.press(&page, "#btn-end-fight").text("#last-fight"), "Last fight: Stalemate");
}

#[test]
fn refused_terms_and_rolls_stay_in_their_fields() {
    let (_server, player, sheet) = playing();
    let page = player.add_combatant(&sheet, "name=Ogre&hp=20&stat-dex=7");
    let refused = player.post(&page.form("#btn-set-terms").fill("foe_damage=1d0&together=true"));
    assert_eq!(refused.alert(), "At character 3: a die has 1 to 1000 sides.");
    assert!(
        refused.has("#fight-terms[open] [value='1d0']") && refused.has("[name=together][checked]")
    );
    let refused = player.post(&page.form("#btn-round").set("faces", "3,9"));
    assert!(
        refused.alert().starts_with("“9” is not what 2d6 can show")
            && refused.has("#real-round[open] [value='3,9']")
    );
}

#[test]
fn a_round_redraws_only_itself_and_the_wounded() {
    let (_server, player, sheet) = playing();
    player.add_combatant(&sheet, "name=Ogre&hp=20&stat-dex=7");
    let regions_after = |rolls| {
        let page = player.open(&sheet.path);
        let tab = player.htmx().with("Harp-Step", page.attr("#undo-bar", "data-step"));
        tab.post(&page.form("#btn-round").set("faces", rolls)).regions().join(" ")
    };
    assert_eq!(regions_after("6666"), "#round-form #journal-section #undo-bar #status");
    assert_eq!(
        regions_after("22666"),
        "#combatants #round-form #journal-section #undo-bar #status"
    );
}

#[test]
fn the_undo_bar_leads_with_what_a_round_did_and_the_first_names_the_damage() {
    let (_server, player, sheet) = playing();
    let mut page = player.add_combatant(&sheet, "name=Ogre&hp=20&stat-dex=7");
    assert!(page.text("#round-news").ends_with("A hit deals 1d6 + 1, plus any bonus."));
    for (rolls, expected) in [
        ("12,12", "Undo: Round 1: no harm done"),
        ("7,1,7,3", "Undo: Round 2: Ogre loses 2, you lose 4"),
    ] {
        page = play(&player, &page, "#btn-round", rolls);
        assert_eq!(page.text("#btn-undo"), expected);
    }
    assert!(page.text(".journal .step").contains("You attack: 7 against 7"));
}
