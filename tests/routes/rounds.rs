//! Fights by the rules, on the sheet.

use crate::support::{Page, Server, Visitor, playing};

fn play(player: &Visitor, page: &Page, button: &str, rolls: &str) -> Page {
    player.submit(&page.form(button).set("rolls", rolls))
}

#[test]
fn a_round_shows_its_sums_pauses_for_luck_and_is_one_undo_step() {
    let (mut server, player, sheet) = playing();
    let before = player.add_combatant(&sheet, "name=Ogre&hp=20&stat-dex=7");
    let paused = play(&player, &before, "#btn-round", "9");
    assert_eq!(paused.texts(".blow"), ["You attack: 9 against 7. a miss"]);
    let offers = paused.texts("#offers button");
    assert!(
        offers[0].starts_with("Keep your Luck Win ") && offers[1].starts_with("Hit: 2 Luck Win "),
        "{offers:?}"
    );

    server.restart();
    let paused = player.open(&sheet.path);
    assert_eq!(paused.texts("#offers button"), offers);
    assert_eq!(player.post(&paused.form("#btn-set-terms")).status, 409);
    let done = play(&player, &paused, "#offers [value='2']", "7,3,4");
    let told = [
        "You attack: 9 against 7. 2 Luck spent",
        "Damage: 7. Ogre loses 7",
        "Ogre attacks: 3 against 7",
        "Damage: 4. you lose 4",
    ];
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
fn a_wound_that_waits_for_luck_is_told_as_yet_to_come() {
    let server = Server::start();
    let player = server.visitor();
    let sheet = player.hero_of("fighting-fantasy", "skill_potion");
    assert_eq!(sheet.texts("#add-combatant-form label"), ["Name", "Skill", "Stamina", "Count"]);
    for (skill, expected) in [(1, "Orc will lose 2"), (30, "you will lose 2")] {
        let fight = player.add_combatant(&sheet, &format!("name=Orc&hp=6&stat-skill={skill}"));
        let paused = play(&player, &fight, "#btn-round", "7,7");
        assert_eq!(paused.text(".waiting b"), expected);
        assert_eq!(paused.has(".blow .failed"), skill == 30);
        player.press(&paused, "#btn-declare-escape");
    }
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
    assert!(
        player
            .add_combatant(&page, "name=Titan&hp=999999&stat-dex=7")
            .text("#fight-odds")
            .contains("too large")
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
    let refused = player.post(&page.form("#btn-round").set("rolls", "13"));
    assert!(
        refused.alert().contains("from 2 to 12") && refused.has("#real-round[open] [value='13']")
    );
}

#[test]
fn a_wound_that_waits_is_not_foretold_once_the_fight_is_decided() {
    let (_server, player, sheet) = playing();
    let fight = player.add_combatant(&sheet, "name=Ogre&hp=20&stat-dex=7");
    let paused = play(&player, &fight, "#btn-round", "4,2");
    assert_eq!(paused.text(".waiting b"), "Ogre will lose 2");
    let dead = player.enter(&paused, "#edit-stat-hp", "0");
    assert_eq!((dead.text("#fight-result").as_str(), dead.has(".waiting")), ("Defeat", false));
    assert!(player.press(&dead, "#btn-undo").has(".waiting"));
}

#[test]
fn a_round_redraws_only_itself_and_the_wounded_also_after_a_pause() {
    let (_server, player, sheet) = playing();
    player.add_combatant(&sheet, "name=Ogre&hp=20&stat-dex=7");
    let regions_after = |rolls| {
        let page = player.open(&sheet.path);
        let tab = player.htmx().with("Harp-Step", page.attr("#undo-bar", "data-step"));
        tab.post(&page.form("#btn-round").set("rolls", rolls)).regions().join(" ")
    };
    assert_eq!(regions_after("4,2"), "#round-form #journal-section #undo-bar #status");
    assert_eq!(regions_after("12"), "#combatants #round-form #journal-section #undo-bar #status");
}

#[test]
fn the_undo_bar_leads_with_what_a_round_did_and_the_first_names_the_damage() {
    let (_server, player, sheet) = playing();
    let mut page = player.add_combatant(&sheet, "name=Ogre&hp=20&stat-dex=7");
    assert!(page.text("#round-news").ends_with("A hit deals 1d6 + 1, plus any bonus."));
    for (rolls, expected) in [
        ("12,12", "Undo: Round 1: no harm done"),
        ("4,2", "Undo: Round 2: Ogre will lose 2"),
        ("12", "Undo: Round 2: Ogre loses 2"),
    ] {
        page = play(&player, &page, "#btn-round", rolls);
        assert_eq!(page.text("#btn-undo"), expected);
    }
    assert!(page.text(".journal .step").contains("You attack: 4 against 7"));
}
