//! The roster, its imports, and how it feeds encounters.

use serde_json::{Value, json};

use super::table;
use crate::support::{Form, Page, Server, Visitor};

const EXPORT: &str = include_str!("../../data/improved-initiative.json");
const MONSTERS: &str = include_str!("../../data/5e-database.json");

fn create(master: &Visitor, fields: &str) -> Page {
    master.submit(&master.open("/roster/new").form("#btn-save-creature").fill(fields))
}

fn found(master: &Visitor, query: &str) -> Vec<String> {
    master.open(&format!("/roster?q={query}")).texts(".roster-entry .creature-name")
}

fn entry(master: &Visitor, query: &str) -> Page {
    master.open(master.open(&format!("/roster?q={query}")).attr(".roster-entry a", "href"))
}

fn count(master: &Visitor) -> String {
    master.open("/roster?q=zzz").text("#roster-count")
}

/// A game master who has imported both sample files.
fn stocked() -> (Server, Visitor) {
    let server = Server::start();
    let master = server.visitor();
    master.import(EXPORT);
    master.import(MONSTERS);
    (server, master)
}

#[test]
fn a_creature_is_written_edited_deleted_and_restored() {
    let server = Server::start();
    let master = server.visitor();
    let list = create(
        &master,
        "name=<i>Imp&hp=2d6&armour_class=13&initiative_bonus=2&challenge=1/4&traits=a\r\nb",
    );
    assert_eq!(list.text(".roster-entry"), "<i>Imp HP 2d6 AC 13 Init. +2 Challenge 1/4");

    let page = entry(&master, "imp");
    master.enter(&page, "#creature-actions", "Spear");
    master.submit(&page.typed("#creature-hp", "7").set("traits", "a\r\nb"));
    assert_eq!(master.post(&page.typed("#creature-hp", "9")).status, 409);
    let refused = master.post(&page.typed("#creature-armour_class", "tough"));
    assert!(
        refused.alert().starts_with("AC: ")
            && refused.attr("#creature-armour_class", "value") == "tough"
    );
    assert_eq!(
        (refused.raw_text("#creature-actions"), refused.attr("#creature-hp", "value")),
        ("Spear".into(), "7")
    );

    let list = master.press(&page, "#btn-delete-creature");
    assert_eq!(list.text("#roster-count"), "0");
    assert_eq!(master.press(&list, ".btn-undelete").all(".roster-entry").len(), 1);
}

#[test]
fn a_search_ignores_case_accents_and_word_order_and_ranks_beginnings_first() {
    let (server, master) = stocked();
    for name in ["Chimp", "Imp Lord", "Imp"] {
        create(&master, &format!("name={name}"));
    }
    assert_eq!(found(&master, "IMP"), ["Imp", "Imp Lord", "Bog Imp", "Chimp"]);
    assert_eq!(found(&master, "eveil chê"), ["Chêne Éveillé"]);
    assert_eq!(found(&master, "")[..2], ["Wren", "Ash Hound"]);
    assert!(found(&master, "%25").is_empty() && found(&server.visitor(), "imp").is_empty());
}

#[test]
fn importing_again_adds_nothing_even_after_an_edit_or_in_another_language() {
    let (_server, master) = stocked();
    master.submit(&entry(&master, "hound").typed("#creature-name", "Soot Dog").set("hp", "40"));
    for file in [EXPORT, MONSTERS] {
        master.with("Accept-Language", "fr").import(format!("{file}\n"));
    }
    assert_eq!(count(&master), "5");

    let mut longer: Value = serde_json::from_str(MONSTERS).unwrap();
    longer.as_array_mut().unwrap().push(json!({"name": "Glass Moth", "hit_points": 90}));
    let page = master.import(longer.to_string());
    assert!(
        page.text("#import-report").starts_with("Imported 1 creature. 2 more were here already.")
    );
}

