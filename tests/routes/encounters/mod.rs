//! The encounter tracker.

mod players_view;
mod roster;
mod running;

use crate::support::{Form, Page, Server, Visitor, playing};

/// An encounter with these combatants. The first has id 1, and so on.
fn table(combatants: &[&str]) -> (Server, Visitor, Page) {
    let server = Server::start();
    let master = server.visitor();
    let page = combatants
        .iter()
        .fold(master.new_encounter(), |page, fields| master.add_combatant(&page, fields));
    (server, master, page)
}

fn turn(page: &Page) -> String {
    format!(
        "{} {}",
        page.texts(".combatant[aria-current=true] .combatant-name").join("+"),
        page.raw_text("#round")
    )
}

#[test]
fn each_status_shows_as_an_attribute_and_a_word() {
    let (_server, _master, page) = table(&[
        "name=A&hp=4&max_hp=7",
        "name=B&hp=3&max_hp=7",
        "name=C&hp=-3&max_hp=10",
        "name=D&hp=0",
        "name=E",
    ]);
    let statuses: Vec<_> =
        page.all(".combatant").iter().map(|row| row.attr("data-status")).collect();
    assert_eq!(statuses, [Some("healthy"), Some("bloodied"), Some("unconscious"), None, None]);
    assert_eq!(page.texts(".combatant .status"), ["Healthy", "Bloodied", "Unconscious"]);
    assert_eq!(page.texts(".combatant-hp"), ["4", "3", "-3", "0", ""]);
}

#[test]
fn rows_added_under_one_name_are_numbered_and_change_alone() {
    let (_server, master, page) = table(&["name=Rat&max_hp=7", "name=Rat&max_hp=7"]);
    let reply = master.htmx().post(&page.form("#combatant-2 .btn-damage").set("amount", "4"));
    assert_eq!(reply.announcement(), "Rat 2 took 4 damage: HP from 7 to 3. Bloodied");
    let page = master.submit(&page.form("#combatant-2 .btn-heal").set("amount", "2"));
    assert_eq!(page.texts(".combatant-hp"), ["7", "5"]);
}

#[test]
fn every_field_can_be_edited_and_sticks() {
    let (mut server, master, page) = table(&["name=Ogre&max_hp=30&armour_class=11"]);
    master.submit(
        &page
            .form(".btn-edit")
            .fill("name=Chief&hp=44&max_hp=40&temp_hp=5&armour_class=&initiative=-1"),
    );
    server.restart();
    let page = master.open(&page.path);
    assert_eq!(page.text(".combatant-face"), "Initiative -1 Chief Healthy HP 44/40 +5 Temp HP");
    assert_eq!(
        page.text(".step"),
        "Ogre: HP from 30 to 44, Max HP from 30 to 40, Temp HP now 5, AC cleared, Initiative now -1, renamed Chief"
    );
}

#[test]
fn an_editor_left_open_does_not_undo_damage_dealt_meanwhile() {
    let (_server, master, page) = table(&["name=Ogre&max_hp=30"]);
    master.submit(&page.form(".btn-temp-hp").set("amount", "4"));
    master.submit(&page.form(".btn-damage").set("amount", "10"));
    assert_eq!(master.enter(&page, "#edit-1-max_hp", "50").text(".vitals"), "HP 24/50");
}

#[test]
fn conditions_come_from_the_list_or_are_typed() {
    let (_server, master, page) = table(&["name=Ogre"]);
    master.press(&page, "[value=prone]");
    let page = master.enter(&page, "#condition-1", "On <fire>");
    assert_eq!(page.texts(".condition"), ["Prone", "On <fire>"]);
    let french = master.with("Accept-Language", "fr").open(&page.path);
    assert_eq!(french.texts(".condition"), ["À terre", "On <fire>"]);
    assert_eq!(
        master.press(&page, "[value=prone][aria-pressed=true]").texts(".condition"),
        ["On <fire>"]
    );
}

