//! However much a player stores, a page reads only a little of it at a time.

use crate::support::{Form, Page, Server, Visitor, playing};

const PEAK_MIB: u64 = 32;
const PAGE_BYTES: usize = 6_000_000;

/// The most memory that the server has held, in KiB. Only Linux tells.
fn peak_memory(server: &Server) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.process.id()));
    let status = status.unwrap_or_default();
    let peak = status.split("VmHWM:").nth(1).and_then(|rest| rest.split_whitespace().next());
    peak.map_or(0, |kib| kib.parse().unwrap())
}

/// Makes requests that must take little memory, and end on a page of a modest size.
fn in_little_memory(server: &Server, requests: impl FnOnce() -> Page) -> Page {
    let before = peak_memory(server);
    let page = requests();
    let grown = peak_memory(server).saturating_sub(before) / 1024;
    println!("{}: {grown} MiB, {} bytes", page.path, page.body.len());
    assert!(grown < PEAK_MIB && page.body.len() < PAGE_BYTES);
    page
}

/// Runs SQL that has a table `n` of the numbers `i` from 1 to `count`.
fn repeat(server: &Server, count: u32, sql: &str) {
    server.sql(&format!(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {count}) {sql}"
    ));
}

/// SQL for a text of this length.
fn letters(length: u32) -> String {
    format!("printf('%.*c', {length}, 'x')")
}

/// Adds copies of the first document of a kind, with this SQL for their state and time of deletion.
fn copy_document(server: &Server, kind: &str, count: u32, state: &str, deleted_at: &str) {
    let sql = format!(
        "INSERT INTO documents (uuid, player_id, kind, version, created_at, played_at, deleted_at, state)
         SELECT randomblob(16), player_id, kind, version, 0, 0, {deleted_at}, {state}
         FROM (SELECT * FROM documents WHERE kind = '{kind}' ORDER BY id LIMIT 1), n"
    );
    repeat(server, count, &sql);
}

const JUST_NOW: &str = "unixepoch() * 1000000";

fn large_hero() -> String {
    format!("json_set(state, '$.old_rolls', json_array({}))", letters(500_000))
}

#[test]
fn the_lists_keep_only_a_summary_of_each_document() {
    let (server, player, _sheet) = playing();
    let table = player.new_encounter();
    player.new_rulebook("format = 1\ntitle = 'Mine'");
    copy_document(&server, "character", 80, &large_hero(), "NULL");
    let long = |field| format!("json_set(state, '$.{field}', {})", letters(500_000));
    copy_document(
        &server,
        "encounter",
        160,
        &long("notes"),
        &format!("iif(i > 80, {JUST_NOW}, NULL)"),
    );
    copy_document(&server, "rulebook", 80, &long("text"), "NULL");

    for (path, entry, count) in [
        ("/characters", ".character-card", 81),
        (&table.path, "#add-hero option", 81),
        ("/encounters", ".encounter-card, #trash li", 161),
        ("/rulebooks", ".shelf-card", 81),
    ] {
        assert_eq!(in_little_memory(&server, || player.open(path)).all(entry).len(), count);
    }
    in_little_memory(&server, || player.open("/books"));
}

#[test]
fn the_trash_lists_its_latest_and_says_how_many_there_are() {
    let (server, player, _sheet) = playing();
    player.submit(&Form::to("/roster").set("name", "Rat"));
    copy_document(&server, "character", 600, "state", JUST_NOW);
    copy_document(&server, "creature", 600, "state", JUST_NOW);
    for (path, count) in [("/characters", 500), ("/roster", 50)] {
        let page = player.open(path);
        assert_eq!(page.all("#trash li").len(), count);
        assert_eq!(page.text("#trash-partial"), format!("These are the latest {count} of 600."));
    }
}

#[test]
fn a_sheet_reads_its_bookmarks_one_at_a_time() {
    let (server, player, sheet) = playing();
    let state = large_hero();
    let sql = "INSERT INTO bookmarks (document_id, name, created_at, state)";
    repeat(&server, 100, &format!("{sql} SELECT id, i, 0, {state} FROM documents, n"));
    let page = in_little_memory(&server, || player.open(&sheet.path));
    assert!(page.text("#bookmark-100").contains("HP 20/20 · "));
    in_little_memory(&server, || player.press(&page, "#restore-bookmark-7"));
}

#[test]
fn a_wound_finds_its_member_without_reading_the_whole_party() {
    let (server, player, _sheet) = playing();
    player.submit(&Form::to("/roster").fill("name=Ann&side=party&hp=9"));
    let state = format!(
        "json_set(state, '$.name', 'M' || i, '$.search_name', 'm' || i, '$.traits', {0}, '$.actions', {0})",
        letters(20_000)
    );
    copy_document(&server, "creature", 1500, &state, "NULL");
    let table = player.add_combatant(&player.new_encounter(), "name=M1400&side=party");
    let wound = Form::to(&format!("{}/actions", table.path)).fill("do=damage&combatant=1&amount=3");
    in_little_memory(&server, || player.submit(&wound));
    assert!(player.open("/roster?q=m1400").text(".roster-entry").contains("6/9"));
    let twin = Form::to("/roster").fill("name=m1400&side=party");
    assert_eq!(in_little_memory(&server, || player.post(&twin)).status, 422);
    let refused = in_little_memory(&server, || player.post(&table.form("#btn-add-party")));
    assert!(refused.status == 422 && refused.has("#add-section"));
}