#[test]
fn the_roster_and_its_encounters_survive_an_export() {
    let (server, master) = stocked();
    let page = master
        .add_combatant(&master.new_encounter(), "name=Bog Imp&count=2&roll_hp=true&initiative=3.5");
    master.submit(&page.typed("#condition-1", "Dazed").set("rounds", "2"));
    master.enter(&master.press(&page, "#combatant-2 .btn-move-up"), "#notes-area", "Mine");
    master.press(&master.press(&page, "#btn-skip-defeated"), "#btn-clear-foes");

    let (export, other) = (master.open("/export").body, server.visitor());
    assert!(other.import(&export).text("#import-report").contains("Nothing was left behind"));
    assert!(other.import(&export).text("#import-report").ends_with("so nothing was added."));
    let sorted = |file: &str| {
        let mut all: Value = serde_json::from_str(file).unwrap();
        ["roster", "encounters"].map(|key| {
            all[key].as_array_mut().unwrap().sort_by_key(Value::to_string);
            all[key].take()
        })
    };
    assert_eq!(sorted(&other.open("/export").body), sorted(&export));
    other.import(format!("{export} "));
    assert_eq!(count(&other), "5");
}

#[test]
fn a_full_roster_is_paged_and_takes_no_more() {
    let server = Server::start();
    let master = server.visitor();
    let list: Vec<_> =
        (0..10_000).map(|it| json!({"name": format!("Rat {it}"), "hit_points": 1})).collect();
    let page = master.import(json!(list).to_string());
    assert_eq!((page.text("#roster-count"), page.all(".roster-entry").len()), ("10000".into(), 50));
    assert_ne!(
        master.open(page.attr("[rel=next]", "href")).text(".roster-entry"),
        page.text(".roster-entry")
    );
    for refused in [master.post(&Form::to("/roster").set("name", "More")), master.upload(MONSTERS)]
    {
        assert!(refused.status == 422 && refused.alert().contains("at most 10000"));
    }
}

#[test]
fn a_few_letters_add_one_or_five_with_a_stat_block_whose_dice_roll() {
    let (_server, master) = stocked();
    let page = master.new_encounter();
    let search = master.open(&format!(
        "{}?do=add&name=5+bog&hidden=true",
        page.attr("#btn-find-creature", "formaction")
    ));
    assert_eq!(search.texts(".suggestion.best b"), ["5 × Bog Imp"]);
    let page = master.press(&search, ".suggestion");
    assert_eq!(page.texts(".combatant-hp"), ["9"; 5]);
    assert_eq!(page.all(".is-hidden").len(), 5);
    assert!(page.text("#combatant-5 .stat-block").contains("Reed Spear. +4 to hit"));
    let rolled = master.press(&page, "#combatant-5 .btn-roll-dice[value='1d6 + 2']");
    assert!((3..=8).contains(&rolled.text("#dice-result").parse::<i32>().unwrap()));

    for (fields, expected) in [
        ("name=hou&creature=best", "Ash Hound Healthy AC 14 HP 26/26"),
        ("name=glass moth", "Glass Moth Healthy AC 9 HP 1/1"),
        ("name=hou", "hou HP"),
        ("name=oth&creature=best", "oth HP"),
        ("name=Ash&creature=best&side=party", "Ash Party HP"),
        ("name=Bog Imp 2&creature=best", "Bog Imp 2 HP"),
        ("name=Ash Hound&hp=3", "Ash Hound Healthy AC 14 HP 3/3"),
        ("name=2 ash hounds", "Ash Hound 1 Healthy AC 14 HP 26/26"),
        ("name=4 Skeleton&hp=13", "Skeleton 1 Healthy HP 13/13"),
        ("name=Wren&hp=3", "Wren Healthy HP 3/3"),
    ] {
        let page = master.add_combatant(&master.new_encounter(), fields);
        assert_eq!(page.text(".combatant-face"), expected);
    }
}

#[test]
fn a_creature_that_is_deleted_or_anothers_is_not_added() {
    let (server, master) = stocked();
    let (hound, stranger) = (entry(&master, "hound"), server.visitor());
    let add = |visitor: &Visitor| {
        let form = visitor.new_encounter().form("#btn-add-combatant").set("creature", hound.id());
        visitor.post(&form).alert()
    };
    assert_eq!(add(&stranger), "That creature is no longer in your roster.");
    master.press(&hound, "#btn-delete-creature");
    assert_eq!(add(&master), "That creature is no longer in your roster.");
}

