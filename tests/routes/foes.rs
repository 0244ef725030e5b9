//! Foes as players type them, in books with and without rules for a round.

use crate::support::playing;

#[test]
fn printed_lines_are_one_step_and_a_refused_one_stays_in_its_field() {
    let (_server, player, _) = playing();
    let sheet = player.quick_hero("deathtrap-dungeon");
    let refused = player.post(&sheet.typed("#add-name", "Orc 6 5; RAT SKILL 4"));
    assert_eq!(refused.status, 422);
    assert_eq!(
        refused.alert(),
        "“RAT SKILL 4” is not a whole foe. Each needs a number for: Skill, Stamina."
    );
    assert_eq!(refused.attr("[open] #add-name", "value"), "Orc 6 5; RAT SKILL 4");
    assert!(!refused.has(".combatant"));

    let page = player.enter(&sheet, "#add-name", "OGRE HABILETÉ : 8 ENDURANCE : 13\r\nOrc 6 5");
    assert_eq!(
        page.texts(".combatant-face")[1..],
        ["OGRE Healthy Skill 8 Stamina 13/13", "Orc Healthy Skill 6 Stamina 5/5"]
    );
    assert!(page.has("#btn-round") && !player.press(&page, "#btn-undo").has(".combatant"));
}

#[test]
fn a_foe_without_a_name_is_named_in_the_readers_language() {
    let (_server, player, sheet) = playing();
    let page = player.with("Accept-Language", "fr").add_combatant(&sheet, "stat-dex=7&hp=11");
    assert_eq!(page.texts(".combatant-name"), ["Ada", "Ennemi"]);
}

#[test]
fn every_book_has_foes_to_wound_even_without_rounds() {
    let (server, player, _) = playing();
    let own = player.new_rulebook("format = 1\ntitle = \"Mine\"");
    for (book, rows) in [("blank", 1), ("critical-if", 2), (own.id(), 1)] {
        let page = player.enter(&player.hero_of(book, ""), "#add-name", "Troll HP 12");
        assert_eq!(page.all(".combatant").len(), rows, "{book}");
        assert!(!page.has("#btn-round, #fight-odds, #fight-terms, #fight-result"));
        let hit = |amount| page.form(".combatant:last-child .btn-damage").set("amount", amount);
        let reply = player.htmx().post(&hit("5"));
        assert_eq!(reply.text(".combatant:last-child .combatant-hp"), "7");

        let copy = server.visitor().import(player.get(&format!("{}/export", page.path)).body);
        assert_eq!(copy.text(".combatant:last-child .combatant-hp"), "7");
        assert!(copy.text(".step").starts_with("Troll took 5 damage"));

        let won = player.submit(&hit("7"));
        assert_eq!(won.attr("#fight-result", "data-result"), "victory");
        let ended = player.press(&won, "#btn-end-fight");
        assert!(!ended.has(".combatant") && player.press(&ended, "#btn-undo").has(".combatant"));
    }
}

#[test]
fn a_stale_page_cannot_change_the_kind_or_the_fighter_of_a_later_fight() {
    let (_server, player, _) = playing();
    for (book, button) in
        [("freeway-fighter", "#kind-car"), ("starship-traveller", ".fighters button")]
    {
        let first = player.enter(&player.quick_hero(book), "#add-name", "7 9");
        let stale = first.form(button);
        player.enter(&player.press(&first, "#btn-declare-escape"), "#add-name", "8 9");
        assert_eq!(player.post(&stale).status, 409, "{book}");
        assert_eq!(player.post(&stale.without("foe")).status, 303, "{book}");
    }
}