#[test]
fn turns_follow_initiative_and_survive_a_removal() {
    let (_server, master, page) = table(&["name=Goblin&count=2", "name=Ogre&initiative=21"]);
    assert_eq!(page.texts(".combatant-name"), ["Ogre", "Goblin 1", "Goblin 2"]);
    assert_eq!(turn(&master.press(&page, "#btn-previous-turn")), "Ogre 1");
    assert_eq!(turn(&master.press(&page, "#btn-next-turn")), "Goblin 1 1");
    let removed = master.press(&page, "#combatant-1 .btn-remove");
    assert_eq!(removed.text(".step"), "Removed Goblin 1. Round 1: Goblin 2’s turn");
    let rolled = master.press(&page, "#btn-roll-initiative");
    assert_eq!((&*turn(&rolled), rolled.all(".initiative:empty").len()), ("Goblin 2 1", 0));
    assert_eq!(turn(&master.press(&page, "#btn-next-turn")), "Ogre 2");
}

#[test]
fn every_kind_of_change_can_be_undone_and_redone() {
    let (_server, master, page) = table(&["name=Goblin&max_hp=7&count=3"]);
    let shown = |page: &Page| (page.text("h1"), page.text("#combatants"), turn(page));
    for form in [
        page.form("#btn-add-combatant").fill("name=Ogre&count=2"),
        page.form(".btn-damage").set("amount", "3"),
        page.form(".btn-temp-hp").set("amount", "3"),
        page.typed("#edit-2-max_hp", "9"),
        page.form("[value=stunned]"),
        page.form("#btn-next-turn"),
        page.form("#combatant-2 .btn-remove"),
        page.form("#btn-roll-initiative"),
        page.form("#btn-reset-encounter"),
        page.typed("#edit-name", "Ford"),
    ] {
        let before = shown(&master.open(&page.path));
        let after = shown(&master.submit(&form));
        assert_ne!(before, after, "{form:?}");
        assert_eq!(shown(&master.reload_and_press(&page, "#btn-undo")), before);
        assert_eq!(shown(&master.reload_and_press(&page, "#btn-redo")), after);
    }
    assert_eq!(master.open(&format!("{}/journal", page.path)).all(".step").len(), 11);
}

#[test]
fn a_refusal_names_its_field_and_keeps_what_was_typed() {
    let (server, master, page) = table(&["name=Ogre&max_hp=30", "name=Trap"]);
    for (form, field, kept, cause) in [
        (
            page.form("#btn-add-combatant").fill("name=Rat&max_hp=0"),
            "#add-name",
            "Rat",
            "Max HP: Enter a whole number from 1 to",
        ),
        (
            page.form("#btn-add-combatant").fill("name=Rat&count=x"),
            "#add-count",
            "x",
            "Count: Enter a whole number from 1 to 200",
        ),
        (
            page.form("#btn-add-combatant").fill("name=Rat&count=199"),
            "#add-count",
            "199",
            "at most 200",
        ),
        (page.form("#btn-add-combatant").fill("hp=3"), "#add-hp", "3", "Type a name"),
        (page.typed("#edit-1-temp_hp", "-1"), "[open] #edit-1-temp_hp", "-1", "Temp HP: "),
        (
            page.form(".btn-damage").set("amount", "1000000"),
            "#amount-1",
            "1000000",
            "from 0 to 999999",
        ),
        (
            page.form("#combatant-2 .btn-heal").set("amount", "2"),
            "#amount-2",
            "2",
            "Trap has no HP",
        ),
        (page.typed("#condition-2", " "), "[open] #condition-2", " ", "Type a name"),
    ] {
        let refused = master.post(&form);
        assert!(refused.status == 422 && refused.alert().contains(cause), "{}", refused.alert());
        assert_eq!(refused.attr(field, "value"), kept);
    }
    assert_eq!(master.post(&page.form(".btn-remove").set("combatant", "9")).status, 404);
    assert_eq!(server.count("steps"), 2);
}

#[test]
fn in_a_full_encounter_a_tap_is_answered_with_a_few_rows() {
    let (_server, master, page) = table(&["name=Rat&max_hp=4&count=200"]);
    assert_eq!(page.all(".combatant").len(), 200);
    for form in [
        page.form("#combatant-150 .btn-damage").set("amount", "1"),
        page.form("#btn-next-turn"),
        page.form("#combatant-2 .btn-remove"),
        page.form("#btn-undo").without("revision"),
    ] {
        assert!((1..=3).contains(&master.htmx().post(&form).all(".combatant").len()), "{form:?}");
    }
}