#[test]
fn a_journal_of_large_steps_is_shown_in_part_and_rewound_in_batches() {
    let (server, player, sheet) = playing();
    player.walk(&sheet, "1");
    let renamed = format!(
        "json_array(json_object('type', 'renamed', 'before', 'Ada', 'after', {}))",
        letters(1_000_000)
    );
    let sql = "INSERT INTO steps (document_id, number, created_at, changes)";
    repeat(&server, 60, &format!("{sql} SELECT 1, i + 1, 0, {renamed} FROM n"));
    server.sql("UPDATE documents SET cursor = 61");

    let journal = in_little_memory(&server, || player.open(&format!("{}/journal", sheet.path)));
    let steps = journal.texts(".step");
    assert!(steps[0].len() < 5000 && steps[0].ends_with('…'));
    assert_eq!(steps[49], "A step too large to show here");
    in_little_memory(&server, || player.open(&format!("{}/share", sheet.path)));
    let rewind = Form::to(&format!("{}/rewind", sheet.path)).set("visit", "1");
    in_little_memory(&server, || player.submit(&rewind));
}

/// Checks that the sheet says that it shows only a part, if `is_sheet_partial`, and that the map does.
fn open_trail(server: &Server, player: &Visitor, sheet: &Page, is_sheet_partial: bool) -> Page {
    let page = in_little_memory(server, || player.open(&sheet.path));
    assert_eq!(page.has("#trail-too-large"), is_sheet_partial);
    in_little_memory(server, || player.open(&format!("{}/share", sheet.path)));
    let map = in_little_memory(server, || player.map_of(&page));
    assert!(map.has("#map-too-large") && map.has("#map-picture .here"));
    map
}

#[test]
fn a_map_of_countless_visits_shows_the_latest() {
    let (server, player, sheet) = playing();
    assert!(!player.map_of(&player.walk(&sheet, "1")).has("#map-too-large"));
    let sql = "INSERT INTO visits (attempt_id, id, section, came_from, parent) SELECT 1, i + 1, i + 1, i, i FROM n";
    repeat(&server, 299_999, sql);
    server.sql(
        r#"UPDATE documents SET state = json_set(state, '$.place.visit',
               json('{"id": 300000, "section": "300000", "from": "299999", "parent": 299999}'))"#,
    );
    assert!(open_trail(&server, &player, &sheet, false).drawn("on-path").contains(&"299900"));
}

#[test]
fn a_map_of_countless_attempts_shows_the_heros_own_and_the_latest() {
    let (server, player, sheet) = playing();
    player.walk(&sheet, "own 1");
    repeat(
        &server,
        50_000,
        "INSERT INTO attempts (title_id, number, reading) SELECT 1, i + 1, 0 FROM n",
    );
    server.sql(
        "INSERT INTO visits (attempt_id, id, section, came_from)
         SELECT attempts.id, value, iif(value = 1, 1, value + number % 50), nullif(min(value - 1, 1), 0)
         FROM attempts, json_each('[1, 2, 3, 4]') WHERE number > 1",
    );
    let map = open_trail(&server, &player, &sheet, true);
    assert!(map.drawn("on-path").contains(&"own") && map.text("#section-panel").contains("50001"));
}

#[test]
fn a_map_of_countless_notes_and_events_still_shows_those_of_a_picked_section() {
    let (server, player, sheet) = playing();
    player.walk(&sheet, "1");
    let events = format!(
        "(SELECT json_group_array(json_object('type', 'item', 'id', m.i, 'name', m.i || {}, 'by', 1)) FROM n AS m)",
        letters(70)
    );
    let sql = "INSERT INTO visits (attempt_id, id, section, came_from, events)";
    repeat(&server, 500, &format!("{sql} SELECT 1, i + 1, i + 1, 1, {events} FROM n"));
    let notes = format!(
        "(SELECT json_group_array(json_object('attempt', 1, 'text', m.i || {})) FROM n AS m WHERE m.i <= 100)",
        letters(990)
    );
    repeat(
        &server,
        500,
        &format!("INSERT INTO lore SELECT 1, i + 1, json_object('notes', json({notes})) FROM n"),
    );
    let map = open_trail(&server, &player, &sheet, true);
    assert!(player.open(&format!("{}?at=499", map.path)).has("#section-panel .section-note"));
}

#[test]
fn the_shelf_reads_no_rulebook_again_for_a_hero_who_has_not_changed() {
    let (server, player, sheet) = playing();
    let book = player.new_rulebook("format = 1\ntitle = { en = 'Mine', fr = 'Le mien' }");
    player.hero_of(book.id(), "");
    repeat(
        &server,
        300,
        "INSERT INTO rulebook_copies SELECT player_id, id || i, text FROM rulebook_copies, n",
    );
    let sql = "INSERT INTO documents (uuid, player_id, kind, version, created_at, played_at, state)
               SELECT randomblob(16), player_id, kind, version, 0, 0, json_set(state, '$.book', (state ->> 'book') || i)
               FROM documents, n WHERE kind = 'character' AND id > 1";
    repeat(&server, 300, sql);
    let french = player.with("Accept-Language", "fr");
    let titles = |visitor: &Visitor| visitor.open("/characters").texts(".character-card .eyebrow");
    let before = [titles(&player), titles(&french)];
    assert_eq!([&before[0][301], &before[1][301]], ["Mine", "Le mien"]);

    server.sql("DELETE FROM rulebook_copies");
    assert_eq!([titles(&player), titles(&french)], before);
    player.press(&sheet, "#btn-hp-minus");
    assert_eq!(player.open("/characters").text(".character-card .hp"), "19/20");
}
