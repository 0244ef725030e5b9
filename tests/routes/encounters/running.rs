//! What a game master does during a fight.

use super::{table, turn};
use crate::support::{Form, Page, playing};

fn hp(page: &Page) -> Vec<String> {
    page.texts(".combatant-hp")
}

#[test]
fn one_number_in_the_form_is_full_health_and_a_row_can_still_have_no_maximum() {
    let (_server, master, page) = table(&["name=Ogre&hp=59"]);
    let page = master.submit(&page.form(".btn-damage").set("amount", "60"));
    assert_eq!(page.attr(".combatant", "data-status"), "unconscious");
    let page = master.press(&page, "#btn-reset-encounter");
    assert_eq!(page.text(".vitals"), "HP 59/59");
    assert_eq!(master.enter(&page, "#edit-1-max_hp", "").text(".vitals"), "HP 59");

    // A program that posts only `hp` gets what it always did.
    let page =
        master.submit(&Form::to(&format!("{}/actions", page.path)).fill("do=add&name=Wall&hp=9"));
    assert_eq!(page.text("#combatant-2 .vitals"), "HP 9");
}

#[test]
fn dice_are_rolled_and_shown() {
    let (_server, master, page) = table(&["name=Orc&hp=8d1+4&count=2"]);
    assert_eq!(page.text(".step"), "Added Orc 1, Orc 2. Rolled 8d1 + 4: 12, 12");
    let page = master.submit(&page.form(".btn-damage").set("amount", "2d1+1"));
    assert_eq!(hp(&page), ["9", "12"]);
    assert_eq!(page.text("#notice"), "3 2d1 + 1: 1 + 1 + 1 = 3");
    let page = master.enter(&page, "#input-dice", "5d1");
    assert_eq!(
        (page.text("#dice-result[data-amount]"), hp(&page)),
        ("5".into(), vec!["9".into(), "12".into()])
    );
    assert!(!master.press(&page, "#btn-roll-1d20").has("[data-amount]"));
    let refused = master.post(&page.form("#btn-add-combatant").fill("name=Rat&hp=2d"));
    assert!(refused.status == 422 && refused.alert().starts_with("HP: "), "{}", refused.alert());
}

#[test]
fn a_change_of_hp_applies_to_what_is_stored_even_from_a_stale_page() {
    let (_server, master, page) = table(&["name=Ogre&hp=50"]);
    for (typed, expected) in [("-7", "43"), ("+5", "48"), ("50-8", "40")] {
        assert_eq!(hp(&master.enter(&page, "#edit-1-hp", typed)), [expected]);
    }
    assert_eq!(master.post(&page.typed("#edit-1-hp", "9")).status, 409);
    let page = master.reload_and_enter(&page, "#edit-1-hp", "=-2");
    assert_eq!(page.attr("#edit-1-hp", "value"), "=-2");
    assert_eq!(hp(&master.enter(&page, "#edit-1-initiative_bonus", "+3")), ["-2"]);
}

#[test]
fn a_fireball_is_one_step_and_a_refusal_keeps_its_ticks() {
    let (_server, master, page) = table(&["name=Orc&hp=30&count=3"]);
    let fireball = |amount| {
        let mut form = page.form("#btn-damage-group").set("amount", amount);
        let ticks = [("combatant", "1"), ("half", "3")];
        form.fields.extend(ticks.map(|(name, value)| (name.into(), value.into())));
        form
    };
    let refused = master.post(&fireball("lots"));
    assert_eq!((refused.status, refused.attr("[open] #group-amount", "value")), (422, "lots"));
    assert_eq!(refused.all(".pick [form=group-form][checked]").len(), 2);

    let burnt = master.submit(&fireball("27"));
    assert_eq!(hp(&burnt), ["3", "30", "17"]);
    assert_eq!(burnt.text(".step"), "Damaged Orc 1 (27), Orc 3 (13)");
    assert_eq!(hp(&master.press(&burnt, "#btn-undo")), ["30"; 3]);
}

#[test]
fn the_partys_initiatives_are_typed_in_one_form_and_ties_are_reordered() {
    let (_server, master, page) =
        table(&["name=Ann&side=party", "name=Bo&side=party", "name=Orc&initiative=12"]);
    assert_eq!(page.texts("#initiatives-form label"), ["Ann", "Bo"]);
    let form = page.form("#btn-set-initiatives").fill("initiative-1=12&initiative-2=12,5");
    let refused = master.post(&form.clone().set("initiative-2", "x"));
    assert!(refused.alert().starts_with("Bo: Enter a number such as 12 or 12.5"));
    assert_eq!(refused.attr("[open] #initiative-1", "value"), "12");

    let page = master.submit(&form);
    assert_eq!(page.texts(".initiative"), ["Initiative 12.5", "Initiative 12", "Initiative 12"]);
    assert_eq!(page.all(".btn-move-up, .btn-move-down").len(), 2);
    let page = master.press(&page, "#combatant-3 .btn-move-up");
    assert_eq!(page.texts(".combatant-name"), ["Bo", "Orc", "Ann"]);
    let french = master.with("Accept-Language", "fr").open(&page.path);
    assert_eq!(french.text(".initiative"), "Initiative 12,5");
}