#[test]
fn any_combatant_is_saved_once() {
    let (_server, master, page) =
        table(&["name=Orc&hp=15&armour_class=13&initiative_bonus=1&count=2"]);
    master.press(&page, "#combatant-1 .btn-save-creature");
    let list = master.press(&page, "#combatant-2 .btn-save-creature");
    assert_eq!(list.texts(".roster-entry"), ["Orc HP 15 AC 13 Init. +1"]);
}

#[test]
fn the_party_joins_in_one_tap_and_carries_its_wounds() {
    let (_server, master, first) = table(&["name=Ann&hp=20&side=party"]);
    assert!(master.post(&first.form("#btn-add-party")).alert().contains("no party yet"));
    master.press(&first, ".btn-save-creature");
    let refused = master.post(&Form::to("/roster").fill("name=ann&side=party"));
    assert_eq!(
        refused.alert(),
        "Two members of the party cannot both be called ann. Rename one in the roster."
    );
    let joined = || master.press(&master.new_encounter(), "#btn-add-party");

    let first = master.submit(&first.form(".btn-damage").set("amount", "6"));
    assert_eq!(joined().text(".vitals"), "HP 14/20");
    let first = master.press(&first, "#btn-undo");
    assert_eq!(joined().text(".vitals"), "HP 20/20");

    // An undo in an old encounter does not take back what a later one has done.
    let first = master.press(&first, "#btn-redo");
    master.submit(&joined().form(".btn-damage").set("amount", "10"));
    master.press(&first, "#btn-undo");
    assert_eq!(joined().text(".vitals"), "HP 4/20");
    let first = master.reload_and_press(&first, "#btn-update-party");
    assert!(first.texts(".vitals") == ["HP 4/20"] && !first.has("#btn-update-party"));
    master.press(&first, "#btn-undo");
    assert_eq!(joined().text(".vitals"), "HP 4/20");
}

#[test]
fn wounds_follow_a_renamed_member_and_ignore_a_new_maximum_or_an_old_reset() {
    let (_server, master, page) = table(&[]);
    create(&master, "name=Ann&side=party&hp=20d1");
    let joined = || master.press(&master.new_encounter(), "#btn-add-party");
    let damage = |page: &Page| master.submit(&page.form(".btn-damage").set("amount", "3"));
    let page = damage(&master.press(&page, "#btn-add-party"));
    master.enter(&entry(&master, "ann"), "#creature-name", "Anna");
    let page = damage(&master.enter(&page, "#edit-1-max_hp", "28"));
    assert_eq!(master.press(&page, "#btn-add-party").texts(".vitals"), ["HP 14/28"]);

    assert_eq!(damage(&joined()).text(".combatant-face"), "Anna Healthy Party HP 11/20");
    master.press(&page, "#btn-reset-encounter");
    assert_eq!(joined().text(".vitals"), "HP 11/20");
}

#[test]
fn an_import_does_not_take_the_players_own_creature_for_a_copy() {
    let (_server, master, _) = table(&[]);
    create(
        &master,
        "name=Glass Moth&hp=1&armour_class=9&initiative_bonus=-1&challenge=0&actions=Mine",
    );
    master.import(MONSTERS);
    master.import(master.open("/export").body);
    assert_eq!(found(&master, "moth").len(), 2);
}

#[test]
fn a_creature_keeps_its_own_side_whatever_the_form_says() {
    let (_server, master) = stocked();
    let fields = format!("side=party&creature={}", entry(&master, "hound").id());
    assert_eq!(
        master.add_combatant(&master.new_encounter(), &fields).attr(".combatant", "data-side"),
        "foes"
    );
}

#[test]
fn a_roster_comes_along_when_its_device_is_linked() {
    let (server, master) = stocked();
    let phone = server.visitor();
    create(&phone, "name=Imp");
    phone.follow(&master.new_link("#btn-link-device"));
    assert_eq!(count(&master), "6");
}
