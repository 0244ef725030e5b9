//! An edit changes only what the player changed, and asks if another device changed that too.

use super::two_devices;
use crate::support::Form;

const ITEM: &str = "#item-list [name=note]";

#[test]
fn an_items_fields_are_saved_one_by_one() {
    let (_server, a, b, sheet) = two_devices();
    let stale = a.enter(&sheet, "#input-item", "Rope");
    a.submit(&stale.form(ITEM).set("quantity", "3"));
    assert_eq!(
        b.enter(&stale, ITEM, "Frayed").texts(".item-quantity, .item-note"),
        ["×3", "Frayed"]
    );
}

#[test]
fn a_conflict_saves_nothing_shows_both_values_and_can_be_confirmed() {
    let (_server, a, b, sheet) = two_devices();
    let stale = a.enter(&sheet, "#input-item", "Rope");
    a.submit(&stale.form(ITEM).fill("quantity=3&name=Cord"));
    let asked = b.post(&stale.form(ITEM).fill("quantity=5&note=Frayed"));
    assert_eq!(asked.status, 409);
    assert!(asked.alert().starts_with("Quantity: This has been changed to “3”"));
    let field = |name: &str| asked.attr(&format!("#item-list [open] [name={name}]"), "value");
    assert_eq!(["name", "quantity", "note"].map(field), ["Cord", "5", "Frayed"]);
    assert_eq!(asked.attr("#item-list a.btn-cancel", "href"), sheet.path);
    assert!(!a.open(&sheet.path).has(".item-note"));
    let of_two = b.htmx().post(&stale.form(ITEM).fill("quantity=5&name=Twine"));
    assert!(of_two.alert().starts_with("Name, Quantity: This has been changed to “Cord”, “3”"));
    assert_eq!(b.press(&asked, ITEM).text("#item-list summary"), "Cord ×5 Frayed");
}

#[test]
fn every_editor_of_one_field_leaves_it_alone_or_asks() {
    let (_server, a, b, sheet) = two_devices();
    let table = a.add_combatant(&a.new_encounter(), "name=Ogre&hp=9");
    a.add_combatant(&sheet, "name=Rat&hp=3&stat-dex=5");
    a.new_learner("Mina");
    let other = a.walk(&a.hero_of("blank", ""), "1");
    let (map, title) = (a.map_of(&other).path, format!("{}/title", other.path));
    a.press(&a.open("/characters/new"), "#btn-roll-stats");
    for (path, field) in [
        (sheet.path.as_str(), "#edit-stat-bolt"),
        (&sheet.path, "#edit-max-hp"),
        (&sheet.path, "#edit-name"),
        (&sheet.path, ".combatant-editor [name=hp]"),
        (&sheet.path, "[name=modifier]"),
        (&table.path, "#edit-name"),
        (&table.path, ".combatant-editor [name=initiative]"),
        (&map, "#edit-name"),
        (&title, "#input-title"),
        ("/characters", ".character-card [name=name]"),
        ("/characters/new", "#typed-luck"),
        ("/encounters", ".encounter-card [name=name]"),
        ("/arithmancy", ".learner-card [name=name]"),
        ("/devices", ".device [name=name]"),
    ] {
        let stale = a.open(path);
        let theirs = (stale.attr(field, "value").parse().unwrap_or(90) + 9).to_string();
        let (mine, theirs) = (format!("1{theirs}"), theirs.as_str());
        a.enter(&stale, field, theirs);
        assert_eq!(b.post(&stale.form(field)).status, 303, "{path} {field}");
        assert_eq!(a.open(path).attr(field, "value"), theirs, "{path} {field}");

        let asked = b.post(&stale.typed(field, &mine));
        assert!(asked.status == 409 && asked.alert().contains(theirs), "{path} {field}");
        assert_eq!(a.open(path).attr(field, "value"), theirs, "{path} {field}");

        // A program that posts no `seen` simply sets it.
        b.submit(&stale.typed(field, &mine).without("seen"));
        assert_eq!(a.open(path).attr(field, "value"), mine, "{path} {field}");
    }
}

#[test]
fn a_fights_options_are_saved_one_by_one() {
    let (_server, a, b, sheet) = two_devices();
    let fight = a.add_combatant(&sheet, "name=Rat&hp=3&stat-dex=5");
    let stale = a.submit(&fight.form("#btn-set-terms").set("stop_at_wound", "true"));
    a.submit(&stale.form("#btn-set-terms").fill("modifier=2&together=true"));
    let both =
        b.submit(&stale.form("#btn-set-terms").set("stop_after", "4").without("stop_at_wound"));
    let value = |name: &str| both.attr(&format!("[name={name}]"), "value");
    assert_eq!([value("modifier"), value("stop_after")], ["2", "4"]);
    assert!(both.has("[name=together][checked]") && !both.has("[name=stop_at_wound][checked]"));
}

#[test]
fn a_learners_settings_are_saved_one_by_one() {
    let (_server, a, b, _sheet) = two_devices();
    let stale = a.open(&format!("{}/progress", a.new_learner("Mina").path));
    let form = || stale.form("#btn-save-settings").set("time_zone", "UTC");
    a.submit(&form().fill("pace=relaxed&table=7&time_zone=Europe/Paris"));
    let both = b.submit(&form().fill("reduced_motion=true&table=3"));
    let ticked: Vec<_> =
        both.all("#settings [checked]").iter().filter_map(|it| it.attr("value")).collect();
    assert_eq!(
        (ticked, both.text("#time_zone [selected]")),
        (vec!["times", "relaxed", "3", "7", "true"], "Europe/Paris".into())
    );

    let asked = b.post(&form().set("pace", "untimed"));
    assert!(asked.status == 409 && asked.has("#pace-untimed[checked]"));
    let confirmed = b.press(&asked, "#btn-save-settings");
    assert!(confirmed.has("#pace-untimed[checked]") && confirmed.has("#reduced_motion[checked]"));
}

