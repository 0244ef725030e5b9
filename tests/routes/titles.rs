//! Which book a hero is in, and attempts at it.

use crate::support::{Form, Page, Server, Visitor, playing};

/// The last step of creation, in a series that needs no roll.
fn creation(player: &Visitor) -> Page {
    player.open("/characters/new?book=blank")
}

fn hero_in(player: &Visitor, title: &str) -> Page {
    player.enter(&creation(player), "#input-title", title)
}

fn titles_page(player: &Visitor, sheet: &Page) -> Page {
    player.open(sheet.attr("#title-link", "href"))
}

#[test]
fn only_a_series_asks_which_book() {
    let (_server, player, sheet) = playing();
    assert_eq!(sheet.text("#sheet-head .eyebrow"), "The Harp of Four Seasons");
    for (book, option, asks) in [
        ("harp", "stealth", false),
        ("fighting-fantasy", "skill_potion", true),
        ("sword-of-the-samurai", "skill_potion", false),
    ] {
        let page =
            player.press(&player.open(&format!("/characters/new?book={book}")), "#btn-roll-stats");
        assert_eq!(
            player.press(&page, &format!(".option[value={option}]")).has("#which-book"),
            asks,
            "{book}"
        );
    }
}

#[test]
fn two_books_share_a_map_only_by_name() {
    let server = Server::start();
    let player = server.visitor();
    let titles = ["", "", "The Warlock’s Tower", " the  warlock's TOWER"];
    let sheets = titles.map(|title| player.walk(&hero_in(&player, title), "1"));
    let shown = sheets
        .map(|sheet| format!("{}: {}", sheet.text("#sheet-head .eyebrow"), sheet.text("#attempt")));
    let expected = [
        "Untitled book: Attempt 1",
        "Untitled book 2: Attempt 1",
        "The Warlock’s Tower: Attempt 1",
        "The Warlock’s Tower: Attempt 2",
    ];
    assert_eq!(shown, expected.map(|it| it.replace(':', " · Blank sheet:")));

    let page = creation(&player);
    assert_eq!(
        page.texts(".title-option"),
        ["The Warlock’s Tower", "Untitled book 2", "Untitled book", "Another book"]
    );
    assert!(page.has("#another-title[checked]"));
    assert_eq!(
        player
            .submit(&page.form("#btn-start-adventure").set("earlier", "Untitled book"))
            .text("#attempt"),
        "Attempt 2"
    );
    assert!(!creation(&server.visitor()).has(".title-option"));
}

#[test]
fn an_untitled_book_is_named_in_the_readers_language() {
    let server = Server::start();
    let player = server.visitor();
    let french = player.with("Accept-Language", "fr");
    let first = player.walk(&hero_in(&player, ""), "1");
    let second = hero_in(&french, "");
    assert_eq!(second.text("#sheet-head .eyebrow"), "Livre sans titre 2 · Feuille vierge");
    assert_eq!(
        player.open(&second.path).text("#sheet-head .eyebrow"),
        "Untitled book 2 · Blank sheet"
    );
    assert_eq!(
        creation(&french).texts(".title-option")[..2],
        ["Livre sans titre 2", "Livre sans titre"]
    );
    let map = french.map_of(&first);
    assert_eq!(map.text("#map-title"), "Livre sans titre");
    assert_eq!(french.enter(&map, "#edit-name", "La Tour").text("#map-title"), "La Tour");
}