#[test]
fn a_timed_condition_says_when_it_ends_and_going_back_restores_it() {
    let (_server, master, page) = table(&["name=A", "name=B"]);
    let page = master.submit(&page.typed("#condition-2", "Stunned").set("rounds", "1"));
    assert_eq!(page.text(".condition"), "Stunned 1 round left");
    master.press(&page, "#btn-next-turn");
    let reply = master.htmx().post(&page.form("#btn-next-turn"));
    assert_eq!(reply.announcement(), "Round 2: A’s turn. B is no longer Stunned");
    assert!(reply.text("#notice") == "B is no longer Stunned" && !reply.has(".condition"));
    assert_eq!(
        master.press(&page, "#btn-previous-turn").text(".condition"),
        "Stunned 1 round left"
    );
}

#[test]
fn the_latest_own_conditions_are_offered_in_every_encounter_of_their_player() {
    let (server, master, page) = table(&["name=A"]);
    for number in 1..=7 {
        master.enter(&page, "#condition-1", &format!("Hex {number}"));
    }
    let offered = |page: Page| page.texts(".chips button").split_off(20);
    let next = master.add_combatant(&master.new_encounter(), "name=B");
    assert!(next.has("[value=concentrating]"));
    assert_eq!(offered(next), ["Hex 7", "Hex 6", "Hex 5", "Hex 4", "Hex 3", "Hex 2"]);
    let stranger = server.visitor();
    assert!(offered(stranger.add_combatant(&stranger.new_encounter(), "name=C")).is_empty());
}

#[test]
fn a_fallen_party_member_gets_boxes_and_a_fallen_foe_can_be_skipped_or_cleared() {
    let (_server, master, page) =
        table(&["name=Ann&hp=0&max_hp=9&side=party", "name=Orc&hp=0&max_hp=9", "name=Rat"]);
    assert_eq!(page.all(".death-saves").len(), 1);
    let page = master.press(&page, "#failures-1-2");
    assert_eq!(page.all(".death-saves [aria-pressed=true]").len(), 2);
    assert_eq!(
        master.press(&page, "#failures-1-2").all(".death-saves [aria-pressed=true]").len(),
        1
    );

    assert!(page.has("#add-section[open]"));
    let page = master.press(&master.press(&page, "#btn-skip-defeated"), "#btn-next-turn");
    assert!(turn(&page) == "Rat 1" && !page.has("#add-section[open]"));
    assert_eq!(master.press(&page, "#btn-clear-foes").texts(".combatant-name"), ["Ann"]);
}

#[test]
fn a_suggested_condition_that_was_stored_as_typed_can_be_removed() {
    let (server, master, page) = table(&["name=A"]);
    server.sql(r#"UPDATE documents SET state = json_set(state, '$.tracker.combatants[0].conditions', json('["Charmed"]')) RETURNING 1"#);
    assert!(
        !master.reload_and_press(&page, "[value=charmed][aria-pressed=true]").has(".condition")
    );
}

#[test]
fn notes_are_saved_and_a_stale_page_cannot_replace_them() {
    let (_server, master, page) = table(&[]);
    let saved = master.enter(&page, "#notes-area", "Trap at\r\nthe <door>");
    assert_eq!(saved.raw_text("#notes-area"), "Trap at\nthe <door>");
    let refused = master.post(&page.typed("#notes-area", "Mine"));
    assert_eq!((refused.status, refused.raw_text("#notes-area")), (409, "Mine".into()));
    assert_eq!(master.press(&saved, "#btn-undo").raw_text("#notes-area"), "");
}

#[test]
fn a_heros_fight_gains_none_of_it() {
    let (_server, player, sheet) = playing();
    let sheet = player.add_combatant(&sheet, "name=Orc&hp=5&side=party&note=x&initiative_bonus=3");
    let controls = ".pick, .death-saves, .side, .combatant-note, .stat-block, .row-tools, #group";
    assert!(!sheet.has(controls));
    let fields: Vec<_> = sheet.all(".combatant-editor input[id^=edit]:not([type=hidden])");
    assert!(
        fields.iter().all(|it| !["note", "initiative_bonus"].contains(&it.attr("name").unwrap()))
    );
    let form = Form::to(&format!("{}/fight", sheet.path));
    assert_eq!(player.post(&form.fill("do=clear-foes")).status, 422);
}
