//! The tracker on a character's sheet.

use crate::support::playing;

#[test]
fn a_fight_takes_the_books_stats_and_hides_the_rest() {
    let (mut server, player, sheet) = playing();
    assert!(sheet.text("#fight-section summary") == "Start a fight" && !sheet.has(".combatant"));
    assert_eq!(
        sheet.texts("#add-combatant-form label"),
        ["Dexterity", "HP", "Name (optional), or the book’s whole line", "Damage bonus", "Count"]
    );
    player.add_combatant(&sheet, "name=Goblin&hp=9&stat-dex=6&count=2&initiative=5&armour_class=5");
    server.restart();
    let page = player.open("/");
    assert_eq!(
        page.texts(".combatant-face"),
        [
            "Ada Healthy HP 20/20",
            "Goblin 1 Healthy Dexterity 6 Damage bonus 0 HP 9/9",
            "Goblin 2 Healthy Dexterity 6 Damage bonus 0 HP 9/9",
        ]
    );
    assert!(!page.has("[name=initiative], [name=armour_class], .btn-temp-hp, #btn-next-turn"));
    assert_eq!(page.text(".step"), "A fight begins. Added Goblin 1, Goblin 2");
    assert_eq!(
        player.enter(&page, "#edit-1-stat-damage", "2").text(".step"),
        "Goblin 1: Damage bonus from 0 to 2"
    );
}

#[test]
fn a_foe_needs_hp_and_a_refusal_keeps_the_form() {
    let (server, player, sheet) = playing();
    for (fields, cause) in [
        ("name=Rat", "HP: Enter a whole number from 1"),
        ("name=Rat&hp=3&stat-dex=x", "Dexterity: "),
    ] {
        let refused = player.post(&sheet.form("#btn-add-combatant").fill(fields));
        assert!(refused.status == 422 && refused.alert().starts_with(cause), "{}", refused.alert());
        assert_eq!(refused.attr("[open] #add-name", "value"), "Rat");
    }
    assert_eq!(server.count("steps"), 0);
}

#[test]
fn the_heros_row_is_the_sheets_own_hp() {
    let (_server, player, sheet) = playing();
    let page = player.add_combatant(&sheet, "name=Rat&hp=3");
    for (form, hp) in [
        (page.form("#combatant-hero .btn-damage").set("amount", "11"), "9"),
        (page.form("#btn-hp-minus5"), "4"),
        (page.form("#combatant-hero .btn-heal").set("amount", "99"), "20"),
    ] {
        let reply = player.htmx().post(&form);
        assert_eq!(
            [reply.text("#stat-hp-current"), reply.text("#combatant-hero .combatant-hp")],
            [hp; 2]
        );
    }
    assert!(!page.has("#combatant-hero .btn-remove"));
}

#[test]
fn the_last_roll_is_ready_as_damage_unless_it_was_a_check() {
    let (_server, player, sheet) = playing();
    let page = player.add_combatant(&sheet, "name=Ogre&hp=30");
    assert_eq!(
        [sheet.text("#btn-damage"), page.text("#btn-damage")],
        ["Damage 1d6", "Damage 1d6 + 1"]
    );
    let rolled = player.press(&page, "#btn-damage");
    let face: i32 = rolled.attr("#dice-tray .die", "aria-label").parse().unwrap();
    let hit = player.press(&rolled, "#combatant-1 .btn-damage");
    assert_eq!(hit.text("#combatant-1 .combatant-hp"), (30 - face - 1).to_string());
    assert_eq!(player.press(&page, "#btn-check-skill").attr("#amount-1", "value"), "");
}

#[test]
fn a_roll_from_an_earlier_section_offers_no_luck_and_no_amount() {
    let (_server, player, sheet) = playing();
    let rolled = player.press(&player.walk(&sheet, "1"), "#btn-damage");
    assert!(rolled.has(".offer") && rolled.has("#btn-apply-damage.primary"));

    let reply = player.htmx().post(&rolled.typed("#input-section", "2"));
    assert!(reply.has("#dice-buttons") && reply.has("#btn-apply-damage"));
    assert!(!reply.has(".offer, #btn-apply-damage.primary"));
    assert_eq!(player.add_combatant(&sheet, "name=Rat&hp=3").attr("#amount-hero", "value"), "");
}

#[test]
fn the_last_blow_gives_a_clear_result() {
    let (_server, player, sheet) = playing();
    let page = player.add_combatant(&sheet, "name=Rat&hp=3");
    for (row, result, status, step) in [
        (
            "#combatant-1",
            "Victory",
            "Defeated",
            "Rat took 99 damage: HP from 3 to 0. Defeated. Victory",
        ),
        (
            "#combatant-hero",
            "Defeat",
            "Dead",
            "HP down 20, from 20 to 0. The hero has died. Defeat",
        ),
    ] {
        let page = player.submit(&page.form(&format!("{row} .btn-damage")).set("amount", "99"));
        assert_eq!(page.text(&format!("{row}[data-status=unconscious] .status")), status);
        assert_eq!([page.text("#fight-result"), page.text(".step")], [result, step]);
        let ended = player.press(&page, "#btn-end-fight");
        assert_eq!(ended.text("#last-fight"), format!("Last fight: {result}"));
        player.reload_and_press(&page, "#btn-undo");
        assert!(!player.reload_and_press(&page, "#btn-undo").has("#fight-result"));
    }
}

#[test]
fn the_book_can_overrule_a_defeat() {
    let (_server, player, sheet) = playing();
    let page = player.add_combatant(&sheet, "name=Ogre&hp=9");
    let page = player.submit(&page.form("#combatant-hero .btn-damage").set("amount", "20"));
    assert_eq!(page.text("#fight-result"), "Defeat");
    assert_eq!(
        player.press(&page, "#btn-declare-escape").text("#last-fight"),
        "Last fight: Escape"
    );
}

#[test]
fn a_result_can_be_declared_and_a_late_blow_is_refused() {
    let (_server, player, sheet) = playing();
    let page = player.add_combatant(&sheet, "name=Dragon&hp=90");
    let ended = player.press(&page, "#btn-declare-escape");
    assert!(ended.text(".step") == "The fight is over: Escape" && !ended.has(".combatant"));
    let late = player.post(&page.form("#combatant-1 .btn-damage").set("amount", "1"));
    assert_eq!((late.status, &*late.alert()), (409, "That fight is over."));
    assert_eq!(
        player.reload_and_press(&page, "#btn-undo").texts(".combatant-name"),
        ["Ada", "Dragon"]
    );
}

#[test]
fn the_shelf_shows_each_heros_status() {
    let (_server, player, sheet) = playing();
    for (hp, status, word) in
        [("10", "healthy", "Healthy"), ("9", "bloodied", "Bloodied"), ("0", "unconscious", "Dead")]
    {
        player.reload_and_enter(&sheet, "#edit-stat-hp", hp);
        assert_eq!(
            player
                .open("/characters")
                .text(&format!(".character-card[data-status={status}] .status")),
            word
        );
    }
}