#[test]
fn try_again_keeps_the_title_the_map_the_notes_and_the_players_own_counters() {
    let server = Server::start();
    let player = server.visitor();
    let sheet = player.walk(&hero_in(&player, "Tower"), "1 13");
    player.enter(&sheet, "#notes-area", "Mind the pit");
    player.enter(&sheet, "#input-item", "Rope");
    player.submit(&sheet.form("#btn-add-counter").fill("name=Life&value=2&max=9"));
    let creation = player.press(&player.press(&sheet, "#btn-mark-death"), "#btn-try-again-here");

    let second = player.press(&creation, "#btn-start-adventure");
    assert_eq!(
        second.texts("#attempt, #current-section, #notes-area, .item-name, .stat .pair"),
        ["Life 9/9", "-", "Mind the pit", "Attempt 2"]
    );
    assert_eq!(player.walk(&second, "13").text(".memory"), "You died here on attempt 1");
    let cards = player.open("/characters").texts(".character-card .eyebrow");
    assert_eq!(cards, [format!("{} · Attempt 2", cards[1]), sheet.text(".eyebrow")]);

    let creation = player.press(&titles_page(&player, &sheet), "#btn-try-again");
    assert_eq!(player.enter(&creation, "#input-title", "Another").text("#notes-area"), "");
}

#[test]
fn try_again_rolls_once() {
    let (server, player, sheet) = playing();
    let dead = player.enter(&sheet, "#edit-stat-hp", "0");
    let first = player.press(&dead, "#btn-try-again");
    assert!(first.has("#creation-hp.stat-rolled"));
    assert_eq!(
        player.press(&dead, "#btn-try-again").text("#creation-step-roll"),
        first.text("#creation-step-roll")
    );
    assert_eq!(server.count("drafts"), 1);
}

#[test]
fn correcting_a_title_takes_that_heros_trail_and_leaves_the_others() {
    let server = Server::start();
    let player = server.visitor();
    let right = player.enter(
        &player.walk(&hero_in(&player, "Tower"), "1"),
        "#section-note",
        "Of the tower",
    );
    let stray = player.enter(
        &player.walk(&hero_in(&player, "Tower"), "1 50"),
        "#section-note",
        "Of the forest",
    );
    player.press(&player.press(&stray, "#btn-mark-death"), "#btn-add-bookmark");
    player.enter(&player.walk(&hero_in(&player, "Forest"), "50"), "#section-note", "Wolves");

    let moved = player.enter(&titles_page(&player, &stray), "#input-title", "forest");
    assert_eq!(moved.text("#sheet-head .eyebrow"), "Forest · Blank sheet");
    assert_eq!(moved.texts(".memory"), ["You died here on attempt 2", "Wolves / Of the forest"]);
    assert_eq!(player.map_of(&right).drawn("map-section"), ["1"]);
    assert_eq!(player.open(&right.path).texts(".memory"), ["Of the tower"]);
    assert!(!player.press(&moved, "#btn-undo").has(".section-note"));
    assert_eq!(
        player.reload_and_press(&moved, ".btn-restore").text("#sheet-head .eyebrow"),
        "Forest · Blank sheet"
    );

    // There and back leaves both maps as they were, with what was written from the map page too.
    player.submit(&player.map_of(&stray).form("#btn-set-section").fill("section=1&note=A path"));
    let there =
        player.walk(&player.enter(&titles_page(&player, &stray), "#input-title", "Tower"), "1");
    assert_eq!(there.text(".section-note"), "Of the tower / A path");
    assert_eq!(
        player.enter(&titles_page(&player, &stray), "#input-title", "Forest").text(".section-note"),
        "A path"
    );
    assert_eq!(player.open(&right.path).texts(".memory"), ["Of the tower"]);

    let refused = player.post(&titles_page(&player, &stray).typed("#input-title", " "));
    assert_eq!(refused.status, 422);
    let respelt = player.enter(&titles_page(&player, &right), "#input-title", "TOWER");
    assert_eq!(
        (respelt.text("#sheet-head .eyebrow").as_str(), server.count("titles")),
        ("TOWER · Blank sheet", 2)
    );
}

#[test]
fn renaming_a_map_takes_every_attempt_and_joins_one_of_that_name() {
    let server = Server::start();
    let player = server.visitor();
    let sheets = [("Towre", "1"), ("Towre", "2"), ("Tower", "3")]
        .map(|(title, path)| player.walk(&hero_in(&player, title), path));
    assert_eq!(
        player.enter(&player.map_of(&sheets[0]), "#edit-name", "Twr").text("#map-title"),
        "Twr"
    );
    let joined = player.enter(&player.map_of(&sheets[0]), "#edit-name", "Tower");
    assert_eq!(joined.text("#map-summary"), "Blank sheet · 3 sections visited · 3 attempts");
    assert_eq!(server.count("titles"), 1);
}

