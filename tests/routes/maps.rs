//! The map of a title.

use crate::support::playing;

#[test]
fn the_map_joins_every_attempt_and_shows_one_heros_path() {
    let (_server, player, first) = playing();
    assert!(player.map_of(&first).text(".empty").contains("Turn to"));
    player.enter(&player.walk(&first, "1"), "#section-choices", "2 3 4");
    player.enter(&player.walk(&first, "2 2 1 2 13"), "#edit-stat-hp", "0");
    let second =
        player.press(&player.walk(&player.new_hero("Bea"), "1 3 400"), "#btn-mark-victory");

    let map = player.map_of(&second);
    let drawn =
        ["on-path", "here", "death", "victory", "untried"].map(|class| map.drawn(class).join(" "));
    assert_eq!(drawn, ["1 3 400", "400", "13", "400", "4"]);
    assert_eq!(
        ["", ".on-path", ".untried"].map(|way| map.all(&format!(".map-link{way}")).len()),
        [7, 2, 1]
    );
    assert_eq!(
        map.texts("#map-list li")[..2],
        [
            "§ 1 Your path. You were here on attempts 1, 2. Leads to 4 (untried), 2, 3.",
            "§ 2 You were here on attempt 1. Leads to 1, 2, 13.",
        ]
    );
    assert_eq!(player.map_of(&first).drawn("on-path"), ["1", "2", "13"]);
    assert_eq!(player.map_of(&player.walk(&second, "5")).texts(".memory"), ["You are here"]);
    assert_eq!(player.open("/characters").attr("#maps a", "href"), map.path);
}

#[test]
fn undo_removes_a_visit_but_a_rewind_the_cap_and_a_deletion_do_not() {
    let (server, player, sheet) = playing();
    let slip = player.enter(&player.walk(&sheet, "1 2 54"), "#section-choices", "7");
    let sheet = player.press(&slip, "#btn-undo");
    assert_eq!(player.map_of(&sheet).drawn("map-section"), ["1", "2"]);

    let sheet = player.walk(&player.press(&sheet, "#rewind-1"), "3");
    let map = player.map_of(&sheet);
    assert_eq!(
        [map.drawn("map-section").join(" "), map.drawn("on-path").join(" ")],
        ["1 2 3", "1 3"]
    );

    server.sql("UPDATE documents SET cursor = 200000");
    player.walk(&sheet, "4");
    assert_eq!(server.count("steps"), 1);
    assert_eq!(player.map_of(&sheet).drawn("on-path"), ["1", "3", "4"]);

    server.sql("DELETE FROM documents");
    assert_eq!(player.open(&map.path).drawn("map-section"), ["1", "2", "3", "4"]);
}

#[test]
fn a_copy_of_a_hero_has_a_trail_and_bookmarks_of_its_own() {
    let (_server, player, sheet) = playing();
    player.press(&player.walk(&sheet, "1 2"), "#btn-add-bookmark");
    let shelf = player.press(&player.open("/characters"), ".btn-duplicate");
    let copy = player.open(shelf.attr(".character-card:last-child h2 a", "href"));
    assert!(copy.has(".bookmark") && copy.text("#attempt") == "Attempt 2");
    assert_eq!(player.map_of(&copy).drawn("on-path"), ["1", "2"]);
    player.press(&player.press(&copy, "#btn-undo"), "#btn-undo");
    assert_eq!(player.map_of(&sheet).drawn("on-path"), ["1", "2"]);
}

#[test]
fn any_section_can_be_edited_from_the_map() {
    let (_server, player, sheet) = playing();
    let map = player.map_of(&player.walk(&sheet, "1 é2 3"));
    let picked = player.open(map.attr("#map-list li:last-child a", "href"));
    let saved = player.submit(&picked.form("#btn-mark-death").set("note", "A pit"));
    assert_eq!(
        saved.texts("#section-panel :is(h2, .memory)"),
        ["§ é2", "Marked as a death", "A pit"]
    );
    let refused = player.post(&saved.typed("#section-choices", "-"));
    assert_eq!((refused.status, refused.attr("#section-choices", "value")), (422, "-"));
}

#[test]
fn the_download_is_a_picture_that_stands_alone_and_keeps_text_as_text() {
    let (_server, player, sheet) = playing();
    let sheet =
        player.enter(&player.walk(&sheet, "1 2"), "#section-note", "</title><script>&\u{ffff}");
    let file = player.open(player.map_of(&sheet).attr("#map-download", "href"));
    assert_eq!(file.header("content-type"), "image/svg+xml");
    assert_eq!(
        file.header("content-disposition"),
        "attachment; filename=\"the-harp-of-four-seasons.svg\""
    );
    assert!(file.body.starts_with("<svg") && file.body.contains(".map-link {"));
    assert!(
        !file.has("script") && !file.body.contains("/static/") && !file.body.contains('\u{ffff}')
    );
    assert_eq!(file.drawn("on-path"), ["1", "2"]);
}

#[test]
fn a_huge_map_shows_the_part_around_the_hero_and_lists_the_rest() {
    let (server, player, sheet) = playing();
    let sheet = player.walk(&sheet, "700");
    server.sql(
        "WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 1400)
         INSERT INTO visits (attempt_id, id, section, came_from) SELECT 1, i, i, i - 1 FROM n",
    );
    let map = player.map_of(&sheet);
    let drawn = map.drawn("map-section");
    assert!(drawn.len() == 600 && drawn.contains(&"700") && !drawn.contains(&"1"));
    assert!(map.text("#map-partial").contains("600 of 1400"));
    assert!(player.open(map.attr("#map-list a", "href")).drawn("map-section").contains(&"1"));
}
