//! Whatever is sent, the answer is a clear message and never a 500.

use reqwest::Method;

use crate::support::{Form, Page, playing};

#[test]
fn malformed_forms_are_told_what_is_wrong() {
    let (server, player, sheet) = playing();
    for (body, status, cause) in [
        ("", 422, "missing field `do`"),
        ("do=fly", 422, "unknown variant `fly`"),
        ("do=adjust&stat=hp", 422, "missing field `by`"),
        ("do=adjust&stat=mana&by=1", 422, "“mana”"),
        ("do=adjust&stat=hp&by=-2147483648", 422, "from -999999 to 999999"),
        ("do=roll&dice=100d1001", 422, "1 to 1000 sides"),
        ("do=remove-item&item=-1", 404, "no longer in the inventory"),
        ("do=apply-damage&roll=%FF", 404, "no longer on the sheet"),
    ] {
        for visitor in [&player, &player.htmx()] {
            let visitor = visitor.with("Content-Type", "application/x-www-form-urlencoded");
            let page = Page::read(
                visitor.request(Method::POST, &format!("{}/actions", sheet.path)).body(body),
            );
            assert!(
                page.status == status && page.alert().contains(cause),
                "{body}: {}",
                page.alert()
            );
        }
    }
    assert_eq!(server.count("steps"), 0);
}

#[test]
fn the_refusals_of_the_framework_get_a_message_too() {
    let (_server, player, sheet) = playing();
    let actions = format!("{}/actions", sheet.path);
    for (page, status, cause) in [
        (player.get("/nowhere"), 404, "There is nothing here"),
        (player.get(&actions), 405, "does not take that kind of request"),
        (player.get(&format!("{}/journal?page=0", sheet.path)), 400, "page"),
        (player.post(&Form::to("/preferences").set("theme", "pink")), 422, "pink"),
        (Page::read(player.request(Method::POST, &actions).body("{}")), 415, "Content-Type"),
        (player.post(&sheet.typed("#notes-area", &"x".repeat(2 << 20))), 413, "2 MiB"),
    ] {
        assert!(
            page.status == status && page.alert().contains(cause),
            "{}: {}",
            page.status,
            page.alert()
        );
    }
}

#[test]
fn a_failed_write_is_reported_and_the_sheet_and_text_stay() {
    let (server, player, sheet) = playing();
    server.sql("CREATE TRIGGER broken BEFORE UPDATE ON documents BEGIN SELECT raise(ROLLBACK, 'no room'); END");
    let page = player.post(&sheet.typed("#input-item", "Rope"));
    assert!(page.status == 503 && page.alert().contains("may not be saved"));
    assert_eq!((page.attr("#input-item", "value"), server.count("steps")), ("Rope", 0));
    assert_eq!(player.post(&sheet.typed("#notes-area", "Key")).text("#notes-area"), "Key");
    server.sql("DROP TRIGGER broken");
    assert_eq!(player.press(&page, "#btn-add-item").texts(".item-name"), ["Rope"]);
}

#[test]
fn health_follows_the_database_and_sets_no_cookie() {
    let (server, _player, _sheet) = playing();
    let health = server.visitor().get("/healthz");
    assert_eq!((health.status, health.header("set-cookie")), (200, ""));
    server.sql("ALTER TABLE players RENAME TO lost");
    assert_eq!(server.visitor().get("/healthz").status, 503);
}