#[test]
fn a_hero_moves_on_with_everything_and_can_come_back() {
    let (_server, player, sheet) = playing();
    player.enter(&player.press(&player.walk(&sheet, "1 400"), "#tick-1"), "#input-item", "Rope");
    let next = player.enter(&titles_page(&player, &sheet), "#input-next-title", "The Sequel");
    let shown = [
        "The Sequel · The Harp of Four Seasons",
        "20",
        "-",
        "Rope",
        "Undo: Moved on to “The Sequel”",
    ];
    assert_eq!(
        next.texts(
            "#sheet-head .eyebrow, #stat-hp-current, #current-section, .item-name, #btn-undo"
        ),
        shown
    );
    assert_eq!(player.press(&next, "#btn-undo").text("#current-section"), "400");

    let next = player.walk(&player.reload_and_press(&next, "#btn-redo"), "400");
    assert!(!next.has(".memory"));
    assert_eq!(player.map_of(&next).drawn("map-section"), ["400"]);
    assert_eq!(player.open("/characters").text(".character-card .eyebrow"), shown[0]);

    let back =
        player.walk(&player.press(&titles_page(&player, &next), "#earlier-titles button"), "400");
    assert_eq!(
        back.texts("#attempt, .memory"),
        ["Found: Rope", "You have been here before", "1 box ticked", "Attempt 1"]
    );
}

#[test]
fn untitled_books_from_two_places_do_not_share_a_map() {
    let server = Server::start();
    let (here, elsewhere) = (server.visitor(), server.visitor());
    let own = here.walk(&hero_in(&here, ""), "1 2");
    let other = elsewhere.walk(&hero_in(&elsewhere, ""), "1 3");
    let [own, other] = [(&here, own), (&elsewhere, other)]
        .map(|(player, sheet)| player.open(&format!("{}/export", sheet.path)).body);
    let arrived = [other, own].map(|file| here.import(file).text("#sheet-head .eyebrow"));
    assert_eq!(arrived, ["Untitled book 2 · Blank sheet", "Untitled book · Blank sheet"]);
}

#[test]
fn a_move_that_was_undone_or_mistyped_is_no_attempt_of_its_own() {
    let server = Server::start();
    let player = server.visitor();
    let sheet = player.press(&player.walk(&hero_in(&player, "Tower"), "1"), "#tick-1");
    let page = titles_page(&player, &sheet);
    player.press(&player.enter(&page, "#input-next-title", "Forest"), "#btn-undo");
    assert_eq!(hero_in(&player, "Forest").text("#attempt"), "Attempt 1");

    player.enter(&page, "#input-next-title", "Towre");
    let back = player.walk(&player.reload_and_enter(&page, "#input-title", "Tower"), "1");
    assert_eq!(
        back.texts("#attempt, .memory"),
        ["You have been here before", "1 box ticked", "Attempt 1"]
    );
}

#[test]
fn a_hero_keeps_one_number_when_a_merge_of_maps_renumbers_their_attempt() {
    let server = Server::start();
    let player = server.visitor();
    let [first, _second] = ["Caves", "Caves"].map(|it| player.walk(&hero_in(&player, it), "1"));
    hero_in(&player, "Tower");
    // As if the second hero had moved on to the Tower, and undone that.
    server.sql("UPDATE attempts SET document_id = 2, reading = 1 WHERE document_id = 3");
    let rename = format!("{}/rename", player.map_of(&first).path);
    player.submit(&Form::to(&rename).fill("name=Tower"));
    let numbers = |hero| {
        server.sql(&format!(
            "SELECT max(number) * 10 + min(number) FROM attempts WHERE document_id = {hero}"
        ))
    };
    assert_eq!([numbers(1), numbers(2)], [11, 22]);
}
