//! What the tabs of a phone's sheet hold, and which one a page without JavaScript comes back to.

use crate::support::{Page, playing};

fn anchor<'a>(page: &'a Page, form: &str) -> &'a str {
    page.attr(form, "action").split_once('#').map_or("", |(_, anchor)| anchor)
}

#[test]
fn the_play_tab_lists_what_the_hero_has_with_them() {
    let (_server, player, _) = playing();
    let book = player.new_rulebook(
        "format = 1\nextends = \"harp\"\ntitle = \"Chest\"\n[lists.chest]\nname = \"Chest\"\nstorage = true\n",
    );
    let sheet = player.hero_of(book.id(), "stealth");
    for item in ["Torch", "Épée", "<b>Rope</b>"] {
        player.enter(&sheet, "#input-item", item);
    }
    player.enter(&sheet, "#input-item-chest", "Anvil");
    let sheet = player.press(&sheet, "#btn-bolt-plus");
    let sheet = player.submit(&sheet.form("#item-list [name=quantity]").set("quantity", "2"));
    let lines: Vec<_> =
        sheet.texts("#belongings p").iter().map(|it| it.replace('\u{a0}', " ")).collect();
    assert_eq!(lines, ["Stealth", "Bolts 1", "<b>Rope</b>, Épée, Torch ×2"]);
}

#[test]
fn undo_and_redo_lead_to_the_tab_that_shows_their_step() {
    let (_server, player, sheet) = playing();
    for (button, tab) in [("#btn-bolt-plus", "bag"), ("#btn-hp-minus", ""), ("#btn-roll-2d6", "")] {
        assert_eq!(anchor(&player.press(&sheet, button), "#undo-form"), tab, "{button}");
    }
    assert_eq!(anchor(&player.enter(&sheet, "#input-item", "Rope"), "#undo-form"), "bag");
    let undone = player.reload_and_press(&sheet, "#btn-undo");
    assert_eq!((anchor(&undone, "#undo-form"), anchor(&undone, "#redo-form")), ("", "bag"));
}

#[test]
fn every_form_outside_play_comes_back_to_its_own_tab() {
    let (_server, player, sheet) = playing();
    player.enter(&sheet, "#input-item", "Rope");
    let sheet = player.enter(&sheet, "#add-counter [name=name]", "Days");
    for tab in ["bag", "notes"] {
        for form in sheet.all(&format!("#{tab} form:not(#key-reminder)")) {
            let anchor = form.attr("action").unwrap().split_once('#').map(|(_, anchor)| anchor);
            assert!(
                anchor.is_some_and(|id| sheet.has(&format!("#{tab} #{id}"))),
                "{}",
                form.html()
            );
        }
    }
}

#[test]
fn a_link_to_an_item_opens_on_the_bag() {
    let (_server, player, sheet) = playing();
    let sheet = player.enter(&sheet, "#input-item", "Rope");
    assert_eq!(sheet.attr(".tab-panel.default", "id"), "play");
    let item = sheet.attr(".btn-remove-item", "value");
    let linked = player.open(&format!("{}?edit={item}", sheet.path));
    assert_eq!(linked.attr(".tab-panel.default", "id"), "bag");
}
