//! Nobody is locked out, and an edit is never made as someone else.

use super::two_devices;
use crate::support::{Form, Page, playing};

fn cookie_of(page: &Page) -> &str {
    page.header("set-cookie").split(';').next().unwrap()
}

#[test]
fn a_copy_of_a_cookie_that_links_or_recovers_keeps_the_original_signed_in() {
    let (server, safari, _sheet) = playing();
    let page = safari.open("/devices");
    let app = server.visitor().with("Cookie", cookie_of(&page));
    let link = safari.new_link("#btn-link-device");
    for form in [Form::to(&link), Form::to("/recover").set("key", &safari.new_key())] {
        let joined = app.post(&form);
        assert_eq!((joined.status, cookie_of(&joined)), (303, cookie_of(&page)));
        assert_eq!((safari.heroes(), server.count("devices")), (vec!["Ada".to_owned()], 1));
    }
    assert_eq!(server.visitor().get(&link).status, 404);
}

#[test]
fn a_childs_link_on_a_parents_device_warns_and_leaves_a_way_back() {
    let (server, parent, sheet) = playing();
    let link = parent.new_link("#btn-link-child");
    assert!(!server.visitor().open(&link).has("#own-device"));
    let warning = parent.open(&link).text("#own-device");
    assert!(warning.contains("lose its heroes") && warning.contains("recovery key first"));

    let key = parent.new_key();
    assert!(!parent.open(&link).text("#own-device").contains("recovery key"));
    let game = parent.follow(&link);
    assert!(parent.get(&sheet.path).has("#recover-link"));
    let form = parent.open(game.attr("#menu a[href$=recover]", "href"));
    assert_eq!(parent.enter(&form, "#input-key", &key).path, sheet.path);
}

#[test]
fn a_signed_out_device_is_told_so_and_offered_the_key() {
    let (server, a, b, sheet) = two_devices();
    let (key, map) = (a.new_key(), a.map_of(&a.walk(&sheet, "1")));
    a.press(&a.open("/devices"), ".device:last-child .btn-sign-out");
    for page in [b.get(&sheet.path), b.get(&map.path), b.post(&sheet.form("#btn-hp-minus"))] {
        assert!(page.status == 404 && page.alert().contains("signed out"), "{}", page.alert());
        assert!(!page.alert().contains("deleted") && page.has("#recover-link"));
    }
    assert!(b.open("/").has("#signed-out a[href$=recover]"));
    assert!(!server.visitor().open("/").has("#signed-out"));
    assert!(!b.enter(&b.open("/recover"), "#input-key", &key).has("#signed-out"));
}

#[test]
fn an_edit_that_names_its_player_is_refused_for_any_other() {
    let (server, a, b, sheet) = two_devices();
    let id = sheet.attr("body", "data-player");
    assert_eq!(b.htmx().get(&sheet.path).header("harp-player"), id);
    let (other, child) = (server.visitor(), server.visitor());
    let own = other.new_hero("Bea");
    child.follow(&a.new_link("#btn-link-child"));

    let form = Form::to("/arithmancy").set("name", "Mina");
    for visitor in [&other, &child, &server.visitor()] {
        let refused = visitor.htmx().with("Harp-Player", id).post(&form);
        assert!(refused.status == 403 && refused.headers["harp-player"] != id);
    }
    assert_eq!(server.count("documents"), 2);

    // A player who is merged into another keeps their waiting edits.
    other.follow(&a.new_link("#btn-link-device"));
    let waiting = other.with("Harp-Player", own.attr("body", "data-player"));
    assert_eq!(waiting.post(&own.form("#btn-hp-minus")).status, 303);
}

#[test]
fn two_like_devices_have_codes_and_can_be_named() {
    let (server, a, b, _sheet) = two_devices();
    server.sql("UPDATE devices SET uuid = unhex(printf('%04X%028d', 2560 + (seen_at = (SELECT max(seen_at) FROM devices)), 0))");
    let list = a.open("/devices");
    assert_eq!(list.texts(".device-code"), ["0A00", "0A01"]);
    assert_eq!(b.open("/devices").text(".device:has(.tag) .device-code"), "0A01");

    let rename = list.typed(".device:last-child [name=name]", "<Lost> phone");
    assert_eq!(server.visitor().post(&rename).status, 404);
    assert_eq!(a.post(&rename.clone().set("name", " ")).status, 422);
    assert_eq!(
        a.submit(&rename).text(".device:last-child .btn-sign-out"),
        "Sign out <Lost> phone 0A01"
    );
}
