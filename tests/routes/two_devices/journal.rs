//! Undo, redo and rewind name the state that the player saw.

use super::two_devices;

#[test]
fn a_replaced_step_is_not_undone_from_a_page_that_showed_the_old_one() {
    let (_server, a, b, sheet) = two_devices();
    let stale = a.press(&sheet, "#btn-hp-minus");
    a.enter(&a.press(&stale, "#btn-undo"), "#input-item", "Comb");
    for device in [b.clone(), b.htmx()] {
        let refused = device.post(&stale.form("#btn-undo"));
        assert!(refused.status == 409 && refused.alert().contains("was behind"));
        assert_eq!(refused.texts("#stat-hp-current, .item-name"), ["20", "Comb"]);
    }
    let told = b.post(&stale.form("#btn-undo"));
    assert!(!b.press(&told, "#btn-undo").has(".item-name"));
}

#[test]
fn every_way_back_is_refused_from_a_page_that_is_behind() {
    let (_server, a, b, sheet) = two_devices();
    a.press(&a.walk(&sheet, "1"), "#btn-add-bookmark");
    let dead = a.enter(&sheet, "#edit-stat-hp", "0");
    let journal = a.open(&format!("{}/journal", sheet.path));
    let table = a.add_combatant(&a.new_encounter(), "name=Ogre");
    a.enter(&dead, "#input-item", "Comb");
    a.add_combatant(&table, "name=Imp");
    let on_sheet =
        ["#btn-redo", "#btn-undo-death", "#btn-rewind-death", ".btn-rewind", ".btn-restore"];
    let elsewhere = [journal.form(".btn-rewind"), table.form("#btn-undo"), table.form("#btn-redo")];
    for form in on_sheet.map(|it| dead.form(it)).iter().chain(&elsewhere) {
        assert_eq!(b.post(form).status, 409, "{form:?}");
    }
    assert_eq!(a.open(&sheet.path).text(".item-name"), "Comb");
}

#[test]
fn a_tabs_own_taps_never_conflict_but_anothers_do() {
    let (_server, a, b, sheet) = two_devices();
    let tab = a.htmx().with("Harp-Tab", "one");
    let set = |value| sheet.typed("#edit-stat-hp", value).set("revision", "0");
    let queued = [
        sheet.form("#btn-hp-minus5"),
        set("9"),
        sheet.form("#btn-hp-minus"),
        sheet.form("#btn-undo"),
    ];
    assert_eq!(queued.each_ref().map(|form| tab.post(form).status), [200; 4]);
    assert_eq!(a.open(&sheet.path).text("#stat-hp-current"), "9");

    b.htmx().with("Harp-Tab", "two").post(&sheet.form("#btn-hp-minus"));
    assert_eq!(queued.each_ref().map(|form| tab.post(form).status), [200, 409, 200, 409]);
}

#[test]
fn notes_and_bookmarks_put_no_page_behind() {
    let (_server, a, b, sheet) = two_devices();
    let page = a.press(&sheet, "#btn-hp-minus");
    b.press(&b.enter(&sheet, "#notes-area", "Avoid 87"), "#btn-add-bookmark");
    assert_eq!(a.press(&page, "#btn-undo").text("#stat-hp-current"), "20");
}

#[test]
fn a_tap_from_a_page_that_missed_a_replaced_step_gets_every_region() {
    let (_server, a, b, sheet) = two_devices();
    let stale = a.press(&sheet, "#btn-hp-minus");
    a.enter(&a.press(&stale, "#btn-undo"), "#input-item", "Comb");
    let behind = b.htmx().with("Harp-Revision", stale.attr("#undo-bar", "data-revision"));
    assert_eq!(behind.post(&stale.form("#btn-hp-minus")).text(".item-name"), "Comb");
}