#[test]
fn without_javascript_a_full_encounter_leads_back_to_the_row_that_was_used() {
    let (_server, master, page) = table(&["name=Rat&max_hp=4&count=200"]);
    assert!(page.attr("#combatant-150 form", "action").ends_with("#combatant-150"));
    assert!(page.attr("#combatant-150 .btn-remove", "formaction").ends_with("#combatant-149"));
    let link = page.attr("#combatant-150 .fetch-editor", "href");
    assert!(link.ends_with("#combatant-150") && !page.has(".combatant-editor"));

    let page = master.enter(&master.open(link), "[open] #edit-150-hp", "1");
    assert_eq!(page.texts("[data-status=bloodied] .combatant-name"), ["Rat 150"]);
}

#[test]
fn encounters_are_named_duplicated_reset_deleted_and_restored() {
    let (_server, master, page) = table(&["name=Rat&hp=1&max_hp=4&count=5"]);
    assert_eq!(page.text("h1"), "Unnamed encounter");
    let list = master.enter(&master.open("/encounters"), ".encounter-card input", "Cellar");
    assert_eq!(list.text(".roster"), "Rat 1, Rat 2, Rat 3 and 2 more");
    let list = master.press(&list, ".btn-duplicate");
    let copy = master.open(list.attr(".encounter-card:nth-child(2) a", "href"));
    assert_eq!(master.press(&copy, "#btn-reset-encounter").texts(".combatant-hp"), ["4"; 5]);
    assert_eq!(master.open(&page.path).texts(".combatant-hp"), ["1"; 5]);

    let list = master.press(&list, ".btn-delete");
    assert_eq!(list.texts(".encounter-card h2"), ["Cellar (copy)"]);
    assert_eq!(master.press(&list, ".btn-undelete").all(".encounter-card").len(), 2);
    assert_eq!(master.enter(&list, "#input-encounter", "Ford").text("h1"), "Ford");
    assert!(!master.open("/characters").has(".character-card"));
    assert_eq!(master.open("/").path, "/characters/new");
}

#[test]
fn a_repeated_key_makes_one_encounter_and_there_is_a_limit() {
    let server = Server::start();
    let master = server.visitor();
    let retrying = master.with("Idempotency-Key", "one");
    retrying.new_encounter();
    assert_eq!(retrying.new_encounter().all(".encounter-card").len(), 1);
    server.fill_shelf();
    let refused = master.post(&Form::to("/encounters").set("name", "One more"));
    assert!(refused.status == 422 && refused.alert().contains("500 encounters"));
    assert_eq!(refused.attr("#input-encounter", "value"), "One more");
}

#[test]
fn a_hero_joins_as_a_copy_and_only_their_own_players_encounter() {
    let (server, player, sheet) = playing();
    player.press(&sheet, "#btn-hp-minus5");
    let page = player.new_encounter();
    assert_eq!(page.attr("#add-hero option", "value"), sheet.id());
    let page = player.submit(&page.form("#btn-add-hero").set("character", sheet.id()));
    assert_eq!(page.text(".combatant-face"), "Ada Healthy Party HP 15/20");
    player.submit(&page.form(".btn-damage").set("amount", "9"));
    assert_eq!(player.open(&sheet.path).text("#stat-hp-current"), "15");

    let stranger = server.visitor();
    let form = Form::to(&format!("{}/heroes", stranger.new_encounter().path));
    assert_eq!(stranger.post(&form.set("character", sheet.id())).status, 404);
}

#[test]
fn markup_in_a_name_stays_text() {
    let text = r#""><i id=x>\"{ $a }'"#;
    let (_server, master, page) = table(&[]);
    for field in ["#edit-name", "#add-name"] {
        assert!(!master.htmx().post(&page.typed(field, text)).has("#x"));
    }
    let page = master.enter(&master.open(&page.path), "#edit-1-hp", "3");
    assert_eq!(page.raw_text(".combatant-name"), text);
    assert!(!page.has("#x") && !master.open("/encounters").has("#x"));
}