#[test]
fn picking_what_another_device_has_picked_does_not_unpick_it() {
    let (_server, a, b, sheet) = two_devices();
    let kai = a.hero_of("lone-wolf", "camouflage hunting tracking healing mindshield");
    let option = "#option-disciplines-hunting";
    for device in [&a, &b] {
        assert_eq!(device.press(&kai, option).attr(option, "aria-pressed"), "false");
    }
    a.press(&sheet, "#option-talent-empathic");
    assert_eq!(b.press(&sheet, "#option-talent-stealth").text("#stat-talent"), "Empathic");
    assert_eq!(b.post(&sheet.form("#option-talent-instinct")).status, 409);
}

#[test]
fn an_idle_save_of_the_notes_brings_back_nothing() {
    let (_server, a, b, sheet) = two_devices();
    let stale = a.enter(&sheet, "#notes-area", "Avoid 87\nWrong");
    a.enter(&stale, "#notes-area", "Avoid 87");
    assert_eq!(
        b.enter(&stale, "#notes-area", "Avoid 87\r\nWrong").raw_text("#notes-area"),
        "Avoid 87"
    );
}

#[test]
fn a_section_note_is_kept_as_typed_and_on_its_own_section() {
    let (_server, a, b, sheet) = two_devices();
    let at_40 = a.walk(&sheet, "40");
    b.enter(&b.walk(&sheet, "41"), "#section-note", "Of 41");

    let refused = a.post(&at_40.typed("#section-note", "Of 40").set("choices", "?!"));
    assert_eq!((refused.status, refused.attr("#section-note", "value")), (422, "Of 41"));
    assert!(refused.text("#alert-bar").contains("Not saved: “Of 40”"));

    let text = "left / right / right / left";
    assert_eq!(a.enter(&at_40, "#section-note", text).text(".section-note"), "Of 41");
    assert_eq!(a.walk(&sheet, "40").text(".section-note"), text);
}

#[test]
fn text_for_a_thing_that_is_gone_is_handed_back() {
    let (_server, a, b, sheet) = two_devices();
    let stale = a.enter(&sheet, "#input-item", "Rope");
    a.press(&stale, ".btn-remove-item");
    for removal in [None, Some(Form::to(&format!("{}/delete", sheet.path)))] {
        removal.map(|form| a.submit(&form));
        let refused = b.post(&stale.typed(ITEM, "<Frayed>"));
        assert_eq!((refused.status, refused.text(".typed")), (404, "Not saved: “<Frayed>”".into()));
    }
}

#[test]
fn an_older_copy_of_a_rulebook_is_refused_with_both_texts() {
    let (_server, a, b, _sheet) = two_devices();
    let text = |title: &str| format!("format = 1\ntitle = '{title}'");
    let stale = a.new_rulebook(&text("First"));
    a.enter(&stale, "#rulebook-text", &text("Of A"));

    let mistaken = b.post(&stale.typed("#rulebook-text", "title ="));
    assert_eq!(mistaken.status, 422);
    let asked = b.post(&mistaken.typed("#rulebook-text", &text("Of B")));
    assert_eq!(asked.status, 409);
    assert_eq!(
        ["#rulebook-text", "#their-text"].map(|it| asked.raw_text(it)),
        ["Of B", "Of A"].map(text)
    );
    assert_eq!(b.htmx().post(&stale.form("#rulebook-text")).status, 409);
    assert_eq!(a.open(&stale.path).text("h1"), "Of A");

    assert_eq!(b.press(&asked, "#btn-save-rulebook").text("h1"), "Of B");
    assert_eq!(
        a.submit(&Form::to(&stale.path).set("text", &text("Program"))).text("h1"),
        "Program"
    );
}

#[test]
fn a_refused_section_note_still_keeps_the_other_devices_when_it_is_sent_again() {
    let (_server, a, b, sheet) = two_devices();
    let stale = a.walk(&sheet, "40");
    a.enter(&stale, "#section-note", "Of A");
    let refused = b.post(&stale.typed("#section-note", "Of B").set("choices", "?!"));
    assert_eq!(b.enter(&refused, "#section-choices", "9").text(".section-note"), "Of B / Of A");
}

#[test]
fn a_box_that_both_devices_tick_or_clear_counts_once() {
    let (_server, a, b, sheet) = two_devices();
    let one = a.press(&a.walk(&sheet, "1"), "#tick-1");
    let both = |page, button| [&a, &b].map(|device| device.press(page, button));
    let [_, two] = both(&one, "#tick-2");
    assert_eq!(two.text("#ticked"), "2 boxes ticked");
    assert_eq!(both(&two, "#tick-2")[1].text("#ticked"), "1 box ticked");
}

#[test]
fn options_and_an_ending_for_one_fight_do_not_reach_the_next() {
    let (_server, a, b, sheet) = two_devices();
    let stale = a.add_combatant(&sheet, "name=Rat&hp=3&stat-dex=5");
    a.add_combatant(&sheet, "name=Bat&hp=3&stat-dex=5");
    assert_eq!(b.enter(&stale, "[name=modifier]", "2").attr("[name=modifier]", "value"), "2");
    a.add_combatant(&a.press(&stale, "#btn-declare-victory"), "name=Dragon&hp=30&stat-dex=9");
    for late in [stale.typed("[name=modifier]", "-3"), stale.form("#btn-declare-escape")] {
        assert_eq!(b.post(&late).alert(), "That fight is over.");
    }
    assert_eq!(a.open(&sheet.path).attr("[name=modifier]", "value"), "0");
}
